-- Written by "make fixture". Its keys guard nothing.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA fanlane;
CREATE FUNCTION fanlane.add_day(parent text, day date) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    name text := parent || to_char(day::timestamp, '_YYYYMMDD');
BEGIN
    EXECUTE format('CREATE TABLE fanlane.%I (LIKE fanlane.%I INCLUDING DEFAULTS INCLUDING CONSTRAINTS INCLUDING COMPRESSION)', name, parent);
    EXECUTE format('ALTER TABLE fanlane.%I ATTACH PARTITION fanlane.%I FOR VALUES FROM (%L) TO (%L)', parent, name,
                   to_char(day::timestamp, 'YYYY-MM-DD "00:00+00"'), to_char((day + 1)::timestamp, 'YYYY-MM-DD "00:00+00"'));
END $$;
CREATE FUNCTION fanlane.bump_version() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    next bigint;
BEGIN
    UPDATE fanlane.settings_version SET version = version + 1 RETURNING version INTO next;
    INSERT INTO fanlane.tenant_versions
    VALUES (coalesce(coalesce(to_jsonb(NEW), to_jsonb(OLD)) ->> TG_ARGV[0], ''), next)
    ON CONFLICT (tenant) DO UPDATE SET version = excluded.version;
    RETURN NULL;
END $$;
CREATE FUNCTION fanlane.check_limits(tenant text, type text, resource_id text, data text, idempotency_key text, api_version text, traceparent text) RETURNS void
    LANGUAGE plpgsql
    AS $_$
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
END $_$;
CREATE FUNCTION fanlane.claim_key(tenant text, key text, type text, event_id text) RETURNS text
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id text, data json, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    RETURN fanlane.emit(tenant, type, resource_id, data::text, idempotency_key, api_version, callback_url, traceparent);
END $$;
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id text, data jsonb, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    RETURN fanlane.emit(tenant, type, resource_id, data::text, idempotency_key, api_version, callback_url, traceparent);
END $$;
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id text, data text, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $_$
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
END $_$;
CREATE FUNCTION fanlane.emit_batch(tenants text[], types text[], resource_ids text[], data text[], idempotency_keys text[] DEFAULT NULL::text[], api_versions text[] DEFAULT NULL::text[], callback_urls text[] DEFAULT NULL::text[], traceparents text[] DEFAULT NULL::text[]) RETURNS text[]
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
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
CREATE FUNCTION fanlane.emitted_as(event_id text, tenant text, type text) RETURNS boolean
    LANGUAGE plpgsql
    AS $_$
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
END $_$;
CREATE FUNCTION fanlane.id_seed() RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $$SELECT '3647887167917404130'::bigint$$;
CREATE FUNCTION fanlane.next_batch(done_id bigint, seen text, skipped text[], max_rows integer, max_bytes integer, OUT ids bigint[], OUT more boolean, OUT waited double precision, OUT last_id bigint, OUT snapshot text, OUT epoch text) RETURNS record
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET max_parallel_workers_per_gather TO '0'
    AS $$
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
CREATE FUNCTION fanlane.outbox_format() RETURNS integer
    LANGUAGE sql STABLE
    AS $$SELECT 1$$;
CREATE FUNCTION fanlane.sweep_keys(max_rows integer) RETURNS bigint
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
    WITH swept AS (
        DELETE FROM fanlane.idempotency_keys WHERE ctid = ANY (ARRAY(
            SELECT ctid FROM fanlane.idempotency_keys WHERE created_at <= now() - interval '168 hours'
            ORDER BY created_at LIMIT max_rows FOR UPDATE SKIP LOCKED
        )) RETURNING 1
    )
    SELECT count(*) FROM swept
$$;
CREATE FUNCTION fanlane.track_endpoint() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    NEW.updated_at := clock_timestamp();
    IF NEW.status <> 'active' OR NEW.enabling <> '' THEN
        NEW.held_since := coalesce(NEW.held_since, NEW.updated_at);
    ELSIF NEW.held_since IS NOT NULL THEN
        NEW.held_total_ms := NEW.held_total_ms + extract(epoch FROM NEW.updated_at - NEW.held_since) * 1000;
        NEW.held_since := NULL;
    END IF;
    IF NEW.url <> OLD.url THEN
        NEW.generation := NEW.generation + 1;
    END IF;
    IF NEW.status = 'disabled' AND OLD.status <> 'disabled' THEN
        INSERT INTO fanlane.notices (kind, tenant, endpoint_id, details)
        VALUES ('endpoint.disabled', NEW.tenant, NEW.id, jsonb_build_object('reason', NEW.disabled_reason));
    END IF;
    RETURN NEW;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE fanlane.api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    hash bytea NOT NULL,
    description text DEFAULT ''::text NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
