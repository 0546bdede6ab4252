package deliverylog

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// readEvents sorts by pack, and sends each pack with only the first of its events.
// Its caller ends it with a condition.
const readEvents = `-- name: ReadEvents
	SELECT l.tenant, l.id, l.type, l.resource_id, l.sequence, l.created_at, l.callback_url, l.body,
		coalesce(l.pack_id, -1), coalesce(l.body_start, 0), coalesce(l.body_size, 0),
		CASE WHEN l.pack_id <> lag(l.pack_id, 1, -1) OVER (ORDER BY l.pack_id) THEN (
			SELECT p.bodies FROM fanlane.body_packs p
			WHERE p.tenant = l.tenant AND p.id = l.pack_id AND l.event_key = ANY(p.event_keys) LIMIT 1) END
	FROM fanlane.event_log l WHERE `

// noPack is the pack id that readEvents gives an event whose row has its body.
const noPack = -1

// bodyPlace is where a body is among the packs.
type bodyPlace struct {
	pack        int64
	start, size int32
}

// eachEvent streams events in no useful order. Their bodies may share memory, but are never overwritten.
// It leaves out those whose pack is gone, which a snapshot sees if retention drops a day while it is open.
func eachEvent(ctx context.Context, db queries.DBTX, visit func(*event.Event, bodyPlace), condition string, args ...any) error {
	var (
		ev             event.Event
		place          bodyPlace
		packed, bodies []byte
		opened         int64 = noPack
	)
	rows, _ := db.Query(ctx, readEvents+condition, args...) // the rows carry the error
	_, err := pgx.ForEachRow(rows, []any{
		&ev.Tenant, &ev.ID, &ev.Type, &ev.ResourceID, &ev.Sequence, &ev.CreatedAt, &ev.CallbackURL, &ev.Body,
		&place.pack, &place.start, &place.size, &packed,
	}, func() (err error) {
		if place.pack != noPack && place.pack != opened {
			if packed == nil {
				return nil
			}
			if bodies, err = decompress(packed); err != nil {
				return err
			}
			opened = place.pack
		}
		if place.pack != noPack {
			start, end := int(place.start), int(place.start)+int(place.size)
			if start < 0 || end < start || end > len(bodies) {
				return errDamaged
			}
			ev.Body = bodies[start:end:end]
		}
		visit(new(ev), place)
		return nil
	})
	return err
}

// Events returns those of a tenant's events that are in the log, by id.
func Events(ctx context.Context, db queries.DBTX, tenant string, ids ...string) (map[string]*event.Event, error) {
	keys, found := make([]int64, len(ids)), make(map[string]*event.Event, len(ids))
	for i, id := range ids {
		keys[i] = event.Key(tenant, id)
	}
	err := eachEvent(ctx, db, func(ev *event.Event, _ bodyPlace) {
		ev.Body = append([]byte(nil), ev.Body...) // so that it does not keep its pack in memory
		found[ev.ID] = ev
	}, `l.event_key = ANY($1) AND (l.tenant = $2) IS TRUE`, keys, tenant)
	return found, err
}

// EachEvent streams a tenant's logged events of some types that were created in a range of time.
func EachEvent(ctx context.Context, db queries.DBTX, tenant string, since, until time.Time, types []string, visit func(*event.Event)) error {
	return eachEvent(ctx, db, func(ev *event.Event, _ bodyPlace) { visit(ev) },
		`l.tenant = $1 AND l.created_at >= $2 AND l.created_at < $3 AND l.type = ANY($4)`, tenant, since, until, types)
}
