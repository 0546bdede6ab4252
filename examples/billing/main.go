// Billing pays an invoice and emits invoice.paid in the same transaction.
//
//	DATABASE_URL=postgres://… go run ./examples/billing inv_42
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/pkg/outbox"
)

var errNotOpen = errors.New("no such open invoice")

type invoice struct {
	ID       string `json:"id"`
	Amount   int64  `json:"amount"`
	Currency string `json:"currency"`
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: billing INVOICE_ID")
		os.Exit(2)
	}
	eventID, err := run(context.Background(), os.Getenv("DATABASE_URL"), os.Args[1])
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(eventID)
}

func run(ctx context.Context, url, invoiceID string) (eventID string, err error) {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	err = pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		eventID, err = pay(ctx, tx, invoiceID)
		return err
	})
	return eventID, err
}

// pay leaves no moment at which the invoice is paid and the event is missing,
// or the other way round.
func pay(ctx context.Context, tx pgx.Tx, invoiceID string) (eventID string, err error) {
	var customer string
	paid := invoice{ID: invoiceID}
	err = tx.QueryRow(ctx, `UPDATE invoices SET status = 'paid' WHERE id = $1 AND status = 'open'
		RETURNING customer, amount, currency`, invoiceID).Scan(&customer, &paid.Amount, &paid.Currency)
	if errors.Is(err, pgx.ErrNoRows) {
		return "", errNotOpen
	}
	if err != nil {
		return "", err
	}
	data, err := json.Marshal(paid)
	if err != nil {
		return "", err
	}
	return outbox.Emit(ctx, tx, outbox.Event{Tenant: customer, Type: "invoice.paid", ResourceID: invoiceID, Data: data})
}
