-- These run under the settings in snapshot.go, which plan each call for its own
-- arguments: a filter that is not given folds away. "(tenant = …) IS TRUE" is a
-- test that no index can serve, which keeps a search by key on the key's index.

------------------------------------------------------------------------------
-- Each table's rows for the deliveries of some events. NULL ids selects all of them.
------------------------------------------------------------------------------

-- name: ParkedByKey :many
SELECT b.id, b.endpoint_id, b.event_id, b.type, b.resource_id, b.sequence, b.callback_url, b.replay_of, b.created_at,
    b.attempts, b.last_error, b.status_code, b.dead_reason, b.dead_at,
    head.id AS head_id, head.event_id AS head_event_id, head.sequence AS head_sequence, head.due_at AS head_due_at,
    head.wake AS head_wake, head.woken AS head_woken, head.retry_after AS head_retry_after,
    head.retries AS head_retries, head.retries_seen AS head_retries_seen,
    EXISTS (SELECT FROM fanlane.leased_lanes x WHERE x.lane = substr(uuid_send(b.lane), 1, 12) OFFSET 0) AS leased
FROM fanlane.backlog b
CROSS JOIN LATERAL (
    SELECT h.id, h.event_id, h.sequence, h.due_at, h.wake, h.woken, h.retry_after, h.retries, h.retries_seen FROM fanlane.backlog h
    WHERE h.lane = b.lane AND h.rank >= least(b.rank, 1) ORDER BY h.rank, h.kafka_offset LIMIT 1
) head
WHERE b.event_key = ANY(@keys::bigint[]) AND (b.tenant = @tenant::text) IS TRUE
  AND (@ids::text[] IS NULL OR b.id = ANY(@ids::text[]));

-- name: LoggedByKey :many
SELECT id, endpoint_id, event_id, type, resource_id, sequence, url, replay_of, created_at, logged_at,
    duration_us, attempt, status, status_code, error, dead_reason
FROM fanlane.full_delivery_log
WHERE event_key = ANY(@keys::bigint[]) AND (tenant = @tenant::text) IS TRUE
  AND (@ids::text[] IS NULL OR id = ANY(@ids::text[]));

-- name: DeadByKey :many
SELECT id, endpoint_id, event_id, type, resource_id, sequence, callback_url, replay_of, created_at, dead_at,
    attempts, reason, last_error, status_code, resent_at, resent_as, outcome
FROM fanlane.dead_letter_outcomes
WHERE event_key = ANY(@keys::bigint[]) AND (tenant = @tenant::text) IS TRUE
  AND (@ids::text[] IS NULL OR (id = ANY(@ids::text[]) OR resent_as = ANY(@ids::text[])) IS TRUE);

-- name: FannedOutByKey :many
SELECT id, type, resource_id, sequence, callback_url, endpoint_ids, logged_at FROM fanlane.event_log
WHERE event_key = ANY(@keys::bigint[]) AND (tenant = @tenant::text) IS TRUE AND endpoint_ids IS NOT NULL;

-- name: ResendsByKey :many
SELECT * FROM fanlane.resends WHERE event_key = ANY(@keys::bigint[]) AND tenant = @tenant;

-- name: LoggedAttempts :many
SELECT DISTINCT ON (logged_at, attempt) attempt, logged_at, duration_us, url, status_code, error, response,
    request_headers, response_headers, recipe, exchanges, slot
FROM fanlane.full_delivery_log
WHERE event_key = @event_key AND (tenant = @tenant::text) IS TRUE AND id = @id AND sent AND logged_at > @since
ORDER BY logged_at DESC, attempt DESC LIMIT @max_rows;

-- name: FailedRecipe :many
SELECT recipe::text FROM fanlane.delivery_log
WHERE event_key = @event_key AND (tenant = @tenant::text AND id = @id::text AND error = 'expression_error' AND recipe IS NOT NULL) IS TRUE
ORDER BY logged_at DESC LIMIT 1;

-- name: Expressions :many
SELECT version, source FROM fanlane.expressions WHERE tenant = @tenant AND version = ANY(@versions::text[]);

------------------------------------------------------------------------------
-- The list positions at which there may be a delivery.
------------------------------------------------------------------------------

-- name: LoggedPositions :many
-- Each status gets its own index scan, so that a rare status is not searched for among common ones.
SELECT candidate.created_at, candidate.id
FROM (SELECT unnest('{delivered,dead,cancelled}'::text[]) AS status) wanted
CROSS JOIN LATERAL (
    SELECT l.created_at, l.id FROM fanlane.delivery_log l
    WHERE l.status = wanted.status COLLATE "C"
      AND (@endpoint_id::text = '' AND l.tenant = @tenant::text
        OR @endpoint_id::text <> '' AND l.endpoint_id = @endpoint_id::text AND (l.tenant = @tenant::text) IS TRUE)
      AND l.created_at <= @after_time::timestamptz AND (l.created_at < @after_time::timestamptz OR l.id < @after_id::text)
    ORDER BY l.created_at DESC, l.id DESC LIMIT @max_rows
) candidate
WHERE @status::text IN ('', wanted.status)
ORDER BY candidate.created_at DESC, candidate.id DESC LIMIT @max_rows;

