-- name: InsertJob :one
INSERT INTO fanlane.replays (id, tenant, endpoint_id, enables, backfills, since, status, phase, total, due_at, finished_at)
VALUES (@id, @tenant, @endpoint_id, @enables, @backfills, @since, sqlc.arg(status)::text, @phase, @total,
        clock_timestamp() + sqlc.arg(delay_ms)::bigint * interval '1 millisecond',
        CASE WHEN sqlc.arg(status)::text <> 'running' THEN clock_timestamp() END)
RETURNING *;

-- name: GetJob :one
SELECT * FROM fanlane.replays WHERE id = @id AND sqlc.arg(tenant)::text IN ('', tenant);

-- name: CancelJob :one
UPDATE fanlane.replays
SET status = 'cancelled', finished_at = clock_timestamp(), horizon = NULL, progress_at = clock_timestamp(),
    phase = CASE WHEN NOT enables THEN 'finished' WHEN phase = 'releasing' THEN phase ELSE 'arriving' END
WHERE id = @id AND sqlc.arg(tenant)::text IN ('', tenant) AND status = 'running' RETURNING tenant;

-- name: DueJobs :many
SELECT id FROM fanlane.replays WHERE phase <> 'finished' AND due_at <= now() ORDER BY due_at LIMIT 32;

-- name: LockJob :one
SELECT sqlc.embed(r), clock_timestamp()::timestamptz AS now FROM fanlane.replays r
WHERE r.id = @id AND r.phase <> 'finished' AND r.due_at <= now() FOR UPDATE SKIP LOCKED;

-- name: SaveJob :exec
UPDATE fanlane.replays
SET status = sqlc.arg(status)::text, phase = @phase, second_look = @second_look, horizon = @horizon,
    total = @total, resent = @resent, skipped = @skipped, awaited = @awaited, progress_at = @progress_at,
    due_at = clock_timestamp() + sqlc.arg(delay_ms)::bigint * interval '1 millisecond',
    finished_at = coalesce(finished_at, CASE WHEN sqlc.arg(status)::text <> 'running' THEN clock_timestamp() END)
WHERE id = @id;

-- name: PostponeJob :exec
UPDATE fanlane.replays SET due_at = clock_timestamp() + interval '2 seconds' WHERE id = @id;

-- name: NextItems :many
SELECT position, id, size FROM fanlane.replay_items
WHERE replay_id = @replay_id AND position > @after ORDER BY position LIMIT @max_rows;

-- name: TakeItems :many
-- Every job locks dead letters in the same order, and waits for those that are
-- locked. So of two jobs that overlap, one resends and the other skips, and
-- neither gets a later event into the outbox first.
WITH taken AS (
    DELETE FROM fanlane.replay_items
    WHERE replay_id = @replay_id AND position > @after AND position <= @through
    RETURNING position, id, dead_at
)
SELECT d.id, d.dead_at, d.tenant, d.event_id, d.endpoint_id
FROM (SELECT * FROM taken ORDER BY position) item
CROSS JOIN LATERAL (
    SELECT r.id, r.dead_at, r.tenant, r.event_id, r.endpoint_id FROM fanlane.resendable r
    WHERE r.id = item.id AND r.dead_at = item.dead_at FOR UPDATE
) d
WHERE (SELECT o.outcome FROM fanlane.dead_letter_outcomes o WHERE o.id = d.id AND o.dead_at = d.dead_at) IN ('missed', 'skipped')
ORDER BY item.position;

-- name: Unfiltered :many
-- Those of some deliveries that may never have passed their endpoint's filter. A dead letter outlasts its log.
SELECT d.id::text
FROM (SELECT unnest(@endpoint_ids::text[]) AS endpoint_id, unnest(@event_keys::bigint[]) AS event_key, unnest(@ids::text[]) AS id) d
JOIN fanlane.endpoints e ON e.id = d.endpoint_id AND e.filter <> ''
WHERE EXISTS (SELECT FROM fanlane.delivery_log l WHERE l.event_key = d.event_key
    AND (l.id = d.id AND l.status <> 'failed' AND (l.attempt = 0 OR l.error = 'expression_error')) IS TRUE AND e.filter <> '' OFFSET 0)
   OR EXISTS (SELECT FROM fanlane.dead_letters l WHERE l.id = d.id
    AND (l.attempts = 0 OR l.reason = 'expression_error') IS TRUE AND e.filter <> '' OFFSET 0)
   OR EXISTS (SELECT FROM fanlane.backlog b WHERE b.event_key = d.event_key
    AND (b.id = d.id AND b.undecided AND b.attempts = 0) IS TRUE AND e.filter <> '' OFFSET 0);

