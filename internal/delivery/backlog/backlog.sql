-- These tables swing between empty and millions of rows faster than their
-- statistics follow. So each lookup is a LATERAL subquery that the planner
-- cannot flatten, with conditions that fit one index only.

-- name: ClaimPartitions :many
INSERT INTO fanlane.owners (partition, epoch, owner)
SELECT p, 1, @owner FROM unnest(@partitions::int[]) p ORDER BY p
ON CONFLICT (partition) DO UPDATE
SET epoch = owners.epoch + 1, checkpoint = 0, owner = excluded.owner, checkpoint_at = clock_timestamp()
RETURNING partition, epoch;

-- name: EvictStaleOwners :many
SELECT pg_terminate_backend(a.pid)::boolean
FROM pg_catalog.pg_stat_activity a
WHERE a.wait_event_type = 'Client' AND a.usename = current_user
  AND a.state_change < clock_timestamp() - interval '3 seconds'
  AND a.backend_xid::text IN (SELECT o.xmax::text FROM fanlane.owners o WHERE o.partition = ANY(@partitions::int[]));

-- name: LockOwners :many
SELECT partition, epoch, checkpoint, owner FROM fanlane.owners
WHERE partition = ANY(@partitions::int[]) ORDER BY partition FOR UPDATE;

-- The column checkpoint counts the changes that the owner has written in its epoch.
-- name: RecordCheckpoints :exec
UPDATE fanlane.owners o SET checkpoint = x.position, checkpoint_at = clock_timestamp()
FROM (SELECT unnest(@partitions::int[]) AS partition, unnest(@positions::bigint[]) AS position) x
WHERE o.partition = x.partition;

-- name: ParkedDestinations :many
-- A page of the lanes of all partitions, so that the statement's work is bounded.
SELECT tenant, destination, bool_or(partition = ANY(@partitions::int[]))::boolean AS ours, max(id::text COLLATE "C")::uuid AS last_id
FROM (SELECT * FROM fanlane.lanes l WHERE l.id > @after ORDER BY l.id LIMIT 5000) page GROUP BY tenant, destination;

-- name: LookUpRoutes :one
SELECT f.parked::uuid[] AS parked, f.dead::text[] AS dead, f.retired::int[] AS retired,
       f.settings_version::bigint AS settings_version, f.has_witness::boolean AS has_witness
FROM fanlane.look_up_routes(@lanes::uuid[], @deliveries::text[], @group_name::text, @topic::text, @partition::int, @recorded_at::timestamptz)
    AS f (parked, dead, retired, settings_version, has_witness);

-- name: RetiredEndOffsets :one
SELECT end_offsets FROM fanlane.retired_counts WHERE partitions = @partitions;

-- A delivery that was skipped while it was being sent stays, until its dead letter is published.
-- name: RemoveDeliveries :exec
DELETE FROM fanlane.backlog WHERE ctid = ANY(ARRAY(
    SELECT b.ctid
    FROM (SELECT unnest(@keys::bigint[]) AS key, unnest(@ids::text[]) AS id, unnest(@lanes::uuid[]) AS lane,
                 unnest(@dead::boolean[]) AS dead) x,
         LATERAL (SELECT r.ctid, r.lane, r.dead_at FROM fanlane.backlog r WHERE r.event_key = x.key AND r.id = x.id OFFSET 0) b
    WHERE b.lane = x.lane AND (x.dead OR b.dead_at IS NULL)));

-- IS TRUE keeps the partitions out of the index search, which would be made for every key in each of them.
-- name: RemoveBodies :exec
DELETE FROM fanlane.backlog_events e
WHERE e.event_key = ANY(@keys::bigint[]) AND (e.partition = ANY(@partitions::int[])) IS TRUE
  AND NOT EXISTS (SELECT FROM fanlane.backlog b WHERE b.event_key = e.event_key AND b.partition = e.partition OFFSET 0);

