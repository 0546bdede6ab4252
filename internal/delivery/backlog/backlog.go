// Package backlog keeps parked lanes in Postgres, and writes the delivery log
// in the same transactions.
package backlog

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/platform/position"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

const (
	beginWrite = `BEGIN ISOLATION LEVEL READ COMMITTED;` + postgres.JoinByIndex + `SET LOCAL idle_in_transaction_session_timeout = '10s'`
	beginTidy  = beginWrite + `; SET LOCAL lock_timeout = '1s'`
	beginRead  = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;` + postgres.InIndexOrder
)

// Contended reports whether a transaction failed only because another had locked or removed its rows.
func Contended(err error) bool {
	return postgres.HasCode(err, postgres.LockNotAvailable) || errors.Is(err, errNoBody)
}

func transact(ctx context.Context, pool *pgxpool.Pool, begin string, work func(*queries.Queries) error) error {
	return pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error {
		return work(queries.New(tx))
	})
}

// Lookup finds which of the records' lanes are parked, and which of their
// deliveries are dead. It empties those that an adoption has left behind. It
// brings the version of the settings along, which saves a round trip. It fails
// without the witness, as new events would overtake a lane that Postgres has lost.
func Lookup(ctx context.Context, pool *pgxpool.Pool, w position.Witness, records []lane.Record) (known lane.Lookup, settingsVersion int64, err error) {
	arg := queries.LookUpRoutesParams{GroupName: w.Group, Topic: w.Topic, Partition: w.Partition, RecordedAt: w.RecordedAt}
	for _, r := range records {
		for _, route := range r.Routes {
			arg.Lanes, arg.Deliveries = append(arg.Lanes, uuid(route.Lane)), append(arg.Deliveries, route.DeliveryID)
		}
	}
	known = lane.Lookup{Parked: map[lane.ID]bool{}, Dead: map[string]bool{}}
	conn, err := postgres.Acquire(ctx, pool)
	if err != nil {
		return known, 0, fmt.Errorf("look up parked lanes: %w", err)
	}
	defer conn.Close(ctx)
	row, err := queries.New(conn).LookUpRoutes(ctx, arg)
	if err == nil {
		err = w.Judge(row.HasWitness)
	}
	if err != nil {
		return known, 0, fmt.Errorf("look up parked lanes: %w", err)
	}
	for _, id := range row.Parked {
		known.Parked[id.Bytes] = true
	}
	for _, id := range row.Dead {
		known.Dead[id] = true
	}
	return known, row.SettingsVersion, passOverStragglers(ctx, queries.New(conn), records, row.Retired)
}

func uuid(id lane.ID) pgtype.UUID { return pgtype.UUID{Bytes: id, Valid: true} }
