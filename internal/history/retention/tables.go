package retention

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/deliverylog"
)

// table describes a table whose partitions are UTC days.
type table struct {
	name string
	time string // the partition key

	// unpack is set for a table of packs. A pack is never kept. Before it goes, unpack copies
	// out what it holds for those of its events that are still logged.
	unpack func(ctx context.Context, tx pgx.Tx, eventKeys []int64) error

	// The other fields are for the logs. An expired log row is pinned while its event is still
	// needed. It is then kept, and marked as outlived.

	// pins is a query for the keys of the events that must stay. @horizon is
	// the time before which rows expire.
	pins string
	// keepIf is the SQL condition for the rows of a pinned event that are kept.
	keepIf string
	// markOutlived is the SQL assignment that marks a kept row.
	markOutlived string
}

// undelivered selects the events with a delivery in the backlog or a dead letter. While a dead
// letter is only in Kafka, the event's key is parsed from the id of its tombstone.
const undelivered = `
	SELECT event_key FROM fanlane.backlog
	UNION ALL SELECT event_key FROM fanlane.dead_letters
	UNION ALL SELECT ('x' || substring(id FROM '^dlv_([0-9a-f]{16})'))::bit(64)::bigint FROM fanlane.tombstones WHERE NOT stored`

// packedSince selects the expired events that have an unexpired attempt in a pack.
// Such an attempt began little more than a minute into its bucket, at the latest.
const packedSince = `
	SELECT attempt.event_key FROM fanlane.success_packs p, unnest(p.event_keys, p.sent_us) attempt (event_key, sent_us)
	WHERE p.bucket < @horizon AND p.last_sent_at >= @horizon AND p.last_sent_at < @horizon::timestamptz + interval '2 minutes'
	  AND p.bucket + attempt.sent_us * interval '1 microsecond' >= @horizon`

var (
	deadLetters  = table{name: "dead_letters", time: "dead_at"}
	bodyPacks    = table{name: "body_packs", time: "logged_at", unpack: deliverylog.UnpackBodies}
	successPacks = table{name: "success_packs", time: "bucket", unpack: deliverylog.UnpackSuccesses}

	// An event is also kept while it has unexpired attempts, because they show its body.
	eventLog = table{
		name: "event_log",
		time: "logged_at",
		pins: undelivered + ` UNION ALL SELECT event_key FROM fanlane.delivery_log
			WHERE logged_at >= @horizon AND (created_at < @horizon OR replay_of <> '') UNION ALL` + packedSince,
		keepIf:       "true",
		markOutlived: "outlived = true",
	}

	// A delivery's final row is never deleted before its event, or the delivery would look
	// pending. The minute allows for an attempt that began before the checkpoint that logged the
	// event.
	deliveryLog = table{
		name: "delivery_log",
		time: "logged_at",
		pins: undelivered + ` UNION ALL SELECT event_key FROM fanlane.event_log
			WHERE logged_at < @horizon::timestamptz + interval '1 minute'`,
		keepIf:       "status <> 'failed'",
		markOutlived: "outlived = true, sent = false, response = NULL, request_headers = NULL, response_headers = NULL",
	}
)

func (t table) defaultPartition() string { return t.name + "_default" }
