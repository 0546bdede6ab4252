package outbox_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/pkg/outbox"
)

// The event commits with the change that it tells of, or not at all.
func ExampleEmit() {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Print(err)
		return
	}
	defer conn.Close(ctx)

	err = pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `UPDATE invoices SET status = 'paid' WHERE id = 'inv_42'`); err != nil {
			return err
		}
		_, err := outbox.Emit(ctx, tx, outbox.Event{
			Tenant:     "acme",
			Type:       "invoice.paid",
			ResourceID: "inv_42",
			Data:       json.RawMessage(`{"amount": 1999}`),
		})
		return err
	})
	fmt.Println("committed:", err == nil)
}

// Events for several resources go in one batch, here through database/sql.
func ExampleEmitBatch() {
	db, err := sql.Open("pgx", os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Print(err)
		return
	}
	defer db.Close()

	ids, err := outbox.EmitBatch(context.Background(), db, []outbox.Event{
		{Tenant: "acme", Type: "account.debited", ResourceID: "acct_2", Data: json.RawMessage(`{"amount": 500}`)},
		{Tenant: "acme", Type: "account.credited", ResourceID: "acct_1", Data: json.RawMessage(`{"amount": 500}`)},
	})
	fmt.Println(len(ids), err)
}
