-- name: InsertOperatorToken :one
INSERT INTO fanlane.operator_tokens (id, hash, name, role, created_by, expires_at)
VALUES (@id, @hash, @name, @role, @created_by, now() + make_interval(secs => sqlc.narg(seconds)::float8))
RETURNING created_at, expires_at;

-- name: ListOperatorTokens :many
SELECT id, name, role, created_by, created_at, expires_at, coalesce(expires_at <= now(), false)::boolean AS expired
FROM fanlane.operator_tokens
WHERE (created_at, id) < (@after_time::timestamptz, @after_id::text)
ORDER BY created_at DESC, id DESC LIMIT @max_rows;

-- name: DeleteOperatorToken :one
DELETE FROM fanlane.operator_tokens WHERE id = $1 RETURNING name, role;

-- name: FindOperatorToken :one
SELECT id, name, role, coalesce(extract(epoch FROM expires_at - now()), 'Infinity'::float8)::float8 AS seconds_left
FROM fanlane.operator_tokens WHERE hash = $1 AND (expires_at IS NULL OR expires_at > now());