-- name: PackedPositions :many
-- The buckets come from an index in order, so only those that fill the page are opened and sorted.
SELECT d.created_at::timestamptz AS created_at, d.id::text AS id
FROM fanlane.success_packs p CROSS JOIN LATERAL (
    SELECT p.bucket + unnest(p.created_us) * interval '1 microsecond' AS created_at,
        ('dlv_' || encode(int8send(unnest(p.event_keys)) || int8send(unnest(p.id_tails)), 'hex')) COLLATE "C" AS id
) d
WHERE (@endpoint_id::text = '' AND p.tenant = @tenant::text
    OR @endpoint_id::text <> '' AND p.endpoint_id = @endpoint_id::text AND (p.tenant = @tenant::text) IS TRUE)
  AND p.bucket <= @after_time::timestamptz
  AND d.created_at <= @after_time::timestamptz AND (d.created_at < @after_time::timestamptz OR d.id < @after_id::text)
ORDER BY p.bucket DESC, d.created_at DESC, d.id DESC LIMIT @max_rows;

-- name: ParkedPositions :many
SELECT created_at, id FROM fanlane.backlog
WHERE tenant = @tenant
  AND created_at <= @after_time::timestamptz AND (created_at < @after_time::timestamptz OR id < @after_id::text)
ORDER BY created_at DESC, id DESC LIMIT @max_rows;

-- name: ParkedPositionsOf :many
SELECT candidate.created_at, candidate.id
FROM (SELECT unnest(@endpoint_ids::text[]) AS id) wanted
CROSS JOIN LATERAL (
    SELECT b.created_at, b.id FROM fanlane.backlog b
    WHERE b.endpoint_id = wanted.id COLLATE "C" AND (b.tenant = @tenant::text) IS TRUE
      AND b.created_at <= @after_time::timestamptz AND (b.created_at < @after_time::timestamptz OR b.id < @after_id::text)
    ORDER BY b.created_at DESC, b.id DESC LIMIT @max_rows
) candidate
ORDER BY candidate.created_at DESC, candidate.id DESC LIMIT @max_rows;

-- name: TenantIsSuspended :one
SELECT EXISTS (SELECT FROM fanlane.tenants WHERE id = @id AND suspended_at IS NOT NULL);

-- name: EndpointsWithBacklog :many
-- It steps from one endpoint to the next, so its cost does not grow with their backlogs.
WITH RECURSIVE step AS (
    (SELECT b.endpoint_id, b.tenant FROM fanlane.backlog b WHERE b.endpoint_id > '' ORDER BY b.endpoint_id LIMIT 1)
    UNION ALL
    SELECT next.endpoint_id, next.tenant FROM step CROSS JOIN LATERAL (
        SELECT b.endpoint_id, b.tenant FROM fanlane.backlog b WHERE b.endpoint_id > step.endpoint_id ORDER BY b.endpoint_id LIMIT 1
    ) next
)
SELECT step.endpoint_id FROM step WHERE step.tenant = @tenant::text;

------------------------------------------------------------------------------
-- Events
------------------------------------------------------------------------------

-- name: ParkedEvent :one
SELECT b.type, b.resource_id, b.sequence, e.created_at,
    (SELECT max(c.callback_url) FROM fanlane.backlog c WHERE c.event_key = e.event_key AND c.event_id = e.event_id)::text AS callback_url,
    e.traceparent, e.body
FROM fanlane.backlog_events e
JOIN fanlane.backlog b ON b.event_key = e.event_key AND b.event_id = e.event_id AND (b.tenant = e.tenant) IS TRUE
WHERE e.event_key = @event_key AND e.tenant = @tenant AND e.event_id = @id AND e.origin IS NULL LIMIT 1;

-- name: DeadEvent :one
SELECT type, resource_id, sequence, created_at, callback_url, traceparent, body FROM fanlane.dead_letters
WHERE event_key = @event_key AND (tenant = @tenant::text) IS TRUE AND event_id = @id AND origin IS NULL
ORDER BY callback_url DESC LIMIT 1;

-- The lists below sort in a subquery, because before Postgres 16 a DISTINCT ON
-- sorts all the rows rather than only the ties that the index leaves.