-- name: AwaitResends :exec
-- Only resends to a held endpoint are recorded, since only an enable waits for them.
INSERT INTO fanlane.awaited_resends (endpoint_id, event_key, id)
SELECT r.endpoint_id, r.event_key, r.id
FROM (SELECT unnest(@endpoint_ids::text[]) AS endpoint_id, unnest(@event_keys::bigint[]) AS event_key,
             unnest(@ids::text[]) AS id, generate_subscripts(@ids::text[], 1) AS position) r
JOIN fanlane.endpoints e ON e.id = r.endpoint_id AND e.held_since IS NOT NULL
ORDER BY r.position;

-- name: CountForEnable :one
-- One snapshot counts each dead letter once: as a stored row, or as a tombstone not yet stored.
SELECT count(*) FILTER (WHERE dead_at >= sqlc.narg(since)::timestamptz) AS inside, count(*) AS total
FROM (SELECT r.dead_at FROM fanlane.dead_letter_outcomes r
      WHERE r.endpoint_id = @endpoint_id::text AND r.resent_at IS NULL AND r.outcome = 'missed'
      UNION ALL
      SELECT t.dead_at FROM fanlane.tombstones t WHERE t.endpoint_id = @endpoint_id::text AND NOT t.stored) dead;

-- name: EnableProgress :one
SELECT NOT EXISTS (SELECT FROM fanlane.replays r
               WHERE r.endpoint_id = e.id AND r.enables AND NOT r.backfills AND r.phase <> 'finished' AND r.created_at > @created_at) AS latest,
       EXISTS (SELECT FROM fanlane.replays r
               WHERE r.endpoint_id = e.id AND r.enables AND r.phase <> 'finished' AND r.created_at < @created_at) AS queued
FROM fanlane.endpoints e WHERE e.id = @endpoint_id;

-- name: UnstoredDeadLetters :one
SELECT count(*) AS count, coalesce(max(dead_at), now())::timestamptz AS latest FROM fanlane.tombstones
WHERE endpoint_id = @endpoint_id AND NOT stored
  AND dead_at >= @since AND dead_at <= coalesce(sqlc.narg(horizon)::timestamptz, 'infinity');

-- name: ClearArrived :one
-- A resend from before this hold counts as arrived, since it may have been delivered without a log row.
WITH next AS (
    SELECT a.position, a.event_key, a.id, a.created_at FROM fanlane.awaited_resends a
    WHERE a.endpoint_id = @endpoint_id::text AND a.created_at <= @horizon ORDER BY a.position LIMIT 1000
), arrived AS (
    DELETE FROM fanlane.awaited_resends a
    WHERE a.endpoint_id = @endpoint_id::text AND a.position = ANY(ARRAY(
        SELECT n.position FROM next n
        WHERE n.created_at < (SELECT e.held_since FROM fanlane.endpoints e WHERE e.id = @endpoint_id::text)
           OR (SELECT true FROM fanlane.backlog b WHERE b.event_key = n.event_key AND b.id = n.id LIMIT 1)
           OR (SELECT true FROM fanlane.tombstones t WHERE t.id = n.id)
           OR (SELECT true FROM fanlane.delivery_log l WHERE l.event_key = n.event_key AND l.id = n.id LIMIT 1)))
    RETURNING 1
)
SELECT (SELECT count(*) FROM next) AS awaited, (SELECT count(*) FROM arrived) AS arrived;

-- name: OutboxHasResends :one
SELECT EXISTS (SELECT FROM fanlane.outbox WHERE endpoint_id = @endpoint_id::text);

-- name: DeleteUnwantedItems :execrows
DELETE FROM fanlane.replay_items WHERE ctid = ANY(ARRAY(
    SELECT i.ctid FROM fanlane.replay_items i
    WHERE NOT EXISTS (SELECT FROM fanlane.replays r WHERE r.id = i.replay_id AND r.status = 'running') LIMIT 20000));

-- name: DeleteUnwantedDeliveries :execrows
DELETE FROM fanlane.replay_deliveries WHERE ctid = ANY(ARRAY(
    SELECT d.ctid FROM fanlane.replay_deliveries d
    WHERE NOT EXISTS (SELECT FROM fanlane.replays r WHERE r.id = d.replay_id) LIMIT 20000));

-- name: DeleteUnawaitedResends :execrows
DELETE FROM fanlane.awaited_resends WHERE ctid = ANY(ARRAY(
    SELECT a.ctid FROM fanlane.awaited_resends a
    WHERE a.created_at < now() - interval '1 hour'
      AND NOT EXISTS (SELECT FROM fanlane.endpoints e WHERE e.id = a.endpoint_id AND e.enabling <> '') LIMIT 20000));

-- name: DeleteOldJobs :execrows
DELETE FROM fanlane.replays WHERE ctid = ANY(ARRAY(
    SELECT r.ctid FROM fanlane.replays r
    WHERE r.phase = 'finished' AND r.finished_at < now() - interval '30 days' LIMIT 5000));

-- name: RecentJobs :many
SELECT * FROM fanlane.replays WHERE @tenant::text IN ('', tenant) AND @endpoint_id::text IN ('', endpoint_id) AND total > 0
ORDER BY created_at DESC LIMIT 5;

