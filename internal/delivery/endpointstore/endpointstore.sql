-- name: InsertEndpoint :exec
INSERT INTO fanlane.endpoints (id, tenant, kind, temporary, url) VALUES ($1, $2, $3, $4, '');

-- name: DeleteEndpoint :exec
DELETE FROM fanlane.endpoints WHERE id = $1;

-- name: SetEndpointStatus :exec
UPDATE fanlane.endpoints SET status = $2, disabled_reason = $3 WHERE id = $1;

-- name: DisableGone :many
UPDATE fanlane.endpoints e SET status = 'disabled', disabled_reason = 'gone' FROM fanlane.endpoints was
WHERE e.id = @id AND was.id = e.id AND e.generation = @generation AND e.status <> 'disabled'
RETURNING e.id, e.tenant, was.status AS was, e.disabled_reason AS reason;

-- An endpoint that was resumed, enabled or changed gets the whole period anew.
-- One whose latest attempt succeeded is left alone.
-- name: DisableFailingEndpoints :many
UPDATE fanlane.endpoints e SET status = 'disabled', disabled_reason = 'failing'
FROM fanlane.endpoint_health h
WHERE h.endpoint_id = e.id AND e.held_since IS NULL AND h.recent LIKE '%1'
  AND h.failing_since <= now() - make_interval(secs => @seconds::float8)
  AND e.updated_at <= now() - make_interval(secs => @seconds::float8)
RETURNING e.id, e.tenant, 'active'::text AS was, e.disabled_reason AS reason;

-- name: BeginEnable :exec
UPDATE fanlane.endpoints
SET status = 'active', disabled_reason = '', enabling = @replay_id, generation = generation + 1
WHERE id = @id AND tenant = @tenant;

-- name: LockStrictEndpoints :many
SELECT e.id FROM fanlane.endpoints e JOIN fanlane.tenants t ON t.id = e.tenant
WHERE e.id = ANY(@ids::text[]) AND coalesce(nullif(e.ordering, ''), t.ordering) = 'strict' ORDER BY e.id FOR NO KEY UPDATE OF e;

-- name: DisableExpired :many
UPDATE fanlane.endpoints e SET status = 'disabled', disabled_reason = 'expired' FROM fanlane.endpoints was
WHERE e.id = ANY(@ids::text[]) AND was.id = e.id AND e.status <> 'disabled'
  AND NOT EXISTS (SELECT FROM fanlane.replays r WHERE r.endpoint_id = e.id AND r.phase <> 'finished' AND r.enables AND NOT r.backfills)
RETURNING e.id, e.tenant, was.status AS was, e.disabled_reason AS reason;

-- name: HoldEndpoint :exec
UPDATE fanlane.endpoints SET enabling = @replay_id WHERE id = @id;

-- name: SuspendEndpoints :exec
UPDATE fanlane.endpoints SET suspended = @suspended WHERE id = ANY(ARRAY(
    SELECT e.id FROM fanlane.endpoints e WHERE e.tenant = @tenant FOR NO KEY UPDATE NOWAIT));

-- name: MarkEnabled :exec
UPDATE fanlane.endpoints SET enabled_at = clock_timestamp() WHERE id = @id;

-- name: ReleaseEndpoint :execrows
UPDATE fanlane.endpoints SET enabling = '' WHERE id = @id AND enabling = @replay_id;

-- name: KeepExpressions :exec
INSERT INTO fanlane.expressions (tenant, version, source, used_at)
SELECT @tenant::text, unnest(@versions::text[]), unnest(@sources::text[]), clock_timestamp()
ON CONFLICT (tenant, version) DO UPDATE SET used_at = excluded.used_at;