-- name: LoggedEvents :many
SELECT DISTINCT ON (listed_at, id) * FROM (
    SELECT id, type, resource_id, sequence, created_at, created_at AS listed_at
    FROM fanlane.event_log
    WHERE tenant = @tenant AND (@type::text = '' OR type = @type::text) AND (@like_types::text[] IS NULL OR type LIKE ANY(@like_types::text[]))
      AND (sequence > @after_sequence::bigint) IS TRUE
      AND created_at <= @after_time::timestamptz AND (created_at < @after_time::timestamptz OR id < @after_id::text)
    ORDER BY created_at DESC, id DESC OFFSET 0
) sorted ORDER BY listed_at DESC, id DESC LIMIT @max_rows;

-- name: UnloggedEvents :many
-- Waiting events that the log left out, each at the position of its first delivery.
SELECT DISTINCT ON (listed_at, id) * FROM (
    SELECT b.event_id AS id, b.type, b.resource_id, b.sequence,
        (SELECT min(e.created_at) FROM fanlane.backlog_events e WHERE e.event_key = b.event_key)::timestamptz AS created_at,
        b.created_at AS listed_at
    FROM fanlane.backlog b
    WHERE b.tenant = @tenant AND b.dead_at IS NULL
      AND (@type::text = '' OR b.type = @type::text) AND (@like_types::text[] IS NULL OR b.type LIKE ANY(@like_types::text[]))
      AND (b.sequence > @after_sequence::bigint) IS TRUE
      AND b.created_at <= @after_time::timestamptz AND (b.created_at < @after_time::timestamptz OR b.event_id < @after_id::text)
      AND NOT EXISTS (SELECT FROM fanlane.event_log l WHERE l.event_key = b.event_key AND l.id = b.event_id OFFSET 0)
      AND NOT EXISTS (SELECT FROM fanlane.backlog o WHERE o.event_key = b.event_key AND (o.created_at < b.created_at) IS TRUE OFFSET 0)
    ORDER BY b.created_at DESC, b.event_id DESC OFFSET 0
) sorted ORDER BY listed_at DESC, id DESC LIMIT @max_rows;

-- name: LoggedOfResource :many
SELECT DISTINCT ON (sequence, id) * FROM (
    SELECT l.id, l.type, l.sequence, l.created_at
    FROM fanlane.event_log l
    WHERE l.resource_key = @resource_key AND (l.tenant = @tenant::text) IS TRUE AND l.resource_id = @resource_id
      AND (@type::text = '' OR l.type = @type::text) AND (@like_types::text[] IS NULL OR l.type LIKE ANY(@like_types::text[]))
      AND l.sequence > @after_sequence::bigint
      AND l.sequence <= @below_sequence::bigint AND (l.sequence < @below_sequence::bigint OR l.id < @below_id::text)
    ORDER BY l.sequence DESC, l.id DESC OFFSET 0
) sorted ORDER BY sequence DESC, id DESC LIMIT @max_rows;

-- name: ParkedOfResource :many
SELECT DISTINCT ON (sequence, id) * FROM (
    SELECT b.event_id AS id, b.type, b.sequence,
        coalesce((SELECT min(e.created_at) FROM fanlane.backlog_events e WHERE e.event_key = b.event_key), b.created_at)::timestamptz AS created_at
    FROM fanlane.backlog b
    WHERE b.tenant = @tenant AND b.resource_id = @resource_id AND b.dead_reason <> 'malformed'
      AND (@type::text = '' OR b.type = @type::text) AND (@like_types::text[] IS NULL OR b.type LIKE ANY(@like_types::text[]))
      AND b.sequence > @after_sequence::bigint
      AND b.sequence <= @below_sequence::bigint AND (b.sequence < @below_sequence::bigint OR b.event_id < @below_id::text)
    ORDER BY b.sequence DESC, b.event_id DESC OFFSET 0
) sorted ORDER BY sequence DESC, id DESC LIMIT @max_rows;

-- name: DeadOfResource :many
SELECT DISTINCT ON (sequence, id) * FROM (
    SELECT d.event_id AS id, d.type, d.sequence, d.created_at
    FROM fanlane.dead_letters d
    WHERE d.tenant = @tenant AND d.resource_id = @resource_id AND d.origin IS NULL
      AND (@type::text = '' OR d.type = @type::text) AND (@like_types::text[] IS NULL OR d.type LIKE ANY(@like_types::text[]))
      AND d.sequence > @after_sequence::bigint
      AND d.sequence <= @below_sequence::bigint AND (d.sequence < @below_sequence::bigint OR d.event_id < @below_id::text)
    ORDER BY d.sequence DESC, d.event_id DESC OFFSET 0
) sorted ORDER BY sequence DESC, id DESC LIMIT @max_rows;

------------------------------------------------------------------------------
-- Resends
------------------------------------------------------------------------------

-- name: InsertResend :exec
INSERT INTO fanlane.resends (event_key, id, tenant, endpoint_id, event_id, type, resource_id, sequence, replay_of)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9);

