------------------------------------------------------------------------------
-- Relaying
------------------------------------------------------------------------------

-- The ids of the next rows to publish, lowest first, and the snapshot that
-- they were read in.
--
-- The caller knows that the rows up to done_id are dealt with if they were
-- visible in the snapshot seen. That leaves the rows above done_id and those
-- whose transaction has ended since, and both are found without walking over
-- deleted rows. The table swings between empty and huge, so the settings leave
-- the planner one choice whatever its statistics say.
--
-- Transaction ids can be compared only within one epoch. A failover changes
-- it, and so does a restore, which builds the index after loading the rows.
CREATE OR REPLACE FUNCTION fanlane.next_batch(
    done_id bigint, seen text, skipped text[], max_rows int, max_bytes int,
    OUT ids bigint[], OUT more boolean, OUT waited float8, OUT last_id bigint, OUT snapshot text, OUT epoch text
) LANGUAGE plpgsql STABLE SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET max_parallel_workers_per_gather = 0 AS $$
DECLARE
    present pg_snapshot := pg_current_snapshot();
    earlier pg_snapshot := coalesce(nullif(seen, '')::pg_snapshot, present);
    ended   xid8[];
BEGIN
    last_id := coalesce(pg_sequence_last_value('fanlane.outbox_id_seq'), 0);
    snapshot := present;
    epoch := concat_ws(' ', fanlane.outbox_format(), extract(epoch FROM pg_postmaster_start_time()),
        to_regclass('fanlane.outbox_xid')::oid, CASE WHEN pg_snapshot_xmax(earlier) > pg_snapshot_xmax(present) THEN 'rewound' END);
    IF snapshot = seen AND done_id = last_id THEN -- no transaction has ended
        ids := '{}';
        more := false;
        waited := 0;
        RETURN;
    END IF;

    ended := ARRAY(SELECT x FROM pg_snapshot_xip(earlier) x WHERE pg_visible_in_snapshot(x, present));
    WITH pending AS NOT MATERIALIZED (
        SELECT o.id, o.xid, o.queued_at, coalesce(octet_length(o.data), octet_length(o.body), 0) AS size
        FROM fanlane.outbox o
        WHERE skipped = '{}' OR o.tenant || '/' || o.resource_id NOT IN (SELECT unnest(skipped))
    ), head AS (
        -- "id + 0" keeps a scan off the primary key.
        SELECT * FROM pending WHERE xid = ANY (ended) AND id + 0 <= done_id
        UNION ALL
        SELECT * FROM pending WHERE xid >= pg_snapshot_xmax(earlier) AND xid < pg_snapshot_xmax(present) AND id + 0 <= done_id
        UNION ALL
        (SELECT * FROM pending WHERE id > done_id ORDER BY id LIMIT max_rows)
    )
    SELECT coalesce(array_agg(id ORDER BY id) FILTER (WHERE bytes_before < max_bytes), '{}'),
           count(*) = max_rows OR coalesce(max(bytes_before), 0) >= max_bytes,
           coalesce(extract(epoch FROM clock_timestamp() - min(queued_at)), 0)
    INTO ids, more, waited
    FROM (
        SELECT id, queued_at, sum(size) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING) - size AS bytes_before
        FROM (SELECT * FROM head ORDER BY id + 0 LIMIT max_rows) AS lowest
    ) AS sized;
END $$;

-- Waits for the next rows, and returns them under the outbox's lock. This spares a relay
-- its polls, and three round trips between a commit and Kafka. It is for the transaction
-- that the relay opens for a batch, whose settings keep it on the indexes.
--
-- It returns nothing if the time runs out, if the epoch has changed, if another relay has
-- the lock, or if the rows might not fit in a socket's buffer: no timeout would end a backend
-- that was stuck writing to a frozen relay, and it would keep the lock.
CREATE OR REPLACE FUNCTION fanlane.await_batch(
    done_id bigint, seen text, known_epoch text, skipped text[], max_rows int, max_wait interval
) RETURNS TABLE (
    last_id bigint, snapshot text, waited float8,
    id bigint, queued_at timestamptz, created_at timestamptz, sequence bigint, event_id text, tenant text, type text, resource_id text,
    api_version text, idempotency_key text, callback_url text, traceparent text, data text, body bytea,
    resend_id text, endpoint_id text, replay_of text
) LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    deadline timestamptz := clock_timestamp() + max_wait;
    checked  text := '';
    batch    record;
    slept    text;
BEGIN
    LOOP
        IF clock_timestamp() >= deadline THEN
            RETURN;
        END IF;
        -- Postgres rounds this up to a millisecond. It comes before the first look, so that
        -- rows gather and the database is spared a batch for each.
        slept := pg_sleep(0.0005);
        CONTINUE WHEN pg_current_snapshot()::text = checked;
        checked := pg_current_snapshot();
        -- Most transactions emit nothing, which this finds out in a fifth of a scan's time.
        IF done_id = pg_sequence_last_value('fanlane.outbox_id_seq') THEN
            CONTINUE WHEN NOT EXISTS (SELECT FROM fanlane.outbox o WHERE o.xid >= pg_snapshot_xmax(seen::pg_snapshot)
                UNION ALL SELECT FROM fanlane.outbox o WHERE o.xid = ANY (ARRAY(SELECT pg_snapshot_xip(seen::pg_snapshot))));
        END IF;
        batch := fanlane.next_batch(done_id, seen, skipped, max_rows, 2147483647);
        EXIT WHEN batch.ids <> '{}' OR batch.epoch <> known_epoch;
        done_id := batch.last_id;
        seen := batch.snapshot;
    END LOOP;
    IF batch.epoch = known_epoch AND NOT batch.more AND pg_try_advisory_xact_lock(1717661292, 2) THEN
        -- This statement's snapshot is newer than the lock, so it leaves out what another relay has published.
        RETURN QUERY
        SELECT batch.last_id, batch.snapshot, batch.waited, o.id, o.queued_at, o.created_at, o.sequence, o.event_id, o.tenant, o.type, o.resource_id,
            o.api_version, o.idempotency_key, o.callback_url, o.traceparent, o.data, o.body, o.resend_id, o.endpoint_id, o.replay_of
        FROM fanlane.outbox o WHERE o.id = ANY (batch.ids) AND (
            SELECT sum(coalesce(octet_length(s.data), octet_length(s.body), 0) + coalesce(octet_length(s.callback_url), 0))
            FROM fanlane.outbox s WHERE s.id = ANY (batch.ids)) <= 16384
        ORDER BY o.id;
    END IF;
END $$;

-- Deletes some expired idempotency keys and says how many. It waits for no emitter.
CREATE OR REPLACE FUNCTION fanlane.sweep_keys(max_rows int)
RETURNS bigint LANGUAGE sql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off AS $$
    WITH swept AS (
        DELETE FROM fanlane.idempotency_keys WHERE ctid = ANY (ARRAY(
            SELECT ctid FROM fanlane.idempotency_keys WHERE created_at <= now() - interval '168 hours'
            ORDER BY created_at LIMIT max_rows FOR UPDATE SKIP LOCKED
        )) RETURNING 1
    )
    SELECT count(*) FROM swept
$$;

-- Raised by a change that an older relay cannot work with. A relay drains every
-- format up to its own.
CREATE OR REPLACE FUNCTION fanlane.outbox_format() RETURNS int LANGUAGE sql STABLE AS 'SELECT 1';
