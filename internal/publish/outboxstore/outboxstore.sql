-- name: NextBatch :one
SELECT b.ids::bigint[] AS ids, b.more::boolean AS more, b.waited::float8 AS waited,
       b.last_id::bigint AS last_id, b.snapshot::text AS snapshot, b.epoch::text AS epoch
FROM fanlane.next_batch(@done_id::bigint, @seen::text, coalesce(@skipped::text[], '{}'), @max_rows::int, @max_bytes::int)
    AS b (ids, more, waited, last_id, snapshot, epoch);

-- name: DescribeSource :one
SELECT (current_setting('transaction_isolation') = 'serializable')::boolean AS serializable,
       EXISTS (SELECT FROM pg_catalog.pg_proc p WHERE p.pronamespace = 'fanlane'::regnamespace AND p.proname = 'await_batch'
           AND has_function_privilege(p.oid, 'EXECUTE') AND has_function_privilege(p.proowner, 'pg_catalog.pg_sleep(float8)', 'EXECUTE')) AS can_await;

-- Whoever holds this lock is the only one to publish from this database.
-- name: TryLockOutbox :one
SELECT pg_try_advisory_xact_lock(1717661292, 2);

-- name: LockOutbox :exec
SELECT pg_advisory_xact_lock(1717661292, 2);

-- name: StillPending :one
SELECT ARRAY(
    SELECT o.id FROM (SELECT unnest(@firsts::bigint[]) AS first, unnest(@lasts::bigint[]) AS last) run,
        LATERAL (SELECT r.id FROM fanlane.outbox r WHERE r.id BETWEEN run.first AND run.last OFFSET 0) o
    ORDER BY o.id)::bigint[];

-- name: KeepAlive :exec
SELECT 1;

-- It goes by id and not by ctid, which changes if someone updates a row while the delete waits for it.
-- That row would stay, and be published again after its successors. With only index scans
-- allowed, Postgres has one plan, which searches the index for each run.
-- name: DeleteOutboxRows :exec
DELETE FROM fanlane.outbox o USING (SELECT unnest(@firsts::bigint[]) AS first, unnest(@lasts::bigint[]) AS last) run
WHERE o.id BETWEEN run.first AND run.last;

-- name: SweepIdempotencyKeys :one
SELECT fanlane.sweep_keys(@max_rows::int)::bigint;
