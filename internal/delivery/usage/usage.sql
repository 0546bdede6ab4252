-- name: AddUsageIncrement :exec
INSERT INTO fanlane.usage_increments (tenants, days, events, deliveries, delivered, attempts)
VALUES (@tenants::text[], @days::date[], @events::bigint[], @deliveries::bigint[], @delivered::bigint[], @attempts::bigint[]);

-- Two at once take different increments, and lock the rows of usage in the same order.
-- Nothing is kept for a tenant that was never created, or is deleted.
-- name: RollUpUsage :one
WITH taken AS (
    DELETE FROM fanlane.usage_increments i WHERE i.id = ANY(ARRAY(
        SELECT o.id FROM fanlane.usage_increments o ORDER BY o.id LIMIT @most FOR UPDATE SKIP LOCKED))
    RETURNING i.*
), sums AS (
    SELECT x.tenant, x.day, sum(x.events) AS events, sum(x.deliveries) AS deliveries, sum(x.delivered) AS delivered, sum(x.attempts) AS attempts
    FROM (SELECT unnest(taken.tenants) COLLATE "C" AS tenant, unnest(taken.days) AS day, unnest(taken.events) AS events,
                 unnest(taken.deliveries) AS deliveries, unnest(taken.delivered) AS delivered, unnest(taken.attempts) AS attempts FROM taken) x
    GROUP BY x.tenant, x.day
), added AS (
    INSERT INTO fanlane.usage AS u (tenant, day, events, deliveries, delivered, attempts)
    SELECT s.* FROM sums s WHERE EXISTS (SELECT FROM fanlane.tenants t WHERE t.id = s.tenant AND t.deleted_at IS NULL OFFSET 0) ORDER BY s.tenant, s.day
    ON CONFLICT (tenant, day) DO UPDATE SET events = u.events + excluded.events, deliveries = u.deliveries + excluded.deliveries,
        delivered = u.delivered + excluded.delivered, attempts = u.attempts + excluded.attempts
)
SELECT count(*) FROM taken;

-- name: UsageByDay :many
SELECT p.day, sum(p.events)::bigint AS events, sum(p.deliveries)::bigint AS deliveries, sum(p.delivered)::bigint AS delivered, sum(p.attempts)::bigint AS attempts
FROM fanlane.usage_parts p WHERE p.tenant = @tenant::text AND p.day BETWEEN @first::date AND @last::date GROUP BY p.day ORDER BY p.day;

-- As a plain join, stale statistics after an import of tenants could have it add the days up again for each.
-- name: UsageByTenant :many
SELECT t.id, t.name, s.events, s.deliveries, s.delivered, s.attempts FROM (
    SELECT p.tenant, sum(p.events)::bigint AS events, sum(p.deliveries)::bigint AS deliveries, sum(p.delivered)::bigint AS delivered, sum(p.attempts)::bigint AS attempts
    FROM fanlane.usage_parts p WHERE p.day BETWEEN @first::date AND @last::date GROUP BY p.tenant
) s CROSS JOIN LATERAL (SELECT n.id, n.name FROM fanlane.tenants n WHERE n.id = s.tenant AND n.deleted_at IS NULL OFFSET 0) t
ORDER BY s.attempts DESC, s.events DESC, t.id;
