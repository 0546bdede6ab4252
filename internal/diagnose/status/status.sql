-- Every count stops at a cap, so that a report costs the same however large the backlog is.

-- name: OutboxStatus :one
SELECT count(*) AS waiting, coalesce(min(id), 0)::bigint AS first_id,
       coalesce(extract(epoch FROM clock_timestamp() - min(queued_at)), 0)::float8 AS age_seconds
FROM (SELECT id, queued_at FROM fanlane.outbox ORDER BY id LIMIT @cap) head;

-- name: DispatcherStatus :one
SELECT count(*) FILTER (WHERE live) AS served, count(DISTINCT owner) FILTER (WHERE live) AS dispatchers,
       coalesce(extract(epoch FROM now() - max(checkpoint_at)), -1)::float8 AS checkpoint_age_seconds,
       coalesce((SELECT t.partitions FROM fanlane.topics t WHERE t.name = @topic), 0)::bigint AS partitions
FROM (SELECT owner, checkpoint_at, checkpoint_at > now() - make_interval(secs => @stalled_after_seconds::float8) AS live FROM fanlane.owners) o;

-- name: BacklogStatus :one
SELECT (SELECT count(*) FROM (SELECT FROM fanlane.backlog LIMIT @cap) b) AS counted,
       (SELECT reltuples FROM pg_catalog.pg_class WHERE oid = 'fanlane.backlog'::regclass)::bigint AS estimate;

-- name: DeadLetterStatus :one
SELECT (SELECT count(*) FROM (SELECT FROM fanlane.dead_letters d WHERE d.dead_at > now() - interval '24 hours' LIMIT @cap) d) AS last_day,
       (SELECT coalesce(extract(epoch FROM now() - min(t.dead_at)), 0)
        FROM (SELECT dead_at FROM fanlane.tombstones WHERE NOT stored LIMIT @cap) t)::float8 AS unstored_seconds,
       (SELECT count(*) FROM (SELECT FROM fanlane.tombstones WHERE NOT stored LIMIT @cap) t) AS unstored;

-- name: UnknownTenants :many
-- The tenants that the last day's events have named, and that were never created.
WITH RECURSIVE logged AS (
    SELECT min(l.tenant) AS id FROM fanlane.event_log l WHERE l.logged_at > now() - interval '24 hours'
    UNION ALL
    SELECT (SELECT min(l.tenant) FROM fanlane.event_log l WHERE l.tenant > logged.id AND l.logged_at > now() - interval '24 hours')
    FROM logged WHERE logged.id IS NOT NULL
)
SELECT unknown.id::text AS id, (SELECT count(*) FROM (
    SELECT FROM fanlane.event_log l WHERE l.tenant = unknown.id AND l.logged_at > now() - interval '24 hours' LIMIT @cap) e) AS events
FROM (SELECT logged.id FROM logged WHERE logged.id NOT IN ('', 'fanlane')
      AND NOT EXISTS (SELECT FROM fanlane.tenants t WHERE t.id = logged.id OFFSET 0) LIMIT @max_rows) unknown;

-- name: TroubledEndpoints :many
-- The endpoints that are not active, have failed lately, have a backlog or have had
-- dead letters in the last day. Together they may count a million rows.
WITH seen AS MATERIALIZED (
    SELECT e.id, e.tenant, e.url, e.kind, e.status, e.disabled_reason, e.held_since, e.suspended, coalesce(h.recent, '')::text AS recent,
        (SELECT min(l.due_at) FROM fanlane.lanes l WHERE l.destination = e.id AND l.tenant = e.tenant) AS due_at,
        (SELECT max(d.dead_at) FROM fanlane.dead_letters d
         WHERE d.endpoint_id = e.id AND d.resent_at IS NULL AND d.reason <> 'skipped' AND d.dead_at > now() - interval '24 hours') AS dead_at,
        EXISTS (SELECT FROM fanlane.tombstones t WHERE t.endpoint_id = e.id AND NOT t.stored OFFSET 0) AS unstored
    FROM fanlane.endpoints e LEFT JOIN fanlane.endpoint_health h ON h.endpoint_id = e.id
), share AS (
    SELECT least(@cap::bigint, greatest(1000000 / (count(due_at) + count(dead_at) + 1), 100))::bigint AS cap FROM seen
)
SELECT s.id, s.tenant, s.url, s.kind, s.status, s.disabled_reason, s.held_since, s.suspended, s.recent, share.cap,
    (SELECT count(*) FROM (SELECT FROM fanlane.backlog b WHERE s.due_at IS NOT NULL AND b.endpoint_id = s.id ORDER BY b.created_at LIMIT share.cap) b) AS waiting,
    (SELECT count(*) FROM (SELECT FROM fanlane.dead_letters d WHERE s.dead_at IS NOT NULL AND d.endpoint_id = s.id AND d.resent_at IS NULL
         AND d.reason <> 'skipped' AND d.dead_at > now() - interval '24 hours' ORDER BY d.dead_at LIMIT share.cap) d)
    + (SELECT count(*) FROM (SELECT FROM fanlane.tombstones t WHERE s.unstored AND t.endpoint_id = s.id AND NOT t.stored LIMIT share.cap) t) AS given_up
