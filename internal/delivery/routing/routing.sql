-- name: SettingsChanges :one
SELECT s.version,
       ARRAY(SELECT t.tenant FROM fanlane.tenant_versions t WHERE s.version > @since AND t.version > @since)::text[] AS tenants,
       clock_timestamp()::timestamptz AS now
FROM fanlane.settings_version s;

-- name: RetryPolicies :many
SELECT * FROM fanlane.retry_policies ORDER BY name;

-- name: TenantsForRouting :many
SELECT id, signature_scheme, header_prefix, retry_policy, retry_window_ms, body_format, (deleted_at IS NOT NULL)::boolean AS deleted,
    rate_limit_ceiling, max_in_flight_ceiling, suspended_at, suspended_total_ms
FROM fanlane.tenants WHERE id = ANY(@ids::text[]);
