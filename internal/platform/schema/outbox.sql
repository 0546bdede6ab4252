-- The outbox's tables and functions. A change to them raises the revision in install_outbox.sql.

CREATE SCHEMA IF NOT EXISTS fanlane;

CREATE TABLE IF NOT EXISTS fanlane.outbox (
    -- Drawn under the resource's lock and never cached, so that a resource's
    -- ids rise with its sequence.
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    xid             xid8 NOT NULL DEFAULT pg_current_xact_id(),
    queued_at       timestamptz NOT NULL DEFAULT statement_timestamp(),
    created_at      timestamptz NOT NULL,
    sequence        bigint NOT NULL,
    event_id        text NOT NULL,
    tenant          text NOT NULL,
    type            text NOT NULL,
    resource_id     text NOT NULL,
    api_version     text, -- NULL: v1
    idempotency_key text, -- NULL: the event id
    callback_url    text,
    traceparent     text,
    data            text,
    -- A resend carries the finished body instead of data, and names its delivery.
    body            bytea,
    resend_id       text,
    endpoint_id     text,
    replay_of       text
) WITH (
    autovacuum_vacuum_scale_factor = 0,
    autovacuum_vacuum_threshold = 10000,
    -- Truncating takes an exclusive lock, which emitters would wait for.
    vacuum_truncate = false
);

CREATE TABLE IF NOT EXISTS fanlane.sequences (
    tenant      text COLLATE "C" NOT NULL,
    resource_id text COLLATE "C" NOT NULL,
    sequence    bigint NOT NULL,
    PRIMARY KEY (tenant, resource_id)
) WITH (fillfactor = 80);

CREATE TABLE IF NOT EXISTS fanlane.idempotency_keys (
    tenant     text COLLATE "C" NOT NULL,
    key        text COLLATE "C" NOT NULL,
    event_id   text NOT NULL,
    type       text NOT NULL,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (tenant, key)
);

-- CREATE INDEX IF NOT EXISTS would lock its table even with nothing to do.
DO $$
BEGIN
    IF to_regclass('fanlane.outbox_xid') IS NULL THEN
        CREATE INDEX outbox_xid ON fanlane.outbox (xid);
    END IF;
    IF to_regclass('fanlane.idempotency_keys_created_at') IS NULL THEN
        CREATE INDEX idempotency_keys_created_at ON fanlane.idempotency_keys (created_at);
    END IF;
    -- Tells this database's event ids from another's. A function costs emit no read.
    IF to_regprocedure('fanlane.id_seed()') IS NULL THEN
        EXECUTE format('CREATE FUNCTION fanlane.id_seed() RETURNS bigint LANGUAGE sql IMMUTABLE AS %L',
                       format('SELECT %L::bigint', hashtextextended(gen_random_uuid()::text, 0)));
    END IF;
END $$;

------------------------------------------------------------------------------
-- Event ids
--
-- The idempotency key defaults to the event id, yet only keys that callers
-- give are stored. So that an id is still known when it comes back as a key,
-- it describes itself. After "evt_" come, in hex:
--
--   the stem   8 bytes of time, and 4 for a hash of the resource and the sequence
--   8 bytes    4 for the (sub)transaction that emitted it, and 4 for a hash of
--              the type, all masked by a hash of the stem
--   4 bytes    a hash of the stem and the tenant; wrong on purpose if the event
--              was given a key, since its id is then no key
------------------------------------------------------------------------------

-- Whether an event with this id, and no other key, was emitted here for the
-- tenant within 7 days: NULL if not, and otherwise whether it had this type.
-- In doubt the answer is NULL, because a repeat is better than a lost event.
CREATE OR REPLACE FUNCTION fanlane.emitted_as(event_id text, tenant text, type text)
RETURNS boolean LANGUAGE plpgsql AS $$
#variable_conflict use_variable
DECLARE
    stem   text := left(event_id, 28);
    fields bigint;
    newest bigint := pg_snapshot_xmax(pg_current_snapshot())::text::bigint - 1;
    writer bigint;