FROM seen s, share WHERE s.status <> 'active' OR s.recent LIKE '%1%' OR s.due_at IS NOT NULL OR s.dead_at IS NOT NULL OR s.unstored;

-- name: TroubledCallbacks :many
-- The same for each tenant's callbacks.
WITH waiting AS (
    SELECT b.tenant, count(*) AS count FROM (SELECT tenant FROM fanlane.backlog WHERE endpoint_id = '' LIMIT @cap::bigint) b GROUP BY b.tenant
), given_up AS (
    SELECT d.tenant, count(*) AS count FROM (
        SELECT tenant FROM fanlane.dead_letters
        WHERE endpoint_id = '' AND resent_at IS NULL AND reason <> 'skipped' AND dead_at > now() - interval '24 hours' LIMIT @cap::bigint) d GROUP BY d.tenant
)
SELECT t.id AS tenant, t.suspended_at, coalesce(h.recent, '')::text AS recent, coalesce(w.count, 0)::bigint AS waiting, coalesce(g.count, 0)::bigint AS given_up,
    coalesce((SELECT sum(count) FROM waiting) >= @cap::bigint, false)::boolean AS more_waiting,
    coalesce((SELECT sum(count) FROM given_up) >= @cap::bigint, false)::boolean AS more_given_up
FROM fanlane.tenants t LEFT JOIN fanlane.endpoint_health h ON h.endpoint_id = 'callbacks ' || t.id
LEFT JOIN waiting w ON w.tenant = t.id LEFT JOIN given_up g ON g.tenant = t.id
WHERE t.deleted_at IS NULL AND (w.count > 0 OR g.count > 0);

-- name: OverdueDestinations :many
-- It steps from one destination to the next, and reads the lane that has been due for
-- longest. The end of a hold starts the wait anew. Each row has the number of all rows.
WITH RECURSIVE step AS (
    (SELECT l.destination, l.tenant FROM fanlane.lanes l ORDER BY l.destination, l.tenant LIMIT 1)
    UNION ALL
    SELECT next.destination, next.tenant FROM step CROSS JOIN LATERAL (
        SELECT l.destination, l.tenant FROM fanlane.lanes l
        WHERE (l.destination, l.tenant) > (step.destination, step.tenant) ORDER BY l.destination, l.tenant LIMIT 1) next
)
SELECT step.tenant, coalesce(e.url, '')::text AS url, extract(epoch FROM now() - due.at)::float8 AS seconds, count(*) OVER () AS all_rows
FROM step LEFT JOIN fanlane.endpoints e ON e.id = step.destination LEFT JOIN fanlane.tenants t ON t.id = step.tenant CROSS JOIN LATERAL (
    SELECT greatest(l.due_at, e.updated_at, t.released_at) AS at FROM fanlane.lanes l
    WHERE l.destination = step.destination AND l.tenant = step.tenant AND l.due_at > 'epoch' ORDER BY l.due_at LIMIT 1) due
WHERE e.held_since IS NULL AND t.suspended_at IS NULL AND e.kind IS DISTINCT FROM 'pull' AND due.at < now() - make_interval(secs => @seconds::float8)
ORDER BY due.at LIMIT 1;

-- name: OwnFaults :many
SELECT name, own_fault FROM fanlane.dispatchers
WHERE own_fault <> '' AND name IN (SELECT dispatcher FROM fanlane.waiting) ORDER BY name;

-- name: WaitingByTenant :many
-- Each row names one of the destinations that it counts, and has the totals of all rows.
WITH waits AS (
    SELECT tenant, reason, count(DISTINCT destination) AS destinations, max(destination) AS example
    FROM fanlane.waiting GROUP BY tenant, reason
)
SELECT w.tenant, w.reason, w.destinations, coalesce(e.url, '')::text AS url,
       count(*) OVER () AS all_rows, count(*) FILTER (WHERE w.reason = 'share') OVER () AS tenants_at_share
FROM waits w LEFT JOIN fanlane.endpoints e ON e.id = w.example
ORDER BY w.reason IN ('own_fault', 'share') DESC, w.destinations DESC, w.tenant, w.reason LIMIT @max_rows;