-- name: AddBodies :exec
INSERT INTO fanlane.backlog_events (event_key, partition, tenant, event_id, created_at, traceparent, origin, body)
SELECT unnest(@keys::bigint[]), unnest(@partitions::int[]), unnest(@tenants::text[]), unnest(@event_ids::text[]),
       unnest(@created_ats::timestamptz[]), unnest(@traceparents::text[]), unnest(@origins::bytea[]), unnest(@bodies::bytea[])
ON CONFLICT DO NOTHING;

-- A row only ever moves forward, so a record that is read twice changes nothing.
-- Nor does it make a second row in another lane, after a change of ordering.
-- The year 1 stands for NULL.
-- name: PutDeliveries :exec
INSERT INTO fanlane.backlog AS b (
    event_key, id, lane, rank, kafka_offset, partition, tenant, endpoint_id, event_id, type, resource_id, sequence,
    callback_url, replay_of, size, created_at, attempts, due_at, window_start, last_error, status_code, dead_reason, dead_at,
    early_attempts, wake, woken, retry_after, blocked_at, alone, undecided)
SELECT x.key, x.id, x.lane, x.rank, x.kafka_offset, x.partition, x.tenant, x.endpoint_id, x.event_id, x.type, x.resource_id, x.sequence,
       x.callback_url, x.replay_of, x.size, x.created_at, x.attempts, nullif(x.due_at, '0001-01-01 00:00+00'),
       nullif(x.window_start, '0001-01-01 00:00+00'), x.last_error, x.status_code, x.dead_reason, nullif(x.dead_at, '0001-01-01 00:00+00'),
       x.early_attempts, x.wake, x.woken, nullif(x.retry_after, '0001-01-01 00:00+00'), CASE WHEN x.blocked THEN now() END, x.alone, x.undecided
FROM (SELECT unnest(@keys::bigint[]) AS key, unnest(@ids::text[]) AS id, unnest(@lanes::uuid[]) AS lane, unnest(@ranks::bigint[]) AS rank,
             unnest(@offsets::bigint[]) AS kafka_offset, unnest(@partitions::int[]) AS partition, unnest(@tenants::text[]) AS tenant,
             unnest(@endpoint_ids::text[]) AS endpoint_id, unnest(@event_ids::text[]) AS event_id, unnest(@types::text[]) AS type,
             unnest(@resource_ids::text[]) AS resource_id, unnest(@sequences::bigint[]) AS sequence,
             unnest(@callback_urls::text[]) AS callback_url, unnest(@replay_ofs::text[]) AS replay_of, unnest(@sizes::int[]) AS size,
             unnest(@created_ats::timestamptz[]) AS created_at, unnest(@attempts::int[]) AS attempts, unnest(@due_ats::timestamptz[]) AS due_at,
             unnest(@window_starts::timestamptz[]) AS window_start, unnest(@last_errors::text[]) AS last_error,
             unnest(@status_codes::int[]) AS status_code, unnest(@dead_reasons::text[]) AS dead_reason,
             unnest(@dead_ats::timestamptz[]) AS dead_at, unnest(@early_attempts::int[]) AS early_attempts,
             unnest(@wakes::bigint[]) AS wake, unnest(@woken::boolean[]) AS woken, unnest(@retry_afters::timestamptz[]) AS retry_after,
             unnest(@blocked::boolean[]) AS blocked, unnest(@alone::boolean[]) AS alone, unnest(@undecided::boolean[]) AS undecided) x
WHERE NOT EXISTS (SELECT FROM fanlane.backlog o WHERE o.event_key = x.key AND o.id = x.id AND (o.lane <> x.lane AND o.partition = x.partition) IS TRUE OFFSET 0)
ON CONFLICT (event_key, id, lane) DO UPDATE
SET rank = excluded.rank, attempts = excluded.attempts, due_at = excluded.due_at, window_start = excluded.window_start,
    last_error = excluded.last_error, status_code = excluded.status_code,
    dead_reason = excluded.dead_reason, dead_at = excluded.dead_at, early_attempts = excluded.early_attempts, wake = excluded.wake,
    woken = excluded.woken, retry_after = excluded.retry_after, blocked_at = coalesce(b.blocked_at, excluded.blocked_at), alone = excluded.alone
