-- name: ReserveEventType :execrows
INSERT INTO fanlane.event_types (type) VALUES ($1) ON CONFLICT DO NOTHING;

-- name: LockEventType :one
SELECT * FROM fanlane.event_types WHERE type = $1 FOR NO KEY UPDATE;

-- name: UpdateEventType :one
UPDATE fanlane.event_types SET description = $2, schema = $3, example = $4, retired_at = NULL WHERE type = $1 RETURNING *;

-- name: RetireEventType :exec
UPDATE fanlane.event_types SET retired_at = clock_timestamp() WHERE type = $1;

-- name: ListEventTypes :many
SELECT * FROM fanlane.event_types
WHERE (created_at, type) < (@after_time::timestamptz, @after_type::text) AND (retired_at IS NULL OR @include_retired::boolean)
ORDER BY created_at DESC, type DESC LIMIT @max_rows;

-- name: CurrentEventTypes :many
SELECT * FROM fanlane.event_types WHERE retired_at IS NULL ORDER BY type;

-- name: EventTypeSummaries :many
SELECT type, description, (retired_at IS NOT NULL)::boolean AS retired, (example IS NOT NULL)::boolean AS has_example
FROM fanlane.event_types ORDER BY type COLLATE "C";

-- name: GetEventType :one
SELECT * FROM fanlane.event_types WHERE type = $1;