------------------------------------------------------------------------------
-- Backfills
------------------------------------------------------------------------------

-- name: LoggedTypes :many
SELECT DISTINCT type FROM fanlane.event_log WHERE tenant = @tenant AND created_at >= @since AND created_at < @until;

-- name: CountUnsent :one
SELECT count(DISTINCT u.id) FROM fanlane.unsent_events u
WHERE u.tenant = @tenant AND u.endpoint_id = @endpoint_id AND u.created_at >= @since AND u.created_at < @until AND u.type = ANY(@types::text[])
  AND NOT EXISTS (SELECT FROM unnest(@rejected::text[]) r(id) WHERE r.id = u.id);

-- name: PlanBackfill :execrows
INSERT INTO fanlane.replay_items (replay_id, position, id, dead_at, size)
SELECT @replay_id::text, row_number() OVER (ORDER BY u.resource_id, u.sequence, u.id), u.id, min(u.logged_at), max(u.size)
FROM fanlane.unsent_events u
WHERE u.tenant = @tenant AND u.endpoint_id = @endpoint_id AND u.created_at >= @since AND u.created_at < @until AND u.type = ANY(@types::text[])
  AND NOT EXISTS (SELECT FROM unnest(@rejected::text[]) r(id) WHERE r.id = u.id)
GROUP BY u.resource_id, u.sequence, u.id;

-- name: DeleteItems :exec
DELETE FROM fanlane.replay_items WHERE replay_id = @replay_id AND position > @after AND position <= @through;

-- name: StillUnsent :many
SELECT u.id, u.event_key, u.last_delivery
FROM (SELECT unnest(@keys::bigint[]) AS key, unnest(@ids::text[]) AS id, generate_subscripts(@ids::text[], 1) AS position) item
CROSS JOIN LATERAL (
    SELECT e.id, e.event_key, e.last_delivery FROM fanlane.unsent_events e
    WHERE e.event_key = item.key AND e.endpoint_id = @endpoint_id::text AND (e.id = item.id) IS TRUE LIMIT 1
) u
ORDER BY item.position;

------------------------------------------------------------------------------
-- Outcomes
------------------------------------------------------------------------------

-- name: RecordDeliveries :exec
INSERT INTO fanlane.replay_deliveries (replay_id, event_key, id, endpoint_id)
SELECT @replay_id::text, unnest(@event_keys::bigint[]), unnest(@ids::text[]), unnest(@endpoint_ids::text[]);

-- name: JobsToCount :many
SELECT id FROM fanlane.replays WHERE awaited > 0 AND count_at <= now() ORDER BY count_at LIMIT 32;

-- name: CountOutcomes :exec
-- It goes round the job's deliveries, a batch at a time. After a round in which
-- nothing had ended, it waits the longer the older the job is.
WITH job AS (
    SELECT r.id, r.count_after FROM fanlane.replays r
    WHERE r.id = @id AND sqlc.arg(tenant)::text IN ('', r.tenant) AND r.awaited > 0 FOR UPDATE SKIP LOCKED
), batch AS MATERIALIZED (
    SELECT next.position, outcome.delivered, outcome.filtered
    FROM (SELECT d.position, d.event_key, d.id FROM fanlane.replay_deliveries d
          WHERE d.replay_id = @id AND d.position > (SELECT job.count_after FROM job) ORDER BY d.position LIMIT 2000) next
    CROSS JOIN LATERAL (
        SELECT bool_or(l.status = 'delivered') AS delivered, bool_and(l.dead_reason = 'filtered') AS filtered FROM fanlane.delivery_log l
        WHERE l.event_key = next.event_key AND (l.id = next.id AND l.status <> 'failed') IS TRUE) outcome
), ended AS (
    DELETE FROM fanlane.replay_deliveries d
    WHERE d.replay_id = @id AND d.position = ANY(ARRAY(SELECT batch.position FROM batch WHERE batch.delivered IS NOT NULL))
), found AS (
    SELECT count(*) = 2000 AS more, max(position) AS last, count(delivered) AS ended, count(*) FILTER (WHERE delivered) AS delivered,
        count(*) FILTER (WHERE filtered) AS filtered FROM batch
)
UPDATE fanlane.replays r
SET delivered = r.delivered + found.delivered, failed = r.failed + found.ended - found.delivered - found.filtered,
    resent = r.resent - found.filtered, skipped = r.skipped + found.filtered, awaited = r.awaited - found.ended,
    count_after = CASE WHEN found.more THEN found.last ELSE 0 END,
    count_at = now() + CASE WHEN found.ended > 0 THEN interval '0'
        WHEN found.more THEN least((now() - r.created_at) / 1000, interval '5 seconds')
        ELSE least((now() - r.created_at) / 10, interval '1 minute') END
FROM job, found WHERE r.id = job.id;
