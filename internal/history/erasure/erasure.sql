-- name: UnerasedTenants :many
SELECT id, (deleted_at <= now() - interval '1 minute')::boolean AS grace_over FROM fanlane.tenants
WHERE deleted_at IS NOT NULL AND erased_at IS NULL ORDER BY deleted_at;

-- name: MarkTenantErased :execrows
UPDATE fanlane.tenants SET erased_at = clock_timestamp() WHERE id = @id AND erased_at IS NULL;

-- name: TenantHasLeftovers :one
SELECT (EXISTS (SELECT FROM fanlane.secrets s WHERE s.tenant = sqlc.arg(tenant)::text)
     OR EXISTS (SELECT FROM fanlane.vacated v WHERE v.tenant = sqlc.arg(tenant)::text)
     OR EXISTS (SELECT FROM fanlane.backlog b WHERE b.tenant = sqlc.arg(tenant)::text))::boolean;

-- name: DeleteOrphanedHealth :exec
WITH wakes AS (
    DELETE FROM fanlane.wakes w WHERE w.endpoint_id <> '' AND NOT EXISTS (SELECT FROM fanlane.endpoints e WHERE e.id = w.endpoint_id)
), pulls AS (
    DELETE FROM fanlane.last_pulls p WHERE NOT EXISTS (SELECT FROM fanlane.endpoints e WHERE e.id = p.endpoint_id)
), notices AS (
    DELETE FROM fanlane.blocked_notices n WHERE NOT EXISTS (SELECT FROM fanlane.endpoints e WHERE e.id = n.endpoint_id)
)
DELETE FROM fanlane.endpoint_health WHERE endpoint_id IN (
    SELECT h.endpoint_id FROM fanlane.endpoint_health h
    WHERE NOT EXISTS (SELECT FROM fanlane.counted c WHERE c.id = h.endpoint_id) FOR UPDATE SKIP LOCKED);

-- name: OrphanedStats :many
-- A skip scan: it jumps from one endpoint to the next along the primary key.
WITH RECURSIVE seen AS (
    SELECT min(s.endpoint_id) AS id FROM fanlane.endpoint_stats s WHERE s.endpoint_id > ''
    UNION ALL
    SELECT (SELECT min(s.endpoint_id) FROM fanlane.endpoint_stats s WHERE s.endpoint_id > seen.id)
    FROM seen WHERE seen.id IS NOT NULL
)
SELECT seen.id::text FROM seen
WHERE seen.id IS NOT NULL AND NOT EXISTS (SELECT FROM fanlane.counted c WHERE c.id = seen.id);

-- name: DeleteEndpointStats :exec
DELETE FROM fanlane.endpoint_stats WHERE endpoint_id = @endpoint_id;

-- name: DeleteTenantAccess :exec
WITH endpoints AS (
    DELETE FROM fanlane.endpoints e WHERE e.tenant = @tenant::text
), keys AS (
    DELETE FROM fanlane.api_keys k WHERE k.tenant = @tenant::text
)
DELETE FROM fanlane.resends r WHERE r.tenant = @tenant::text;
