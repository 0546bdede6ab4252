-- name: LockEndpointHealth :many
INSERT INTO fanlane.endpoint_health AS h (endpoint_id)
SELECT id FROM unnest(@ids::text[]) id ORDER BY id COLLATE "C"
ON CONFLICT (endpoint_id) DO UPDATE SET recent = h.recent
RETURNING *;

-- The year 1 stands for NULL.
-- name: SetEndpointHealth :exec
INSERT INTO fanlane.endpoint_health (endpoint_id, recent, failing_since, down_at, recovered_at, recoveries)
SELECT unnest(@ids::text[]), unnest(@recents::text[]), nullif(unnest(@failing_sinces::timestamptz[]), '0001-01-01 00:00+00'),
       nullif(unnest(@down_ats::timestamptz[]), '0001-01-01 00:00+00'), nullif(unnest(@recovered_ats::timestamptz[]), '0001-01-01 00:00+00'),
       unnest(@recoveries::int[])
ON CONFLICT (endpoint_id) DO UPDATE
SET recent = excluded.recent, failing_since = excluded.failing_since,
    down_at = excluded.down_at, recovered_at = excluded.recovered_at, recoveries = excluded.recoveries;

-- name: FailingEndpoints :many
SELECT endpoint_id FROM fanlane.endpoint_health
WHERE endpoint_id = ANY(@ids::text[]) AND (failing_since IS NOT NULL OR down_at IS NOT NULL);

-- name: EndpointGenerations :many
SELECT id, generation FROM fanlane.endpoints WHERE id = ANY(@ids::text[]);

-- name: AddEndpointStats :exec
INSERT INTO fanlane.endpoint_stats AS s (endpoint_id, bucket, succeeded, failed, duration_us)
SELECT unnest(@ids::text[]), date_bin('5 minutes', now(), 'epoch'), unnest(@succeeded::bigint[]),
       unnest(@failed::bigint[]), unnest(@durations_us::bigint[])
ON CONFLICT (endpoint_id, bucket) DO UPDATE
SET succeeded = s.succeeded + excluded.succeeded, failed = s.failed + excluded.failed,
    duration_us = s.duration_us + excluded.duration_us;

-- name: ResetBreaker :exec
DELETE FROM fanlane.endpoint_health WHERE endpoint_id = @endpoint_id;
