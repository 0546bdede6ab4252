package deadletter

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// Store writes dead letters read from the DLQ topic, and marks all their tombstones as stored.
// It skips duplicates and the dead letters of deleted tenants, and returns the rest.
func Store(ctx context.Context, tx pgx.Tx, letters []*event.DeadLetter) ([]*event.DeadLetter, error) {
	var batch queries.InsertDeadLettersParams
	byID := make(map[string]*event.DeadLetter, len(letters))
	for _, d := range letters {
		if byID[d.DeliveryID] == nil {
			byID[d.DeliveryID] = d
			appendRow(&batch, d)
		}
	}
	inserted, err := queries.New(tx).InsertDeadLetters(ctx, batch)
	if err != nil {
		return nil, fmt.Errorf("store dead letters: %w", err)
	}
	if err := backlog.MarkStored(ctx, tx, batch.Ids); err != nil {
		return nil, fmt.Errorf("mark tombstones: %w", err)
	}
	fresh := make([]*event.DeadLetter, len(inserted))
	for i, id := range inserted {
		fresh[i] = byID[id]
	}
	return fresh, nil
}

func appendRow(b *queries.InsertDeadLettersParams, d *event.DeadLetter) {
	e := &d.Event
	key := event.Key(e.Tenant, e.ID)
	if e.Tenant == "" || e.ID == "" { // a malformed record that names no event
		key, _ = event.KeyOf(d.DeliveryID)
	}
	b.Ids = append(b.Ids, d.DeliveryID)
	b.DeadAts = append(b.DeadAts, d.DeadAt)
	b.EventKeys = append(b.EventKeys, key)
	b.Tenants = append(b.Tenants, e.Tenant)
	b.EndpointIds = append(b.EndpointIds, d.EndpointID)
	b.EventIds = append(b.EventIds, e.ID)
	b.Types = append(b.Types, e.Type)
	b.ResourceIds = append(b.ResourceIds, e.ResourceID)
	b.Sequences = append(b.Sequences, e.Sequence)
	b.CreatedAts = append(b.CreatedAts, e.CreatedAt)
	b.CallbackUrls = append(b.CallbackUrls, e.CallbackURL)
	b.Traceparents = append(b.Traceparents, e.Traceparent)
	b.ReplayOfs = append(b.ReplayOfs, d.ReplayOf)
	b.Reasons = append(b.Reasons, string(d.Reason))
	b.Attempts = append(b.Attempts, int32(d.Attempts))
	b.LastErrors = append(b.LastErrors, string(d.LastError))
	b.StatusCodes = append(b.StatusCodes, int32(d.StatusCode))
	b.Origins = append(b.Origins, e.Origin.Marshal())
	b.Bodies = append(b.Bodies, e.Body)
}

// Purge deletes every match and returns the number deleted, even if it fails part way. It
// works from newest to oldest, so dead letters that arrive meanwhile cannot keep it running.
// progress gets the running total. The audit log's entry commits with the first that are deleted.
func Purge(ctx context.Context, db postgres.DB, f Filter, progress func(purged int64)) (purged int64, err error) {
	total, err := Count(ctx, db, f)
	if err != nil {
		return 0, err
	}
	entry := audit.Entry{Action: audit.DeadLettersPurged, Tenant: f.Tenants.Only(), New: f.Audited(total)}
	for _, part := range f.parts() {
		if purged, err = purgePart(ctx, db, part, entry, purged, progress); err != nil {
			break
		}
	}
	return purged, err
}

// purgePart adds what it deletes to the running total.
func purgePart(ctx context.Context, db postgres.DB, f Filter, entry audit.Entry, purged int64, progress func(purged int64)) (int64, error) {
	var after cursor
	for {
		var page []Entry
		var deleted int64
		err := postgres.InTxWithTimeout(ctx, db, postgres.BatchTimeout, func(ctx context.Context, tx pgx.Tx) (err error) {
			if err := postgres.UseIndexes(ctx, tx); err != nil {
				return err
			}
			if page, err = List(ctx, tx, f, after.deadAt, after.id, pageRows); err != nil || len(page) == 0 {
				return err
			}
			last := page[len(page)-1]
			where, args := f.whereBeyond("<", after)
			args["last_at"], args["last_id"] = last.DeadAt, last.DeliveryID
			tag, err := tx.Exec(ctx, `DELETE FROM fanlane.dead_letters
				WHERE `+where+` AND dead_at >= @last_at AND (dead_at, id) >= (@last_at, @last_id)`, args)
			after, deleted = cursor{last.DeadAt, last.DeliveryID}, tag.RowsAffected()
			if err != nil || purged > 0 || deleted == 0 {
				return err
			}
			return audit.Write(ctx, tx, entry)
		})
		if err != nil || len(page) == 0 {
			return purged, err
		}
		purged += deleted
		progress(purged)
	}
}

// MarkResent records the resends of those deliveries that are dead letters. jobID may be empty.
func MarkResent(ctx context.Context, tx pgx.Tx, tenant, jobID string, deliveryIDs, resendIDs []string) error {
	return queries.New(tx).MarkDeliveriesResent(ctx, queries.MarkDeliveriesResentParams{Tenant: tenant, ReplayID: jobID, Ids: deliveryIDs, ResendIds: resendIDs})
}

// MarkReplayed records the resends that a replay job made. The three slices are indexed alike.
func MarkReplayed(ctx context.Context, tx pgx.Tx, jobID string, ids []string, deadAts []time.Time, resendIDs []string) error {
	return queries.New(tx).MarkReplayed(ctx, queries.MarkReplayedParams{ReplayID: jobID, Ids: ids, DeadAts: deadAts, ResendIds: resendIDs})
}
