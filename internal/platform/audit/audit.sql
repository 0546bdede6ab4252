-- A deleted tenant's erasure may be over already, so its entries get no changes.
-- name: InsertAuditEntry :one
INSERT INTO fanlane.audit_log (actor, by_operator, action, tenant, target, changes)
VALUES (@actor, @by_operator, @action, @tenant, @target,
    (SELECT sqlc.narg(changes)::json WHERE NOT EXISTS (SELECT FROM fanlane.tenants t WHERE t.id = @tenant AND t.deleted_at IS NOT NULL)))
RETURNING id;

-- name: ClearAuditChanges :execrows
UPDATE fanlane.audit_log SET changes = NULL WHERE ctid = ANY(ARRAY(
    SELECT a.ctid FROM fanlane.audit_log a WHERE a.tenant = @tenant AND a.changes IS NOT NULL LIMIT 500 FOR UPDATE));

-- name: DeleteOldAuditEntries :execrows
DELETE FROM fanlane.audit_log WHERE ctid = ANY(ARRAY(
    SELECT a.ctid FROM fanlane.audit_log a WHERE a.at < now() - make_interval(secs => @seconds::float8)
    ORDER BY a.at LIMIT 5000 FOR UPDATE SKIP LOCKED));

-- An operator can act on a tenant's id before that tenant is created, which is not the customer's to read.
-- A customer's filter goes by the actor that is shown, or it could guess an operator's name with it.
-- name: AuditEntries :many
SELECT a.* FROM fanlane.audit_log a
WHERE CASE
    WHEN @tenant::text = '' THEN (@action::text = '' OR a.action = @action) AND (@actor::text = '' OR a.actor = @actor)
    WHEN @action = '' AND @actor = '' THEN a.tenant = @tenant
    ELSE (@action = '' OR a.tenant || ' ' || a.action = @tenant || ' ' || @action) AND CASE
        WHEN @actor = '' THEN true
        WHEN @for_customer::boolean THEN a.tenant || ' ' || CASE WHEN a.by_operator THEN 'operator' ELSE a.actor END = @tenant || ' ' || @actor
        ELSE a.tenant || ' ' || a.actor = @tenant || ' ' || @actor END
    END
  AND (NOT @for_customer OR a.at >= (SELECT t.created_at FROM fanlane.tenants t WHERE t.id = @tenant))
  AND a.at >= @since AND (a.at, a.id) < (@after_time::timestamptz, @after_id::text)
ORDER BY a.at DESC, a.id DESC LIMIT @max_rows;
