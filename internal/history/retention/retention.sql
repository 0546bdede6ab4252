-- name: LockRetention :one
-- The transaction stays open, and idle, for the pass. It holds no snapshot.
SELECT pg_try_advisory_xact_lock(hashtextextended('fanlane.retention.' || sqlc.arg(name)::text, 0))::boolean AS acquired,
       set_config('idle_in_transaction_session_timeout', '10min', true)::text AS idle_timeout,
       clock_timestamp()::timestamptz AS now;

-- name: DayPartitions :many
SELECT c.relname::text AS name, c.relispartition::boolean AS attached
FROM pg_catalog.pg_class c
WHERE c.relnamespace = 'fanlane'::regnamespace AND c.relkind = 'r' AND c.relname ~ ('^' || sqlc.arg(parent)::text || '_[0-9]{8}$')
ORDER BY c.relname;

-- name: LockHolders :many
SELECT DISTINCT l.virtualtransaction::text FROM pg_catalog.pg_locks l
WHERE l.relation = to_regclass('fanlane.' || sqlc.arg(name)::text) AND l.granted
  AND l.database = (SELECT d.oid FROM pg_catalog.pg_database d WHERE d.datname = current_database());

-- name: LimitLockWait :exec
SELECT set_config('lock_timeout', '200ms', true);

-- name: AddDayPartition :exec
SELECT fanlane.add_day(sqlc.arg(parent)::text, (sqlc.arg(day)::timestamptz AT TIME ZONE 'UTC')::date);

-- name: GetPurge :one
SELECT recheck_key, purged_at FROM fanlane.purges WHERE name = @name;

-- name: SaveRecheckKey :exec
UPDATE fanlane.purges SET recheck_key = @recheck_key WHERE name = @name AND recheck_key <> @recheck_key;

-- name: MarkPurged :exec
UPDATE fanlane.purges SET purged_at = clock_timestamp() WHERE name = @name;

-- name: DeleteOldStats :execrows
DELETE FROM fanlane.endpoint_stats WHERE ctid = ANY(ARRAY(
    SELECT s.ctid FROM fanlane.endpoint_stats s
    WHERE s.bucket < sqlc.arg(cutoff)::timestamptz - interval '5 minutes' ORDER BY s.bucket LIMIT 5000 FOR UPDATE SKIP LOCKED));

-- name: DeleteOldSuccessRanges :execrows
DELETE FROM fanlane.success_ranges WHERE ctid = ANY(ARRAY(
    SELECT r.ctid FROM fanlane.success_ranges r
    WHERE r.day < (sqlc.arg(cutoff)::timestamptz AT TIME ZONE 'UTC')::date ORDER BY r.day LIMIT 5000 FOR UPDATE SKIP LOCKED));

-- name: DeleteOldUsage :execrows
DELETE FROM fanlane.usage WHERE ctid = ANY(ARRAY(
    SELECT u.ctid FROM fanlane.usage u
    WHERE u.day < (sqlc.arg(cutoff)::timestamptz AT TIME ZONE 'UTC')::date ORDER BY u.day LIMIT 5000 FOR UPDATE SKIP LOCKED));

-- name: DeleteOldExpressions :execrows
-- One that an endpoint still has is renewed. The minute is for a dispatcher that had not heard of a change.
WITH old AS MATERIALIZED (
    SELECT x.tenant, x.version,
        EXISTS (SELECT FROM fanlane.endpoints e WHERE e.tenant = x.tenant AND x.source IN (e.filter, e.transform)) AS in_use
    FROM fanlane.expressions x WHERE x.used_at < sqlc.arg(cutoff)::timestamptz - interval '1 minute'
    ORDER BY x.used_at LIMIT 500 FOR UPDATE SKIP LOCKED
), renewed AS (
    UPDATE fanlane.expressions x SET used_at = clock_timestamp() FROM old WHERE (x.tenant, x.version) = (old.tenant, old.version) AND old.in_use
)
DELETE FROM fanlane.expressions x USING old WHERE (x.tenant, x.version) = (old.tenant, old.version) AND NOT old.in_use;
