-- What keeps a read of one resource from growing with the number of its events.
-- These run under the settings in snapshot.go. 64 is indexedAbove.

-- name: IndexedCandidates :many
-- The events above sequence 64 that may have a delivery with a status, to an endpoint.
WITH RECURSIVE logged_to AS (
    SELECT CASE WHEN sqlc.arg(endpoint_id)::text <> '' THEN sqlc.arg(endpoint_id)::text ELSE (
        SELECT min(l.endpoint_id) FROM fanlane.delivery_log l
        WHERE l.tenant = sqlc.arg(tenant)::text AND l.resource_id = sqlc.arg(resource_id)::text AND l.sequence > 64 AND l.status <> 'failed') END COLLATE "C" AS id
    UNION ALL
    SELECT (SELECT min(l.endpoint_id) FROM fanlane.delivery_log l
        WHERE l.tenant = sqlc.arg(tenant)::text AND l.resource_id = sqlc.arg(resource_id)::text AND l.sequence > 64 AND l.status <> 'failed' AND l.endpoint_id > logged_to.id)
    FROM logged_to WHERE logged_to.id IS NOT NULL AND sqlc.arg(endpoint_id)::text = ''
)
SELECT DISTINCT candidate.sequence, candidate.event_id FROM (
    SELECT logged.sequence, logged.event_id
    FROM logged_to, (SELECT unnest(sqlc.arg(statuses)::text[]) COLLATE "C" AS status) wanted, LATERAL (
        SELECT l.sequence, l.event_id FROM fanlane.delivery_log l
        WHERE l.tenant = sqlc.arg(tenant)::text AND l.resource_id = sqlc.arg(resource_id)::text AND l.sequence > 64 AND l.status <> 'failed'
          AND l.endpoint_id = logged_to.id AND l.status = wanted.status
          AND l.sequence <= sqlc.arg(below_sequence)::bigint AND (l.sequence < sqlc.arg(below_sequence)::bigint OR l.event_id < sqlc.arg(below_id)::text)
        ORDER BY l.sequence DESC, l.event_id DESC LIMIT @max_rows) logged
    UNION ALL
    SELECT parked.sequence, parked.event_id
    FROM (SELECT unnest(sqlc.arg(parked_for)::text[]) COLLATE "C" AS id) wanted, LATERAL (
        SELECT b.sequence, b.event_id FROM fanlane.backlog b
        WHERE b.tenant = sqlc.arg(tenant)::text AND b.resource_id = sqlc.arg(resource_id)::text AND b.sequence > 64
          AND b.endpoint_id >= wanted.id AND b.endpoint_id <= wanted.id
          AND b.sequence <= sqlc.arg(below_sequence)::bigint AND (b.sequence < sqlc.arg(below_sequence)::bigint OR b.event_id < sqlc.arg(below_id)::text)
        ORDER BY b.endpoint_id DESC, b.sequence DESC, b.event_id DESC LIMIT @max_rows) parked
) candidate ORDER BY candidate.sequence DESC, candidate.event_id DESC LIMIT @max_rows;

-- name: PackedCandidates :many
-- The events above sequence 64 that may have a packed success at an endpoint. Each range
-- has at least one, though that of the first may be before the page.
WITH RECURSIVE destination AS (
    SELECT CASE WHEN sqlc.arg(endpoint_id)::text <> '' THEN sqlc.arg(destination_key)::bigint ELSE (
        SELECT min(r.destination_key) FROM fanlane.success_ranges r WHERE r.resource_key = sqlc.arg(resource_key)::bigint) END AS key
    UNION ALL
    SELECT (SELECT min(r.destination_key) FROM fanlane.success_ranges r WHERE r.resource_key = sqlc.arg(resource_key)::bigint AND r.destination_key > destination.key)
    FROM destination WHERE destination.key IS NOT NULL AND sqlc.arg(endpoint_id)::text = ''
)
SELECT logged.sequence, logged.id
FROM (
    SELECT DISTINCT found.first_sequence FROM destination, LATERAL (
        SELECT DISTINCT r.first_sequence FROM fanlane.success_ranges r
        WHERE r.resource_key = sqlc.arg(resource_key)::bigint AND r.destination_key = destination.key AND r.first_sequence <= sqlc.arg(below_sequence)::bigint
        ORDER BY r.first_sequence DESC LIMIT sqlc.arg(max_rows)::int + 1) found
    ORDER BY found.first_sequence DESC LIMIT sqlc.arg(max_rows)::int + 1
) ranges CROSS JOIN LATERAL (
    SELECT DISTINCT l.sequence, l.id FROM fanlane.event_log l
    WHERE l.resource_key = sqlc.arg(resource_key)::bigint
      AND l.sequence >= greatest(ranges.first_sequence, 65) AND l.sequence <= least(ranges.first_sequence + 63, sqlc.arg(below_sequence)::bigint)
      AND (l.sequence < sqlc.arg(below_sequence)::bigint OR l.id < sqlc.arg(below_id)::text) IS TRUE
      AND (sqlc.arg(endpoint_id)::text = '' OR sqlc.arg(endpoint_id)::text = ANY(l.endpoint_ids)) IS NOT FALSE
) logged
ORDER BY ranges.first_sequence DESC, logged.sequence DESC, logged.id DESC LIMIT sqlc.arg(max_rows)::int;