-- name: DeleteOldResends :exec
DELETE FROM fanlane.resends WHERE created_at < now() - sqlc.arg(age_ms)::bigint * interval '1 millisecond';

------------------------------------------------------------------------------
-- Statistics and searches, which do not use the settings in snapshot.go
------------------------------------------------------------------------------

-- name: AttemptStats :many
SELECT bucket, sum(succeeded)::bigint AS succeeded, sum(failed)::bigint AS failed, sum(duration_us)::float8 AS duration_us
FROM fanlane.endpoint_stats WHERE bucket >= @since GROUP BY bucket;

-- name: TenantAttemptStats :many
SELECT s.bucket, sum(s.succeeded)::bigint AS succeeded, sum(s.failed)::bigint AS failed, sum(s.duration_us)::float8 AS duration_us
FROM fanlane.counted e JOIN fanlane.endpoint_stats s ON s.endpoint_id = e.id
WHERE e.tenant = @tenant AND @endpoint_id::text IN ('', e.id) AND s.bucket >= @since GROUP BY s.bucket;

-- name: SearchedTenants :many
-- Those that exist, and those that events have named.
WITH RECURSIVE logged AS (
    SELECT min(l.tenant) AS id FROM fanlane.event_log l
    UNION ALL SELECT (SELECT min(l.tenant) FROM fanlane.event_log l WHERE l.tenant > logged.id) FROM logged WHERE logged.id IS NOT NULL
)
SELECT named.id::text FROM (
    SELECT t.id FROM fanlane.tenants t UNION (SELECT logged.id FROM logged WHERE logged.id IS NOT NULL LIMIT @max_rows)
    EXCEPT SELECT t.id FROM fanlane.tenants t WHERE t.deleted_at IS NOT NULL
) named LIMIT @max_rows;

-- name: IsUnknownTenant :one
SELECT (NOT EXISTS (SELECT FROM fanlane.tenants t WHERE t.id = @id::text)
    AND (EXISTS (SELECT FROM fanlane.event_log l WHERE l.tenant = @id::text)
      OR EXISTS (SELECT FROM fanlane.dead_letters d WHERE d.tenant = @id::text)))::boolean;

-- name: TenantsHolding :many
-- The tenants that have one of these events, or a resource or an endpoint with this id.
SELECT l.tenant FROM fanlane.event_log l WHERE l.event_key = ANY(@event_keys::bigint[])
UNION SELECT b.tenant FROM fanlane.backlog b WHERE b.event_key = ANY(@event_keys::bigint[])
UNION SELECT d.tenant FROM fanlane.dead_letters d WHERE d.event_key = ANY(@event_keys::bigint[])
UNION SELECT t.id FROM (SELECT unnest(@tenants::text[]) COLLATE "C" AS id, unnest(@resource_keys::bigint[]) AS key) t
WHERE (SELECT true FROM fanlane.event_log l WHERE l.resource_key = t.key LIMIT 1)
   OR (SELECT true FROM fanlane.backlog b WHERE b.tenant = t.id AND b.resource_id = @resource::text LIMIT 1)
   OR (SELECT true FROM fanlane.dead_letters d WHERE d.tenant = t.id AND d.resource_id = @resource::text LIMIT 1)
UNION SELECT e.tenant FROM fanlane.endpoints e WHERE e.id = @resource::text
ORDER BY 1;

-- name: MissedByEndpoint :many
-- A range in place of = keeps the scan on the endpoint's index when another has most of the rows.
SELECT e.id::text AS id,
    (SELECT count(*) FROM (
        SELECT FROM fanlane.dead_letter_outcomes d
        WHERE d.endpoint_id >= e.id AND d.endpoint_id <= e.id AND d.resent_at IS NULL AND d.outcome = 'missed'
        ORDER BY d.endpoint_id DESC, d.dead_at DESC LIMIT @cap) stored)
    + (SELECT count(*) FROM (
        SELECT FROM fanlane.unstored_dead_letters u WHERE u.endpoint_id = e.id AND u.reason <> 'skipped' LIMIT @cap) unstored) AS missed
FROM (SELECT unnest(@ids::text[]) COLLATE "C" AS id) e;

-- name: CountUnstored :one
SELECT count(*) FROM (
    SELECT FROM fanlane.unstored_dead_letters u
    WHERE (@tenants::text[] IS NULL OR u.tenant = ANY(@tenants::text[])
           AND u.endpoint_id = ANY(ARRAY(SELECT e.id FROM fanlane.endpoints e WHERE e.tenant = ANY(@tenants::text[])) || ''::text))
      AND (@endpoint_ids::text[] IS NULL OR u.endpoint_id = ANY(@endpoint_ids::text[]))
      AND (@resource_ids::text[] IS NULL OR u.resource_id = ANY(@resource_ids::text[])) LIMIT @cap) found;
