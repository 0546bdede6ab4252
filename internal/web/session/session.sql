-- name: InsertSession :one
WITH replaced AS (
    DELETE FROM fanlane.sessions r WHERE r.hash = sqlc.narg(replaces) AND r.tenant = @tenant AND r.kind IN ('session', 'scoped_session')
    RETURNING r.earlier_links || r.link AS links
)
INSERT INTO fanlane.sessions (hash, kind, tenant, role, actor, token_id, link, parent, earlier_links, expires_at)
VALUES (@hash, @kind, @tenant, @role, @actor, @token_id, @link, @parent,
    ARRAY(SELECT l.hash FROM fanlane.sessions l, replaced WHERE l.hash = ANY(replaced.links)),
    least(now() + make_interval(secs => @seconds::float8), (SELECT o.expires_at FROM fanlane.operator_tokens o WHERE o.id = @token_id)))
RETURNING expires_at;

-- name: FindSession :one
SELECT s.role, s.actor, s.token_id, (s.parent IS NOT NULL)::boolean AS by_operator FROM fanlane.sessions s
WHERE s.hash = @hash AND s.kind IN (@kind::text, 'scoped_' || @kind::text) AND s.tenant = @tenant AND s.expires_at > now()
  AND (s.tenant = '' OR EXISTS (SELECT FROM fanlane.tenants t WHERE t.id = s.tenant AND t.deleted_at IS NULL))
  AND (s.parent IS NULL OR EXISTS (SELECT FROM fanlane.sessions p WHERE p.hash = s.parent AND p.expires_at > now()))
  AND (s.token_id = '' OR EXISTS (
      SELECT FROM fanlane.operator_tokens o WHERE o.id = s.token_id AND (o.expires_at IS NULL OR o.expires_at > now())));

-- name: RenewSession :execrows
UPDATE fanlane.sessions s SET expires_at = now() + make_interval(secs => @seconds::float8), link = coalesce(sqlc.narg(link), s.link),
    earlier_links = ARRAY(SELECT l.hash FROM fanlane.sessions l WHERE l.hash = ANY(s.earlier_links || s.link))
WHERE s.hash = @hash AND s.kind = @kind AND s.tenant = @tenant AND s.expires_at > now()
  AND s.role = @role AND s.actor = @actor AND s.token_id = @token_id AND s.parent IS NULL;

-- name: EndSession :exec
WITH root AS (
    SELECT coalesce(s.parent, s.hash) AS hash FROM fanlane.sessions s WHERE s.hash = @hash::bytea
)
DELETE FROM fanlane.sessions WHERE hash IN (
    SELECT unnest(s.earlier_links || s.link || s.hash) FROM fanlane.sessions s, root WHERE root.hash IN (s.hash, s.parent));

-- name: DeleteExpiredSessions :exec
DELETE FROM fanlane.sessions WHERE expires_at <= now();