WHERE b.dead_at IS NULL AND ((excluded.attempts, excluded.wake, excluded.alone) > (b.attempts, b.wake, b.alone) OR excluded.dead_at IS NOT NULL);

-- An expression that fails changes a due time without an attempt, so a row need not have moved forward.
-- name: UpdateDeliveries :exec
UPDATE fanlane.backlog b
SET rank = x.rank, attempts = x.attempts, last_error = x.last_error, status_code = x.status_code, dead_reason = x.dead_reason,
    due_at = nullif(x.due_at, '0001-01-01 00:00+00'), window_start = nullif(x.window_start, '0001-01-01 00:00+00'),
    dead_at = nullif(x.dead_at, '0001-01-01 00:00+00'), early_attempts = x.early_attempts, wake = x.wake, woken = x.woken,
    retry_after = nullif(x.retry_after, '0001-01-01 00:00+00'), retries_seen = x.retries_seen, alone = x.alone,
    blocked_at = coalesce(b.blocked_at, CASE WHEN x.blocked THEN now() END)
FROM (SELECT unnest(@keys::bigint[]) AS key, unnest(@ids::text[]) AS id, unnest(@lanes::uuid[]) AS lane,
             unnest(@ranks::bigint[]) AS rank, unnest(@attempts::int[]) AS attempts, unnest(@due_ats::timestamptz[]) AS due_at,
             unnest(@window_starts::timestamptz[]) AS window_start, unnest(@last_errors::text[]) AS last_error,
             unnest(@status_codes::int[]) AS status_code, unnest(@dead_reasons::text[]) AS dead_reason,
             unnest(@dead_ats::timestamptz[]) AS dead_at, unnest(@early_attempts::int[]) AS early_attempts,
             unnest(@wakes::bigint[]) AS wake, unnest(@woken::boolean[]) AS woken, unnest(@retry_afters::timestamptz[]) AS retry_after,
             unnest(@retries_seen::int[]) AS retries_seen, unnest(@blocked::boolean[]) AS blocked, unnest(@alone::boolean[]) AS alone) x
WHERE b.event_key = x.key AND b.id = x.id AND (b.lane = x.lane) IS TRUE
  AND b.dead_at IS NULL AND ((x.attempts, x.wake, x.alone) >= (b.attempts, b.wake, b.alone) OR x.dead_reason <> '');

-- name: AddTombstones :exec
INSERT INTO fanlane.tombstones (id, endpoint_id, partition, kafka_offset, dead_at)
SELECT unnest(@ids::text[]), unnest(@endpoint_ids::text[]), unnest(@partitions::int[]),
       unnest(@offsets::bigint[]), unnest(@dead_ats::timestamptz[])
ON CONFLICT DO NOTHING;

