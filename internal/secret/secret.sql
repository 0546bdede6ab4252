-- name: InsertSecret :exec
INSERT INTO fanlane.secrets (id, tenant, sealed) VALUES (@id, @tenant, @sealed);

-- name: GetSecret :one
SELECT tenant, sealed FROM fanlane.secrets WHERE id = @id;

-- name: RemovedSecrets :many
SELECT x.id::text FROM (SELECT unnest(@ids::text[]) AS id) x WHERE NOT EXISTS (SELECT FROM fanlane.secrets s WHERE s.id = x.id);

-- name: ReleaseSecrets :exec
UPDATE fanlane.secrets SET released_at = clock_timestamp() WHERE id = ANY(@ids::text[]) AND released_at IS NULL;

-- name: ReleasedSecrets :many
SELECT id, tenant, (sealed IS NULL)::boolean AS in_vault FROM fanlane.secrets
WHERE released_at < now() - make_interval(secs => @linger_seconds::float8) AND id > @after
ORDER BY id LIMIT @batch;

-- name: DeleteSecret :exec
DELETE FROM fanlane.secrets WHERE id = @id;

-- name: HasVaultValues :one
SELECT EXISTS (SELECT FROM fanlane.secrets WHERE tenant = @tenant AND sealed IS NULL);

-- name: DeleteTenantSecrets :many
DELETE FROM fanlane.secrets s WHERE s.tenant = @tenant RETURNING s.id;

-- name: SecretsToReseal :many
SELECT id, tenant, sealed FROM fanlane.secrets
WHERE id > @after AND substr(sealed, 1, length(@header::bytea)) <> @header::bytea
ORDER BY id LIMIT @batch;

-- name: CountSecretsToReseal :one
SELECT count(*) FROM fanlane.secrets WHERE substr(sealed, 1, length(@header::bytea)) <> @header::bytea;

-- name: ResealSecret :execrows
UPDATE fanlane.secrets SET sealed = @resealed WHERE id = @id AND sealed = @sealed;

-- name: CountSecretsByHeader :many
SELECT substr(sealed, 1, @header_bytes::int)::bytea AS header, count(*), (array_agg(id ORDER BY created_at DESC))[1]::text AS sample
FROM fanlane.secrets WHERE released_at IS NULL GROUP BY 1;
