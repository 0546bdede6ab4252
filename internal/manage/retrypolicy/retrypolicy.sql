-- The lock is advisory because a new policy has no row.
-- name: LockRetryPolicy :exec
SELECT pg_advisory_xact_lock(hashtextextended('fanlane.retry_policies ' || @name::text, 0));

-- name: PutRetryPolicy :exec
INSERT INTO fanlane.retry_policies
    (name, delays_ms, jitter_min, jitter_max, timeout_ms, retry_on, disable_on_410, retry_after, breaker, wake_on_recovery)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
ON CONFLICT (name) DO UPDATE SET
    delays_ms = excluded.delays_ms, jitter_min = excluded.jitter_min, jitter_max = excluded.jitter_max,
    timeout_ms = excluded.timeout_ms, retry_on = excluded.retry_on, disable_on_410 = excluded.disable_on_410,
    retry_after = excluded.retry_after, breaker = excluded.breaker, wake_on_recovery = excluded.wake_on_recovery;
