// Package usage keeps what each tenant has used on each UTC day.
//
// Counts are added in the transaction that records what they count, so they are
// written once or not at all. That is a plain insert, which RollUp later adds to the days.
package usage

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

const (
	// Retention is how long a day is kept after its end.
	Retention = 400 * 24 * time.Hour
	// RollUpEvery bounds the increments that a read has to add up.
	RollUpEvery = 10 * time.Second

	incrementsAtOnce = 1000
)

// Add counts the tallies if tx commits.
func Add(ctx context.Context, tx pgx.Tx, tallies ...lane.Tally) error {
	var sum lane.Tally
	for _, tally := range tallies {
		for key, counts := range tally {
			sum.Add(key.Tenant, key.Day(), counts)
		}
	}
	if len(sum) == 0 {
		return nil
	}
	var arg queries.AddUsageIncrementParams
	for key, c := range sum {
		arg.Tenants, arg.Days = append(arg.Tenants, key.Tenant), append(arg.Days, dayOf(key.Day()))
		arg.Events, arg.Deliveries = append(arg.Events, c.Events), append(arg.Deliveries, c.Deliveries)
		arg.Delivered, arg.Attempts = append(arg.Delivered, c.Delivered), append(arg.Attempts, c.Attempts)
	}
	return queries.New(tx).AddUsageIncrement(ctx, arg)
}

// RollUp moves the increments into the days, which changes no sum. Any number of processes may call it.
func RollUp(ctx context.Context, db postgres.DB) (err error) {
	for taken := int64(incrementsAtOnce); taken == incrementsAtOnce && err == nil; {
		err = postgres.InTxWithTimeout(ctx, db, postgres.BatchTimeout, func(ctx context.Context, tx pgx.Tx) (err error) {
			taken, err = queries.New(tx).RollUpUsage(ctx, incrementsAtOnce)
			return err
		})
	}
	return err
}

func dayOf(t time.Time) pgtype.Date { return pgtype.Date{Time: t.UTC(), Valid: true} }
