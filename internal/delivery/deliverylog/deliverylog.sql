-- name: LogEvents :copyfrom
INSERT INTO fanlane.event_log (
    logged_at, created_at, event_key, resource_key, sequence, tenant, id, type, resource_id, callback_url, endpoint_ids,
    body, pack_id, body_start, body_size)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15);

-- name: LogBodyPacks :copyfrom
INSERT INTO fanlane.body_packs (logged_at, id, tenant, event_keys, bodies) VALUES ($1, $2, $3, $4, $5);

-- name: LogDeliveries :copyfrom
INSERT INTO fanlane.delivery_log (
    logged_at, created_at, event_key, sequence, duration_us, attempt, status_code, sent, status, tenant, id, endpoint_id,
    event_id, type, resource_id, url, replay_of, error, dead_reason, response, request_headers, response_headers, recipe)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23);

-- name: LogSuccessPacks :copyfrom
INSERT INTO fanlane.success_packs (
    bucket, last_sent_at, status_code, tenant, endpoint_id, url, event_keys, id_tails, created_us, sent_us, duration_us, exchanges)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12);

-- name: AddSuccessRanges :exec
-- Two writers may add the same range. That does no harm, and a unique index would make one wait for the other.
INSERT INTO fanlane.success_ranges (resource_key, destination_key, first_sequence, day)
SELECT * FROM (
    SELECT unnest(@resource_keys::bigint[]) AS resource_key, unnest(@destination_keys::bigint[]) AS destination_key,
        unnest(@first_sequences::bigint[]) AS first_sequence, (unnest(@days::timestamptz[]) AT TIME ZONE 'UTC')::date AS day
) needed
WHERE NOT EXISTS (SELECT FROM fanlane.success_ranges r
    WHERE r.resource_key = needed.resource_key AND r.destination_key = needed.destination_key AND r.first_sequence = needed.first_sequence
      AND (r.day = needed.day) IS TRUE OFFSET 0);

-- name: EventLogTimes :many
SELECT event_key, logged_at FROM fanlane.event_log WHERE event_key = ANY(@keys::bigint[]) AND logged_at >= @since AND logged_at <= @until;

-- name: SetLoggedBodies :exec
UPDATE fanlane.event_log l SET body = unpacked.body, pack_id = NULL, body_start = NULL, body_size = NULL
FROM (SELECT unnest(@event_keys::bigint[]) AS event_key, unnest(@pack_ids::bigint[]) AS pack_id,
             unnest(@body_starts::int[]) AS body_start, unnest(@bodies::bytea[]) AS body) unpacked
WHERE l.event_key = unpacked.event_key AND l.pack_id = unpacked.pack_id AND l.body_start = unpacked.body_start;