-- name: UpdateLaneHeads :many
WITH heads AS MATERIALIZED (
    SELECT x.id, x.partition, x.tenant, x.destination, h.due_at, h.created_at, h.wake
    FROM (SELECT DISTINCT unnest(@lanes::uuid[]) AS id, unnest(@partitions::int[]) AS partition,
                 unnest(@tenants::text[]) AS tenant, unnest(@destinations::text[]) AS destination) x
    LEFT JOIN LATERAL (
        SELECT CASE WHEN b.dead_at IS NOT NULL THEN 'epoch' WHEN b.retries > b.retries_seen THEN b.created_at
                    WHEN b.woken THEN coalesce(b.retry_after, b.created_at) ELSE coalesce(b.due_at, b.created_at) END AS due_at,
               CASE WHEN b.dead_at IS NULL AND b.due_at IS NOT NULL THEN b.wake END AS wake,
               CASE WHEN b.dead_at IS NULL THEN b.created_at ELSE 'epoch' END AS created_at
        FROM fanlane.backlog b WHERE b.lane = x.id ORDER BY b.rank, b.kafka_offset LIMIT 1
    ) h ON true
), emptied AS (
    DELETE FROM fanlane.lanes WHERE id = ANY(ARRAY(SELECT id FROM heads WHERE due_at IS NULL))
), kept AS (
    INSERT INTO fanlane.lanes AS l (id, partition, tenant, destination, due_at, created_at, wake)
    SELECT * FROM heads WHERE due_at IS NOT NULL
    ON CONFLICT (id) DO UPDATE SET due_at = excluded.due_at, created_at = excluded.created_at, wake = excluded.wake
    WHERE (l.due_at, l.created_at, l.wake) IS DISTINCT FROM (excluded.due_at, excluded.created_at, excluded.wake)
)
SELECT tenant::text, destination::text, min(due_at)::timestamptz AS due_at, min(created_at)::timestamptz AS created_at,
       coalesce(min(wake), @no_wake::bigint)::bigint AS wake
FROM heads WHERE due_at IS NOT NULL GROUP BY tenant, destination;

-- name: LaneHeads :many
WITH skip AS MATERIALIZED (SELECT unnest(@skip::uuid[]) AS id)
SELECT h.id::uuid AS id, w.tenant::text AS tenant, w.destination::text AS destination,
       h.due_at::timestamptz AS due_at, h.created_at::timestamptz AS created_at, coalesce(h.wake, @no_wake::bigint)::bigint AS wake
FROM (SELECT unnest(@tenants::text[]) AS tenant, unnest(@destinations::text[]) AS destination, unnest(@limits::int[]) AS most,
             unnest(@by_due::boolean[]) AS by_due, unnest(@by_age::boolean[]) AS by_age, unnest(@below_wakes::bigint[]) AS below_wake) w,
     LATERAL (
        (SELECT l.id, l.due_at, l.created_at, l.wake FROM fanlane.lanes l
         WHERE w.by_due AND l.destination = w.destination AND l.tenant = w.tenant
           AND l.partition = ANY(@partitions::int[]) AND l.id NOT IN (SELECT id FROM skip)
         ORDER BY l.due_at LIMIT w.most)
        UNION ALL
        (SELECT l.id, l.due_at, l.created_at, l.wake FROM fanlane.lanes l
         WHERE w.by_age AND l.destination = w.destination AND l.tenant = w.tenant
           AND l.partition = ANY(@partitions::int[]) AND l.id NOT IN (SELECT id FROM skip)
         ORDER BY l.created_at LIMIT w.most)
        UNION ALL
        (SELECT l.id, l.due_at, l.created_at, l.wake FROM fanlane.lanes l
         WHERE w.below_wake > 0 AND l.destination = w.destination AND l.tenant = w.tenant AND l.wake < w.below_wake
           AND l.partition = ANY(@partitions::int[]) AND l.id NOT IN (SELECT id FROM skip)
         ORDER BY l.wake, l.created_at LIMIT w.most)
     ) h;

-- name: LaneDeliveries :many
SELECT b.*
FROM (SELECT unnest(@lanes::uuid[]) AS lane, unnest(@depths::int[]) AS depth,
             unnest(@after_ranks::bigint[]) AS after_rank, unnest(@after_offsets::bigint[]) AS after_offset) x,
     LATERAL (SELECT r.* FROM fanlane.backlog r WHERE r.lane = x.lane AND (r.rank, r.kafka_offset) > (x.after_rank, x.after_offset)
              ORDER BY r.rank, r.kafka_offset LIMIT x.depth) b;

