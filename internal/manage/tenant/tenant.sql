-- name: InsertTenant :one
INSERT INTO fanlane.tenants (id) VALUES ($1) ON CONFLICT DO NOTHING RETURNING *;

-- name: GetTenant :one
SELECT * FROM fanlane.tenants WHERE id = $1 AND deleted_at IS NULL;

-- name: LockTenantRow :one
SELECT * FROM fanlane.tenants WHERE id = $1 AND deleted_at IS NULL FOR NO KEY UPDATE;

-- name: ListTenants :many
SELECT * FROM fanlane.tenants
WHERE deleted_at IS NULL AND (created_at, id) < (@after_time::timestamptz, @after_id::text)
ORDER BY created_at DESC, id DESC LIMIT @max_rows;

-- name: UpdateTenant :one
UPDATE fanlane.tenants
SET signature_scheme = $2, header_prefix = $3, retry_policy = $4, retry_window_ms = $5,
    rotation_grace_ms = $6, contact_email = $7, ordering = $8, body_format = $9, name = $10, metadata = $11,
    max_endpoints = $12, rate_limit_ceiling = $13, max_in_flight_ceiling = $14
WHERE id = $1 RETURNING *;

-- name: SuspendTenant :exec
UPDATE fanlane.tenants SET suspended_at = clock_timestamp() WHERE id = @id;

-- name: ReleaseTenant :exec
UPDATE fanlane.tenants SET suspended_at = NULL, released_at = clock_timestamp(),
    suspended_total_ms = suspended_total_ms + extract(epoch FROM clock_timestamp() - suspended_at) * 1000
WHERE id = @id;

-- name: MarkTenantDeleted :exec
UPDATE fanlane.tenants SET deleted_at = clock_timestamp(), contact_email = '', name = '', metadata = '{}' WHERE id = @id;

-- name: CustomHeaderNames :many
SELECT DISTINCT unnest(header_names)::text FROM fanlane.endpoints WHERE tenant = $1;

-- name: SchemesOfImportedKeys :many
-- The schemes under which a current key without the whsec_ form has to sign,
-- for the tenant's callbacks or for an endpoint.
SELECT k.ed25519_only, t.signature_scheme AS scheme
FROM fanlane.signing_keys k JOIN fanlane.tenants t ON t.id = k.tenant
WHERE k.tenant = @tenant AND k.expires_at IS NULL AND NOT k.standard AND k.endpoint_id = ''
UNION
SELECT k.ed25519_only, coalesce(nullif(e.signature_scheme, ''), t.signature_scheme)
FROM fanlane.endpoints e
JOIN fanlane.tenants t ON t.id = e.tenant
LEFT JOIN fanlane.signing_keys own ON own.tenant = e.tenant AND own.endpoint_id = e.id AND own.expires_at IS NULL
JOIN fanlane.signing_keys k ON k.tenant = e.tenant AND k.endpoint_id = coalesce(own.endpoint_id, '') AND k.expires_at IS NULL
WHERE e.tenant = @tenant AND NOT k.standard;

-- name: InsertAPIKey :one
INSERT INTO fanlane.api_keys (id, tenant, hash, description) VALUES ($1, $2, $3, $4) RETURNING created_at;

-- name: CountAPIKeys :one
SELECT count(*) FROM fanlane.api_keys WHERE tenant = $1;

-- name: ListAPIKeys :many
SELECT id, description, created_at FROM fanlane.api_keys
WHERE tenant = @tenant AND (created_at, id) < (@after_time::timestamptz, @after_id::text)
ORDER BY created_at DESC, id DESC LIMIT @max_rows;

-- name: DeleteAPIKey :one
DELETE FROM fanlane.api_keys WHERE tenant = $1 AND id = $2 RETURNING description;

-- name: TenantOfAPIKey :one
SELECT k.tenant, k.id FROM fanlane.api_keys k JOIN fanlane.tenants t ON t.id = k.tenant
WHERE k.hash = $1 AND t.deleted_at IS NULL;

-- name: SearchTenants :many
SELECT t.id, t.name, t.retry_policy, t.contact_email, t.created_at, e.endpoints, e.disabled, e.paused, (t.suspended_at IS NOT NULL)::boolean AS suspended
FROM (
    SELECT * FROM fanlane.tenants n
    WHERE n.deleted_at IS NULL AND n.id > @after::text
      AND (strpos(lower(n.id), lower(@part::text)) > 0 OR strpos(lower(n.name), lower(@part::text)) > 0)
    ORDER BY n.id LIMIT @max_rows
) t CROSS JOIN LATERAL (
    SELECT count(*) AS endpoints, count(*) FILTER (WHERE status = 'disabled') AS disabled, count(*) FILTER (WHERE status = 'paused') AS paused
    FROM fanlane.endpoints WHERE tenant = t.id
) e ORDER BY t.id;