CREATE TABLE fanlane.awaited_resends (
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    event_key bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
ALTER TABLE fanlane.awaited_resends ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME fanlane.awaited_resends_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE fanlane.backlog (
    event_key bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    lane uuid NOT NULL,
    rank bigint NOT NULL,
    kafka_offset bigint NOT NULL,
    partition integer NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    resource_id text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    callback_url text NOT NULL,
    replay_of text NOT NULL,
    size integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    attempts integer NOT NULL,
    due_at timestamp with time zone,
    window_start timestamp with time zone,
    last_error text NOT NULL,
    status_code integer NOT NULL,
    dead_reason text NOT NULL,
    dead_at timestamp with time zone
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE fanlane.backlog_events (
    event_key bigint NOT NULL,
    partition integer NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    traceparent text NOT NULL,
    origin bytea,
    body bytea
)
WITH (autovacuum_vacuum_scale_factor='0.02');
ALTER TABLE ONLY fanlane.backlog_events ALTER COLUMN body SET COMPRESSION lz4;
CREATE TABLE fanlane.dead_letters (
    id text NOT NULL COLLATE pg_catalog."C",
    dead_at timestamp with time zone NOT NULL,
    event_key bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    resource_id text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    callback_url text NOT NULL,
    traceparent text NOT NULL,
    replay_of text NOT NULL,
    reason text NOT NULL,
    attempts integer NOT NULL,
    last_error text NOT NULL,
    status_code integer NOT NULL,
    origin bytea,
    body bytea,
    resent_at timestamp with time zone,
    resent_as text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    replay_id text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
)
PARTITION BY RANGE (dead_at);
ALTER TABLE ONLY fanlane.dead_letters ALTER COLUMN body SET COMPRESSION lz4;
CREATE TABLE fanlane.dead_letters_20261226 (
    id text NOT NULL COLLATE pg_catalog."C",
    dead_at timestamp with time zone NOT NULL,
    event_key bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    resource_id text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    callback_url text NOT NULL,
    traceparent text NOT NULL,
    replay_of text NOT NULL,
    reason text NOT NULL,
    attempts integer NOT NULL,
    last_error text NOT NULL,
    status_code integer NOT NULL,
    origin bytea,
    body bytea,
    resent_at timestamp with time zone,
    resent_as text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    replay_id text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY fanlane.dead_letters_20261226 ALTER COLUMN body SET COMPRESSION lz4;
CREATE TABLE fanlane.dead_letters_default (
    id text NOT NULL COLLATE pg_catalog."C",
    dead_at timestamp with time zone NOT NULL,
    event_key bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    resource_id text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    callback_url text NOT NULL,
    traceparent text NOT NULL,
    replay_of text NOT NULL,
    reason text NOT NULL,
    attempts integer NOT NULL,
    last_error text NOT NULL,
    status_code integer NOT NULL,
    origin bytea,
    body bytea,
    resent_at timestamp with time zone,
    resent_as text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    replay_id text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY fanlane.dead_letters_default ALTER COLUMN body SET COMPRESSION lz4;
CREATE TABLE fanlane.delivery_log (
    logged_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone NOT NULL,
    event_key bigint NOT NULL,
    sequence bigint NOT NULL,
    duration_us bigint NOT NULL,
    attempt integer NOT NULL,
    status_code integer NOT NULL,
    sent boolean NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    resource_id text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL,
    replay_of text NOT NULL,
    error text NOT NULL,
    dead_reason text NOT NULL,
    response bytea,
    outlived boolean DEFAULT false NOT NULL
)
PARTITION BY RANGE (logged_at);
CREATE TABLE fanlane.delivery_log_20261226 (
    logged_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone NOT NULL,
    event_key bigint NOT NULL,
    sequence bigint NOT NULL,
    duration_us bigint NOT NULL,
    attempt integer NOT NULL,
    status_code integer NOT NULL,
    sent boolean NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    resource_id text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL,
    replay_of text NOT NULL,
    error text NOT NULL,
    dead_reason text NOT NULL,
    response bytea,
    outlived boolean DEFAULT false NOT NULL
);
CREATE TABLE fanlane.delivery_log_default (
    logged_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone NOT NULL,
    event_key bigint NOT NULL,
    sequence bigint NOT NULL,
    duration_us bigint NOT NULL,
    attempt integer NOT NULL,
    status_code integer NOT NULL,
    sent boolean NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    resource_id text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL,
    replay_of text NOT NULL,
    error text NOT NULL,
    dead_reason text NOT NULL,
    response bytea,
    outlived boolean DEFAULT false NOT NULL
);
CREATE TABLE fanlane.digests (
    tenant text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    reasons text[] NOT NULL,
    first_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE fanlane.endpoint_health (
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    recent text DEFAULT ''::text NOT NULL,
    failing_since timestamp with time zone
)
WITH (fillfactor='70');
CREATE TABLE fanlane.endpoint_stats (
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    bucket timestamp with time zone NOT NULL,
    succeeded bigint NOT NULL,
    failed bigint NOT NULL,
    duration_us bigint NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE fanlane.endpoints (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL,
    event_types text[] DEFAULT '{}'::text[] NOT NULL,
    description text DEFAULT ''::text NOT NULL,
    header_names text[] DEFAULT '{}'::text[] NOT NULL,
    headers_secret_id text DEFAULT ''::text NOT NULL,
    signature_scheme text DEFAULT ''::text NOT NULL,
    retry_policy text DEFAULT ''::text NOT NULL,
    max_in_flight integer DEFAULT 32 NOT NULL,
    rate_limit double precision DEFAULT 0 NOT NULL,
    status text DEFAULT 'active'::text NOT NULL,
    disabled_reason text DEFAULT ''::text NOT NULL,
    enabling text DEFAULT ''::text NOT NULL,
    generation bigint DEFAULT 0 NOT NULL,
    held_since timestamp with time zone,
    held_total_ms bigint DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    updated_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    CONSTRAINT endpoints_disabled_reason_check CHECK ((disabled_reason = ANY (ARRAY[''::text, 'manual'::text, 'gone'::text, 'failing'::text]))),
    CONSTRAINT endpoints_status_check CHECK ((status = ANY (ARRAY['active'::text, 'paused'::text, 'disabled'::text])))
);
CREATE TABLE fanlane.event_log (
    logged_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone NOT NULL,
    event_key bigint NOT NULL,
    resource_key bigint NOT NULL,
    sequence bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    resource_id text NOT NULL COLLATE pg_catalog."C",
    callback_url text NOT NULL,
    endpoint_ids text[],
    body bytea NOT NULL,
    outlived boolean DEFAULT false NOT NULL
)
PARTITION BY RANGE (logged_at);
ALTER TABLE ONLY fanlane.event_log ALTER COLUMN body SET COMPRESSION lz4;
CREATE TABLE fanlane.event_log_20261226 (
    logged_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone NOT NULL,
    event_key bigint NOT NULL,
    resource_key bigint NOT NULL,
    sequence bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    resource_id text NOT NULL COLLATE pg_catalog."C",
    callback_url text NOT NULL,
    endpoint_ids text[],
    body bytea NOT NULL,
    outlived boolean DEFAULT false NOT NULL
);
ALTER TABLE ONLY fanlane.event_log_20261226 ALTER COLUMN body SET COMPRESSION lz4;
CREATE TABLE fanlane.event_log_default (
    logged_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone NOT NULL,
    event_key bigint NOT NULL,
    resource_key bigint NOT NULL,
    sequence bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    resource_id text NOT NULL COLLATE pg_catalog."C",
    callback_url text NOT NULL,
    endpoint_ids text[],
    body bytea NOT NULL,
    outlived boolean DEFAULT false NOT NULL
);
ALTER TABLE ONLY fanlane.event_log_default ALTER COLUMN body SET COMPRESSION lz4;
CREATE TABLE fanlane.event_types (
    type text NOT NULL COLLATE pg_catalog."C",
    description text DEFAULT ''::text NOT NULL,
    schema json,
    example json,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
CREATE TABLE fanlane.idempotency_keys (
    tenant text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL,
    type text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE fanlane.lanes (
    id uuid NOT NULL,
    partition integer NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    destination text NOT NULL COLLATE pg_catalog."C",
    due_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE fanlane.notices (
    id bigint NOT NULL,
    kind text NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text DEFAULT ''::text NOT NULL,
    details jsonb NOT NULL,
    emitted boolean DEFAULT false NOT NULL,
    tries integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
ALTER TABLE fanlane.notices ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME fanlane.notices_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE fanlane.outbox (
    id bigint NOT NULL,
    xid xid8 DEFAULT pg_current_xact_id() NOT NULL,
    queued_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    created_at timestamp with time zone NOT NULL,
    sequence bigint NOT NULL,
    event_id text NOT NULL,
    tenant text NOT NULL,
    type text NOT NULL,
    resource_id text NOT NULL,
    api_version text,
    idempotency_key text,
    callback_url text,
    traceparent text,
    data text,
    body bytea,
    resend_id text,
    endpoint_id text,
    replay_of text
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='10000', vacuum_truncate='false');
ALTER TABLE fanlane.outbox ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME fanlane.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE fanlane.owners (
    partition integer NOT NULL,
    epoch bigint NOT NULL,
    checkpoint bigint DEFAULT 0 NOT NULL,
    owner text NOT NULL,
    checkpoint_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
)
WITH (fillfactor='10');
CREATE TABLE fanlane.purges (
    name text NOT NULL,
    recheck_key bigint DEFAULT '-9223372036854775808'::bigint NOT NULL,
    purged_at timestamp with time zone
)
WITH (fillfactor='10');
CREATE TABLE fanlane.relay_sources (
    name text NOT NULL,
    seen_at timestamp with time zone NOT NULL
);
CREATE TABLE fanlane.replay_items (
    replay_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    dead_at timestamp with time zone NOT NULL,
    size integer NOT NULL
);
CREATE TABLE fanlane.replays (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    enables boolean NOT NULL,
    since timestamp with time zone,
    status text DEFAULT 'running'::text NOT NULL,
    phase text NOT NULL,
    second_look boolean DEFAULT false NOT NULL,
    horizon timestamp with time zone,
    total bigint NOT NULL,
    resent bigint DEFAULT 0 NOT NULL,
    skipped bigint DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    progress_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    finished_at timestamp with time zone,
    CONSTRAINT replays_phase_check CHECK ((phase = ANY (ARRAY['catching_up'::text, 'resending'::text, 'arriving'::text, 'releasing'::text, 'finished'::text]))),
    CONSTRAINT replays_status_check CHECK ((status = ANY (ARRAY['running'::text, 'done'::text, 'cancelled'::text])))
)
WITH (fillfactor='50');
CREATE VIEW fanlane.resendable AS
 SELECT d.id,
    d.dead_at,
    d.event_key,
    d.tenant,
    d.endpoint_id,
    d.event_id,
    d.type,
    d.resource_id,
    d.sequence,
    d.replay_of,
    d.reason,
    octet_length(d.body) AS size
   FROM fanlane.dead_letters d
  WHERE ((d.resent_at IS NULL) AND (d.reason <> 'malformed'::text) AND (d.origin IS NULL) AND (d.body IS NOT NULL) AND (((d.endpoint_id = ''::text) AND (d.callback_url <> ''::text)) OR (EXISTS ( SELECT
           FROM fanlane.endpoints e
          WHERE ((e.id = d.endpoint_id) AND (e.tenant = d.tenant))))));
CREATE TABLE fanlane.resends (
    event_key bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    resource_id text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    replay_of text NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
CREATE TABLE fanlane.retired_counts (
    partitions integer NOT NULL,
    end_offsets bigint[] NOT NULL
);
CREATE TABLE fanlane.retry_policies (
    name text NOT NULL,
    delays_ms bigint[] NOT NULL,
    jitter_min double precision NOT NULL,
    jitter_max double precision NOT NULL,
    timeout_ms bigint NOT NULL,
    retry_on text NOT NULL,
    disable_on_410 boolean NOT NULL,
    retry_after boolean NOT NULL,
    breaker boolean NOT NULL,
    CONSTRAINT retry_policies_retry_on_check CHECK ((retry_on = ANY (ARRAY['any'::text, 'transient'::text])))
);
CREATE TABLE fanlane.schema_versions (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE fanlane.schema_versions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME fanlane.schema_versions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE fanlane.secrets (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    sealed bytea,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    released_at timestamp with time zone
);
CREATE TABLE fanlane.sequences (
    tenant text NOT NULL COLLATE pg_catalog."C",
    resource_id text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE fanlane.sessions (
    hash bytea NOT NULL,
    kind text NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    link bytea,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT sessions_kind_check CHECK ((kind = ANY (ARRAY['link'::text, 'session'::text])))
);
CREATE TABLE fanlane.settings_version (
    version bigint NOT NULL
);
CREATE TABLE fanlane.signing_keys (
    secret_id text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    public_key text NOT NULL,
    standard boolean NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    expires_at timestamp with time zone
);
CREATE TABLE fanlane.tenant_versions (
    tenant text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL
);
CREATE TABLE fanlane.tenants (
    id text NOT NULL COLLATE pg_catalog."C",
    signature_scheme text DEFAULT 'standard-webhooks'::text NOT NULL,
    header_prefix text DEFAULT 'X-Webhook'::text NOT NULL,
    retry_policy text DEFAULT 'standard'::text NOT NULL,
    retry_window_ms bigint DEFAULT 0 NOT NULL,
    rotation_grace_ms bigint DEFAULT 259200000 NOT NULL,
    contact_email text DEFAULT ''::text NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    deleted_at timestamp with time zone,
    erased_at timestamp with time zone
);
CREATE TABLE fanlane.tombstones (
    id text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    partition integer NOT NULL,
    kafka_offset bigint NOT NULL,
    dead_at timestamp with time zone NOT NULL,
    stored boolean DEFAULT false NOT NULL
);
CREATE TABLE fanlane.topics (
    name text NOT NULL,
    partitions integer NOT NULL,
    CONSTRAINT topics_partitions_check CHECK ((partitions > 0))
);
ALTER TABLE ONLY fanlane.dead_letters ATTACH PARTITION fanlane.dead_letters_20261226 FOR VALUES FROM ('2026-12-26 00:00:00+00') TO ('2026-12-27 00:00:00+00');
ALTER TABLE ONLY fanlane.dead_letters ATTACH PARTITION fanlane.dead_letters_default DEFAULT;
ALTER TABLE ONLY fanlane.delivery_log ATTACH PARTITION fanlane.delivery_log_20261226 FOR VALUES FROM ('2026-12-26 00:00:00+00') TO ('2026-12-27 00:00:00+00');
ALTER TABLE ONLY fanlane.delivery_log ATTACH PARTITION fanlane.delivery_log_default DEFAULT;
ALTER TABLE ONLY fanlane.event_log ATTACH PARTITION fanlane.event_log_20261226 FOR VALUES FROM ('2026-12-26 00:00:00+00') TO ('2026-12-27 00:00:00+00');
ALTER TABLE ONLY fanlane.event_log ATTACH PARTITION fanlane.event_log_default DEFAULT;
INSERT INTO fanlane.api_keys VALUES ('key_vq7a4q7nbi2z7lktx6elmyafk2', 'acme', '\x812c95d97b3e94d0cdca3734df74928098a81a00a736ebbf9483feebbf460799', '', '2026-12-26 07:24:54.934318+00');
INSERT INTO fanlane.backlog VALUES (5312000979557880084, 'dlv_49b804bf2913111452f79bf1f654f26c', 'f9c8b7b3-3c27-3310-34db-314600000003', 1, 0, 3, 'acme', '', 'evt_000306831b1517b24103e7e9c067bd2dd68dfefef25280f9', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-26 07:24:55.045435+00', 1, '2026-12-26 07:24:58.047284+00', '2026-12-26 07:24:55.045435+00', 'http_status', 500, '', NULL);
INSERT INTO fanlane.backlog VALUES (5312000979557880084, 'dlv_49b804bf2913111479be94bd62837fda', 'e5fac2cf-42ac-25c6-17ab-07d100000003', 1, 0, 3, 'acme', 'ep_n5yaakvsm5dksk3w7z63342ufq', 'evt_000306831b1517b24103e7e9c067bd2dd68dfefef25280f9', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-26 07:24:55.045435+00', 0, NULL, NULL, '', 0, '', NULL);
INSERT INTO fanlane.backlog VALUES (5312000979557880084, 'dlv_49b804bf29131114c4aa27f0f5cde9be', 'de44c8f0-e7a6-d310-5ac9-862000000003', 1, 0, 3, 'acme', 'ep_epmtq2gzrtgtj4xio7boswqja7', 'evt_000306831b1517b24103e7e9c067bd2dd68dfefef25280f9', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-26 07:24:55.045435+00', 1, '2026-12-26 07:24:58.047744+00', '2026-12-26 07:24:55.045435+00', 'http_status', 500, '', NULL);
INSERT INTO fanlane.backlog VALUES (3247745497132479604, 'dlv_2d124f528574b474c15f5ba05dcf8988', 'f9c8b7b3-3c27-3310-34db-314600000003', 2, 1, 3, 'acme', '', 'evt_000306831b16f0db09dec29d65533240f8840d5120061526', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-26 07:24:55.107831+00', 0, NULL, NULL, '', 0, '', NULL);
INSERT INTO fanlane.backlog VALUES (3247745497132479604, 'dlv_2d124f528574b47450e643517cebc1bb', 'e5fac2cf-42ac-25c6-17ab-07d100000003', 2, 1, 3, 'acme', 'ep_n5yaakvsm5dksk3w7z63342ufq', 'evt_000306831b16f0db09dec29d65533240f8840d5120061526', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-26 07:24:55.107831+00', 0, NULL, NULL, '', 0, '', NULL);
INSERT INTO fanlane.backlog VALUES (3247745497132479604, 'dlv_2d124f528574b474c5fa6b21ec2427da', 'de44c8f0-e7a6-d310-5ac9-862000000003', 2, 1, 3, 'acme', 'ep_epmtq2gzrtgtj4xio7boswqja7', 'evt_000306831b16f0db09dec29d65533240f8840d5120061526', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-26 07:24:55.107831+00', 0, NULL, NULL, '', 0, '', NULL);
INSERT INTO fanlane.backlog_events VALUES (5312000979557880084, 3, 'acme', 'evt_000306831b1517b24103e7e9c067bd2dd68dfefef25280f9', '2026-12-26 07:24:54.981554+00', '', NULL, '\x7b226964223a226576745f303030333036383331623135313762323431303365376539633036376264326464363864666566656632353238306639222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d32365430373a32343a35342e3938313535345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036383331623135313762323431303365376539633036376264326464363864666566656632353238306639222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d');
INSERT INTO fanlane.backlog_events VALUES (3247745497132479604, 3, 'acme', 'evt_000306831b16f0db09dec29d65533240f8840d5120061526', '2026-12-26 07:24:55.102683+00', '', NULL, '\x7b226964223a226576745f303030333036383331623136663064623039646563323964363535333332343066383834306435313230303631353236222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d32365430373a32343a35352e3130323638335a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036383331623136663064623039646563323964363535333332343066383834306435313230303631353236222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a322c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d');
INSERT INTO fanlane.dead_letters_20261226 VALUES ('dlv_49b804bf291311146203f481f26f3c95', '2026-12-26 07:24:55.047791+00', 5312000979557880084, 'acme', 'ep_ngia7u5kfd5uxbvl7i7fszvsch', 'evt_000306831b1517b24103e7e9c067bd2dd68dfefef25280f9', 'invoice.paid', 'inv_42', 1, '2026-12-26 07:24:54.981554+00', 'http://127.0.0.1:1/callback', '', '', 'exhausted', 1, 'http_status', 500, NULL, '\x7b226964223a226576745f303030333036383331623135313762323431303365376539633036376264326464363864666566656632353238306639222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d32365430373a32343a35342e3938313535345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036383331623135313762323431303365376539633036376264326464363864666566656632353238306639222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', NULL, '', '');
INSERT INTO fanlane.delivery_log_20261226 VALUES ('2026-12-26 07:24:55.045435+00', '2026-12-26 07:24:55.045435+00', 5312000979557880084, 1, 950, 1, 500, true, 'failed', 'acme', 'dlv_49b804bf2913111452f79bf1f654f26c', '', 'evt_000306831b1517b24103e7e9c067bd2dd68dfefef25280f9', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '', 'http_status', '', NULL, false);
INSERT INTO fanlane.delivery_log_20261226 VALUES ('2026-12-26 07:24:55.045435+00', '2026-12-26 07:24:55.045435+00', 5312000979557880084, 1, 745, 1, 500, true, 'failed', 'acme', 'dlv_49b804bf29131114c4aa27f0f5cde9be', 'ep_epmtq2gzrtgtj4xio7boswqja7', 'evt_000306831b1517b24103e7e9c067bd2dd68dfefef25280f9', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/parked', '', 'http_status', '', NULL, false);
INSERT INTO fanlane.delivery_log_20261226 VALUES ('2026-12-26 07:24:55.045435+00', '2026-12-26 07:24:55.045435+00', 5312000979557880084, 1, 1374, 1, 500, true, 'dead', 'acme', 'dlv_49b804bf291311146203f481f26f3c95', 'ep_ngia7u5kfd5uxbvl7i7fszvsch', 'evt_000306831b1517b24103e7e9c067bd2dd68dfefef25280f9', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/dead', '', 'http_status', 'exhausted', NULL, false);
INSERT INTO fanlane.delivery_log_20261226 VALUES ('2026-12-26 07:24:55.107831+00', '2026-12-26 07:24:55.107831+00', 3247745497132479604, 2, 388, 1, 500, true, 'dead', 'acme', 'dlv_2d124f528574b474d2218a766424d807', 'ep_ngia7u5kfd5uxbvl7i7fszvsch', 'evt_000306831b16f0db09dec29d65533240f8840d5120061526', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/dead', '', 'http_status', 'exhausted', NULL, false);
INSERT INTO fanlane.digests VALUES ('acme', 1, '{exhausted}', '2026-12-26 07:24:55.047791+00', '2026-12-26 07:24:55.047791+00', '2026-12-26 07:24:55.065139+00');
INSERT INTO fanlane.endpoints VALUES ('ep_epmtq2gzrtgtj4xio7boswqja7', 'acme', 'http://127.0.0.1:1/parked', '{}', '', '{X-Sealed}', 'sec_taf6hyfcpceokrjezvb2iy3hht', '', '', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-26 07:24:54.951537+00', '2026-12-26 07:24:54.952792+00');
INSERT INTO fanlane.endpoints VALUES ('ep_ngia7u5kfd5uxbvl7i7fszvsch', 'acme', 'http://127.0.0.1:1/dead', '{}', '', '{}', '', '', 'once', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-26 07:24:54.962648+00', '2026-12-26 07:24:54.963034+00');
INSERT INTO fanlane.endpoints VALUES ('ep_n5yaakvsm5dksk3w7z63342ufq', 'acme', 'http://127.0.0.1:1/held', '{}', '', '{}', '', 'ed25519', '', 32, 0, 'paused', '', '', 1, '2026-12-26 07:24:54.966969+00', 0, '2026-12-26 07:24:54.957821+00', '2026-12-26 07:24:54.966969+00');
INSERT INTO fanlane.event_log_20261226 VALUES ('2026-12-26 07:24:55.045435+00', '2026-12-26 07:24:54.981554+00', 5312000979557880084, 353640332204862912, 1, 'acme', 'evt_000306831b1517b24103e7e9c067bd2dd68dfefef25280f9', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '{ep_epmtq2gzrtgtj4xio7boswqja7,ep_n5yaakvsm5dksk3w7z63342ufq,ep_ngia7u5kfd5uxbvl7i7fszvsch}', '\x7b226964223a226576745f303030333036383331623135313762323431303365376539633036376264326464363864666566656632353238306639222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d32365430373a32343a35342e3938313535345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036383331623135313762323431303365376539633036376264326464363864666566656632353238306639222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', false);
INSERT INTO fanlane.event_log_20261226 VALUES ('2026-12-26 07:24:55.107831+00', '2026-12-26 07:24:55.102683+00', 3247745497132479604, 353640332204862912, 2, 'acme', 'evt_000306831b16f0db09dec29d65533240f8840d5120061526', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '{ep_epmtq2gzrtgtj4xio7boswqja7,ep_n5yaakvsm5dksk3w7z63342ufq,ep_ngia7u5kfd5uxbvl7i7fszvsch}', '\x7b226964223a226576745f303030333036383331623136663064623039646563323964363535333332343066383834306435313230303631353236222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d32365430373a32343a35352e3130323638335a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036383331623136663064623039646563323964363535333332343066383834306435313230303631353236222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a322c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', false);
INSERT INTO fanlane.lanes VALUES ('de44c8f0-e7a6-d310-5ac9-862000000003', 3, 'acme', 'ep_epmtq2gzrtgtj4xio7boswqja7', '2026-12-26 07:24:58.047744+00', '2026-12-26 07:24:55.045435+00');
INSERT INTO fanlane.lanes VALUES ('e5fac2cf-42ac-25c6-17ab-07d100000003', 3, 'acme', 'ep_n5yaakvsm5dksk3w7z63342ufq', '2026-12-26 07:24:55.045435+00', '2026-12-26 07:24:55.045435+00');
INSERT INTO fanlane.lanes VALUES ('f9c8b7b3-3c27-3310-34db-314600000003', 3, 'acme', 'callback 5fb9c3327cb25659', '2026-12-26 07:24:58.047284+00', '2026-12-26 07:24:55.045435+00');
INSERT INTO fanlane.outbox OVERRIDING SYSTEM VALUE VALUES (4, '782', '2026-12-26 07:24:55.235035+00', '2026-12-26 07:24:55.235351+00', 4, 'evt_000306831b18f717ffdac1863cae03c44805a28326244882', 'acme', 'invoice.paid', 'inv_42', NULL, NULL, 'http://127.0.0.1:1/callback', NULL, '{"z":1, "a":1.10, "n":9007199254740993, "t":"R&D <b> é 😀", "s":"a\u0000b"}', NULL, NULL, NULL, NULL);
INSERT INTO fanlane.owners VALUES (0, 1, 6, 'vm/10324', '2026-12-26 07:24:55.146687+00');
INSERT INTO fanlane.owners VALUES (1, 1, 6, 'vm/10324', '2026-12-26 07:24:55.146702+00');
INSERT INTO fanlane.owners VALUES (2, 1, 6, 'vm/10324', '2026-12-26 07:24:55.146705+00');
INSERT INTO fanlane.owners VALUES (3, 1, 6, 'vm/10324', '2026-12-26 07:24:55.146706+00');
INSERT INTO fanlane.purges VALUES ('dead_letters', -9223372036854775808, '2026-12-26 07:24:51.960543+00');
INSERT INTO fanlane.purges VALUES ('event_log', -9223372036854775808, '2026-12-26 07:24:52.094169+00');
INSERT INTO fanlane.purges VALUES ('delivery_log', -9223372036854775808, '2026-12-26 07:24:52.101515+00');
INSERT INTO fanlane.relay_sources VALUES ('127.0.0.1:38347/rig_5lziggsj3f', '2026-12-26 07:24:51.9678+00');
INSERT INTO fanlane.retry_policies VALUES ('steady', '{3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000}', 1, 1, 30000, 'any', true, false, false);
INSERT INTO fanlane.retry_policies VALUES ('once', '{}', 1, 1, 30000, 'any', true, false, false);
INSERT INTO fanlane.schema_versions VALUES (1, 0, true, '2026-12-26 07:24:51.677802');
INSERT INTO fanlane.schema_versions VALUES (2, 1, true, '2026-12-26 07:24:51.68086');
INSERT INTO fanlane.schema_versions VALUES (3, 2, true, '2026-12-26 07:24:51.74608');
INSERT INTO fanlane.schema_versions VALUES (4, 3, true, '2026-12-26 07:24:51.776689');
INSERT INTO fanlane.schema_versions VALUES (5, 4, true, '2026-12-26 07:24:51.781386');
INSERT INTO fanlane.schema_versions VALUES (6, 5, true, '2026-12-26 07:24:51.783857');
INSERT INTO fanlane.schema_versions VALUES (7, 6, true, '2026-12-26 07:24:51.786082');
INSERT INTO fanlane.secrets VALUES ('sec_mei4b54n3vuqly74gcd75lyi2q', 'acme', '\x013134963bd22ae5b1337be8fdb1a8dfbe88ae40b760b6e6fcbf4ce8cca7ef975f5a27200004688ee8f67cfa33fbcbc38ab85210648fed51115784fccae9bd7c0b1ef4561a1738366da0c241fc6aaf63f334bdd883db48bb76614cf4c8efaf95fcd0565957dcea3113a07701932fefe7c5a1effc9cd495b38e135289699bcb5c17f568998aff39e4e74b7c4dfbe7eaa289f3320729cdf47f4cae699d25f185f591a17fdd4295', '2026-12-26 07:24:54.941569+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_taf6hyfcpceokrjezvb2iy3hht', 'acme', '\x013134963bd22ae5b1296c6d20eeb910999ef091e7add9edf5ea2fae35eb0ccf19944792cabd408a97a91632a97b544b23762c2472b073b9b2de1e89f84d4f65138752b808e5db2472a6d79434', '2026-12-26 07:24:54.952084+00', NULL);
INSERT INTO fanlane.sequences VALUES ('acme', 'inv_42', 4);
INSERT INTO fanlane.settings_version VALUES (13);
INSERT INTO fanlane.signing_keys VALUES ('sec_mei4b54n3vuqly74gcd75lyi2q', 'acme', '', 'whpk_NMiWALofpSP5qJDaodyGUb08xAtxFqOHxHPtgDWzY2I=', true, '2026-12-26 07:24:54.943171+00', NULL);
INSERT INTO fanlane.tenant_versions VALUES ('fanlane', 1);
INSERT INTO fanlane.tenant_versions VALUES ('', 6);
INSERT INTO fanlane.tenant_versions VALUES ('acme', 13);
INSERT INTO fanlane.tenants VALUES ('fanlane', 'standard-webhooks', 'X-Webhook', 'standard', 0, 259200000, '', '2026-12-26 07:24:51.702468+00', NULL, NULL);
INSERT INTO fanlane.tenants VALUES ('acme', 'standard-webhooks', 'X-Webhook', 'steady', 0, 259200000, '', '2026-12-26 07:24:54.929879+00', NULL, NULL);
INSERT INTO fanlane.tombstones VALUES ('dlv_49b804bf291311146203f481f26f3c95', 'ep_ngia7u5kfd5uxbvl7i7fszvsch', 3, 0, '2026-12-26 07:24:55.047791+00', true);
INSERT INTO fanlane.tombstones VALUES ('dlv_2d124f528574b474d2218a766424d807', 'ep_ngia7u5kfd5uxbvl7i7fszvsch', 3, 1, '2026-12-26 07:24:55.108391+00', false);
INSERT INTO fanlane.topics VALUES ('rig_5lziggsj3f.events', 4);
SELECT pg_catalog.setval('fanlane.awaited_resends_position_seq', 1, false);
SELECT pg_catalog.setval('fanlane.notices_id_seq', 1, false);
SELECT pg_catalog.setval('fanlane.outbox_id_seq', 4, true);
SELECT pg_catalog.setval('fanlane.schema_versions_id_seq', 7, true);
ALTER TABLE ONLY fanlane.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY fanlane.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.awaited_resends
    ADD CONSTRAINT awaited_resends_pkey PRIMARY KEY (endpoint_id, "position");
ALTER TABLE ONLY fanlane.backlog_events
    ADD CONSTRAINT backlog_events_pkey PRIMARY KEY (event_key, partition, tenant, event_id);
ALTER TABLE ONLY fanlane.backlog
    ADD CONSTRAINT backlog_pkey PRIMARY KEY (event_key, id, lane);
ALTER TABLE ONLY fanlane.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (id, dead_at);
ALTER TABLE ONLY fanlane.dead_letters_20261226
    ADD CONSTRAINT dead_letters_20261226_pkey PRIMARY KEY (id, dead_at);
ALTER TABLE ONLY fanlane.dead_letters_default
    ADD CONSTRAINT dead_letters_default_pkey PRIMARY KEY (id, dead_at);
ALTER TABLE ONLY fanlane.digests
    ADD CONSTRAINT digests_pkey PRIMARY KEY (tenant);
ALTER TABLE ONLY fanlane.endpoint_health
    ADD CONSTRAINT endpoint_health_pkey PRIMARY KEY (endpoint_id);
ALTER TABLE ONLY fanlane.endpoint_stats
    ADD CONSTRAINT endpoint_stats_pkey PRIMARY KEY (endpoint_id, bucket);
ALTER TABLE ONLY fanlane.endpoints
    ADD CONSTRAINT endpoints_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.event_types
    ADD CONSTRAINT event_types_pkey PRIMARY KEY (type);
ALTER TABLE ONLY fanlane.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (tenant, key);
ALTER TABLE ONLY fanlane.lanes
    ADD CONSTRAINT lanes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (partition);
ALTER TABLE ONLY fanlane.purges
    ADD CONSTRAINT purges_pkey PRIMARY KEY (name);
ALTER TABLE ONLY fanlane.relay_sources
    ADD CONSTRAINT relay_sources_pkey PRIMARY KEY (name);
ALTER TABLE ONLY fanlane.replay_items
    ADD CONSTRAINT replay_items_pkey PRIMARY KEY (replay_id, "position");
ALTER TABLE ONLY fanlane.replays
    ADD CONSTRAINT replays_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.resends
    ADD CONSTRAINT resends_pkey PRIMARY KEY (event_key, id);
ALTER TABLE ONLY fanlane.retired_counts
    ADD CONSTRAINT retired_counts_pkey PRIMARY KEY (partitions);
ALTER TABLE ONLY fanlane.retry_policies
    ADD CONSTRAINT retry_policies_pkey PRIMARY KEY (name);
ALTER TABLE ONLY fanlane.schema_versions
    ADD CONSTRAINT schema_versions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.sequences
    ADD CONSTRAINT sequences_pkey PRIMARY KEY (tenant, resource_id);
ALTER TABLE ONLY fanlane.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY fanlane.signing_keys
    ADD CONSTRAINT signing_keys_pkey PRIMARY KEY (secret_id);
ALTER TABLE ONLY fanlane.tenant_versions
    ADD CONSTRAINT tenant_versions_pkey PRIMARY KEY (tenant);
ALTER TABLE ONLY fanlane.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.tombstones
    ADD CONSTRAINT tombstones_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.topics
    ADD CONSTRAINT topics_pkey PRIMARY KEY (name);
CREATE INDEX api_keys_tenant_created_at_idx ON fanlane.api_keys USING btree (tenant, created_at);
CREATE INDEX backlog_endpoint_id_created_at_idx ON fanlane.backlog USING btree (endpoint_id, created_at);
CREATE INDEX backlog_lane_rank_kafka_offset_idx ON fanlane.backlog USING btree (lane, rank, kafka_offset);
CREATE INDEX backlog_tenant_created_at_idx ON fanlane.backlog USING btree (tenant, created_at);
CREATE INDEX backlog_tenant_resource_id_sequence_idx ON fanlane.backlog USING btree (tenant, resource_id, sequence);
CREATE INDEX dead_letters_dead_at_id_idx ON ONLY fanlane.dead_letters USING btree (dead_at, id);
CREATE INDEX dead_letters_20261226_dead_at_id_idx ON fanlane.dead_letters_20261226 USING btree (dead_at, id);
CREATE INDEX dead_letters_endpoint_id_dead_at_id_idx ON ONLY fanlane.dead_letters USING btree (endpoint_id, dead_at, id);
CREATE INDEX dead_letters_20261226_endpoint_id_dead_at_id_idx ON fanlane.dead_letters_20261226 USING btree (endpoint_id, dead_at, id);
CREATE INDEX dead_letters_event_key_idx ON ONLY fanlane.dead_letters USING btree (event_key);
CREATE INDEX dead_letters_20261226_event_key_idx ON fanlane.dead_letters_20261226 USING btree (event_key);
CREATE INDEX dead_letters_tenant_dead_at_id_idx ON ONLY fanlane.dead_letters USING btree (tenant, dead_at, id);
CREATE INDEX dead_letters_20261226_tenant_dead_at_id_idx ON fanlane.dead_letters_20261226 USING btree (tenant, dead_at, id);
CREATE INDEX dead_letters_tenant_resource_id_sequence_id_idx ON ONLY fanlane.dead_letters USING btree (tenant, resource_id, sequence, id);
CREATE INDEX dead_letters_20261226_tenant_resource_id_sequence_id_idx ON fanlane.dead_letters_20261226 USING btree (tenant, resource_id, sequence, id);
CREATE INDEX dead_letters_default_dead_at_id_idx ON fanlane.dead_letters_default USING btree (dead_at, id);
CREATE INDEX dead_letters_default_endpoint_id_dead_at_id_idx ON fanlane.dead_letters_default USING btree (endpoint_id, dead_at, id);
CREATE INDEX dead_letters_default_event_key_idx ON fanlane.dead_letters_default USING btree (event_key);
CREATE INDEX dead_letters_default_tenant_dead_at_id_idx ON fanlane.dead_letters_default USING btree (tenant, dead_at, id);
CREATE INDEX dead_letters_default_tenant_resource_id_sequence_id_idx ON fanlane.dead_letters_default USING btree (tenant, resource_id, sequence, id);
CREATE INDEX delivery_log_endpoint_id_status_created_at_idx ON ONLY fanlane.delivery_log USING btree (endpoint_id, status, created_at);
CREATE INDEX delivery_log_20261226_endpoint_id_status_created_at_idx ON fanlane.delivery_log_20261226 USING btree (endpoint_id, status, created_at);
CREATE INDEX delivery_log_event_key_idx ON ONLY fanlane.delivery_log USING btree (event_key);
CREATE INDEX delivery_log_20261226_event_key_idx ON fanlane.delivery_log_20261226 USING btree (event_key);
CREATE INDEX delivery_log_outlived ON ONLY fanlane.delivery_log USING btree (event_key) WHERE outlived;
CREATE INDEX delivery_log_20261226_event_key_idx1 ON fanlane.delivery_log_20261226 USING btree (event_key) WHERE outlived;
CREATE INDEX delivery_log_tenant_status_created_at_idx ON ONLY fanlane.delivery_log USING btree (tenant, status, created_at);
CREATE INDEX delivery_log_20261226_tenant_status_created_at_idx ON fanlane.delivery_log_20261226 USING btree (tenant, status, created_at);
CREATE INDEX delivery_log_default_endpoint_id_status_created_at_idx ON fanlane.delivery_log_default USING btree (endpoint_id, status, created_at);
CREATE INDEX delivery_log_default_event_key_idx ON fanlane.delivery_log_default USING btree (event_key);
CREATE INDEX delivery_log_default_event_key_idx1 ON fanlane.delivery_log_default USING btree (event_key) WHERE outlived;
CREATE INDEX delivery_log_default_logged_at_idx ON fanlane.delivery_log_default USING btree (logged_at) WHERE (NOT outlived);
CREATE INDEX delivery_log_default_tenant_status_created_at_idx ON fanlane.delivery_log_default USING btree (tenant, status, created_at);
CREATE INDEX endpoint_health_failing_since_idx ON fanlane.endpoint_health USING btree (failing_since) WHERE (failing_since IS NOT NULL);
CREATE INDEX endpoint_stats_bucket_idx ON fanlane.endpoint_stats USING btree (bucket);
CREATE INDEX endpoints_tenant_created_at_id_idx ON fanlane.endpoints USING btree (tenant, created_at, id);
CREATE INDEX event_log_event_key_idx ON ONLY fanlane.event_log USING btree (event_key);
CREATE INDEX event_log_20261226_event_key_idx ON fanlane.event_log_20261226 USING btree (event_key);
CREATE INDEX event_log_outlived ON ONLY fanlane.event_log USING btree (event_key) WHERE outlived;
CREATE INDEX event_log_20261226_event_key_idx1 ON fanlane.event_log_20261226 USING btree (event_key) WHERE outlived;
CREATE INDEX event_log_resource_key_sequence_idx ON ONLY fanlane.event_log USING btree (resource_key, sequence);
CREATE INDEX event_log_20261226_resource_key_sequence_idx ON fanlane.event_log_20261226 USING btree (resource_key, sequence);
CREATE INDEX event_log_tenant_created_at_idx ON ONLY fanlane.event_log USING btree (tenant, created_at);
CREATE INDEX event_log_20261226_tenant_created_at_idx ON fanlane.event_log_20261226 USING btree (tenant, created_at);
CREATE INDEX event_log_default_event_key_idx ON fanlane.event_log_default USING btree (event_key);
CREATE INDEX event_log_default_event_key_idx1 ON fanlane.event_log_default USING btree (event_key) WHERE outlived;
CREATE INDEX event_log_default_logged_at_idx ON fanlane.event_log_default USING btree (logged_at) WHERE (NOT outlived);
CREATE INDEX event_log_default_resource_key_sequence_idx ON fanlane.event_log_default USING btree (resource_key, sequence);
CREATE INDEX event_log_default_tenant_created_at_idx ON fanlane.event_log_default USING btree (tenant, created_at);
CREATE INDEX idempotency_keys_created_at ON fanlane.idempotency_keys USING btree (created_at);
CREATE INDEX lanes_destination_created_at_idx ON fanlane.lanes USING btree (destination, created_at);
CREATE INDEX lanes_destination_due_at_idx ON fanlane.lanes USING btree (destination, due_at);
CREATE INDEX outbox_xid ON fanlane.outbox USING btree (xid);
CREATE INDEX replays_endpoint_id_idx ON fanlane.replays USING btree (endpoint_id) WHERE (phase <> 'finished'::text);
CREATE INDEX replays_tenant_created_at_idx ON fanlane.replays USING btree (tenant, created_at);
CREATE INDEX resends_created_at_idx ON fanlane.resends USING btree (created_at);
CREATE INDEX secrets_released_at_idx ON fanlane.secrets USING btree (released_at) WHERE (released_at IS NOT NULL);
CREATE INDEX secrets_tenant_idx ON fanlane.secrets USING btree (tenant);
CREATE INDEX sessions_expires_at_idx ON fanlane.sessions USING btree (expires_at);
CREATE INDEX signing_keys_expires_at_idx ON fanlane.signing_keys USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE UNIQUE INDEX signing_keys_tenant_endpoint_id_idx ON fanlane.signing_keys USING btree (tenant, endpoint_id) WHERE (expires_at IS NULL);
CREATE INDEX signing_keys_tenant_idx ON fanlane.signing_keys USING btree (tenant);
CREATE INDEX tenant_versions_version_idx ON fanlane.tenant_versions USING btree (version);
CREATE INDEX tenants_created_at_id_idx ON fanlane.tenants USING btree (created_at, id);
CREATE INDEX tenants_deleted_at_idx ON fanlane.tenants USING btree (deleted_at) WHERE ((deleted_at IS NOT NULL) AND (erased_at IS NULL));
CREATE INDEX tombstones_dead_at_idx ON fanlane.tombstones USING btree (dead_at);
CREATE INDEX tombstones_endpoint_id_idx ON fanlane.tombstones USING btree (endpoint_id) WHERE (NOT stored);
ALTER INDEX fanlane.dead_letters_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_20261226_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_endpoint_id_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_20261226_endpoint_id_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_event_key_idx ATTACH PARTITION fanlane.dead_letters_20261226_event_key_idx;
ALTER INDEX fanlane.dead_letters_pkey ATTACH PARTITION fanlane.dead_letters_20261226_pkey;
ALTER INDEX fanlane.dead_letters_tenant_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_20261226_tenant_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_sequence_id_idx ATTACH PARTITION fanlane.dead_letters_20261226_tenant_resource_id_sequence_id_idx;
ALTER INDEX fanlane.dead_letters_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_default_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_endpoint_id_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_default_endpoint_id_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_event_key_idx ATTACH PARTITION fanlane.dead_letters_default_event_key_idx;
ALTER INDEX fanlane.dead_letters_pkey ATTACH PARTITION fanlane.dead_letters_default_pkey;
ALTER INDEX fanlane.dead_letters_tenant_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_default_tenant_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_sequence_id_idx ATTACH PARTITION fanlane.dead_letters_default_tenant_resource_id_sequence_id_idx;
ALTER INDEX fanlane.delivery_log_endpoint_id_status_created_at_idx ATTACH PARTITION fanlane.delivery_log_20261226_endpoint_id_status_created_at_idx;
ALTER INDEX fanlane.delivery_log_event_key_idx ATTACH PARTITION fanlane.delivery_log_20261226_event_key_idx;
ALTER INDEX fanlane.delivery_log_outlived ATTACH PARTITION fanlane.delivery_log_20261226_event_key_idx1;
ALTER INDEX fanlane.delivery_log_tenant_status_created_at_idx ATTACH PARTITION fanlane.delivery_log_20261226_tenant_status_created_at_idx;
ALTER INDEX fanlane.delivery_log_endpoint_id_status_created_at_idx ATTACH PARTITION fanlane.delivery_log_default_endpoint_id_status_created_at_idx;
ALTER INDEX fanlane.delivery_log_event_key_idx ATTACH PARTITION fanlane.delivery_log_default_event_key_idx;
ALTER INDEX fanlane.delivery_log_outlived ATTACH PARTITION fanlane.delivery_log_default_event_key_idx1;
ALTER INDEX fanlane.delivery_log_tenant_status_created_at_idx ATTACH PARTITION fanlane.delivery_log_default_tenant_status_created_at_idx;
ALTER INDEX fanlane.event_log_event_key_idx ATTACH PARTITION fanlane.event_log_20261226_event_key_idx;
ALTER INDEX fanlane.event_log_outlived ATTACH PARTITION fanlane.event_log_20261226_event_key_idx1;
ALTER INDEX fanlane.event_log_resource_key_sequence_idx ATTACH PARTITION fanlane.event_log_20261226_resource_key_sequence_idx;
ALTER INDEX fanlane.event_log_tenant_created_at_idx ATTACH PARTITION fanlane.event_log_20261226_tenant_created_at_idx;
ALTER INDEX fanlane.event_log_event_key_idx ATTACH PARTITION fanlane.event_log_default_event_key_idx;
ALTER INDEX fanlane.event_log_outlived ATTACH PARTITION fanlane.event_log_default_event_key_idx1;
ALTER INDEX fanlane.event_log_resource_key_sequence_idx ATTACH PARTITION fanlane.event_log_default_resource_key_sequence_idx;
ALTER INDEX fanlane.event_log_tenant_created_at_idx ATTACH PARTITION fanlane.event_log_default_tenant_created_at_idx;
CREATE CONSTRAINT TRIGGER bump AFTER INSERT OR DELETE OR UPDATE ON fanlane.endpoints DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fanlane.bump_version('tenant');
CREATE CONSTRAINT TRIGGER bump AFTER INSERT OR DELETE OR UPDATE ON fanlane.retry_policies DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fanlane.bump_version();
CREATE CONSTRAINT TRIGGER bump AFTER INSERT OR DELETE OR UPDATE ON fanlane.signing_keys DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fanlane.bump_version('tenant');
CREATE CONSTRAINT TRIGGER bump AFTER INSERT OR DELETE OR UPDATE ON fanlane.tenants DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fanlane.bump_version('id');
CREATE TRIGGER track BEFORE UPDATE ON fanlane.endpoints FOR EACH ROW EXECUTE FUNCTION fanlane.track_endpoint();