BEGIN
    IF event_id !~ '^evt_[0-9a-f]{48}$'
        OR right(event_id, 8) <> encode(int4send((hashtextextended(stem || tenant, fanlane.id_seed()) >> 32)::int), 'hex')
        OR decode(substr(event_id, 5, 16), 'hex') <= timestamptz_send(clock_timestamp() - interval '168 hours')
    THEN
        RETURN NULL;
    END IF;
    fields := ('x' || substr(event_id, 29, 16))::bit(64)::bigint # hashtextextended(stem, fanlane.id_seed());
    -- The id holds the low half of a transaction id: take the latest that fits.
    writer := newest - ((newest - (fields >> 32)) & 4294967295);
    IF pg_xact_status(greatest(writer, 0)::text::xid8) = 'committed'
        OR EXISTS (SELECT FROM fanlane.outbox o WHERE o.xid = pg_current_xact_id() AND o.event_id = event_id)
    THEN
        RETURN (fields # hashtext(type)) & 4294967295 = 0;
    END IF;
    RETURN NULL;
END $$;

------------------------------------------------------------------------------
-- Emitting
--
-- Every emit takes its resource's row lock and then its key's, so all emitters
-- agree on the order of the two.
------------------------------------------------------------------------------

-- Raises an error that names the first limit that the arguments break.
CREATE OR REPLACE FUNCTION fanlane.check_limits(
    tenant text, type text, resource_id text, data text, idempotency_key text, api_version text, traceparent text
) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    problem text := CASE
        WHEN tenant IS NULL OR octet_length(tenant) > 64 OR tenant !~ '^[A-Za-z0-9_.-]+$'
            THEN 'tenant must be 1 to 64 characters of A-Z a-z 0-9 _ . -'
        WHEN type IS NULL OR octet_length(type) > 128 OR type !~ '^[A-Za-z0-9_.:-]+$'
            THEN 'type must be 1 to 128 characters of A-Z a-z 0-9 _ . : -'
        WHEN resource_id IS NULL OR octet_length(resource_id) NOT BETWEEN 1 AND 256
            THEN 'resource_id must be 1 to 256 bytes'
        WHEN octet_length(idempotency_key) NOT BETWEEN 1 AND 256 THEN 'idempotency_key must be 1 to 256 bytes'
        WHEN octet_length(api_version) NOT BETWEEN 1 AND 64 THEN 'api_version must be 1 to 64 bytes'
        WHEN octet_length(traceparent) > 256 THEN 'traceparent must be at most 256 bytes'
        WHEN data IS NULL THEN 'data must be a JSON value, not SQL NULL'
        WHEN octet_length(data) > 921600
            THEN format('data must be at most 900 KiB (921600 bytes), not %s bytes', octet_length(data))
    END;
    brackets text;
BEGIN
    -- Few payloads have enough brackets for their depth to be worth measuring.
    IF problem IS NULL AND octet_length(data) - octet_length(replace(replace(data, '[', ''), '{', '')) > 1000 THEN
        brackets := replace(replace(data, E'\\\\', ''), E'\\"', '');
        brackets := translate(regexp_replace(brackets, '(?:"[^"]*"|[^][{}"])+', '', 'g'), '{}', '[]');
        PERFORM FROM (
            SELECT sum(octet_length(opened)) OVER (ROWS UNBOUNDED PRECEDING) - (n - 1) AS depth
            FROM string_to_table(brackets, ']') WITH ORDINALITY AS run (opened, n)
        ) AS runs WHERE depth > 1000 LIMIT 1;
        IF FOUND THEN
            problem := 'data must nest at most 1000 levels deep';
        END IF;
    END IF;
    IF problem IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = problem;
    END IF;
END $$;

-- Records the key for an event and returns NULL, or returns the id of the
-- earlier event that has it.
CREATE OR REPLACE FUNCTION fanlane.claim_key(tenant text, key text, type text, event_id text)
RETURNS text LANGUAGE plpgsql AS $$
#variable_conflict use_variable
DECLARE
    first_id  text := key;
    same_type boolean;
BEGIN
    IF starts_with(key, 'evt_') THEN
        same_type := fanlane.emitted_as(key, tenant, type);
    END IF;
    IF same_type IS NULL THEN
        -- This waits for a transaction that is claiming the same key, and it
        -- locks a live row too, so that no sweep removes it before it is read.
        INSERT INTO fanlane.idempotency_keys AS k VALUES (tenant, key, event_id, type, clock_timestamp())
        ON CONFLICT ON CONSTRAINT idempotency_keys_pkey DO UPDATE
            SET event_id = excluded.event_id, type = excluded.type, created_at = excluded.created_at
            WHERE k.created_at <= excluded.created_at - interval '168 hours';
        IF FOUND THEN
            RETURN NULL;
        END IF;
        SELECT k.event_id, k.type = type INTO STRICT first_id, same_type
        FROM fanlane.idempotency_keys k WHERE k.tenant = tenant COLLATE "C" AND k.key = key COLLATE "C";
    END IF;
    IF NOT same_type THEN
        RAISE unique_violation USING MESSAGE = format('idempotency_key was already used for event %s, which has another type', first_id);
    END IF;
    RETURN first_id;
END $$;

CREATE OR REPLACE FUNCTION fanlane.emit(
    tenant text, type text, resource_id text, data text,
    idempotency_key text DEFAULT NULL, api_version text DEFAULT 'v1',
    callback_url text DEFAULT NULL, traceparent text DEFAULT NULL
) RETURNS text LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
DECLARE
    next       bigint;
    writer     bigint;
    created_at timestamptz;
    event_id   text;
    first_id   text;
    parsed     json;
BEGIN
    -- PL/pgSQL prepares each expression anew in each transaction, so the usual
    -- event is let through by one short test. 2,001 bytes cannot nest too deep.
    IF (octet_length(tenant) <= 64 AND octet_length(type) <= 128 AND tenant || ' ' || type ~ '^[A-Za-z0-9_.-]+ [A-Za-z0-9_.:-]+$'
        AND resource_id <> '' AND octet_length(resource_id) <= 256 AND octet_length(data) <= 2001
        AND idempotency_key IS NULL AND api_version = 'v1' AND traceparent IS NULL) IS NOT TRUE
    THEN
        PERFORM fanlane.check_limits(tenant, type, resource_id, data, idempotency_key, api_version, traceparent);
    END IF;
    BEGIN
        parsed := data::json;
    EXCEPTION WHEN invalid_text_representation OR statement_too_complex THEN
        RAISE invalid_parameter_value USING MESSAGE = 'data must be valid JSON';
    END;

    -- The row stays locked until the commit, which makes sequence order the
    -- commit order, and a rollback takes the number back.
    INSERT INTO fanlane.sequences AS s VALUES (tenant, resource_id, 1)
    ON CONFLICT ON CONSTRAINT sequences_pkey DO UPDATE SET sequence = s.sequence + 1
    RETURNING s.sequence, s.xmin::text::bigint, clock_timestamp() INTO next, writer, created_at;

    event_id := 'evt_' || encode(timestamptz_send(created_at) || int4send(hashtext(resource_id || next::text)), 'hex');
    event_id := event_id || encode(
        int8send(hashtextextended(event_id, fanlane.id_seed()) # (writer << 32) # (hashtext(type) & 4294967295))
        || int4send((hashtextextended(event_id || tenant, fanlane.id_seed()) >> 32)::int # (idempotency_key IS NOT NULL)::int), 'hex');

    IF idempotency_key IS NOT NULL THEN
        first_id := fanlane.claim_key(tenant, idempotency_key, type, event_id);
        IF first_id IS NOT NULL THEN
            UPDATE fanlane.sequences s SET sequence = s.sequence - 1
            WHERE s.tenant = tenant COLLATE "C" AND s.resource_id = resource_id COLLATE "C";
            RETURN first_id;
        END IF;
    END IF;

    -- What is kept of a huge callback URL is still too long to be a destination.
    IF octet_length(callback_url) > 16384 THEN
        callback_url := left(callback_url, 4000) || '...';
    END IF;

    INSERT INTO fanlane.outbox (
        created_at, sequence, event_id, tenant, type, resource_id, api_version, idempotency_key, callback_url, traceparent, data
    ) VALUES (
        created_at, next, event_id, tenant, type, resource_id, api_version, idempotency_key, callback_url, traceparent, data
    );
    RETURN event_id;
END $$;

-- With these two beside it, an untyped literal or parameter picks the text form.
CREATE OR REPLACE FUNCTION fanlane.emit(
    tenant text, type text, resource_id text, data json,
    idempotency_key text DEFAULT NULL, api_version text DEFAULT 'v1',
    callback_url text DEFAULT NULL, traceparent text DEFAULT NULL
) RETURNS text LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN fanlane.emit(tenant, type, resource_id, data::text, idempotency_key, api_version, callback_url, traceparent);
END $$;

CREATE OR REPLACE FUNCTION fanlane.emit(
    tenant text, type text, resource_id text, data jsonb,
    idempotency_key text DEFAULT NULL, api_version text DEFAULT 'v1',
    callback_url text DEFAULT NULL, traceparent text DEFAULT NULL
) RETURNS text LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN fanlane.emit(tenant, type, resource_id, data::text, idempotency_key, api_version, callback_url, traceparent);
END $$;

-- A resource's id may be an integer or a UUID. These run with the caller's rights, so
-- they need no grants of their own. An untyped id still picks the text form, and
-- each integer type has its own form so that none has two to choose from.
DO $$
DECLARE
    id_type   text;
    data_type text;
BEGIN
    FOREACH id_type IN ARRAY '{int2,int4,int8,uuid}'::text[] LOOP
        FOREACH data_type IN ARRAY '{text,json,jsonb}'::text[] LOOP
            EXECUTE format($form$
                CREATE OR REPLACE FUNCTION fanlane.emit(
                    tenant text, type text, resource_id %1$s, data %2$s,
                    idempotency_key text DEFAULT NULL, api_version text DEFAULT 'v1',
                    callback_url text DEFAULT NULL, traceparent text DEFAULT NULL
                ) RETURNS text LANGUAGE sql AS 'SELECT fanlane.emit($1, $2, $3::text, $4::text, $5, $6, $7, $8)';
                GRANT EXECUTE ON FUNCTION fanlane.emit(text, text, %1$s, %2$s, text, text, text, text) TO PUBLIC
            $form$, id_type, data_type);
        END LOOP;
    END LOOP;
END $$;

-- Emits an event for each position of the arrays, in order, and returns their
-- ids. It first takes all its locks in one agreed order, so two batches cannot
-- deadlock. Values that break a limit are left for emit to refuse.
CREATE OR REPLACE FUNCTION fanlane.emit_batch(
    tenants text[], types text[], resource_ids text[], data text[],
    idempotency_keys text[] DEFAULT NULL, api_versions text[] DEFAULT NULL,
    callback_urls text[] DEFAULT NULL, traceparents text[] DEFAULT NULL
) RETURNS text[] LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    INSERT INTO fanlane.sequences
    SELECT DISTINCT e.tenant COLLATE "C", e.resource_id COLLATE "C", 0 FROM unnest(tenants, resource_ids) AS e (tenant, resource_id)
    WHERE octet_length(e.tenant) <= 64 AND octet_length(e.resource_id) <= 256 ORDER BY 1, 2
    ON CONFLICT ON CONSTRAINT sequences_pkey DO UPDATE SET sequence = 0 WHERE false;

    INSERT INTO fanlane.idempotency_keys
    SELECT DISTINCT e.tenant COLLATE "C", e.key COLLATE "C", '', '', timestamptz '-infinity' FROM unnest(tenants, idempotency_keys) AS e (tenant, key)
    WHERE octet_length(e.tenant) <= 64 AND octet_length(e.key) <= 256 ORDER BY 1, 2
    ON CONFLICT ON CONSTRAINT idempotency_keys_pkey DO UPDATE SET type = '' WHERE false;

    RETURN ARRAY(
        SELECT fanlane.emit(e.tenant, e.type, e.resource_id, e.data, e.key, e.api_version, e.callback_url, e.traceparent)
        FROM unnest(tenants, types, resource_ids, data, idempotency_keys, api_versions, callback_urls, traceparents)
            WITH ORDINALITY AS e (tenant, type, resource_id, data, key, api_version, callback_url, traceparent, n)
        ORDER BY e.n
    );
END $$;

-- The events that this transaction has emitted so far, in order, for an application's tests.
--
-- A row that came by a dump or by replication has the xid of another server, which can
-- equal this one. But a visible row whose writer is still in progress was written here.
CREATE OR REPLACE FUNCTION fanlane.emitted()
RETURNS TABLE (
    id text, tenant text, type text, resource_id text, sequence bigint, data json,
    idempotency_key text, api_version text, callback_url text, traceparent text, created_at timestamptz
) LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off AS $$
    SELECT o.event_id, o.tenant, o.type, o.resource_id, o.sequence, o.data::json,
        coalesce(o.idempotency_key, o.event_id), coalesce(o.api_version, 'v1'), o.callback_url, o.traceparent, o.created_at
    FROM fanlane.outbox o, (SELECT pg_current_xact_id_if_assigned()::text::bigint) AS own (xid)
    WHERE o.xid = pg_current_xact_id_if_assigned() AND o.resend_id IS NULL
        -- xmin is the low half of the writer's id: take the nearest that fits.
        AND pg_xact_status((own.xid + ((o.xmin::text::bigint - own.xid) << 32 >> 32))::text::xid8) = 'in progress'
    ORDER BY o.id
$$;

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

REVOKE ALL ON FUNCTION
    fanlane.emit(text, text, text, text, text, text, text, text),
    fanlane.emit(text, text, text, json, text, text, text, text),
    fanlane.emit(text, text, text, jsonb, text, text, text, text),
    fanlane.emit_batch, fanlane.emitted, fanlane.check_limits, fanlane.claim_key, fanlane.emitted_as, fanlane.id_seed,
    fanlane.next_batch, fanlane.sweep_keys, fanlane.outbox_format
FROM PUBLIC;

-- Whoever may emit may read that back, also if an earlier script granted the role.
DO $$
DECLARE
    emitter text;
BEGIN
    FOR emitter IN
        SELECT CASE a.grantee WHEN 0 THEN 'PUBLIC' ELSE a.grantee::regrole::text END
        FROM pg_catalog.pg_proc p, aclexplode(p.proacl) a
        WHERE p.pronamespace = 'fanlane'::regnamespace AND p.proname IN ('emit', 'emit_batch') AND p.prosecdef
        GROUP BY a.grantee
    LOOP
        EXECUTE 'GRANT EXECUTE ON FUNCTION fanlane.emitted TO ' || emitter;
    END LOOP;
END $$;
