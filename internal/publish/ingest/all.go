package ingest

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/pkg/outbox"
)

// EmitAll commits all the events or none, and returns their ids in order. A refusal is a
// *request.ItemError. After any other error, all of them may or may not exist.
func (in *Ingester) EmitAll(ctx context.Context, events []outbox.Event) ([]string, error) {
	for i, ev := range events {
		if err := check(ev); err != nil {
			return nil, request.AtIndex("events", i, err)
		}
	}
	for {
		select {
		case in.wholeBatches <- struct{}{}:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		ids, err := in.commit(ctx, events, singleLockWait)
		if isRefusal(err) {
			err = in.findRefused(ctx, events)
		}
		<-in.wholeBatches
		if !isBlocked(err) {
			return ids, err
		}
	}
}

// findRefused returns the refusal of the first event that fanlane.emit does not take. It
// halves the events in a transaction that it rolls back. Each half that passes stays
// in place, because an event can be refused for the key of an earlier one.
func (in *Ingester) findRefused(ctx context.Context, events []outbox.Event) error {
	tx, err := in.pool.BeginTx(ctx, pgx.TxOptions{BeginQuery: strings.Join(begin(singleLockWait), ";")})
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	for from, to := 0, len(events); from < to; {
		half := (to - from + 1) / 2
		err := pgx.BeginFunc(ctx, tx, func(savepoint pgx.Tx) error {
			_, err := outbox.EmitBatch(ctx, savepoint, events[from:from+half])
			return err
		})
		switch {
		case err == nil:
			from += half
		case !isRefusal(err):
			return err
		case half == 1:
			return request.AtIndex("events", from, toRequestError(err))
		default:
			to = from + half
		}
	}
	return fmt.Errorf("a key expired between two tries: %w", errBlocked)
}

func isRefusal(err error) bool {
	_, refused := errors.AsType[*request.Error](toRequestError(err))
	return refused
}
