package deliverylog

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

const (
	// Reading one body decompresses its whole pack, and these bound that work.
	maxPackBytes  = 128 << 10
	maxPackEvents = 256
	// maxPackedBody is the size above which a body stays in its row, where Postgres compresses it.
	maxPackedBody = maxPackBytes / 4

	day = 24 * time.Hour
)

type eventRow = queries.LogEventsParams

// WriteEvents logs events with their bodies.
func WriteEvents(ctx context.Context, q *queries.Queries, entries []lane.EventEntry) error {
	if len(entries) == 0 {
		return nil
	}
	rows := make([]eventRow, len(entries))
	for i, entry := range entries {
		ev := entry.Event
		rows[i] = eventRow{
			LoggedAt: entry.At, CreatedAt: ev.CreatedAt,
			EventKey: event.Key(ev.Tenant, ev.ID), ResourceKey: event.ResourceKey(ev.Tenant, ev.ResourceID),
			Tenant: ev.Tenant, ID: ev.ID, Type: ev.Type, ResourceID: ev.ResourceID, Sequence: ev.Sequence,
			CallbackUrl: ev.CallbackURL, EndpointIds: entry.EndpointIDs, Body: ev.Body,
		}
	}
	// The packs are compressed while Postgres indexes the rows, which takes about as long.
	packs, bodies := packBodies(rows)
	var compressing sync.WaitGroup
	compressing.Go(func() {
		for i := range packs {
			packs[i].Bodies = compress(bodies[i], func(to, body []byte) []byte { return append(to, body...) })
		}
	})
	_, err := q.LogEvents(ctx, rows)
	if compressing.Wait(); err == nil && len(packs) > 0 {
		_, err = q.LogBodyPacks(ctx, packs)
	}
	return err
}

// packBodies takes bodies from the rows, and returns packs with the bodies that each is to hold.
// A body that would be alone in its pack stays.
func packBodies(rows []eventRow) (packs []queries.LogBodyPacksParams, bodies [][][]byte) {
	for _, group := range groupBodies(rows) {
		if len(group.rows) == 1 {
			continue
		}
		id := rand.Int64()
		pack := queries.LogBodyPacksParams{ID: id, Tenant: group.rows[0].Tenant}
		taken, start := make([][]byte, len(group.rows)), 0
		for i, row := range group.rows {
			row.PackID, row.BodyStart, row.BodySize = &id, new(int32(start)), new(int32(len(row.Body)))
			start += len(row.Body)
			taken[i], row.Body = row.Body, nil
			pack.EventKeys = append(pack.EventKeys, row.EventKey)
			if row.LoggedAt.After(pack.LoggedAt) {
				pack.LoggedAt = row.LoggedAt
			}
		}
		packs, bodies = append(packs, pack), append(bodies, taken)
	}
	return packs, bodies
}

type bodyGroup struct {
	rows  []*eventRow
	bytes int
}

// groupBodies keeps tenants apart for erasure, and days apart for retention.
func groupBodies(rows []eventRow) (groups []*bodyGroup) {
	type tenantDay struct {
		tenant string
		day    int64
	}
	open := map[tenantDay]*bodyGroup{}
	for i := range rows {
		row := &rows[i]
		// A log of failures has no EndpointIds, and may log an event days after its time. Its
		// pack could then land in a day that retention has unpacked and is about to drop.
		if len(row.Body) > maxPackedBody || row.EndpointIds == nil {
			continue
		}
		key := tenantDay{row.Tenant, row.LoggedAt.Truncate(day).Unix()}
		group := open[key]
		if group == nil || len(group.rows) == maxPackEvents || group.bytes+len(row.Body) > maxPackBytes {
			group = &bodyGroup{}
			open[key], groups = group, append(groups, group)
		}
		group.rows, group.bytes = append(group.rows, row), group.bytes+len(row.Body)
	}
	return groups
}