-- name: LastSequenceBefore :one
-- A binary search, since a resource's events are logged in sequence. The reply is -1 if none is later.
WITH RECURSIVE search AS (
    SELECT 0::bigint AS low, (SELECT max(l.sequence) FROM fanlane.event_log l WHERE l.resource_key = @resource_key) AS high
    UNION ALL
    SELECT CASE WHEN probe.later THEN search.low ELSE middle.sequence END, CASE WHEN probe.later THEN middle.sequence - 1 ELSE search.high END
    FROM search CROSS JOIN LATERAL (SELECT search.high - (search.high - search.low) / 2 AS sequence) middle
    LEFT JOIN LATERAL (
        SELECT l.logged_at >= sqlc.arg(before)::timestamptz AS later FROM fanlane.event_log l
        WHERE l.resource_key = @resource_key AND l.sequence <= middle.sequence ORDER BY l.sequence DESC, l.logged_at LIMIT 1
    ) probe ON true
    WHERE search.low < search.high
)
SELECT coalesce(nullif(min(high), max(high)), -1)::bigint FROM search;

-- name: WaitingOfResource :many
-- For each destination, how many deliveries wait and which is the first. Callbacks
-- have a lane for each URL, so they are counted to the end.
WITH waiting AS (
    SELECT b.endpoint_id, b.callback_url, b.sequence, b.kafka_offset, b.id FROM fanlane.backlog b
    WHERE b.tenant = sqlc.arg(tenant)::text AND b.resource_id = sqlc.arg(resource_id)::text AND b.sequence <= 64 AND b.dead_at IS NULL
    UNION ALL
    SELECT later.* FROM (SELECT unnest(sqlc.arg(endpoint_ids)::text[]) COLLATE "C" AS id) e, LATERAL (
        SELECT b.endpoint_id, b.callback_url, b.sequence, b.kafka_offset, b.id FROM fanlane.backlog b
        WHERE b.tenant = sqlc.arg(tenant)::text AND b.resource_id = sqlc.arg(resource_id)::text AND b.sequence > 64 AND b.dead_at IS NULL
          AND b.endpoint_id >= e.id AND b.endpoint_id <= e.id
        ORDER BY b.endpoint_id, b.sequence LIMIT CASE WHEN e.id <> '' THEN sqlc.arg(cap)::bigint END) later
)
SELECT endpoint_id, (CASE endpoint_id WHEN '' THEN callback_url ELSE '' END)::text AS callback_url, count(*) AS waiting,
    (array_agg(id ORDER BY sequence, kafka_offset))[1]::text AS head_id
FROM waiting GROUP BY 1, 2;

-- name: GivenUpOfResource :many
-- For each destination, how many events are missed, and how many were skipped.
SELECT e.id::text AS endpoint_id, (CASE e.id WHEN '' THEN dead.url ELSE '' END)::text AS callback_url,
    count(*) FILTER (WHERE dead.outcome = 'missed') AS missed, count(*) FILTER (WHERE dead.outcome = 'skipped') AS skipped
FROM (SELECT unnest(sqlc.arg(endpoint_ids)::text[]) COLLATE "C" AS id) e, LATERAL (
    (SELECT d.callback_url AS url, d.outcome FROM fanlane.dead_letter_outcomes d
     WHERE d.tenant = sqlc.arg(tenant)::text AND d.resource_id = sqlc.arg(resource_id)::text AND d.endpoint_id >= e.id AND d.endpoint_id <= e.id
       AND d.resent_at IS NULL AND d.outcome IN ('missed', 'skipped')
     ORDER BY d.endpoint_id LIMIT CASE WHEN e.id <> '' THEN sqlc.arg(cap)::bigint END)
    UNION ALL
    (SELECT u.url, CASE u.reason WHEN 'skipped' THEN 'skipped' ELSE 'missed' END FROM fanlane.unstored_dead_letters u
     WHERE u.endpoint_id = e.id AND u.tenant = sqlc.arg(tenant)::text AND u.resource_id = sqlc.arg(resource_id)::text LIMIT sqlc.arg(cap)::bigint)
) dead GROUP BY 1, 2;

-- name: EndpointLanes :many
SELECT l.id, l.created_at, head.id AS head_id,
    (SELECT count(*) FROM fanlane.backlog b WHERE b.lane = l.id AND b.rank >= head.rank) AS waiting
FROM fanlane.lanes l CROSS JOIN LATERAL (
    SELECT h.id, h.rank FROM fanlane.backlog h WHERE h.lane = l.id AND h.dead_at IS NULL ORDER BY h.rank, h.kafka_offset LIMIT 1
) head
WHERE l.destination = @endpoint_id AND l.tenant = @tenant
  AND l.created_at >= sqlc.arg(after_time)::timestamptz AND (l.created_at > sqlc.arg(after_time)::timestamptz OR l.id::text > sqlc.arg(after_id)::text COLLATE "C")
ORDER BY l.created_at, l.id LIMIT @max_rows;