-- name: ParkedBodies :many
SELECT * FROM fanlane.backlog_events WHERE event_key = ANY(@keys::bigint[]);

-- name: TenantPartition :one
SELECT partition FROM fanlane.backlog WHERE tenant = @tenant LIMIT 1;

-- name: EraseParkedBatch :many
WITH erased AS (
    DELETE FROM fanlane.backlog WHERE ctid = ANY(ARRAY(
        SELECT b.ctid FROM fanlane.backlog b WHERE b.tenant = @tenant AND b.partition = @partition LIMIT 5000))
    RETURNING event_key, lane
), emptied AS (
    DELETE FROM fanlane.lanes WHERE id = ANY(ARRAY(SELECT lane FROM erased))
)
SELECT event_key FROM erased;

-- name: MeasureBacklog :one
SELECT coalesce(sum(b.size) FILTER (WHERE e.held IS NOT TRUE), 0)::bigint AS pending,
       coalesce(sum(b.size) FILTER (WHERE e.held), 0)::bigint AS held,
       coalesce(extract(epoch FROM clock_timestamp() - min(b.oldest) FILTER (WHERE e.held IS NOT TRUE)), 0)::float8 AS oldest_pending
FROM (SELECT tenant, endpoint_id, count(*) AS size, min(created_at) AS oldest FROM fanlane.backlog GROUP BY tenant, endpoint_id) b
LEFT JOIN (SELECT tenant, id, held_since IS NOT NULL OR kind = 'pull' AS held FROM fanlane.endpoints
           UNION ALL SELECT id, '', true FROM fanlane.tenants WHERE suspended_at IS NOT NULL) e ON e.tenant = b.tenant AND e.id = b.endpoint_id;

-- name: SweepTombstones :execrows
DELETE FROM fanlane.tombstones WHERE ctid = ANY(ARRAY(
    SELECT t.ctid FROM fanlane.tombstones t
    WHERE t.dead_at < @before AND t.kafka_offset < (@starts::bigint[])[t.partition + 1] LIMIT 5000));

-- name: RevokeAllPartitions :many
WITH locked AS (SELECT partition FROM fanlane.owners ORDER BY partition FOR UPDATE)
UPDATE fanlane.owners o SET epoch = o.epoch + 1 FROM locked WHERE o.partition = locked.partition
RETURNING o.partition;

-- A lane that an acknowledgement has just emptied has no resource.
-- name: LanesAfter :many
SELECT l.id, l.tenant, l.destination, coalesce((SELECT b.resource_id FROM fanlane.backlog b WHERE b.lane = l.id LIMIT 1), '')::text AS resource_id
FROM fanlane.lanes l WHERE l.id > @after ORDER BY l.id LIMIT 2000;

-- name: MoveLanes :many
WITH moved AS (
    UPDATE fanlane.backlog b SET lane = m.lane, partition = m.partition
    FROM (SELECT unnest(@olds::uuid[]) AS old, unnest(@was::int[]) AS was,
                 unnest(@lanes::uuid[]) AS lane, unnest(@partitions::int[]) AS partition) m
    WHERE b.lane = ANY(@olds::uuid[]) AND b.lane = m.old
    RETURNING b.event_key, b.partition, m.was
), copied AS (
    INSERT INTO fanlane.backlog_events (event_key, partition, tenant, event_id, created_at, traceparent, origin, body)
    SELECT e.event_key, m.partition, e.tenant, e.event_id, e.created_at, e.traceparent, e.origin, e.body
    FROM moved m, LATERAL (SELECT * FROM fanlane.backlog_events s WHERE s.event_key = m.event_key AND s.partition = m.was OFFSET 0) e
    ON CONFLICT DO NOTHING
)
SELECT DISTINCT event_key FROM moved;

-- name: MarkTombstonesStored :exec
UPDATE fanlane.tombstones SET stored = true WHERE id = ANY(@ids::text[]) AND NOT stored;
