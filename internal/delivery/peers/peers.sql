-- It starts a dispatcher over with no portions and no waits. A call that was delayed
-- on its way does not undo a later one.
-- name: BeginAnnouncing :exec
WITH begun AS (
    INSERT INTO fanlane.dispatchers AS d (id, name, version, share) VALUES (@id, @name, @version, @share)
    ON CONFLICT (id) DO UPDATE SET version = excluded.version, share = excluded.share, own_fault = '', seen_at = excluded.seen_at
    WHERE d.version < excluded.version RETURNING d.id
), portions AS (
    DELETE FROM fanlane.announcements WHERE dispatcher IN (SELECT id FROM begun)
)
DELETE FROM fanlane.waits WHERE dispatcher IN (SELECT id FROM begun);

-- It may be repeated, and counts 0 if the version before it is gone.
-- name: Announce :one
WITH continued AS (
    UPDATE fanlane.dispatchers d SET version = @version, share = @share, seen_at = clock_timestamp()
    WHERE d.id = @id AND sqlc.arg(version) - d.version IN (0, 1) RETURNING d.id
), added AS (
    INSERT INTO fanlane.announcements (dispatcher, version, changes) SELECT id, @version, @changes FROM continued
    ON CONFLICT DO NOTHING
), superseded AS (
    DELETE FROM fanlane.announcements a WHERE a.dispatcher IN (SELECT id FROM continued) AND a.version < @keep_from
)
SELECT count(*) FROM continued;

-- name: RenewAnnouncement :execrows
UPDATE fanlane.dispatchers SET seen_at = clock_timestamp() WHERE id = @id AND version = @version;

-- For each of the others, the next few rows after the version that is known, or one row without changes.
-- name: OtherAnnouncements :many
SELECT d.id, d.share, d.version AS latest, coalesce(a.version, d.version) AS version, a.changes
FROM fanlane.dispatchers d LEFT JOIN LATERAL (
    SELECT n.version, n.changes FROM fanlane.announcements n
    WHERE n.dispatcher = d.id AND n.version > coalesce((@known::jsonb ->> d.id)::bigint, 0) ORDER BY n.version LIMIT 4) a ON true
WHERE d.id <> @id AND d.seen_at > clock_timestamp() - make_interval(secs => @life_seconds::float8) ORDER BY d.id, a.version;

-- An empty reason ends a wait. A call that was delayed on its way does nothing.
-- name: ReportWaiting :exec
WITH reporter AS (
    UPDATE fanlane.dispatchers d SET own_fault = @own_fault, report = @report WHERE d.id = @id AND d.report < @report RETURNING d.id
), changes AS (
    SELECT unnest(@destinations::text[]) AS destination, unnest(@tenants::text[]) AS tenant, id, unnest(@reasons::text[]) AS reason FROM reporter
), ended AS (
    DELETE FROM fanlane.waits w USING changes c
    WHERE c.reason = '' AND (w.destination, w.tenant, w.dispatcher) = (c.destination, c.tenant, c.id)
)
INSERT INTO fanlane.waits (destination, tenant, dispatcher, reason) SELECT destination, tenant, id, reason FROM changes WHERE reason <> ''
ON CONFLICT (destination, tenant, dispatcher) DO UPDATE SET reason = excluded.reason;

-- name: DeleteAnnouncements :exec
DELETE FROM fanlane.dispatchers WHERE id = @id OR seen_at < now() - interval '1 minute';
