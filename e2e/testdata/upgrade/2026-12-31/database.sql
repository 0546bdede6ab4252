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
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    name  text := parent || to_char(day::timestamp, '_YYYYMMDD');
    whole pg_class;
BEGIN
    SELECT * INTO STRICT whole FROM pg_class WHERE oid = format('fanlane.%I', parent)::regclass;
    EXECUTE format('CREATE TABLE fanlane.%I (LIKE fanlane.%I INCLUDING DEFAULTS INCLUDING CONSTRAINTS INCLUDING COMPRESSION INCLUDING STORAGE)', name, parent);
    EXECUTE format('ALTER TABLE fanlane.%I OWNER TO %s, REPLICA IDENTITY %s', name, whole.relowner::regrole,
                   CASE whole.relreplident WHEN 'f' THEN 'FULL' ELSE 'DEFAULT' END);
    EXECUTE format('ALTER TABLE fanlane.%I ATTACH PARTITION fanlane.%I FOR VALUES FROM (%L) TO (%L)', parent, name,
                   to_char(day::timestamp, 'YYYY-MM-DD "00:00+00"'), to_char((day + 1)::timestamp, 'YYYY-MM-DD "00:00+00"'));
END $$;
CREATE FUNCTION fanlane.await_batch(done_id bigint, seen text, known_epoch text, skipped text[], max_rows integer, max_wait interval) RETURNS TABLE(last_id bigint, snapshot text, waited double precision, id bigint, queued_at timestamp with time zone, created_at timestamp with time zone, sequence bigint, event_id text, tenant text, type text, resource_id text, api_version text, idempotency_key text, callback_url text, traceparent text, data text, body bytea, resend_id text, endpoint_id text, replay_of text)
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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
CREATE FUNCTION fanlane.await_erased_packs() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF EXISTS (SELECT FROM fanlane.body_packs WHERE tenant = NEW.id) OR EXISTS (SELECT FROM fanlane.success_packs WHERE tenant = NEW.id) THEN
        RETURN NULL;
    END IF;
    RETURN NEW;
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
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id smallint, data json, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE sql
    AS $_$SELECT fanlane.emit($1, $2, $3::text, $4::text, $5, $6, $7, $8)$_$;
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id smallint, data jsonb, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE sql
    AS $_$SELECT fanlane.emit($1, $2, $3::text, $4::text, $5, $6, $7, $8)$_$;
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id smallint, data text, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE sql
    AS $_$SELECT fanlane.emit($1, $2, $3::text, $4::text, $5, $6, $7, $8)$_$;
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id integer, data json, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE sql
    AS $_$SELECT fanlane.emit($1, $2, $3::text, $4::text, $5, $6, $7, $8)$_$;
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id integer, data jsonb, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE sql
    AS $_$SELECT fanlane.emit($1, $2, $3::text, $4::text, $5, $6, $7, $8)$_$;
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id integer, data text, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE sql
    AS $_$SELECT fanlane.emit($1, $2, $3::text, $4::text, $5, $6, $7, $8)$_$;
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id bigint, data json, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE sql
    AS $_$SELECT fanlane.emit($1, $2, $3::text, $4::text, $5, $6, $7, $8)$_$;
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id bigint, data jsonb, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE sql
    AS $_$SELECT fanlane.emit($1, $2, $3::text, $4::text, $5, $6, $7, $8)$_$;
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id bigint, data text, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE sql
    AS $_$SELECT fanlane.emit($1, $2, $3::text, $4::text, $5, $6, $7, $8)$_$;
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
    AS $$
#variable_conflict use_variable
DECLARE
    next       bigint;
    writer     bigint;
    created_at timestamptz;
    event_id   text;
    first_id   text;
    parsed     json;
BEGIN
    IF NOT fanlane.is_usual(tenant, type, resource_id, data, idempotency_key, api_version, traceparent) THEN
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
    event_id := fanlane.id_stem(created_at, resource_id, next);
    event_id := fanlane.id_from_stem(event_id, writer, tenant, type, idempotency_key IS NOT NULL);
    IF idempotency_key IS NOT NULL THEN
        first_id := fanlane.claim_key(tenant, idempotency_key, type, event_id);
        IF first_id IS NOT NULL THEN
            UPDATE fanlane.sequences s SET sequence = s.sequence - 1
            WHERE s.tenant = tenant COLLATE "C" AND s.resource_id = resource_id COLLATE "C";
            RETURN first_id;
        END IF;
    END IF;
    INSERT INTO fanlane.outbox (
        created_at, sequence, event_id, tenant, type, resource_id, api_version, idempotency_key, callback_url, traceparent, data
    ) VALUES (
        created_at, next, event_id, tenant, type, resource_id, api_version, idempotency_key, fanlane.stored_url(callback_url), traceparent, data
    );
    RETURN event_id;
END $$;
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id uuid, data json, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE sql
    AS $_$SELECT fanlane.emit($1, $2, $3::text, $4::text, $5, $6, $7, $8)$_$;
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id uuid, data jsonb, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE sql
    AS $_$SELECT fanlane.emit($1, $2, $3::text, $4::text, $5, $6, $7, $8)$_$;
CREATE FUNCTION fanlane.emit(tenant text, type text, resource_id uuid, data text, idempotency_key text DEFAULT NULL::text, api_version text DEFAULT 'v1'::text, callback_url text DEFAULT NULL::text, traceparent text DEFAULT NULL::text) RETURNS text
    LANGUAGE sql
    AS $_$SELECT fanlane.emit($1, $2, $3::text, $4::text, $5, $6, $7, $8)$_$;
CREATE FUNCTION fanlane.emit_batch(tenants text[], types text[], resource_ids text[], data text[], idempotency_keys text[] DEFAULT NULL::text[], api_versions text[] DEFAULT NULL::text[], callback_urls text[] DEFAULT NULL::text[], traceparents text[] DEFAULT NULL::text[]) RETURNS text[]
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_nestloop TO 'off'
    SET jit TO 'off'
    AS $$
#variable_conflict use_variable
DECLARE
    keys      text[] := array_remove(idempotency_keys, NULL);
    new_keys  bigint;
    sequences bigint[];
    writer    bigint;
    ids       text[];
BEGIN
    BEGIN
        PERFORM CASE WHEN NOT fanlane.is_usual(e.tenant, e.type, e.resource_id, e.data, e.key, e.api_version, e.traceparent)
            THEN fanlane.check_limits(e.tenant, e.type, e.resource_id, e.data, e.key, e.api_version, e.traceparent) END, e.data::json
        FROM (SELECT unnest(tenants), unnest(types), unnest(resource_ids), unnest(data),
                     unnest(idempotency_keys), unnest(api_versions), unnest(callback_urls), unnest(traceparents))
            AS e (tenant, type, resource_id, data, key, api_version, callback_url, traceparent);
    EXCEPTION WHEN invalid_text_representation OR statement_too_complex THEN
        RAISE invalid_parameter_value USING MESSAGE = 'data must be valid JSON';
    END;
    IF keys <> '{}' THEN
        INSERT INTO fanlane.sequences
        SELECT DISTINCT e.tenant COLLATE "C", e.resource_id COLLATE "C", 0 FROM unnest(tenants, resource_ids) AS e (tenant, resource_id) ORDER BY 1, 2
        ON CONFLICT ON CONSTRAINT sequences_pkey DO UPDATE SET sequence = 0 WHERE false;
        INSERT INTO fanlane.idempotency_keys
        SELECT DISTINCT e.tenant COLLATE "C", e.key COLLATE "C", '', '', timestamptz '-infinity'
        FROM unnest(tenants, idempotency_keys) AS e (tenant, key) WHERE e.key IS NOT NULL ORDER BY 1, 2
        ON CONFLICT ON CONSTRAINT idempotency_keys_pkey DO UPDATE SET type = '' WHERE false;
        GET DIAGNOSTICS new_keys = ROW_COUNT;
        -- A repeat takes no sequence, so a batch that may hold one goes an event at a time.
        IF new_keys < cardinality(keys) OR EXISTS (SELECT FROM unnest(keys) AS k (key) WHERE starts_with(k.key, 'evt_')) THEN
            RETURN ARRAY(
                SELECT fanlane.emit(e.tenant, e.type, e.resource_id, e.data, e.key, e.api_version, e.callback_url, e.traceparent)
                FROM unnest(tenants, types, resource_ids, data, idempotency_keys, api_versions, callback_urls, traceparents)
                    WITH ORDINALITY AS e (tenant, type, resource_id, data, key, api_version, callback_url, traceparent, n)
                ORDER BY e.n
            );
        END IF;
    END IF;
    WITH events AS (
        SELECT e.tenant COLLATE "C", e.resource_id COLLATE "C", e.n,
            row_number() OVER (PARTITION BY e.tenant COLLATE "C", e.resource_id COLLATE "C" ORDER BY e.n DESC) - 1 AS followers
        FROM unnest(tenants, resource_ids) WITH ORDINALITY AS e (tenant, resource_id, n)
    ), counters AS (
        INSERT INTO fanlane.sequences AS s SELECT e.tenant, e.resource_id, count(*) FROM events e GROUP BY 1, 2 ORDER BY 1, 2
        ON CONFLICT ON CONSTRAINT sequences_pkey DO UPDATE SET sequence = s.sequence + excluded.sequence
        RETURNING s.tenant, s.resource_id, s.sequence, s.xmin
    )
    SELECT array_agg(c.sequence - e.followers ORDER BY e.n), min(c.xmin::text::bigint) INTO sequences, writer
    FROM events e JOIN counters c ON c.tenant = e.tenant AND c.resource_id = e.resource_id;
    -- An unnest in a select list keeps the arrays' order, and so do the rows' ids. OFFSET 0
    -- has each subquery's values worked out once.
    WITH emitted AS (
        INSERT INTO fanlane.outbox AS o (
            created_at, sequence, event_id, tenant, type, resource_id, api_version, idempotency_key, callback_url, traceparent, data)
        SELECT e.created_at, e.sequence, fanlane.id_from_stem(e.stem, writer, e.tenant, e.type, e.key IS NOT NULL),
            e.tenant, e.type, e.resource_id, e.api_version, e.key, fanlane.stored_url(e.callback_url), e.traceparent, e.data
        FROM (
            SELECT e.*, fanlane.id_stem(e.created_at, e.resource_id, e.sequence) AS stem
            FROM (SELECT clock_timestamp(), unnest(sequences), unnest(tenants), unnest(types), unnest(resource_ids), unnest(data),
                         unnest(idempotency_keys), unnest(api_versions), unnest(callback_urls), unnest(traceparents) OFFSET 0)
                AS e (created_at, sequence, tenant, type, resource_id, data, key, api_version, callback_url, traceparent)
            OFFSET 0
        ) e
        RETURNING o.id, o.event_id, o.tenant, o.idempotency_key, o.type, o.created_at
    ), claimed AS (
        INSERT INTO fanlane.idempotency_keys
        SELECT e.tenant, e.idempotency_key, e.event_id, e.type, e.created_at FROM emitted e WHERE e.idempotency_key IS NOT NULL
        ON CONFLICT ON CONSTRAINT idempotency_keys_pkey DO UPDATE
            SET event_id = excluded.event_id, type = excluded.type, created_at = excluded.created_at
    )
    SELECT coalesce(array_agg(e.event_id ORDER BY e.id), '{}') INTO ids FROM emitted e;
    RETURN ids;
END $$;
CREATE FUNCTION fanlane.emitted() RETURNS TABLE(id text, tenant text, type text, resource_id text, sequence bigint, data json, idempotency_key text, api_version text, callback_url text, traceparent text, created_at timestamp with time zone)
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
    SELECT o.event_id, o.tenant, o.type, o.resource_id, o.sequence, o.data::json,
        coalesce(o.idempotency_key, o.event_id), coalesce(o.api_version, 'v1'), o.callback_url, o.traceparent, o.created_at
    FROM fanlane.outbox o, (SELECT pg_current_xact_id_if_assigned()::text::bigint) AS own (xid)
    WHERE o.xid = pg_current_xact_id_if_assigned() AND o.resend_id IS NULL
        -- xmin is the low half of the writer's id: take the nearest that fits.
        AND pg_xact_status((own.xid + ((o.xmin::text::bigint - own.xid) << 32 >> 32))::text::xid8) = 'in progress'
    ORDER BY o.id
$$;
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
    AS $$SELECT '6155250216175048991'::bigint$$;
CREATE FUNCTION fanlane.id_from_stem(stem text, writer bigint, tenant text, type text, has_key boolean) RETURNS text
    LANGUAGE sql STABLE
    RETURN (stem || encode((int8send(((hashtextextended(stem, fanlane.id_seed()) # (writer << 32)) # ((hashtext(type))::bigint & '4294967295'::bigint))) || int4send((((hashtextextended((stem || tenant), fanlane.id_seed()) >> 32))::integer # (has_key)::integer))), 'hex'::text));
CREATE FUNCTION fanlane.id_stem(created_at timestamp with time zone, resource_id text, sequence bigint) RETURNS text
    LANGUAGE sql STABLE
    RETURN ('evt_'::text || encode((timestamptz_send(created_at) || int4send(hashtext((resource_id || (sequence)::text)))), 'hex'::text));
CREATE FUNCTION fanlane.is_usual(tenant text, type text, resource_id text, data text, idempotency_key text, api_version text, traceparent text) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN (((octet_length(tenant) <= 64) AND (octet_length(type) <= 128) AND (((tenant || ' '::text) || type) ~ '^[A-Za-z0-9_.-]+ [A-Za-z0-9_.:-]+$'::text) AND (resource_id <> ''::text) AND (octet_length(resource_id) <= 256) AND (octet_length(data) <= 2001) AND ((idempotency_key IS NULL) OR ((octet_length(idempotency_key) >= 1) AND (octet_length(idempotency_key) <= 256))) AND ((api_version IS NULL) OR (api_version = 'v1'::text)) AND (traceparent IS NULL)) IS TRUE);
CREATE FUNCTION fanlane.look_up_routes(lane_ids uuid[], delivery_ids text[], witness_group text, witness_topic text, witness_partition integer, witness_at timestamp with time zone, OUT parked uuid[], OUT dead text[], OUT retired integer[], OUT settings_version bigint, OUT has_witness boolean) RETURNS record
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET max_parallel_workers_per_gather TO '0'
    AS $$
BEGIN
    SELECT ARRAY(SELECT l.id FROM fanlane.lanes l WHERE l.id = ANY(lane_ids)),
        ARRAY(SELECT t.id FROM fanlane.tombstones t WHERE t.id = ANY(delivery_ids)),
        ARRAY(SELECT r.partitions FROM fanlane.retired_counts r),
        (SELECT s.version FROM fanlane.settings_version s),
        EXISTS (SELECT FROM fanlane.positions p WHERE p.group_name = witness_group AND p.topic = witness_topic
            AND p.partition = witness_partition AND p.recorded_at >= witness_at)
    INTO parked, dead, retired, settings_version, has_witness;
END $$;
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
CREATE FUNCTION fanlane.outbox_revision() RETURNS integer
    LANGUAGE sql STABLE
    RETURN 3;
CREATE FUNCTION fanlane.stored_url(url text) RETURNS text
    LANGUAGE sql STABLE
    RETURN CASE WHEN (octet_length(url) > 16384) THEN ("left"(url, 4000) || '...'::text) ELSE url END;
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
    IF TG_OP = 'INSERT' THEN
        IF EXISTS (SELECT FROM fanlane.tenants t WHERE t.id = NEW.tenant AND t.suspended_at IS NOT NULL) THEN
            NEW.suspended := true;
            NEW.held_since := coalesce(NEW.held_since, NEW.created_at);
        END IF;
        RETURN NEW;
    END IF;
    NEW.updated_at := clock_timestamp();
    IF NEW.status <> 'active' OR NEW.enabling <> '' OR NEW.suspended THEN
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
CREATE TABLE fanlane.audit_log (
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    id text DEFAULT ('aud_'::text || replace((gen_random_uuid())::text, '-'::text, ''::text)) NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C",
    by_operator boolean NOT NULL,
    action text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL,
    changes json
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
    dead_at timestamp with time zone,
    early_attempts integer DEFAULT 0 NOT NULL,
    wake bigint DEFAULT 0 NOT NULL,
    woken boolean DEFAULT false NOT NULL,
    retry_after timestamp with time zone,
    retries integer DEFAULT 0 NOT NULL,
    retries_seen integer DEFAULT 0 NOT NULL,
    blocked_at timestamp with time zone,
    alone boolean DEFAULT false NOT NULL,
    undecided boolean DEFAULT false NOT NULL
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
CREATE TABLE fanlane.blocked_notices (
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    noticed_at timestamp with time zone NOT NULL
);
CREATE TABLE fanlane.body_packs (
    logged_at timestamp with time zone NOT NULL,
    id bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    event_keys bigint[] NOT NULL,
    bodies bytea NOT NULL
)
PARTITION BY RANGE (logged_at);
ALTER TABLE ONLY fanlane.body_packs ALTER COLUMN event_keys SET STORAGE EXTERNAL;
ALTER TABLE ONLY fanlane.body_packs ALTER COLUMN bodies SET STORAGE EXTERNAL;
ALTER TABLE ONLY fanlane.body_packs REPLICA IDENTITY FULL;
CREATE TABLE fanlane.body_packs_20261231 (
    logged_at timestamp with time zone NOT NULL,
    id bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    event_keys bigint[] NOT NULL,
    bodies bytea NOT NULL
);
ALTER TABLE ONLY fanlane.body_packs_20261231 ALTER COLUMN event_keys SET STORAGE EXTERNAL;
ALTER TABLE ONLY fanlane.body_packs_20261231 ALTER COLUMN bodies SET STORAGE EXTERNAL;
ALTER TABLE ONLY fanlane.body_packs_20261231 REPLICA IDENTITY FULL;
CREATE TABLE fanlane.body_packs_default (
    logged_at timestamp with time zone NOT NULL,
    id bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    event_keys bigint[] NOT NULL,
    bodies bytea NOT NULL
);
ALTER TABLE ONLY fanlane.body_packs_default ALTER COLUMN event_keys SET STORAGE EXTERNAL;
ALTER TABLE ONLY fanlane.body_packs_default ALTER COLUMN bodies SET STORAGE EXTERNAL;
ALTER TABLE ONLY fanlane.body_packs_default REPLICA IDENTITY FULL;
CREATE TABLE fanlane.compatibility (
    version bigint NOT NULL,
    oldest_program bigint NOT NULL,
    CONSTRAINT compatibility_check CHECK ((oldest_program <= version))
);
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
    ordering text DEFAULT ''::text NOT NULL,
    enabled_at timestamp with time zone,
    batch jsonb,
    filter text DEFAULT ''::text NOT NULL,
    transform text DEFAULT ''::text NOT NULL,
    body_format text DEFAULT ''::text NOT NULL,
    auth_type text DEFAULT ''::text NOT NULL,
    auth_secret_id text DEFAULT ''::text NOT NULL,
    tls_summary jsonb,
    tls_secret_id text DEFAULT ''::text NOT NULL,
    uid text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    kind text DEFAULT 'http'::text NOT NULL,
    temporary boolean DEFAULT false NOT NULL,
    suspended boolean DEFAULT false NOT NULL,
    CONSTRAINT endpoints_disabled_reason_check CHECK ((disabled_reason = ANY (ARRAY[''::text, 'manual'::text, 'gone'::text, 'failing'::text, 'expired'::text]))),
    CONSTRAINT endpoints_status_check CHECK ((status = ANY (ARRAY['active'::text, 'paused'::text, 'disabled'::text])))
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
    erased_at timestamp with time zone,
    ordering text DEFAULT 'resource'::text NOT NULL,
    body_format text DEFAULT 'envelope'::text NOT NULL,
    name text DEFAULT ''::text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    max_endpoints integer,
    rate_limit_ceiling double precision,
    max_in_flight_ceiling integer,
    suspended_at timestamp with time zone,
    suspended_total_ms bigint DEFAULT 0 NOT NULL,
    released_at timestamp with time zone
);
CREATE VIEW fanlane.counted AS
 SELECT e.id,
    e.tenant
   FROM fanlane.endpoints e
UNION ALL
 SELECT ('callbacks '::text || t.id) AS id,
    t.id AS tenant
   FROM fanlane.tenants t
  WHERE (t.deleted_at IS NULL);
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
    outlived boolean DEFAULT false NOT NULL,
    request_headers text,
    response_headers bytea,
    recipe text
)
PARTITION BY RANGE (logged_at);
ALTER TABLE ONLY fanlane.delivery_log REPLICA IDENTITY FULL;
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
    body bytea,
    outlived boolean DEFAULT false NOT NULL,
    body_start integer,
    body_size integer,
    pack_id bigint
)
PARTITION BY RANGE (logged_at);
ALTER TABLE ONLY fanlane.event_log ALTER COLUMN body SET COMPRESSION lz4;
ALTER TABLE ONLY fanlane.event_log REPLICA IDENTITY FULL;
CREATE TABLE fanlane.success_packs (
    bucket timestamp with time zone NOT NULL,
    last_sent_at timestamp with time zone NOT NULL,
    status_code integer NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL,
    event_keys bigint[] NOT NULL,
    id_tails bigint[] NOT NULL,
    created_us integer[] NOT NULL,
    sent_us integer[] NOT NULL,
    duration_us integer[] NOT NULL,
    exchanges bytea NOT NULL
)
PARTITION BY RANGE (bucket);
ALTER TABLE ONLY fanlane.success_packs ALTER COLUMN event_keys SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs ALTER COLUMN id_tails SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs ALTER COLUMN created_us SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs ALTER COLUMN sent_us SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs ALTER COLUMN duration_us SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs ALTER COLUMN exchanges SET STORAGE EXTERNAL;
ALTER TABLE ONLY fanlane.success_packs REPLICA IDENTITY FULL;
CREATE VIEW fanlane.full_delivery_log AS
 SELECT d.logged_at,
    d.created_at,
    d.event_key,
    d.sequence,
    d.duration_us,
    d.attempt,
    d.status_code,
    d.sent,
    d.status,
    d.tenant,
    d.id,
    d.endpoint_id,
    d.event_id,
    d.type,
    d.resource_id,
    d.url,
    d.replay_of,
    d.error,
    d.dead_reason,
    d.response,
    d.request_headers,
    d.response_headers,
    d.recipe,
    NULL::bytea AS exchanges,
    0 AS slot
   FROM fanlane.delivery_log d
UNION ALL
 SELECT (s.bucket + ((s.sent_us[s.slot])::double precision * '00:00:00.000001'::interval)) AS logged_at,
    l.logged_at AS created_at,
    l.event_key,
    l.sequence,
    (s.duration_us[s.slot])::bigint AS duration_us,
    1 AS attempt,
    s.status_code,
    true AS sent,
    ('delivered'::text COLLATE "C") AS status,
    l.tenant,
    (('dlv_'::text || encode((int8send(l.event_key) || int8send(s.id_tails[s.slot])), 'hex'::text)) COLLATE "C") AS id,
    s.endpoint_id,
    l.id AS event_id,
    l.type,
    l.resource_id,
    s.url,
    ''::text AS replay_of,
    ''::text AS error,
    ''::text AS dead_reason,
    NULL::bytea AS response,
    NULL::text AS request_headers,
    NULL::bytea AS response_headers,
    NULL::text AS recipe,
    s.exchanges,
    s.slot
   FROM (fanlane.event_log l
     CROSS JOIN LATERAL ( SELECT p.bucket,
            p.status_code,
            p.endpoint_id,
            p.url,
            p.id_tails,
            p.created_us,
            p.sent_us,
            p.duration_us,
            p.exchanges,
            unnest(array_positions(p.event_keys, l.event_key)) AS slot
           FROM fanlane.success_packs p
          WHERE ((p.tenant = l.tenant) AND (p.bucket = date_bin('00:00:00.1'::interval, l.logged_at, '1970-01-01 00:00:00+00'::timestamp with time zone)) AND (l.event_key = ANY (p.event_keys)))) s)
  WHERE ((s.bucket + ((s.created_us[s.slot])::double precision * '00:00:00.000001'::interval)) = l.logged_at);
CREATE TABLE fanlane.replay_deliveries (
    replay_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    event_key bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C"
);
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
CREATE VIEW fanlane.dead_letter_outcomes AS
 SELECT d.id,
    d.dead_at,
    d.event_key,
    d.tenant,
    d.endpoint_id,
    d.event_id,
    d.type,
    d.resource_id,
    d.sequence,
    d.created_at,
    d.callback_url,
    d.traceparent,
    d.replay_of,
    d.reason,
    d.attempts,
    d.last_error,
    d.status_code,
    d.origin,
    d.body,
    d.resent_at,
    d.resent_as,
    ( SELECT
                CASE
                    WHEN others.delivered THEN 'delivered'::text
                    WHEN ((d.reason = 'malformed'::text) OR (d.origin IS NOT NULL) OR (d.body IS NULL) OR (NOT (((d.endpoint_id = ''::text) AND (d.callback_url <> ''::text)) OR (EXISTS ( SELECT
                       FROM fanlane.endpoints e
                      WHERE ((e.id = d.endpoint_id) AND ((e.tenant = d.tenant) IS TRUE))
                     OFFSET 0))))) THEN 'unsendable'::text
                    WHEN ((EXISTS ( SELECT
                       FROM fanlane.backlog b
                      WHERE ((b.event_key = d.event_key) AND (((b.endpoint_id = d.endpoint_id) AND (b.event_id = d.event_id) AND (b.dead_at IS NULL)) IS TRUE))
                     OFFSET 0)) OR (EXISTS ( SELECT
                       FROM fanlane.resends r
                      WHERE ((r.event_key = d.event_key) AND (r.endpoint_id = d.endpoint_id) AND (r.id <> ALL (others.ended)))
                     OFFSET 0)) OR (EXISTS ( SELECT
                       FROM fanlane.replay_deliveries r
                      WHERE ((r.event_key = d.event_key) AND (r.endpoint_id = d.endpoint_id) AND (r.id <> ALL (others.ended)))
                     OFFSET 0)) OR ((d.resent_at IS NOT NULL) AND (d.resent_as <> ALL (others.ended)))) THEN 'waiting'::text
                    WHEN others.filtered THEN 'filtered'::text
                    WHEN ((d.resent_at IS NOT NULL) OR (((d.replay_of <> ''::text) OR (cardinality(others.ended) > 1)) AND (EXISTS ( SELECT
                       FROM fanlane.dead_letters later
                      WHERE ((later.event_key = d.event_key) AND (later.dead_at >= d.dead_at) AND (((later.endpoint_id = d.endpoint_id) AND (later.event_id = d.event_id) AND (ROW(later.dead_at, later.id) > ROW(d.dead_at, d.id))) IS TRUE))
                     OFFSET 0)))) THEN 'superseded'::text
                    WHEN (d.reason = 'skipped'::text) THEN 'skipped'::text
                    ELSE 'missed'::text
                END AS "case"
           FROM ( SELECT bool_or((l.status = 'delivered'::text)) AS delivered,
                    (array_agg(l.id) FILTER (WHERE (l.id <> d.id)) || d.id) AS ended,
                    bool_or(((l.id = d.resent_as) AND (l.dead_reason = 'filtered'::text))) AS filtered
                   FROM fanlane.full_delivery_log l
                  WHERE ((l.event_key = d.event_key) AND (((l.endpoint_id = d.endpoint_id) AND (l.event_id = d.event_id) AND (l.status <> 'failed'::text)) IS TRUE))) others) AS outcome
   FROM fanlane.dead_letters d;
CREATE TABLE fanlane.dead_letters_20261231 (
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
ALTER TABLE ONLY fanlane.dead_letters_20261231 ALTER COLUMN body SET COMPRESSION lz4;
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
CREATE TABLE fanlane.delivery_log_20261231 (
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
    outlived boolean DEFAULT false NOT NULL,
    request_headers text,
    response_headers bytea,
    recipe text
);
ALTER TABLE ONLY fanlane.delivery_log_20261231 REPLICA IDENTITY FULL;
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
    outlived boolean DEFAULT false NOT NULL,
    request_headers text,
    response_headers bytea,
    recipe text
);
ALTER TABLE ONLY fanlane.delivery_log_default REPLICA IDENTITY FULL;
CREATE TABLE fanlane.digests (
    tenant text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    reasons text[] NOT NULL,
    first_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
)
WITH (fillfactor='70');
CREATE UNLOGGED TABLE fanlane.dispatchers (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    version bigint NOT NULL,
    share double precision NOT NULL,
    portions jsonb NOT NULL,
    waiting jsonb DEFAULT '[]'::jsonb NOT NULL,
    own_fault text DEFAULT ''::text NOT NULL,
    seen_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
)
WITH (fillfactor='20');
CREATE TABLE fanlane.endpoint_health (
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    recent text DEFAULT ''::text NOT NULL,
    failing_since timestamp with time zone,
    down_at timestamp with time zone,
    recovered_at timestamp with time zone,
    recoveries integer DEFAULT 0 NOT NULL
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
CREATE TABLE fanlane.event_log_20261231 (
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
    body bytea,
    outlived boolean DEFAULT false NOT NULL,
    body_start integer,
    body_size integer,
    pack_id bigint
);
ALTER TABLE ONLY fanlane.event_log_20261231 ALTER COLUMN body SET COMPRESSION lz4;
ALTER TABLE ONLY fanlane.event_log_20261231 REPLICA IDENTITY FULL;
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
    body bytea,
    outlived boolean DEFAULT false NOT NULL,
    body_start integer,
    body_size integer,
    pack_id bigint
);
ALTER TABLE ONLY fanlane.event_log_default ALTER COLUMN body SET COMPRESSION lz4;
ALTER TABLE ONLY fanlane.event_log_default REPLICA IDENTITY FULL;
CREATE TABLE fanlane.event_types (
    type text NOT NULL COLLATE pg_catalog."C",
    description text DEFAULT ''::text NOT NULL,
    schema json,
    example json,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    retired_at timestamp with time zone
);
CREATE TABLE fanlane.expressions (
    tenant text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL,
    used_at timestamp with time zone NOT NULL
);
CREATE UNLOGGED TABLE fanlane.heartbeats (
    id text NOT NULL COLLATE pg_catalog."C",
    service text NOT NULL,
    sources text[] NOT NULL,
    seen_at timestamp with time zone NOT NULL
)
WITH (fillfactor='20');
CREATE TABLE fanlane.idempotency_keys (
    tenant text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL,
    type text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE fanlane.incidents (
    id bigint NOT NULL,
    kind text NOT NULL,
    topic text NOT NULL,
    records bigint NOT NULL,
    went_back_to timestamp with time zone,
    noticed_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
ALTER TABLE fanlane.incidents ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME fanlane.incidents_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE fanlane.lanes (
    id uuid NOT NULL,
    partition integer NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    destination text NOT NULL COLLATE pg_catalog."C",
    due_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone NOT NULL,
    wake bigint DEFAULT 0
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE fanlane.last_pulls (
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    pulled_at timestamp with time zone NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE fanlane.leased_lanes (
    lane bytea NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    receipt text NOT NULL COLLATE pg_catalog."C"
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE fanlane.leases (
    tenant text NOT NULL COLLATE pg_catalog."C",
    receipt text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    generation bigint NOT NULL,
    acknowledged boolean DEFAULT false NOT NULL,
    offered_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    deliveries bytea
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
CREATE TABLE fanlane.operator_tokens (
    id text NOT NULL COLLATE pg_catalog."C",
    hash bytea NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    created_by text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone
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
CREATE TABLE fanlane.positions (
    group_name text NOT NULL COLLATE pg_catalog."C",
    topic text NOT NULL COLLATE pg_catalog."C",
    partition integer NOT NULL,
    topic_id uuid NOT NULL,
    next_offset bigint NOT NULL,
    recorded_at timestamp with time zone NOT NULL
)
WITH (fillfactor='10');
CREATE TABLE fanlane.wakes (
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    latest bigint DEFAULT 0 NOT NULL,
    asked bigint DEFAULT 0 NOT NULL,
    edits bigint DEFAULT 0 NOT NULL
);
CREATE VIEW fanlane.pullable_lanes AS
 SELECT e.id AS endpoint_id,
    l.id AS lane
   FROM (fanlane.endpoints e
     CROSS JOIN LATERAL ( SELECT o.id
           FROM fanlane.lanes o
          WHERE ((o.destination = e.id) AND (o.tenant = e.tenant))
          ORDER BY o.due_at
         LIMIT 10000) l)
  WHERE ((e.held_since IS NULL) AND
        CASE
            WHEN (EXISTS ( SELECT
               FROM fanlane.leased_lanes x
              WHERE (x.lane = substr(uuid_send(l.id), 1, 12))
             OFFSET 0)) THEN false
            ELSE ( SELECT ((h.dead_at IS NULL) AND ((h.due_at IS NULL) OR (h.due_at <= now()) OR h.woken OR (h.retries > h.retries_seen) OR (h.wake < ( SELECT w.latest
                       FROM fanlane.wakes w
                      WHERE ((w.tenant = e.tenant) AND (w.endpoint_id = e.id))))))
               FROM fanlane.backlog h
              WHERE (h.lane = l.id)
              ORDER BY h.rank, h.kafka_offset
             LIMIT 1)
        END);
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
ALTER TABLE fanlane.replay_deliveries ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME fanlane.replay_deliveries_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
    backfills boolean DEFAULT false NOT NULL,
    delivered bigint DEFAULT 0 NOT NULL,
    failed bigint DEFAULT 0 NOT NULL,
    awaited bigint DEFAULT 0 NOT NULL,
    count_after bigint DEFAULT 0 NOT NULL,
    count_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT replays_phase_check CHECK ((phase = ANY (ARRAY['catching_up'::text, 'resending'::text, 'backfilling'::text, 'arriving'::text, 'releasing'::text, 'finished'::text]))),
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
    wake_on_recovery boolean DEFAULT false NOT NULL,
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
    earlier_links bytea[] DEFAULT '{}'::bytea[] NOT NULL,
    parent bytea,
    role text DEFAULT 'admin'::text NOT NULL,
    actor text DEFAULT ''::text NOT NULL,
    token_id text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    CONSTRAINT sessions_kind_check CHECK (((kind = ANY (ARRAY['scoped_link'::text, 'scoped_session'::text])) OR ((kind = ANY (ARRAY['link'::text, 'session'::text])) AND (role = 'admin'::text) AND (actor = ''::text) AND (token_id = ''::text))))
);
CREATE TABLE fanlane.settings_version (
    version bigint NOT NULL
);
ALTER TABLE ONLY fanlane.settings_version REPLICA IDENTITY FULL;
CREATE TABLE fanlane.signing_keys (
    secret_id text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    public_key text NOT NULL,
    standard boolean NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    expires_at timestamp with time zone,
    ed25519_only boolean DEFAULT false NOT NULL
);
CREATE TABLE fanlane.success_packs_20261231 (
    bucket timestamp with time zone NOT NULL,
    last_sent_at timestamp with time zone NOT NULL,
    status_code integer NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL,
    event_keys bigint[] NOT NULL,
    id_tails bigint[] NOT NULL,
    created_us integer[] NOT NULL,
    sent_us integer[] NOT NULL,
    duration_us integer[] NOT NULL,
    exchanges bytea NOT NULL
);
ALTER TABLE ONLY fanlane.success_packs_20261231 ALTER COLUMN event_keys SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs_20261231 ALTER COLUMN id_tails SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs_20261231 ALTER COLUMN created_us SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs_20261231 ALTER COLUMN sent_us SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs_20261231 ALTER COLUMN duration_us SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs_20261231 ALTER COLUMN exchanges SET STORAGE EXTERNAL;
ALTER TABLE ONLY fanlane.success_packs_20261231 REPLICA IDENTITY FULL;
CREATE TABLE fanlane.success_packs_default (
    bucket timestamp with time zone NOT NULL,
    last_sent_at timestamp with time zone NOT NULL,
    status_code integer NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL,
    event_keys bigint[] NOT NULL,
    id_tails bigint[] NOT NULL,
    created_us integer[] NOT NULL,
    sent_us integer[] NOT NULL,
    duration_us integer[] NOT NULL,
    exchanges bytea NOT NULL
);
ALTER TABLE ONLY fanlane.success_packs_default ALTER COLUMN event_keys SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs_default ALTER COLUMN id_tails SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs_default ALTER COLUMN created_us SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs_default ALTER COLUMN sent_us SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs_default ALTER COLUMN duration_us SET STORAGE PLAIN;
ALTER TABLE ONLY fanlane.success_packs_default ALTER COLUMN exchanges SET STORAGE EXTERNAL;
ALTER TABLE ONLY fanlane.success_packs_default REPLICA IDENTITY FULL;
CREATE TABLE fanlane.success_ranges (
    resource_key bigint NOT NULL,
    destination_key bigint NOT NULL,
    first_sequence bigint NOT NULL,
    day date NOT NULL
);
ALTER TABLE ONLY fanlane.success_ranges REPLICA IDENTITY FULL;
CREATE TABLE fanlane.tenant_versions (
    tenant text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL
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
CREATE VIEW fanlane.unsent_events AS
 SELECT e.id AS endpoint_id,
    l.tenant,
    l.event_key,
    l.id,
    l.logged_at,
    l.created_at,
    l.type,
    l.resource_id,
    l.sequence,
    COALESCE(l.body_size, octet_length(l.body)) AS size,
    COALESCE(others.ended[1], ''::text) AS last_delivery
   FROM ((fanlane.endpoints e
     JOIN fanlane.event_log l ON ((l.tenant = e.tenant)))
     CROSS JOIN LATERAL ( SELECT bool_or(((d.status = 'delivered'::text) OR (d.dead_reason = 'skipped'::text))) AS settled,
            COALESCE(array_agg(d.id ORDER BY d.logged_at DESC), '{}'::text[]) AS ended
           FROM fanlane.delivery_log d
          WHERE ((d.event_key = l.event_key) AND (((d.endpoint_id = e.id) AND (d.event_id = l.id) AND (d.status <> 'failed'::text)) IS TRUE))) others)
  WHERE ((others.settled IS NOT TRUE) AND ((others.ended <> '{}'::text[]) OR (NOT COALESCE((e.id = ANY (l.endpoint_ids)), (l.logged_at >= e.created_at)))) AND (NOT (EXISTS ( SELECT
           FROM fanlane.backlog b
          WHERE ((b.event_key = l.event_key) AND (((b.endpoint_id = e.id) AND (b.event_id = l.id) AND (b.dead_at IS NULL)) IS TRUE))
         OFFSET 0))) AND (NOT (EXISTS ( SELECT
           FROM fanlane.resends r
          WHERE ((r.event_key = l.event_key) AND (r.endpoint_id = e.id) AND (r.id <> ALL (others.ended)))
         OFFSET 0))) AND (NOT (EXISTS ( SELECT
           FROM fanlane.replay_deliveries r
          WHERE ((r.event_key = l.event_key) AND (r.endpoint_id = e.id) AND (r.id <> ALL (others.ended)))
         OFFSET 0))) AND (NOT (EXISTS ( SELECT
           FROM fanlane.full_delivery_log p
          WHERE ((p.event_key = l.event_key) AND (p.endpoint_id = e.id) AND (p.exchanges IS NOT NULL))
         OFFSET 0))));
CREATE VIEW fanlane.unstored_dead_letters AS
 SELECT t.id,
    t.endpoint_id,
    l.tenant,
    l.resource_id,
    l.url,
    l.dead_reason AS reason
   FROM (fanlane.tombstones t
     CROSS JOIN LATERAL ( SELECT d.tenant,
            d.resource_id,
            d.url,
            d.dead_reason
           FROM fanlane.delivery_log d
          WHERE ((d.event_key = ((('x'::text || substr(t.id, 5, 16)))::bit(64))::bigint) AND (((d.id = t.id) AND (d.status = 'dead'::text)) IS TRUE))
         LIMIT 1) l)
  WHERE (NOT t.stored);
CREATE TABLE fanlane.usage (
    tenant text NOT NULL COLLATE pg_catalog."C",
    day date NOT NULL,
    events bigint NOT NULL,
    deliveries bigint NOT NULL,
    delivered bigint NOT NULL,
    attempts bigint NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE fanlane.usage_increments (
    id bigint NOT NULL,
    tenants text[] NOT NULL,
    days date[] NOT NULL,
    events bigint[] NOT NULL,
    deliveries bigint[] NOT NULL,
    delivered bigint[] NOT NULL,
    attempts bigint[] NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');
ALTER TABLE fanlane.usage_increments ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME fanlane.usage_increments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE VIEW fanlane.usage_parts AS
 SELECT u.tenant,
    u.day,
    u.events,
    u.deliveries,
    u.delivered,
    u.attempts
   FROM fanlane.usage u
UNION ALL
 SELECT (unnest(i.tenants) COLLATE "C") AS tenant,
    unnest(i.days) AS day,
    unnest(i.events) AS events,
    unnest(i.deliveries) AS deliveries,
    unnest(i.delivered) AS delivered,
    unnest(i.attempts) AS attempts
   FROM fanlane.usage_increments i;
CREATE TABLE fanlane.vacated (
    partition integer NOT NULL,
    id bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    lanes uuid[] NOT NULL,
    event_keys bigint[] NOT NULL,
    dead_letters boolean DEFAULT false NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');
ALTER TABLE fanlane.vacated ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME fanlane.vacated_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE VIEW fanlane.waiting AS
 SELECT (w.value ->> 'tenant'::text) AS tenant,
    (w.value ->> 'destination'::text) AS destination,
    (w.value ->> 'reason'::text) AS reason,
    d.name AS dispatcher
   FROM fanlane.dispatchers d,
    LATERAL jsonb_array_elements(d.waiting) w(value)
  WHERE (d.seen_at > (now() - '00:00:07'::interval));
ALTER TABLE ONLY fanlane.body_packs ATTACH PARTITION fanlane.body_packs_20261231 FOR VALUES FROM ('2026-12-31 00:00:00+00') TO ('2027-01-01 00:00:00+00');
ALTER TABLE ONLY fanlane.body_packs ATTACH PARTITION fanlane.body_packs_default DEFAULT;
ALTER TABLE ONLY fanlane.dead_letters ATTACH PARTITION fanlane.dead_letters_20261231 FOR VALUES FROM ('2026-12-31 00:00:00+00') TO ('2027-01-01 00:00:00+00');
ALTER TABLE ONLY fanlane.dead_letters ATTACH PARTITION fanlane.dead_letters_default DEFAULT;
ALTER TABLE ONLY fanlane.delivery_log ATTACH PARTITION fanlane.delivery_log_20261231 FOR VALUES FROM ('2026-12-31 00:00:00+00') TO ('2027-01-01 00:00:00+00');
ALTER TABLE ONLY fanlane.delivery_log ATTACH PARTITION fanlane.delivery_log_default DEFAULT;
ALTER TABLE ONLY fanlane.event_log ATTACH PARTITION fanlane.event_log_20261231 FOR VALUES FROM ('2026-12-31 00:00:00+00') TO ('2027-01-01 00:00:00+00');
ALTER TABLE ONLY fanlane.event_log ATTACH PARTITION fanlane.event_log_default DEFAULT;
ALTER TABLE ONLY fanlane.success_packs ATTACH PARTITION fanlane.success_packs_20261231 FOR VALUES FROM ('2026-12-31 00:00:00+00') TO ('2027-01-01 00:00:00+00');
ALTER TABLE ONLY fanlane.success_packs ATTACH PARTITION fanlane.success_packs_default DEFAULT;
INSERT INTO fanlane.api_keys VALUES ('key_3kx6bshbysikxe7r6sramx4p2m', 'globex', '\x906e4a014bbb705b11b5a5732e63e5252c9e54106575c9ecea4e75cd4cf5be23', '', '2026-12-31 01:22:39.551139+00');
INSERT INTO fanlane.api_keys VALUES ('key_izr7tev7nzxidd47y55tqav2fw', 'globex', '\xa02a5c2e29fe3ab39088446dd5fbacea4b601529ca782a12b69f54fd3d8fe21e', 'a second key', '2026-12-31 01:22:39.558372+00');
INSERT INTO fanlane.api_keys VALUES ('key_4i64vava7wykeowyd7sogkd5yw', 'hooli', '\x335e602e8f8b6fd4d741609d2f565787b07a9b9a356b4be9cdcdbba927b23502', '', '2026-12-31 01:22:39.61096+00');
INSERT INTO fanlane.api_keys VALUES ('key_pximrzv37k33aj3mduleuaxytg', 'initech', '\xd34c7bc234b5670126d454cf7364fb88004b062c7755bb3bbd3544a3326c7634', '', '2026-12-31 01:22:47.671965+00');
INSERT INTO fanlane.api_keys VALUES ('key_n57wghubdtu532t5uzvm7vphl7', 'acme', '\x376024a64ef30bcee7cba96736a860ac4c68c79acd738c5f4cb3dcbfec4dbd48', '', '2026-12-31 01:22:47.688518+00');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.543025+00', 'aud_19ae0246e3164277a8dc56bf4e59d72d', 'admin_token', true, 'retry_policy.created', '', 'once', '{"disable_on_410":{"new":true},"jitter":{"new":[1,1]},"retry_on":{"new":"any"},"timeout":{"new":"30s"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.547363+00', 'aud_034074eb1f5f48b5b16b33a31ba3c2ae', 'admin_token', true, 'retry_policy.created', '', 'hourly', '{"delays":{"new":["1h"]},"disable_on_410":{"new":true},"jitter":{"new":[1,1]},"retry_on":{"new":"any"},"timeout":{"new":"30s"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.55194+00', 'aud_5e971e8f6fbc4e11b2cdf37a5109ea14', 'admin_token', true, 'tenant.created', 'globex', 'globex', '{"body_format":{"new":"data"},"contact_email":{"new":"ops@globex.example"},"header_prefix":{"new":"X-Webhook"},"limits":{"new":{"max_endpoints":5,"max_in_flight":8,"rate_limit":500}},"metadata":{"redacted":true},"name":{"new":"Globex"},"ordering":{"new":"resource"},"retry_policy":{"new":"hourly"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.556722+00', 'aud_ee63c13338ac4944b78d5437ac094a92', 'key:key_3kx6bshbysikxe7r6sramx4p2m', false, 'secret.rotated', 'globex', 'globex', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.559043+00', 'aud_94590f4426164a9fba969ac27b078209', 'admin_token', true, 'api_key.created', 'globex', 'key_izr7tev7nzxidd47y55tqav2fw', '{"description":{"new":"a second key"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.561784+00', 'aud_35c13f4e75ed490a88449c887079f194', 'key:key_3kx6bshbysikxe7r6sramx4p2m', false, 'secret.rotated', 'globex', 'globex', '{"grace_period_ends":{"new":"2027-01-03T01:22:39.560924Z"},"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.563489+00', 'aud_65201e665f5246be847adaf091a87779', 'admin_token', true, 'operator_token.created', '', 'tok_5njqqpqnciccsdenrdnz7gjerg', '{"name":{"new":"may read"},"role":{"new":"read"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.5648+00', 'aud_bdc7ba7b2f6740889ee1a4805ab0b01c', 'admin_token', true, 'operator_token.created', '', 'tok_hrsrinivims5fm5r3hk2u6vgwd', '{"name":{"new":"may emit"},"role":{"new":"emit"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.567124+00', 'aud_4d498da0945d4dd29559be410dead4e5', 'admin_token', true, 'portal_link.created', 'globex', 'globex', '{"actor":{"new":"hank"},"expires_at":{"new":"2026-12-31T01:37:39.565967Z"},"read_only":{"new":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.569101+00', 'aud_038dd812c24441f09438d0190f875987', 'admin_token', true, 'event_type.created', '', 'order.paid', '{"description":{"new":"An order was paid."},"example":{"redacted":true},"schema":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.570529+00', 'aud_8a283f58d9724ef28f1b030d9783e194', 'admin_token', true, 'event_type.created', '', 'order.faxed', '{"description":{"new":"An order was faxed."}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.571908+00', 'aud_e25981e497ba42d5921da5c508c1bff6', 'admin_token', true, 'event_type.retired', '', 'order.faxed', NULL);
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.581902+00', 'aud_5bbcb12ce8af44cb9b7e3399f3eead62', 'key:key_izr7tev7nzxidd47y55tqav2fw', false, 'endpoint.created', 'globex', 'ep_ota5yd5nripvn2zgxn2ojnm5rz', '{"auth":{"redacted":true},"auth_type":{"new":"basic"},"batch":{"new":{"max_bytes":1048576,"max_events":10}},"body_format":{"new":"cloudevents"},"inherited":{"new":["retry_policy","ordering"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"hourly"},"signature_scheme":{"new":"svix"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.591711+00', 'aud_9fde2131456944dd881f49c4b895cb31', 'key:key_izr7tev7nzxidd47y55tqav2fw', false, 'endpoint.created', 'globex', 'ep_irhyprcx4kg7bfpxcu25rqjbrj', '{"body_format":{"new":"data"},"description":{"new":"It leaves two out."},"event_types":{"new":["order.*"]},"filter":{"redacted":true},"inherited":{"new":["signature_scheme","retry_policy","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":2},"metadata":{"redacted":true},"ordering":{"new":"none"},"rate_limit":{"new":100},"retry_policy":{"new":"hourly"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"transform":{"redacted":true},"uid":{"new":"shaped"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.598127+00', 'aud_e308892fe3cb407194c9ac74060aa517', 'key:key_izr7tev7nzxidd47y55tqav2fw', false, 'endpoint.created', 'globex', 'ep_jwszpug25v7u55l37543sp3ert', '{"auth":{"redacted":true},"auth_type":{"new":"oauth2"},"body_format":{"new":"data"},"inherited":{"new":["body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"strict"},"retry_policy":{"new":"once"},"signature_scheme":{"new":"ed25519"},"status":{"new":"active"},"tls":{"redacted":true},"url":{"new":"https://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.603619+00', 'aud_2e9f0ceb431e4127a727de0c8f9ddb5b', 'key:key_izr7tev7nzxidd47y55tqav2fw', false, 'endpoint.created', 'globex', 'ep_3fy6bipmhueweyvfxh64b6sz6l', '{"body_format":{"new":"data"},"inherited":{"new":["signature_scheme","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"once"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.608709+00', 'aud_0ef2a7b9cfb144b0b92ac9f9374cdc6e', 'key:key_izr7tev7nzxidd47y55tqav2fw', false, 'endpoint.created', 'globex', 'ep_3emclac2mv2sws3erli7qmv5gs', '{"body_format":{"new":"data"},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"pull"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"hourly"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.611251+00', 'aud_4a1c6db3d00d4bb596bef79b547cdb56', 'admin_token', true, 'tenant.created', 'hooli', 'hooli', '{"body_format":{"new":"envelope"},"header_prefix":{"new":"X-Webhook"},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.613415+00', 'aud_3c8a78b7362a4c2db022d03577701ed4', 'key:key_4i64vava7wykeowyd7sogkd5yw', false, 'secret.rotated', 'hooli', 'hooli', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:39.618086+00', 'aud_ffb12ca6ab0a4c1c805c8e0bfeac298d', 'key:key_4i64vava7wykeowyd7sogkd5yw', false, 'endpoint.created', 'hooli', 'ep_mq4byehwd22cbcp4vrjrcsjpms', '{"body_format":{"new":"envelope"},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:40.407717+00', 'aud_0e0df814521d4180b4af1592dc2536e2', 'key:key_izr7tev7nzxidd47y55tqav2fw', false, 'endpoint.paused', 'globex', 'ep_ota5yd5nripvn2zgxn2ojnm5rz', '{"status":{"old":"active","new":"paused"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:40.703868+00', 'aud_ee8c62fa91ce431890d49407ffdf1d0e', 'key:key_izr7tev7nzxidd47y55tqav2fw', false, 'endpoint.resumed', 'globex', 'ep_ota5yd5nripvn2zgxn2ojnm5rz', '{"status":{"old":"paused","new":"active"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:46.88818+00', 'aud_274b7e0dfca8457b96ee94fc5c0bc293', 'key:key_izr7tev7nzxidd47y55tqav2fw', false, 'delivery.skipped', 'globex', 'dlv_c5e97f1acb4f21cd873f5391f00d4813', '{"endpoint_id":{"new":"ep_irhyprcx4kg7bfpxcu25rqjbrj"},"event_id":{"new":"evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:47.559155+00', 'aud_49867c661f064a54870885f470b51180', 'key:key_izr7tev7nzxidd47y55tqav2fw', false, 'endpoint.disabled', 'globex', 'ep_3fy6bipmhueweyvfxh64b6sz6l', '{"disabled_reason":{"old":"","new":"manual"},"status":{"old":"active","new":"disabled"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:47.672312+00', 'aud_694b00fca7724f98bd3c7849c250f271', 'admin_token', true, 'tenant.created', 'initech', 'initech', '{"body_format":{"new":"envelope"},"header_prefix":{"new":"X-Webhook"},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"},"suspended":{"new":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:47.676156+00', 'aud_206c68e35eb94623b4c7a516dba889b3', 'key:key_pximrzv37k33aj3mduleuaxytg', false, 'secret.rotated', 'initech', 'initech', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:47.681668+00', 'aud_e2544cd61a714b17816c1197dd554413', 'key:key_pximrzv37k33aj3mduleuaxytg', false, 'endpoint.created', 'initech', 'ep_el5sfo7v3d6dcejkk2lnm5yqt4', '{"body_format":{"new":"envelope"},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:47.685955+00', 'aud_e2fdab2ab03f4d90a9b771f4916b8d7b', 'admin_token', true, 'retry_policy.created', '', 'steady', '{"delays":{"new":["3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s"]},"disable_on_410":{"new":true},"jitter":{"new":[1,1]},"retry_on":{"new":"any"},"timeout":{"new":"30s"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:47.688843+00', 'aud_5e4b6b577ac54aa29c5afa06a0b8beb5', 'admin_token', true, 'tenant.created', 'acme', 'acme', '{"body_format":{"new":"envelope"},"header_prefix":{"new":"X-Webhook"},"ordering":{"new":"resource"},"retry_policy":{"new":"steady"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:47.691152+00', 'aud_f0e5132a1697478197c2abc6b7029eaf', 'key:key_n57wghubdtu532t5uzvm7vphl7', false, 'secret.rotated', 'acme', 'acme', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:47.69647+00', 'aud_057778e00a584f27a15a330bc7be4ac7', 'key:key_n57wghubdtu532t5uzvm7vphl7', false, 'endpoint.created', 'acme', 'ep_cle2krm2ny4n6su5rsz2rcpoal', '{"body_format":{"new":"envelope"},"header_names":{"new":["X-Sealed"]},"headers":{"redacted":true},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"steady"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:47.701423+00', 'aud_2ad27c4ea392429a8031333156fc4f45', 'key:key_n57wghubdtu532t5uzvm7vphl7', false, 'endpoint.created', 'acme', 'ep_tr64cou2ytalckleyi3mckv6ee', '{"body_format":{"new":"envelope"},"inherited":{"new":["retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"steady"},"signature_scheme":{"new":"ed25519"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:47.706211+00', 'aud_664a0a5bbbfc46bfbba3736b644c16d4', 'key:key_n57wghubdtu532t5uzvm7vphl7', false, 'endpoint.created', 'acme', 'ep_7b5i5jl6c7y4h6vgf4dfvykdpe', '{"body_format":{"new":"envelope"},"inherited":{"new":["signature_scheme","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"once"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:47.709129+00', 'aud_d52880595a644495bfc0854192ecebf6', 'key:key_n57wghubdtu532t5uzvm7vphl7', false, 'endpoint.paused', 'acme', 'ep_tr64cou2ytalckleyi3mckv6ee', '{"status":{"old":"active","new":"paused"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 01:22:48.037527+00', 'aud_57e176610b764ba8963c740171c3175c', 'key:key_izr7tev7nzxidd47y55tqav2fw', false, 'endpoint.enabled', 'globex', 'ep_3fy6bipmhueweyvfxh64b6sz6l', '{"disabled_reason":{"old":"manual","new":""},"replay_id":{"new":"rpl_jzrzr5vfzo6wlzlodamuzkdzxn"},"since":{"new":"2026-12-24T01:22:48.032109Z"},"status":{"old":"disabled","new":"active"},"total":{"new":1}}');
INSERT INTO fanlane.awaited_resends OVERRIDING SYSTEM VALUE VALUES ('ep_3fy6bipmhueweyvfxh64b6sz6l', 1, -4185674625607327283, 'dlv_c5e97f1acb4f21cd31dd2edeef8be96f', '2026-12-31 01:22:48.61874+00');
INSERT INTO fanlane.backlog VALUES (-4185674625607327283, 'dlv_c5e97f1acb4f21cdb8eaf01432316ca8', 'baebe57e-13d0-ed11-a2ce-223900000003', 3, 6, 3, 'globex', 'ep_ota5yd5nripvn2zgxn2ojnm5rz', 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', 'order.paid', 'order_7', 3, '', '', 217, '2026-12-31 01:22:46.709502+00', 1, '2026-12-31 02:22:46.71065+00', '2026-12-31 01:22:46.413502+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-4185674625607327283, 'dlv_c5e97f1acb4f21cd978061216bea36e2', '10338d1b-53ae-6475-0f99-78b700000003', 3, 6, 3, 'globex', 'ep_3emclac2mv2sws3erli7qmv5gs', 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', 'order.paid', 'order_7', 3, '', '', 217, '2026-12-31 01:22:46.709502+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-4185674625607327283, 'dlv_c5e97f1acb4f21cd11e0edbc8b44025f', '9f318839-ecd7-d381-8a1b-992300000003', 3, 6, 3, 'globex', 'ep_jwszpug25v7u55l37543sp3ert', 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', 'order.paid', 'order_7', 3, '', '', 217, '2026-12-31 01:22:46.709502+00', 1, '2026-12-31 01:23:46.712226+00', '2026-12-31 01:22:46.709502+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, '2026-12-31 01:22:46.811873+00', false, false);
INSERT INTO fanlane.backlog VALUES (-6107702338572391852, 'dlv_ab3d15154391ea54191281e9bd984133', 'baebe57e-13d0-ed11-a2ce-223900000003', 4, 7, 3, 'globex', 'ep_ota5yd5nripvn2zgxn2ojnm5rz', 'evt_000306e2a13be2229d6fc5a5859a4bfe51761564906084a3', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 01:22:47.569302+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-6107702338572391852, 'dlv_ab3d15154391ea547d54113aa7042315', '43d72d40-4537-bfd0-3774-93c800000003', 4, 7, 3, 'globex', 'ep_irhyprcx4kg7bfpxcu25rqjbrj', 'evt_000306e2a13be2229d6fc5a5859a4bfe51761564906084a3', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 01:22:47.569302+00', 1, '2026-12-31 02:22:47.569837+00', '2026-12-31 01:22:47.569302+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-6107702338572391852, 'dlv_ab3d15154391ea54066641aa17946cf6', '9f318839-ecd7-d381-8a1b-992300000003', 4, 7, 3, 'globex', 'ep_jwszpug25v7u55l37543sp3ert', 'evt_000306e2a13be2229d6fc5a5859a4bfe51761564906084a3', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 01:22:47.569302+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-6107702338572391852, 'dlv_ab3d15154391ea54afec525c7d982af1', '0aec1c58-5c40-8836-fbf0-c0ad00000003', 4, 7, 3, 'globex', 'ep_3fy6bipmhueweyvfxh64b6sz6l', 'evt_000306e2a13be2229d6fc5a5859a4bfe51761564906084a3', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 01:22:47.569302+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-6107702338572391852, 'dlv_ab3d15154391ea54bac816651473b2b0', '10338d1b-53ae-6475-0f99-78b700000003', 4, 7, 3, 'globex', 'ep_3emclac2mv2sws3erli7qmv5gs', 'evt_000306e2a13be2229d6fc5a5859a4bfe51761564906084a3', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 01:22:47.569302+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (6915248754935384871, 'dlv_5ff7e61aa362cb27c1655c0464d715c9', 'e3b2b4fd-f6f6-21a5-4cc2-cf3600000003', 1, 8, 3, 'initech', 'ep_el5sfo7v3d6dcejkk2lnm5yqt4', 'evt_000306e2a13db5c28005d9440389bf0890c256d66429bb20', 'order.paid', 'order_7', 1, '', '', 217, '2026-12-31 01:22:47.695001+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-7851407315666344405, 'dlv_930a32a51acde62baaa8c77da98c96bb', 'f9c8b7b3-3c27-3310-34db-314600000003', 1, 9, 3, 'acme', '', 'evt_000306e2a13e27bb4103e7e9065366be1eacbd119737847f', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 01:22:47.720961+00', 1, '2026-12-31 01:22:50.722138+00', '2026-12-31 01:22:47.720961+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-7851407315666344405, 'dlv_930a32a51acde62bd1cd6ba481231d2f', 'a59327d0-0906-324b-d338-7ac200000003', 1, 9, 3, 'acme', 'ep_cle2krm2ny4n6su5rsz2rcpoal', 'evt_000306e2a13e27bb4103e7e9065366be1eacbd119737847f', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 01:22:47.720961+00', 1, '2026-12-31 01:22:50.722376+00', '2026-12-31 01:22:47.720961+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-7851407315666344405, 'dlv_930a32a51acde62bafc249a75f077dce', 'd0dfb659-cda9-a4e0-80cf-440400000003', 1, 9, 3, 'acme', 'ep_tr64cou2ytalckleyi3mckv6ee', 'evt_000306e2a13e27bb4103e7e9065366be1eacbd119737847f', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 01:22:47.720961+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-1893509019703277333, 'dlv_e5b8e7942d9688eba5a33493ff42a7f5', 'a59327d0-0906-324b-d338-7ac200000003', 2, 10, 3, 'acme', 'ep_cle2krm2ny4n6su5rsz2rcpoal', 'evt_000306e2a13f419d09dec29df97121353d034f158cabdca8', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 01:22:47.786996+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-1893509019703277333, 'dlv_e5b8e7942d9688eb7637442ac9e39fe9', 'd0dfb659-cda9-a4e0-80cf-440400000003', 2, 10, 3, 'acme', 'ep_tr64cou2ytalckleyi3mckv6ee', 'evt_000306e2a13f419d09dec29df97121353d034f158cabdca8', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 01:22:47.786996+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-1893509019703277333, 'dlv_e5b8e7942d9688eba32229da88bbb205', 'f9c8b7b3-3c27-3310-34db-314600000003', 2, 10, 3, 'acme', '', 'evt_000306e2a13f419d09dec29df97121353d034f158cabdca8', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 01:22:47.786996+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog_events VALUES (-4185674625607327283, 3, 'globex', 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', '2026-12-31 01:22:46.591754+00', '', NULL, '\x7b226964223a226576745f303030333036653261313264306430616365396535623039333039336261663530653531653331303937646665643136222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34362e3539313735345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d');
INSERT INTO fanlane.backlog_events VALUES (-6107702338572391852, 3, 'globex', 'evt_000306e2a13be2229d6fc5a5859a4bfe51761564906084a3', '2026-12-31 01:22:47.56381+00', '', NULL, '\x7b226964223a226576745f303030333036653261313362653232323964366663356135383539613462666535313736313536343930363038346133222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34372e3536333831305a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2234222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a342c2264617461223a7b226e223a347d7d');
INSERT INTO fanlane.backlog_events VALUES (6915248754935384871, 3, 'initech', 'evt_000306e2a13db5c28005d9440389bf0890c256d66429bb20', '2026-12-31 01:22:47.683522+00', '', NULL, '\x7b226964223a226576745f303030333036653261313364623563323830303564393434303338396266303839306332353664363634323962623230222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34372e3638333532325a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2231222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a312c2264617461223a7b226e223a317d7d');
INSERT INTO fanlane.backlog_events VALUES (-7851407315666344405, 3, 'acme', 'evt_000306e2a13e27bb4103e7e9065366be1eacbd119737847f', '2026-12-31 01:22:47.712699+00', '', NULL, '\x7b226964223a226576745f303030333036653261313365323762623431303365376539303635333636626531656163626431313937333738343766222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34372e3731323639395a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036653261313365323762623431303365376539303635333636626531656163626431313937333738343766222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d');
INSERT INTO fanlane.backlog_events VALUES (-1893509019703277333, 3, 'acme', 'evt_000306e2a13f419d09dec29df97121353d034f158cabdca8', '2026-12-31 01:22:47.784861+00', '', NULL, '\x7b226964223a226576745f303030333036653261313366343139643039646563323964663937313231333533643033346631353863616264636138222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34372e3738343836315a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036653261313366343139643039646563323964663937313231333533643033346631353863616264636138222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a322c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d');
INSERT INTO fanlane.blocked_notices VALUES ('ep_jwszpug25v7u55l37543sp3ert', '2026-12-31 01:22:47.474935+00');
INSERT INTO fanlane.body_packs_20261231 VALUES ('2026-12-31 01:22:39.682335+00', 3375798057845200553, 'hooli', '{2564997634930651667,3562098213796188971,4895728319982558125,-1439148719756443359}', '\x28b52ffd644003fd080082143a1e80a76d68df47f616662298a2cc4c3867b0eaeeeeeeae101101e4a0e850018904429954eacce340481ba5efa3868ed25fdc874a9b96b2f273d849fb4e7af5f829763862edef245a965ab3d4eb88dfee59c4b8656ef397f8a53ee4a8b96accdbe18f1dc6ba5827124a70044cf0c02137ec5868aac3efe40d0ade80052ec311e39b31500ccf207ec04074f28db210bc2358a01ed061a22006e60f06b2301628a0edac5500edb85da719a0a7b05a509b8b0e1b36fc1b7ea6b14047780160de19051dfe8268b0407d7c7a156bf62979ad462af5f9b7a9f5ecf516ebede47d9527338de6f0e8d0113c081400a09340428f79c0c13906203db00f741c48e3314f00908600a407e1818e03693de6090727d9e17c9c58f04af6facf3da79102d56121f1');
INSERT INTO fanlane.body_packs_20261231 VALUES ('2026-12-31 01:22:47.503522+00', 8981604824554008662, 'fanlane', '{5884034774565294874,4686350048628751463}', '\x28b52ffd640c03cd0d00e2615e1f500bf418fbb4d8518b254833da64cba92ec6cc06a26b84dc90f5e0646626d489c40e308730231f2543e1a6a550ed4ae153ebc1be9dce9c0f2bed66d32e6d29c35090a8f8ab67f6c86b3194d8bcb8e45b8451e3fbd61988981f31cdfba63dd87f71972866cfed555b5a6189628952da271f5bb9f2f5d16f5a07e7fb74f871a10a55b8c501018f3eb51eec5bc91830d3a992711e975fe7b38732a339d6b406b9a82d03e871a00c08f0f9a5987f42741aa578d9cd52585b5423fc0d491477c20a7fd28ec539f7e28c254722d14d738ad91547bfc34a27b36c2a58ff4aa13e68f825784ba543fbe7267e5b25e4c47dfbf0b66bfb267efb513eb4f074d336bce234060155b6fcba6f9d811f27e4d09f884f808828bf3a8fc23bb36939dab7d261e8fc08324f6fda01d79085188533de5a8f95003380c500c7526bdfd686feb57fc64d4be7d7fa0df47e2f5e76237bd9b7ff20eaa6653694d1585c12c7ce1cd7f2c8613045714f98a923f9d6cdb8d71f8a29a5608d7edf3ab30f01150097a456aebe5c9b2ac77a43f154041728209d638141ff62bcb80b729021ca3c00401ac19306de435d20061560b0f8e86615a58a13a4d94e1d751a34407a926b');
INSERT INTO fanlane.compatibility VALUES (7, 6);
INSERT INTO fanlane.compatibility VALUES (8, 6);
INSERT INTO fanlane.compatibility VALUES (9, 6);
INSERT INTO fanlane.compatibility VALUES (10, 6);
INSERT INTO fanlane.compatibility VALUES (11, 6);
INSERT INTO fanlane.compatibility VALUES (12, 6);
INSERT INTO fanlane.compatibility VALUES (13, 6);
INSERT INTO fanlane.compatibility VALUES (14, 6);
INSERT INTO fanlane.compatibility VALUES (15, 6);
INSERT INTO fanlane.compatibility VALUES (16, 6);
INSERT INTO fanlane.compatibility VALUES (17, 6);
INSERT INTO fanlane.compatibility VALUES (18, 6);
INSERT INTO fanlane.compatibility VALUES (19, 6);
INSERT INTO fanlane.compatibility VALUES (20, 6);
INSERT INTO fanlane.compatibility VALUES (21, 6);
INSERT INTO fanlane.compatibility VALUES (22, 6);
INSERT INTO fanlane.dead_letters_20261231 VALUES ('dlv_c5e97f1acb4f21cd873f5391f00d4813', '2026-12-31 01:22:46.882579+00', -4185674625607327283, 'globex', 'ep_irhyprcx4kg7bfpxcu25rqjbrj', 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', 'order.paid', 'order_7', 3, '2026-12-31 01:22:46.591754+00', '', '', '', 'skipped', 1, 'http_status', 500, NULL, '\x7b226964223a226576745f303030333036653261313264306430616365396535623039333039336261663530653531653331303937646665643136222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34362e3539313735345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', NULL, '', '');
INSERT INTO fanlane.dead_letters_20261231 VALUES ('dlv_930a32a51acde62bee8069d98e4bdd7b', '2026-12-31 01:22:47.722788+00', -7851407315666344405, 'acme', 'ep_7b5i5jl6c7y4h6vgf4dfvykdpe', 'evt_000306e2a13e27bb4103e7e9065366be1eacbd119737847f', 'invoice.paid', 'inv_42', 1, '2026-12-31 01:22:47.712699+00', 'http://127.0.0.1:1/callback', '', '', 'exhausted', 1, 'http_status', 500, NULL, '\x7b226964223a226576745f303030333036653261313365323762623431303365376539303635333636626531656163626431313937333738343766222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34372e3731323639395a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036653261313365323762623431303365376539303635333636626531656163626431313937333738343766222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', NULL, '', '');
INSERT INTO fanlane.dead_letters_20261231 VALUES ('dlv_c5e97f1acb4f21cd529700d98bd1cfef', '2026-12-31 01:22:46.711075+00', -4185674625607327283, 'globex', 'ep_3fy6bipmhueweyvfxh64b6sz6l', 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', 'order.paid', 'order_7', 3, '2026-12-31 01:22:46.591754+00', '', '', '', 'exhausted', 1, 'http_status', 500, NULL, '\x7b226964223a226576745f303030333036653261313264306430616365396535623039333039336261663530653531653331303937646665643136222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34362e3539313735345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', '2026-12-31 01:22:48.616557+00', 'dlv_c5e97f1acb4f21cd31dd2edeef8be96f', 'rpl_jzrzr5vfzo6wlzlodamuzkdzxn');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:40.453653+00', '2026-12-31 01:22:40.453653+00', 5109612492413790250, 1, 675, 1, 200, true, 'delivered', 'globex', 'dlv_46e8fd7d6e38e82acb9f8656600583fd', 'ep_3fy6bipmhueweyvfxh64b6sz6l', 'evt_000306e2a0cf2e448005d944b7d1528a0f92eef638926fa1', 'order.paid', 'order_7', 'http://127.0.0.1:1/enabling', '', '', '', '\x4f4b', false, '1798680160  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362030313a32323a343020474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:40.453653+00', '2026-12-31 01:22:40.453653+00', 5109612492413790250, 1, 2073, 1, 200, true, 'delivered', 'globex', 'dlv_46e8fd7d6e38e82aea396cbb477494b3', 'ep_irhyprcx4kg7bfpxcu25rqjbrj', 'evt_000306e2a0cf2e448005d944b7d1528a0f92eef638926fa1', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', '', '', '\x4f4b', false, '1798680160  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362030313a32323a343020474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'transform:de3d2a75bf9b6952285924ef');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:40.453653+00', '2026-12-31 01:22:40.453653+00', 5109612492413790250, 1, 4677, 1, 200, true, 'delivered', 'globex', 'dlv_46e8fd7d6e38e82a2644050fab045531', 'ep_jwszpug25v7u55l37543sp3ert', 'evt_000306e2a0cf2e448005d944b7d1528a0f92eef638926fa1', 'order.paid', 'order_7', 'https://127.0.0.1:1/guarded', '', '', '', '\x4f4b', false, '1798680160  ed25519 X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362030313a32323a343020474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:40.601116+00', '2026-12-31 01:22:40.601116+00', 9090035349938188671, 2, 546, 1, 200, true, 'delivered', 'globex', 'dlv_7e264afd5ccf317fa6c23ad94ef784f3', 'ep_3fy6bipmhueweyvfxh64b6sz6l', 'evt_000306e2a0d194959296401cf7a18004e6fa927a37b6630d', 'order.paid', 'order_7', 'http://127.0.0.1:1/enabling', '', '', '', '\x4f4b', false, '1798680160  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362030313a32323a343020474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:40.601116+00', '2026-12-31 01:22:40.601116+00', 9090035349938188671, 2, 558, 1, 200, true, 'delivered', 'globex', 'dlv_7e264afd5ccf317fbadd4a247ed7c3f7', 'ep_jwszpug25v7u55l37543sp3ert', 'evt_000306e2a0d194959296401cf7a18004e6fa927a37b6630d', 'order.paid', 'order_7', 'https://127.0.0.1:1/guarded', '', '', '', '\x4f4b', false, '1798680160  ed25519 X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362030313a32323a343020474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:40.717987+00', '2026-12-31 01:22:40.453653+00', 5109612492413790250, 1, 3014, 1, 0, true, 'delivered', 'globex', 'dlv_46e8fd7d6e38e82ab123669a92d39cf6', 'ep_3emclac2mv2sws3erli7qmv5gs', 'evt_000306e2a0cf2e448005d944b7d1528a0f92eef638926fa1', 'order.paid', 'order_7', '', '', '', '', NULL, false, '1798680160  standard-webhooks X-Webhook 2', NULL, 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:40.717987+00', '2026-12-31 01:22:40.601116+00', 9090035349938188671, 2, 3014, 1, 0, true, 'delivered', 'globex', 'dlv_7e264afd5ccf317f1e25506f8affbab6', 'ep_3emclac2mv2sws3erli7qmv5gs', 'evt_000306e2a0d194959296401cf7a18004e6fa927a37b6630d', 'order.paid', 'order_7', '', '', '', '', NULL, false, '1798680160  standard-webhooks X-Webhook 2', NULL, 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:41.665716+00', '2026-12-31 01:22:40.453653+00', 5109612492413790250, 1, 386, 1, 200, true, 'delivered', 'globex', 'dlv_46e8fd7d6e38e82a1596f086874cb922', 'ep_ota5yd5nripvn2zgxn2ojnm5rz', 'evt_000306e2a0cf2e448005d944b7d1528a0f92eef638926fa1', 'order.paid', 'order_7', 'http://127.0.0.1:1/arrays', '', '', '', '\x4f4b', false, '1798680161/2/bat_0233f560b479e7cc7c31089bac843630  svix X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362030313a32323a343120474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'cloudevents');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:41.665716+00', '2026-12-31 01:22:40.601116+00', 9090035349938188671, 2, 386, 1, 200, true, 'delivered', 'globex', 'dlv_7e264afd5ccf317f549693aa3f437b4a', 'ep_ota5yd5nripvn2zgxn2ojnm5rz', 'evt_000306e2a0d194959296401cf7a18004e6fa927a37b6630d', 'order.paid', 'order_7', 'http://127.0.0.1:1/arrays', '', '', '', '\x4f4b', false, '1798680161/2/bat_0233f560b479e7cc7c31089bac843630  svix X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362030313a32323a343120474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'cloudevents');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:46.709502+00', '2026-12-31 01:22:46.709502+00', -4185674625607327283, 3, 926, 1, 500, true, 'failed', 'globex', 'dlv_c5e97f1acb4f21cd873f5391f00d4813', 'ep_irhyprcx4kg7bfpxcu25rqjbrj', 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798680166  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362030313a32323a343620474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'transform:de3d2a75bf9b6952285924ef');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:46.709502+00', '2026-12-31 01:22:46.709502+00', -4185674625607327283, 3, 1024, 1, 500, true, 'failed', 'globex', 'dlv_c5e97f1acb4f21cdb8eaf01432316ca8', 'ep_ota5yd5nripvn2zgxn2ojnm5rz', 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', 'order.paid', 'order_7', 'http://127.0.0.1:1/arrays', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798680166/1/bat_7860c3d4c672c364b94ccd478e54c5ad  svix X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362030313a32323a343620474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'cloudevents');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:46.709502+00', '2026-12-31 01:22:46.709502+00', -4185674625607327283, 3, 471, 1, 500, true, 'dead', 'globex', 'dlv_c5e97f1acb4f21cd529700d98bd1cfef', 'ep_3fy6bipmhueweyvfxh64b6sz6l', 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', 'order.paid', 'order_7', 'http://127.0.0.1:1/enabling', '', 'http_status', 'exhausted', '\x496e7465726e616c20536572766572204572726f72', false, '1798680166  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362030313a32323a343620474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:46.709502+00', '2026-12-31 01:22:46.709502+00', -4185674625607327283, 3, 2308, 1, 500, true, 'failed', 'globex', 'dlv_c5e97f1acb4f21cd11e0edbc8b44025f', 'ep_jwszpug25v7u55l37543sp3ert', 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', 'order.paid', 'order_7', 'https://127.0.0.1:1/guarded', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798680166  ed25519 X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362030313a32323a343620474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:46.882579+00', '2026-12-31 01:22:46.709502+00', -4185674625607327283, 3, 0, 1, 500, false, 'dead', 'globex', 'dlv_c5e97f1acb4f21cd873f5391f00d4813', 'ep_irhyprcx4kg7bfpxcu25rqjbrj', 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', 'http_status', 'skipped', NULL, false, '', NULL, '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:47.569302+00', '2026-12-31 01:22:47.569302+00', -6107702338572391852, 4, 375, 1, 500, true, 'failed', 'globex', 'dlv_ab3d15154391ea547d54113aa7042315', 'ep_irhyprcx4kg7bfpxcu25rqjbrj', 'evt_000306e2a13be2229d6fc5a5859a4bfe51761564906084a3', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798680167  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362030313a32323a343720474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'transform:de3d2a75bf9b6952285924ef');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:47.720961+00', '2026-12-31 01:22:47.720961+00', -7851407315666344405, 1, 618, 1, 500, true, 'failed', 'acme', 'dlv_930a32a51acde62baaa8c77da98c96bb', '', 'evt_000306e2a13e27bb4103e7e9065366be1eacbd119737847f', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798680167  standard-webhooks X-Webhook 1', '\x446174653a5468752c2033312044656320323032362030313a32323a343720474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:47.720961+00', '2026-12-31 01:22:47.720961+00', -7851407315666344405, 1, 349, 1, 500, true, 'failed', 'acme', 'dlv_930a32a51acde62bd1cd6ba481231d2f', 'ep_cle2krm2ny4n6su5rsz2rcpoal', 'evt_000306e2a13e27bb4103e7e9065366be1eacbd119737847f', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/parked', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798680167  standard-webhooks X-Webhook 1 X-Sealed', '\x446174653a5468752c2033312044656320323032362030313a32323a343720474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:47.720961+00', '2026-12-31 01:22:47.720961+00', -7851407315666344405, 1, 258, 1, 500, true, 'dead', 'acme', 'dlv_930a32a51acde62bee8069d98e4bdd7b', 'ep_7b5i5jl6c7y4h6vgf4dfvykdpe', 'evt_000306e2a13e27bb4103e7e9065366be1eacbd119737847f', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/dead', '', 'http_status', 'exhausted', '\x496e7465726e616c20536572766572204572726f72', false, '1798680167  standard-webhooks X-Webhook 1', '\x446174653a5468752c2033312044656320323032362030313a32323a343720474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 01:22:47.786996+00', '2026-12-31 01:22:47.786996+00', -1893509019703277333, 2, 449, 1, 500, true, 'dead', 'acme', 'dlv_e5b8e7942d9688eb8be80f621b7077b9', 'ep_7b5i5jl6c7y4h6vgf4dfvykdpe', 'evt_000306e2a13f419d09dec29df97121353d034f158cabdca8', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/dead', '', 'http_status', 'exhausted', '\x496e7465726e616c20536572766572204572726f72', false, '1798680167  standard-webhooks X-Webhook 1', '\x446174653a5468752c2033312044656320323032362030313a32323a343720474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.digests VALUES ('globex', 1, '{skipped}', '2026-12-31 01:22:46.882579+00', '2026-12-31 01:22:46.882579+00', '2026-12-31 02:22:47.474086+00');
INSERT INTO fanlane.digests VALUES ('acme', 1, '{exhausted}', '2026-12-31 01:22:47.722788+00', '2026-12-31 01:22:47.722788+00', '2026-12-31 01:22:47.73639+00');
INSERT INTO fanlane.endpoint_health VALUES ('ep_mq4byehwd22cbcp4vrjrcsjpms', '0000', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_3emclac2mv2sws3erli7qmv5gs', '0', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_jwszpug25v7u55l37543sp3ert', '001', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_ota5yd5nripvn2zgxn2ojnm5rz', '01', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('callbacks acme', '1', NULL, '2026-12-31 01:22:47.72213+00', NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_7b5i5jl6c7y4h6vgf4dfvykdpe', '11', NULL, '2026-12-31 01:22:47.787524+00', NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_cle2krm2ny4n6su5rsz2rcpoal', '1', NULL, '2026-12-31 01:22:47.722373+00', NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_irhyprcx4kg7bfpxcu25rqjbrj', '011', NULL, '2026-12-31 01:22:47.569826+00', NULL, 0);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_mq4byehwd22cbcp4vrjrcsjpms', '2026-12-31 01:20:00+00', 4, 0, 1529);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_3emclac2mv2sws3erli7qmv5gs', '2026-12-31 01:20:00+00', 1, 0, 3014);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_3fy6bipmhueweyvfxh64b6sz6l', '2026-12-31 01:20:00+00', 2, 1, 1692);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_jwszpug25v7u55l37543sp3ert', '2026-12-31 01:20:00+00', 2, 1, 7543);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_ota5yd5nripvn2zgxn2ojnm5rz', '2026-12-31 01:20:00+00', 1, 1, 1410);
INSERT INTO fanlane.endpoint_stats VALUES ('callbacks acme', '2026-12-31 01:20:00+00', 0, 1, 618);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_7b5i5jl6c7y4h6vgf4dfvykdpe', '2026-12-31 01:20:00+00', 0, 2, 708);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_cle2krm2ny4n6su5rsz2rcpoal', '2026-12-31 01:20:00+00', 0, 1, 349);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_irhyprcx4kg7bfpxcu25rqjbrj', '2026-12-31 01:20:00+00', 1, 2, 3374);
INSERT INTO fanlane.endpoints VALUES ('ep_3fy6bipmhueweyvfxh64b6sz6l', 'globex', 'http://127.0.0.1:1/enabling', '{}', '', '{}', '', '', 'once', 32, 0, 'active', '', 'rpl_jzrzr5vfzo6wlzlodamuzkdzxn', 2, '2026-12-31 01:22:47.557566+00', 0, '2026-12-31 01:22:39.600301+00', '2026-12-31 01:22:48.036438+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_irhyprcx4kg7bfpxcu25rqjbrj', 'globex', 'http://127.0.0.1:1/shaped', '{order.*}', 'It leaves two out.', '{}', '', '', '', 2, 100, 'active', '', '', 1, NULL, 0, '2026-12-31 01:22:39.58773+00', '2026-12-31 01:22:39.589664+00', 'none', NULL, NULL, 'data.n != 2 && data.n != 5', '{"of": data.n}', '', '', '', NULL, '', 'shaped', '{"team": "billing"}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_jwszpug25v7u55l37543sp3ert', 'globex', 'https://127.0.0.1:1/guarded', '{}', '', '{}', '', 'ed25519', 'once', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 01:22:39.594025+00', '2026-12-31 01:22:39.595895+00', 'strict', NULL, NULL, '', '', '', 'oauth2', 'sec_m5rdtqs3fbasagueb2wjhy26o3', '{"subject": "CN=globex", "expires_at": "2126-12-07T01:22:39Z", "ca_subjects": ["CN=receiver"]}', 'sec_33s7zhzotnkw3yr5szq754nrui', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_3emclac2mv2sws3erli7qmv5gs', 'globex', '', '{}', '', '{}', '', '', '', 32, 0, 'active', '', '', 0, NULL, 0, '2026-12-31 01:22:39.605473+00', '2026-12-31 01:22:39.606808+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'pull', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_mq4byehwd22cbcp4vrjrcsjpms', 'hooli', 'http://127.0.0.1:1/packed', '{}', '', '{}', '', '', '', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 01:22:39.615175+00', '2026-12-31 01:22:39.616332+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_ota5yd5nripvn2zgxn2ojnm5rz', 'globex', 'http://127.0.0.1:1/arrays', '{}', '', '{}', '', 'svix', '', 32, 0, 'active', '', '', 1, NULL, 296, '2026-12-31 01:22:39.57648+00', '2026-12-31 01:22:40.702542+00', '', NULL, '{"max_bytes": 1048576, "max_events": 10}', '', '', 'cloudevents', 'basic', 'sec_hwysoebqkyafom3iuz5qha65vn', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_el5sfo7v3d6dcejkk2lnm5yqt4', 'initech', 'http://127.0.0.1:1/suspended', '{}', '', '{}', '', '', '', 32, 0, 'active', '', '', 1, '2026-12-31 01:22:47.6785+00', 0, '2026-12-31 01:22:47.6785+00', '2026-12-31 01:22:47.679956+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, true);
INSERT INTO fanlane.endpoints VALUES ('ep_cle2krm2ny4n6su5rsz2rcpoal', 'acme', 'http://127.0.0.1:1/parked', '{}', '', '{X-Sealed}', 'sec_sfa4orfo7jh3y2bt5qlwon7ak2', '', '', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 01:22:47.69309+00', '2026-12-31 01:22:47.694754+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_7b5i5jl6c7y4h6vgf4dfvykdpe', 'acme', 'http://127.0.0.1:1/dead', '{}', '', '{}', '', '', 'once', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 01:22:47.703462+00', '2026-12-31 01:22:47.704623+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_tr64cou2ytalckleyi3mckv6ee', 'acme', 'http://127.0.0.1:1/held', '{}', '', '{}', '', 'ed25519', '', 32, 0, 'paused', '', '', 1, '2026-12-31 01:22:47.708301+00', 0, '2026-12-31 01:22:47.698539+00', '2026-12-31 01:22:47.708301+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 01:22:39.682332+00', '2026-12-31 01:22:39.627391+00', 2564997634930651667, 8107540257012443894, 101, 'hooli', 'evt_000306e2a0c2c87f7c0d2692eae1064c77a05e8c862c3af1', 'order.paid', 'order_7', '', '{ep_mq4byehwd22cbcp4vrjrcsjpms}', NULL, false, 0, 272, 3375798057845200553);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 01:22:39.682333+00', '2026-12-31 01:22:39.628423+00', 3562098213796188971, 8107540257012443894, 102, 'hooli', 'evt_000306e2a0c2cc871a838fdb9d896d94d4f10fa5fd92009a', 'order.paid', 'order_7', '', '{ep_mq4byehwd22cbcp4vrjrcsjpms}', NULL, false, 272, 272, 3375798057845200553);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 01:22:39.682334+00', '2026-12-31 01:22:39.628538+00', 4895728319982558125, 8107540257012443894, 103, 'hooli', 'evt_000306e2a0c2ccfa4d2c58c9582403fdc84db86faf6e53f2', 'order.paid', 'order_7', '', '{ep_mq4byehwd22cbcp4vrjrcsjpms}', NULL, false, 544, 272, 3375798057845200553);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 01:22:39.682335+00', '2026-12-31 01:22:39.62865+00', -1439148719756443359, 8107540257012443894, 104, 'hooli', 'evt_000306e2a0c2cd6a175256bca7e163494e2d04c144bb00c5', 'order.paid', 'order_7', '', '{ep_mq4byehwd22cbcp4vrjrcsjpms}', NULL, false, 816, 272, 3375798057845200553);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 01:22:40.453653+00', '2026-12-31 01:22:40.439876+00', 5109612492413790250, 8697241375974179369, 1, 'globex', 'evt_000306e2a0cf2e448005d944b7d1528a0f92eef638926fa1', 'order.paid', 'order_7', '', '{ep_ota5yd5nripvn2zgxn2ojnm5rz,ep_irhyprcx4kg7bfpxcu25rqjbrj,ep_jwszpug25v7u55l37543sp3ert,ep_3fy6bipmhueweyvfxh64b6sz6l,ep_3emclac2mv2sws3erli7qmv5gs}', '\x7b226964223a226576745f303030333036653261306366326534343830303564393434623764313532386130663932656566363338393236666131222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34302e3433393837365a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2231222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a312c2264617461223a7b226e223a317d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 01:22:40.601116+00', '2026-12-31 01:22:40.597141+00', 9090035349938188671, 8697241375974179369, 2, 'globex', 'evt_000306e2a0d194959296401cf7a18004e6fa927a37b6630d', 'order.paid', 'order_7', '', '{ep_ota5yd5nripvn2zgxn2ojnm5rz,ep_jwszpug25v7u55l37543sp3ert,ep_3fy6bipmhueweyvfxh64b6sz6l,ep_3emclac2mv2sws3erli7qmv5gs}', '\x7b226964223a226576745f303030333036653261306431393439353932393634303163663761313830303465366661393237613337623636333064222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34302e3539373134315a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2232222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a322c2264617461223a7b226e223a327d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 01:22:46.709502+00', '2026-12-31 01:22:46.591754+00', -4185674625607327283, 8697241375974179369, 3, 'globex', 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', 'order.paid', 'order_7', '', '{ep_ota5yd5nripvn2zgxn2ojnm5rz,ep_irhyprcx4kg7bfpxcu25rqjbrj,ep_jwszpug25v7u55l37543sp3ert,ep_3fy6bipmhueweyvfxh64b6sz6l,ep_3emclac2mv2sws3erli7qmv5gs}', '\x7b226964223a226576745f303030333036653261313264306430616365396535623039333039336261663530653531653331303937646665643136222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34362e3539313735345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 01:22:47.503521+00', '2026-12-31 01:22:47.482857+00', 5884034774565294874, 5519826038762508159, 1, 'fanlane', 'evt_000306e2a13aa5e960319ddbb3468ef2c11d179fc3540411', 'fanlane.dead_letters', 'tenant/globex', '', '{}', NULL, false, 0, 421, 8981604824554008662);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 01:22:47.503522+00', '2026-12-31 01:22:47.483027+00', 4686350048628751463, -1344998409806307731, 1, 'fanlane', 'evt_000306e2a13aa6933dfa1d7f659e1b19a10985e18a0f53b2', 'fanlane.lane.blocked', 'ep_jwszpug25v7u55l37543sp3ert', '', '{}', NULL, false, 421, 615, 8981604824554008662);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 01:22:47.569302+00', '2026-12-31 01:22:47.56381+00', -6107702338572391852, 8697241375974179369, 4, 'globex', 'evt_000306e2a13be2229d6fc5a5859a4bfe51761564906084a3', 'order.paid', 'order_7', '', '{ep_ota5yd5nripvn2zgxn2ojnm5rz,ep_irhyprcx4kg7bfpxcu25rqjbrj,ep_jwszpug25v7u55l37543sp3ert,ep_3fy6bipmhueweyvfxh64b6sz6l,ep_3emclac2mv2sws3erli7qmv5gs}', '\x7b226964223a226576745f303030333036653261313362653232323964366663356135383539613462666535313736313536343930363038346133222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34372e3536333831305a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2234222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a342c2264617461223a7b226e223a347d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 01:22:47.695001+00', '2026-12-31 01:22:47.683522+00', 6915248754935384871, -1313646417906014024, 1, 'initech', 'evt_000306e2a13db5c28005d9440389bf0890c256d66429bb20', 'order.paid', 'order_7', '', '{ep_el5sfo7v3d6dcejkk2lnm5yqt4}', '\x7b226964223a226576745f303030333036653261313364623563323830303564393434303338396266303839306332353664363634323962623230222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34372e3638333532325a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2231222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a312c2264617461223a7b226e223a317d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 01:22:47.720961+00', '2026-12-31 01:22:47.712699+00', -7851407315666344405, 353640332204862912, 1, 'acme', 'evt_000306e2a13e27bb4103e7e9065366be1eacbd119737847f', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '{ep_cle2krm2ny4n6su5rsz2rcpoal,ep_tr64cou2ytalckleyi3mckv6ee,ep_7b5i5jl6c7y4h6vgf4dfvykdpe}', '\x7b226964223a226576745f303030333036653261313365323762623431303365376539303635333636626531656163626431313937333738343766222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34372e3731323639395a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036653261313365323762623431303365376539303635333636626531656163626431313937333738343766222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 01:22:47.786996+00', '2026-12-31 01:22:47.784861+00', -1893509019703277333, 353640332204862912, 2, 'acme', 'evt_000306e2a13f419d09dec29df97121353d034f158cabdca8', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '{ep_cle2krm2ny4n6su5rsz2rcpoal,ep_tr64cou2ytalckleyi3mckv6ee,ep_7b5i5jl6c7y4h6vgf4dfvykdpe}', '\x7b226964223a226576745f303030333036653261313366343139643039646563323964663937313231333533643033346631353863616264636138222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34372e3738343836315a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036653261313366343139643039646563323964663937313231333533643033346631353863616264636138222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a322c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_types VALUES ('order.paid', 'An order was paid.', '{"required":["n"]}', '{"n":1}', '2026-12-31 01:22:39.568024+00', NULL);
INSERT INTO fanlane.event_types VALUES ('order.faxed', 'An order was faxed.', NULL, NULL, '2026-12-31 01:22:39.569899+00', '2026-12-31 01:22:39.571694+00');
INSERT INTO fanlane.expressions VALUES ('globex', '0ed40dc4b4f0a07a33d650c2', 'data.n != 2 && data.n != 5', '2026-12-31 01:22:39.58912+00');
INSERT INTO fanlane.expressions VALUES ('globex', 'de3d2a75bf9b6952285924ef', '{"of": data.n}', '2026-12-31 01:22:39.589329+00');
INSERT INTO fanlane.heartbeats VALUES ('YGGKPJKFSE644X3X3SEUOOU4RG', 'dlq', '{}', '2026-12-31 01:22:45.418005+00');
INSERT INTO fanlane.heartbeats VALUES ('Q6EF46LC3BRD2YBDWBKZUYWL3N', 'relay', '{127.0.0.1:38657/rig_666mlgsgph}', '2026-12-31 01:22:45.552695+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '1', 'evt_000306e2a0cf2e448005d944b7d1528a0f92eef638926fa1', 'order.paid', '2126-12-31 01:22:40.44058+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '2', 'evt_000306e2a0d194959296401cf7a18004e6fa927a37b6630d', 'order.paid', '2126-12-31 01:22:40.597196+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '3', 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', 'order.paid', '2126-12-31 01:22:46.591806+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '4', 'evt_000306e2a13be2229d6fc5a5859a4bfe51761564906084a3', 'order.paid', '2126-12-31 01:22:47.563864+00');
INSERT INTO fanlane.idempotency_keys VALUES ('initech', '1', 'evt_000306e2a13db5c28005d9440389bf0890c256d66429bb20', 'order.paid', '2126-12-31 01:22:47.683576+00');
INSERT INTO fanlane.lanes VALUES ('10338d1b-53ae-6475-0f99-78b700000003', 3, 'globex', 'ep_3emclac2mv2sws3erli7qmv5gs', '2026-12-31 01:22:46.709502+00', '2026-12-31 01:22:46.709502+00', NULL);
INSERT INTO fanlane.lanes VALUES ('baebe57e-13d0-ed11-a2ce-223900000003', 3, 'globex', 'ep_ota5yd5nripvn2zgxn2ojnm5rz', '2026-12-31 02:22:46.71065+00', '2026-12-31 01:22:46.709502+00', 0);
INSERT INTO fanlane.lanes VALUES ('9f318839-ecd7-d381-8a1b-992300000003', 3, 'globex', 'ep_jwszpug25v7u55l37543sp3ert', '2026-12-31 01:23:46.712226+00', '2026-12-31 01:22:46.709502+00', 0);
INSERT INTO fanlane.lanes VALUES ('0aec1c58-5c40-8836-fbf0-c0ad00000003', 3, 'globex', 'ep_3fy6bipmhueweyvfxh64b6sz6l', '2026-12-31 01:22:47.569302+00', '2026-12-31 01:22:47.569302+00', NULL);
INSERT INTO fanlane.lanes VALUES ('43d72d40-4537-bfd0-3774-93c800000003', 3, 'globex', 'ep_irhyprcx4kg7bfpxcu25rqjbrj', '2026-12-31 02:22:47.569837+00', '2026-12-31 01:22:47.569302+00', 0);
INSERT INTO fanlane.lanes VALUES ('e3b2b4fd-f6f6-21a5-4cc2-cf3600000003', 3, 'initech', 'ep_el5sfo7v3d6dcejkk2lnm5yqt4', '2026-12-31 01:22:47.695001+00', '2026-12-31 01:22:47.695001+00', NULL);
INSERT INTO fanlane.lanes VALUES ('a59327d0-0906-324b-d338-7ac200000003', 3, 'acme', 'ep_cle2krm2ny4n6su5rsz2rcpoal', '2026-12-31 01:22:50.722376+00', '2026-12-31 01:22:47.720961+00', 0);
INSERT INTO fanlane.lanes VALUES ('d0dfb659-cda9-a4e0-80cf-440400000003', 3, 'acme', 'ep_tr64cou2ytalckleyi3mckv6ee', '2026-12-31 01:22:47.720961+00', '2026-12-31 01:22:47.720961+00', NULL);
INSERT INTO fanlane.lanes VALUES ('f9c8b7b3-3c27-3310-34db-314600000003', 3, 'acme', 'callback 5fb9c3327cb25659', '2026-12-31 01:22:50.722138+00', '2026-12-31 01:22:47.720961+00', 0);
INSERT INTO fanlane.last_pulls VALUES ('ep_3emclac2mv2sws3erli7qmv5gs', '2026-12-31 01:22:46.849826+00');
INSERT INTO fanlane.leased_lanes VALUES ('\x10338d1b53ae64750f9978b7', 'globex', 'rcpt_7ngw656k3bww3pxun7jgzkkipt');
INSERT INTO fanlane.leases VALUES ('globex', 'rcpt_6ikjujndxhy32wrtbujcscyzmd', 'ep_3emclac2mv2sws3erli7qmv5gs', 0, true, '2026-12-31 01:22:40.717987+00', '2127-01-01 01:22:40.721001+00', NULL);
INSERT INTO fanlane.leases VALUES ('globex', 'rcpt_7ngw656k3bww3pxun7jgzkkipt', 'ep_3emclac2mv2sws3erli7qmv5gs', 0, false, '2026-12-31 01:22:46.854607+00', '2126-12-31 02:22:46.854607+00', '\x5b7b226964223a22646c765f6335653937663161636234663231636439373830363132313662656133366532222c226576656e745f6964223a226576745f303030333036653261313264306430616365396535623039333039336261663530653531653331303937646665643136222c2274797065223a226f726465722e70616964222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c22637265617465645f6174223a22323032362d31322d33315430313a32323a34362e3730393530325a222c22617474656d7074223a312c2265786368616e6765223a7b22526563697065223a2264617461222c225265717565737448656164657273223a223137393836383031363620207374616e646172642d776562686f6f6b7320582d576562686f6f6b2032222c22526573706f6e736548656164657273223a6e756c6c2c22526573706f6e7365223a6e756c6c7d7d5d');
INSERT INTO fanlane.notices OVERRIDING SYSTEM VALUE VALUES (3, 'endpoint.disabled', 'globex', 'ep_3fy6bipmhueweyvfxh64b6sz6l', '{"reason": "manual"}', false, 0, '2026-12-31 01:22:47.557892+00', '2026-12-31 01:22:47.557892+00');
INSERT INTO fanlane.operator_tokens VALUES ('tok_5njqqpqnciccsdenrdnz7gjerg', '\xfa06673d032900d2c487b169f84e1b589f283f9c682b522b801654af695d192b', 'may read', 'read', 'admin_token', '2026-12-31 01:22:39.562597+00', NULL);
INSERT INTO fanlane.operator_tokens VALUES ('tok_hrsrinivims5fm5r3hk2u6vgwd', '\x86c5ae5a2333f5406f171c9344d853c587c61760ac546356e63493372d7ce1c2', 'may emit', 'emit', 'admin_token', '2026-12-31 01:22:39.564158+00', NULL);
INSERT INTO fanlane.outbox OVERRIDING SYSTEM VALUE VALUES (15, '923', '2026-12-31 01:22:48.029706+00', '2026-12-31 01:22:48.029837+00', 4, 'evt_000306e2a142fe8dffdac186a1c35e34c4ff56ccb4eeb119', 'acme', 'invoice.paid', 'inv_42', NULL, NULL, 'http://127.0.0.1:1/callback', NULL, '{"z":1, "a":1.10, "n":9007199254740993, "t":"R&D <b> é 😀", "s":"a\u0000b"}', NULL, NULL, NULL, NULL);
INSERT INTO fanlane.outbox OVERRIDING SYSTEM VALUE VALUES (16, '926', '2026-12-31 01:22:48.617592+00', '2026-12-31 01:22:46.591754+00', 3, 'evt_000306e2a12d0d0ace9e5b093093baf50e51e31097dfed16', 'globex', 'order.paid', 'order_7', NULL, NULL, NULL, NULL, NULL, '\x7b226964223a226576745f303030333036653261313264306430616365396535623039333039336261663530653531653331303937646665643136222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430313a32323a34362e3539313735345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', 'dlv_c5e97f1acb4f21cd31dd2edeef8be96f', 'ep_3fy6bipmhueweyvfxh64b6sz6l', 'dlv_c5e97f1acb4f21cd529700d98bd1cfef');
INSERT INTO fanlane.owners VALUES (0, 1, 0, 'vm/6149', '2026-12-31 01:22:47.890519+00');
INSERT INTO fanlane.owners VALUES (1, 1, 3, 'vm/6149', '2026-12-31 01:22:47.89053+00');
INSERT INTO fanlane.owners VALUES (2, 1, 0, 'vm/6149', '2026-12-31 01:22:47.890534+00');
INSERT INTO fanlane.owners VALUES (3, 1, 70, 'vm/6149', '2026-12-31 01:22:47.890536+00');
INSERT INTO fanlane.positions VALUES ('rig_666mlgsgph-dispatcher', 'rig_666mlgsgph.events', 0, '12c036d0-ccea-5239-3265-af1799d78344', 0, '2026-12-31 01:22:47.890863+00');
INSERT INTO fanlane.positions VALUES ('rig_666mlgsgph-dispatcher', 'rig_666mlgsgph.events', 1, '12c036d0-ccea-5239-3265-af1799d78344', 2, '2026-12-31 01:22:47.890875+00');
INSERT INTO fanlane.positions VALUES ('rig_666mlgsgph-dispatcher', 'rig_666mlgsgph.events', 2, '12c036d0-ccea-5239-3265-af1799d78344', 0, '2026-12-31 01:22:47.89088+00');
INSERT INTO fanlane.positions VALUES ('rig_666mlgsgph-dlq', 'rig_666mlgsgph.dlq', 0, '2fb53509-fe66-e440-42da-708088acfab7', 0, '2026-12-31 01:22:47.73671+00');
INSERT INTO fanlane.positions VALUES ('rig_666mlgsgph-dlq', 'rig_666mlgsgph.dlq', 1, '2fb53509-fe66-e440-42da-708088acfab7', 0, '2026-12-31 01:22:47.736722+00');
INSERT INTO fanlane.positions VALUES ('rig_666mlgsgph-dlq', 'rig_666mlgsgph.dlq', 2, '2fb53509-fe66-e440-42da-708088acfab7', 0, '2026-12-31 01:22:47.736727+00');
INSERT INTO fanlane.positions VALUES ('rig_666mlgsgph-dlq', 'rig_666mlgsgph.dlq', 3, '2fb53509-fe66-e440-42da-708088acfab7', 3, '2026-12-31 01:22:47.736731+00');
INSERT INTO fanlane.positions VALUES ('rig_666mlgsgph-dispatcher', 'rig_666mlgsgph.events', 3, '12c036d0-ccea-5239-3265-af1799d78344', 11, '2026-12-31 01:22:47.890901+00');
INSERT INTO fanlane.purges VALUES ('delivery_log', -9223372036854775808, '2026-12-31 01:22:46.654881+00');
INSERT INTO fanlane.purges VALUES ('dead_letters', -9223372036854775808, '2026-12-31 01:22:46.512045+00');
INSERT INTO fanlane.purges VALUES ('event_log', -9223372036854775808, '2026-12-31 01:22:46.650913+00');
INSERT INTO fanlane.purges VALUES ('body_packs', -9223372036854775808, '2026-12-31 01:22:46.651928+00');
INSERT INTO fanlane.purges VALUES ('success_packs', -9223372036854775808, '2026-12-31 01:22:46.652948+00');
INSERT INTO fanlane.relay_sources VALUES ('127.0.0.1:38657/rig_666mlgsgph', '2026-12-31 01:22:36.533542+00');
INSERT INTO fanlane.replay_deliveries OVERRIDING SYSTEM VALUE VALUES ('rpl_jzrzr5vfzo6wlzlodamuzkdzxn', 1, -4185674625607327283, 'dlv_c5e97f1acb4f21cd31dd2edeef8be96f', 'ep_3fy6bipmhueweyvfxh64b6sz6l');
INSERT INTO fanlane.replays VALUES ('rpl_jzrzr5vfzo6wlzlodamuzkdzxn', 'globex', 'ep_3fy6bipmhueweyvfxh64b6sz6l', true, '2026-12-24 01:22:48.032109+00', 'running', 'arriving', false, '2026-12-31 01:22:48.619964+00', 1, 1, 0, '2026-12-31 01:22:49.055033+00', '2126-12-31 01:22:48.610743+00', '2026-12-31 01:22:48.036962+00', NULL, false, 0, 0, 1, 0, '2026-12-31 01:22:48.9496+00');
INSERT INTO fanlane.retry_policies VALUES ('once', '{}', 1, 1, 30000, 'any', true, false, false, false);
INSERT INTO fanlane.retry_policies VALUES ('hourly', '{3600000}', 1, 1, 30000, 'any', true, false, false, false);
INSERT INTO fanlane.retry_policies VALUES ('steady', '{3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000}', 1, 1, 30000, 'any', true, false, false, false);
INSERT INTO fanlane.schema_versions VALUES (1, 0, true, '2026-12-31 01:22:36.094568');
INSERT INTO fanlane.schema_versions VALUES (2, 1, true, '2026-12-31 01:22:36.097782');
INSERT INTO fanlane.schema_versions VALUES (3, 2, true, '2026-12-31 01:22:36.131689');
INSERT INTO fanlane.schema_versions VALUES (4, 3, true, '2026-12-31 01:22:36.173016');
INSERT INTO fanlane.schema_versions VALUES (5, 4, true, '2026-12-31 01:22:36.175589');
INSERT INTO fanlane.schema_versions VALUES (6, 5, true, '2026-12-31 01:22:36.176908');
INSERT INTO fanlane.schema_versions VALUES (7, 6, true, '2026-12-31 01:22:36.178569');
INSERT INTO fanlane.schema_versions VALUES (8, 7, true, '2026-12-31 01:22:36.179842');
INSERT INTO fanlane.schema_versions VALUES (9, 8, true, '2026-12-31 01:22:36.184356');
INSERT INTO fanlane.schema_versions VALUES (10, 9, true, '2026-12-31 01:22:36.211051');
INSERT INTO fanlane.schema_versions VALUES (11, 10, true, '2026-12-31 01:22:36.213453');
INSERT INTO fanlane.schema_versions VALUES (12, 11, true, '2026-12-31 01:22:36.214265');
INSERT INTO fanlane.schema_versions VALUES (13, 12, true, '2026-12-31 01:22:36.216966');
INSERT INTO fanlane.schema_versions VALUES (14, 13, true, '2026-12-31 01:22:36.218214');
INSERT INTO fanlane.schema_versions VALUES (15, 14, true, '2026-12-31 01:22:36.22328');
INSERT INTO fanlane.schema_versions VALUES (16, 15, true, '2026-12-31 01:22:36.225849');
INSERT INTO fanlane.schema_versions VALUES (17, 16, true, '2026-12-31 01:22:36.233958');
INSERT INTO fanlane.schema_versions VALUES (18, 17, true, '2026-12-31 01:22:36.234859');
INSERT INTO fanlane.schema_versions VALUES (19, 18, true, '2026-12-31 01:22:36.237484');
INSERT INTO fanlane.schema_versions VALUES (20, 19, true, '2026-12-31 01:22:36.241695');
INSERT INTO fanlane.schema_versions VALUES (21, 20, true, '2026-12-31 01:22:36.243848');
INSERT INTO fanlane.schema_versions VALUES (22, 21, true, '2026-12-31 01:22:36.247551');
INSERT INTO fanlane.schema_versions VALUES (23, 22, true, '2026-12-31 01:22:36.27785');
INSERT INTO fanlane.secrets VALUES ('sec_ofefilv6wickf2eoiped5gxfy2', 'globex', '\x013134963bd22ae5b19b2ade885a081151b9ad40fbbfdb2bc7a0dec0cbbda552bb52dc1181bea511bfc063982c3c800811e0db80fe59ca4fb0351d3e7c0c9f5565ae1f8ed243f3fda8715ea2ab141224c21d6e4f2ecd78dcbae4bc535fb1d5a1c5c2bf9cf84ad211c8694597c72aefeca0bdaa809eb7b9b467ff3e477c0c6296eebeccd9c34d2137b9a3dfaedeaa16c7c4c104c1bf7950355ed319ef2784e07011aba6566f16', '2026-12-31 01:22:39.554454+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_hawl4b5bjy5hxo5rmhzmknqj4n', 'globex', '\x013134963bd22ae5b1a2f99f7cb984f824f36a71f2de15ef5a8acb36e380eef8371104357b0b2dd8a099f0aaa69405b3bef0d66d4bcb8460097b11f387f8ec705d561ae476503578f615e6771faab014fb130ad66ef8ba4825b82e8e5d135ece0b124024966fd9798ce692c80c14fa8ab578391f928f6b40e67ba108ee1dd518e16d5d513875f5aac1370a050f6027b58881e191028868cb4af660cae2589da5093d018bec1d', '2026-12-31 01:22:39.561366+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_hwysoebqkyafom3iuz5qha65vn', 'globex', '\x013134963bd22ae5b11249bfe595fe7407554890dafbde8d3a769fc3d8b0282e9721f164fb82951cd2086ae56cdbac7cbdc77008a5c26f845ac12a381a83d390c906cc61803e7c1b74d426165df6dbda9fe605662c564910095dbfc90cad6ef209fae5d1f1e3514d7c', '2026-12-31 01:22:39.579137+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_n2xv3w6uxfjy6booolqvfw22vx', 'globex', '\x013134963bd22ae5b1377c5d33b19428ad51e8f5f9e28ea70b61708256162b616691f4f6948dbee7f0c96ff93cf207622aa87182a4cf016b8a7b39821725ac1c62d06e27aee71b09a447055e02de754a12f15bcb786265e67777f80043f604c3166b94412ecafecfb17615fe04df2f11a9fcfd2c276365d573994474bd784a44f00d21d1ffb809e899177b209be1d38dc28eb144627317dadb8e772c31473c4786a5af5d7c32', '2026-12-31 01:22:39.580652+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_m5rdtqs3fbasagueb2wjhy26o3', 'globex', '\x013134963bd22ae5b14ee9e718ac426d35e6a828031c5ab1692f35f592025ce0e03144114d1193232fbb1704e2bdab2fb6fd2c79a487ea10dbc2380bffb7656a3c738a9af66a4e31c4f21cb5a06335c9061e6d3d1f0d69814332d958ed13c31802b5ede19c8b71f280a4ed0995d0e6ab1be5f6325f8fb8b7551354e3c2768e6202889a2ff430f7725bc6b88b97f66f3e81c1e2832d99372f5c8ef243ebbd5d73', '2026-12-31 01:22:39.595336+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_33s7zhzotnkw3yr5szq754nrui', 'globex', '\x013134963bd22ae5b15970c5e79460c662f89e94890678a351d0d029e3db115863e34981853d4f8c78a59d0193167b9d6beb2c7bdead5820e5dc429ba118e818776cecdc49dd53b4eb48564bd93e3cbeb0b0f2d66490b73fb4026bf201a49c683f13e72e3fd598259d15856c2a56f9d5eb7427ac2b1a4eece7e97f56c3d687c0ed540ac2d77a4db81cbc145c2cb736142d1c56bc5f103f852ac925db533b20363408a09a9d1e12ea569bf57dab1dffb8c2e6009e9095064f7662d5a33213b2f1dada9da7e3c0295c58383599a49d053d1e967b26d3f8331e9cbe554c346d4c2e39e04ebcf4d3ad1fb9b6393d5d49c7f31a723f18f06b095a6ab753bb8d70337d743b5b5c341be3ef3a54fe77e4027332086681e1551314cb65d4c056367853a1d3398aed1a6b8a21ee822ea6969e727cb45bd24c09b36bb284004e48065eb45cd3a413c882a6d715ecc9efa3b6d2c61323c455ad4352cd7b81dd3b2e10b2e542749ac4d898db5527eb90f97ca3a6fdf7cb55c90c0837a55c9558d65209bc6ccea86f9bafe3f738f8feec381897228b69dfc5e993f268c422081aa132782adcd137779b518131e6d4484d6d13d94e8bd63d7be3087b5075248e95208209d9393917a3f1c79d4c96ed79da30005bd10e54dd6b1302e1a56bcfee0a88aae0d52357fb5ba0dbefa1fd798275708beee4bad1304f64d5115b92d880ccd28dc906e6945190bb867c6cf291bd7cbc345982f2b8b3a5886e770248baf4521a84f7fadf46a84229ec0f1e96fafe4dd8af714fffc3583e1d476f7c4ec3bd7aa0b31c438fb27f410448ae8f8c71422677d766db7cfb533d56852264979ebf0a330b2dfc7f84aaa4c6b55bd8ef2ea4a471bcf1c97c15e688f08baf38892903968018995f91a5c8bede2b2690e02c79234390bbf2f79ecdd3964a7e7e7095181d6b62bda1a0e8143648fb4824e7a83ec94da214c0d9a2df1b22b55496efc959c6c582bca46606b6208c6cf9098f1da55dee31f079ca6840a2be8389260c9052e994e3baea0ce3fca0c236161601147de671108cb8a57ecb550910d46642b8789ce563c6f6da6749fbfd39a45dc7666467cbd6cf4992e8f6ff58b3a76ef643f64d67d56e4488181cde261f80487649b3f497777aebb8ebf0c071fe17154b85840e5801512921f2d52d5205644a0f587ba93a2a07096f4cbb2bbddce85e66920a5d419a898636903d7b67bd6447a30e19ebb1d08f361b1b296b9f2c7250e01200cd7f912c3e39c3801e49a99a37e0940e82c34c093aa5e88c65336b40844cc789d42c0a5993c5c9fb4f151e847803b13c038ad266e6a2eb101beaa69d58503451838c3ad61de7e651fd31855b73c92868c7f0712359d6bc748bc850538b0d50b37d4729fdf1273018a4651ea793b6f4301abf3b4f9c446e49c64f76b1dd56fd6c587f17af273e6759a81ccc20bcb79ca11e27b8fa21613244f8a133e1f30a80654099be27c37a8ac97d85355107fe0c8fdbbb1c30dd7b7e66a6934c86a335e45e7515f39609c75525f3cb2fe017472416dc4c3328ab37b6f954030702a256780fbf5758e40692c6d3d5130cc03e8cd75ef10b42ee3d8028bffe403220f846fd8bf9a08c75ae5c3f9796b807cb4686681aba69dff95c2961ceea6a00c55f64db0a83390d6bb898900f10e84f4badf4157e9f110b97c6639969ec82865a4b8f88b496edf6979c7df2c374c19859d61cd09f6a4746f5c208c603114094553798fc1646ec1dba8f2493138ef22d83b7249ee41cfa54a8a29f39c0a8d235d30689abfe53428a9b5269cf220e5e839b8d37ab835449d8b3fd6ca0fa03e83d61b8b39c7b0de47fb70ff7d3b45878b951145b150968f161e3de55c02ef3bb73a12b70094af9a912afa78713d63b9b4b6f4bfc8b5c220a7e136e1a70319fcc284937d324cfb21175ccdbc3a22806b220af1a785c46e678a06af055a917ed41e8aac4dc6ddedb37d300d55583dd7d59d21bef8cae774c1357e3a5239238', '2026-12-31 01:22:39.595629+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_capyvyde3mh6onx2uoplcjwtk5', 'globex', '\x013134963bd22ae5b10a26370f02bb67d0558b122c582bf4b9848192942c22f29a768616b963364c50807d87fbbb94a249681bb49d37dfe14cfb9b59533d6eb068599cb84efd7308d897cd86650200ee667d9465e6bce13b67a258d9fa0736b8ee525ef0eec4706a9e5f3f6fdd5d24b904e85ba895079b709cbad1d69358047052f20a7ca60d58e3ebc2d350d87c6ceacefc0748d51ebaafcd5b262cc58b8b741cca4f13aae35a913dbc5b259f62c10b124dd90c5f1f28d9cba31ea488a0a64a573513db5bdba21c8113e0ebf20800633d', '2026-12-31 01:22:39.597077+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_7frwsc4i5475q7utsjmhkyapj5', 'hooli', '\x013134963bd22ae5b100ffc3c4e4ab78342365f794b422c861a043a42d9e2a1d1d7a1e1a82cf525ff05022a5d33695047f185286f87bbccaad00a7c721e76552246149ac75068b0b1a4b45974f9ce30a0e5b89ccad9e8c5747d10997e29d007036bda63ddb58471df19207f0230e693e883c4fbfbcf5885e13da06ae480be20dea2d77db1bdf3ce910dfc9cf48fd7733a0fffd4ffd344b33ee6f54682cf28ca244fa23e868c3', '2026-12-31 01:22:39.613033+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_iufihjiyxampjxqsuj5cg3uzta', 'initech', '\x013134963bd22ae5b16ffa1ede248fd0dde74f7259de0290e7fe60a2da4ce6d58717e4aedbfcac094ed9a6bb205b9a51860dd17931a1b431c148bd3bc664805d3a87830c8119ddaef0d1ce0105b6b7bd744efa93f3fe2f4e2b510f7a28e51cf52b5d8b03113797d173ec731dbdbbbc1807ff9de2e4896106e90f49d83df2e918dc72a76fe91ef446ff2031481ad988fd1803e5002e0491e7df3c4713f93d6487d7211a3aab42', '2026-12-31 01:22:47.675551+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_4kjdyroygykwag5ydohnex244n', 'acme', '\x013134963bd22ae5b1eba15be3a440f680cc3869cb367c721a6f80a8bef2f2cc62ca28cd9a460817dc44ba1a484a7b940da0849f629d1a218e7c208f2c347f573df57620720d45ded5cedccbb3e23ada289acb9467450c9d0d72d57be9e642ad3c6535a8551770242ba46311cefcabc1c61e8029fb950b50907ecff8e5023e9199b21c4094e58cd9a7aa1a079577783e827cb9c104a8665b4aaadf3859720cc2db8f012b391d', '2026-12-31 01:22:47.690753+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_sfa4orfo7jh3y2bt5qlwon7ak2', 'acme', '\x013134963bd22ae5b1beb1cb2a22be1cd9c276357354dc33f4d90ef9c550778cc065af98531df542bd2525b41d08b986555654fd114db0a9df7a4c4006feba26bfd00d4b0298a097d7e9c05fd4', '2026-12-31 01:22:47.694552+00', NULL);
INSERT INTO fanlane.sequences VALUES ('hooli', 'order_7', 104);
INSERT INTO fanlane.sequences VALUES ('fanlane', 'ep_jwszpug25v7u55l37543sp3ert', 1);
INSERT INTO fanlane.sequences VALUES ('fanlane', 'tenant/globex', 1);
INSERT INTO fanlane.sequences VALUES ('globex', 'order_7', 4);
INSERT INTO fanlane.sequences VALUES ('initech', 'order_7', 1);
INSERT INTO fanlane.sequences VALUES ('acme', 'inv_42', 4);
INSERT INTO fanlane.sessions VALUES ('\x62ac668904c6c1c73fa326624ca7e257b48096ea02e45664f4f211b2a2e289d3', 'scoped_link', 'globex', NULL, '2126-12-31 01:37:39.565967+00', '{}', NULL, 'read', 'hank', '');
INSERT INTO fanlane.settings_version VALUES (64);
INSERT INTO fanlane.signing_keys VALUES ('sec_ofefilv6wickf2eoiped5gxfy2', 'globex', '', 'whpk_eMmEQzrYzlxXZLzMEtOwd1RgbKbBGUo8+lUPvkIdSPs=', true, '2026-12-31 01:22:39.556227+00', '2127-01-03 01:22:39.560924+00', false);
INSERT INTO fanlane.signing_keys VALUES ('sec_hawl4b5bjy5hxo5rmhzmknqj4n', 'globex', '', 'whpk_I2ZzrgEooitbhr63D+73eHAzjB8fMeKp0dElMgxG2ws=', true, '2026-12-31 01:22:39.56152+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_n2xv3w6uxfjy6booolqvfw22vx', 'globex', 'ep_ota5yd5nripvn2zgxn2ojnm5rz', 'whpk_aT0wWN0pgaiKrNJ/dpM4TGyUmTXWhVjAOSAQSuvnYEI=', true, '2026-12-31 01:22:39.580822+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_capyvyde3mh6onx2uoplcjwtk5', 'globex', 'ep_jwszpug25v7u55l37543sp3ert', 'whpk_O92e48r/T9EROdKI9izUytPUwyJ77OrGo9B4g24KzPw=', false, '2026-12-31 01:22:39.59723+00', NULL, true);
INSERT INTO fanlane.signing_keys VALUES ('sec_7frwsc4i5475q7utsjmhkyapj5', 'hooli', '', 'whpk_mU2Rvl23JtlC/485iFYHRhI6VfjEj06CkmOFpb2vQoY=', true, '2026-12-31 01:22:39.613186+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_iufihjiyxampjxqsuj5cg3uzta', 'initech', '', 'whpk_idr2gNIC6bqQuKGYZ+9XmxKqAhzaJid9jBUqbK+d/TY=', true, '2026-12-31 01:22:47.675911+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_4kjdyroygykwag5ydohnex244n', 'acme', '', 'whpk_nETaujuzYVsm9tGLcTKMeVELKSp5SdmhB6Q0AJvY7nY=', true, '2026-12-31 01:22:47.69093+00', NULL, false);
INSERT INTO fanlane.success_packs_20261231 VALUES ('2026-12-31 01:22:39.6+00', '2026-12-31 01:22:39.684426+00', 200, 'hooli', 'ep_mq4byehwd22cbcp4vrjrcsjpms', 'http://127.0.0.1:1/packed', '{2564997634930651667,3562098213796188971,4895728319982558125,-1439148719756443359}', '{7105061878709342278,-4765905767694522635,1202904019155118634,-5697058844484887135}', '{82332,82333,82334,82335}', '{82332,83824,84138,84426}', '{749,279,246,253}', '\x28b52ffd44002801650400b2471c1e30710577fc1e56bcd979aa8fde49e1e91ca8b43557767274d085a18c210a0b47c0796bd21844f3ad26957ea89579a108ade18e4c6da48bb4299519ab2b77b509473614874f742e3676c8317789a3b7e7030c95917b4691f6c782fc5aaca512ceaca99a539d7d7f5868ec410f1a9a001007008a8ba5203e7bc2d81ad08d009a350c7d46b3c079284f4c857076');
INSERT INTO fanlane.success_ranges VALUES (8107540257012443894, -6201530993141125129, 64, '2026-12-31');
INSERT INTO fanlane.tenant_versions VALUES ('fanlane', 1);
INSERT INTO fanlane.tenant_versions VALUES ('', 43);
INSERT INTO fanlane.tenant_versions VALUES ('globex', 61);
INSERT INTO fanlane.tenant_versions VALUES ('hooli', 62);
INSERT INTO fanlane.tenant_versions VALUES ('initech', 63);
INSERT INTO fanlane.tenant_versions VALUES ('acme', 64);
INSERT INTO fanlane.tenants VALUES ('fanlane', 'standard-webhooks', 'X-Webhook', 'standard', 0, 259200000, '', '2026-12-31 01:22:36.111924+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO fanlane.tenants VALUES ('globex', 'standard-webhooks', 'X-Webhook', 'hourly', 0, 259200000, 'ops@globex.example', '2026-12-31 01:22:39.548936+00', NULL, NULL, 'resource', 'data', 'Globex', '{"plan": "gold"}', 5, 500, 8, NULL, 0, NULL);
INSERT INTO fanlane.tenants VALUES ('hooli', 'standard-webhooks', 'X-Webhook', 'standard', 0, 259200000, '', '2026-12-31 01:22:39.609952+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO fanlane.tenants VALUES ('initech', 'standard-webhooks', 'X-Webhook', 'standard', 0, 259200000, '', '2026-12-31 01:22:47.66985+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, '2026-12-31 01:22:47.670566+00', 0, NULL);
INSERT INTO fanlane.tenants VALUES ('acme', 'standard-webhooks', 'X-Webhook', 'steady', 0, 259200000, '', '2026-12-31 01:22:47.687592+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO fanlane.tombstones VALUES ('dlv_c5e97f1acb4f21cd529700d98bd1cfef', 'ep_3fy6bipmhueweyvfxh64b6sz6l', 3, 6, '2026-12-31 01:22:46.711075+00', true);
INSERT INTO fanlane.tombstones VALUES ('dlv_c5e97f1acb4f21cd873f5391f00d4813', 'ep_irhyprcx4kg7bfpxcu25rqjbrj', 3, 6, '2026-12-31 01:22:46.882579+00', true);
INSERT INTO fanlane.tombstones VALUES ('dlv_930a32a51acde62bee8069d98e4bdd7b', 'ep_7b5i5jl6c7y4h6vgf4dfvykdpe', 3, 9, '2026-12-31 01:22:47.722788+00', true);
INSERT INTO fanlane.tombstones VALUES ('dlv_e5b8e7942d9688eb8be80f621b7077b9', 'ep_7b5i5jl6c7y4h6vgf4dfvykdpe', 3, 10, '2026-12-31 01:22:47.787841+00', false);
INSERT INTO fanlane.topics VALUES ('rig_666mlgsgph.events', 4);
INSERT INTO fanlane.usage VALUES ('globex', '2026-12-31', 2, 9, 9, 7);
INSERT INTO fanlane.usage VALUES ('hooli', '2026-12-31', 4, 4, 4, 4);
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (7, '{globex}', '{2026-12-31}', '{1}', '{3}', '{0}', '{3}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (8, '{globex}', '{2026-12-31}', '{0}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (9, '{globex}', '{2026-12-31}', '{0}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (10, '{fanlane}', '{2026-12-31}', '{2}', '{0}', '{0}', '{0}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (11, '{globex}', '{2026-12-31}', '{1}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (12, '{initech}', '{2026-12-31}', '{1}', '{0}', '{0}', '{0}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (13, '{acme}', '{2026-12-31}', '{1}', '{3}', '{0}', '{3}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (14, '{acme}', '{2026-12-31}', '{1}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.wakes VALUES ('globex', 'ep_irhyprcx4kg7bfpxcu25rqjbrj', 0, 0, 1);
SELECT pg_catalog.setval('fanlane.awaited_resends_position_seq', 1, true);
SELECT pg_catalog.setval('fanlane.incidents_id_seq', 1, false);
SELECT pg_catalog.setval('fanlane.notices_id_seq', 3, true);
SELECT pg_catalog.setval('fanlane.outbox_id_seq', 16, true);
SELECT pg_catalog.setval('fanlane.replay_deliveries_position_seq', 1, true);
SELECT pg_catalog.setval('fanlane.schema_versions_id_seq', 23, true);
SELECT pg_catalog.setval('fanlane.usage_increments_id_seq', 14, true);
SELECT pg_catalog.setval('fanlane.vacated_id_seq', 1, true);
ALTER TABLE ONLY fanlane.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY fanlane.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (at, id);
ALTER TABLE ONLY fanlane.awaited_resends
    ADD CONSTRAINT awaited_resends_pkey PRIMARY KEY (endpoint_id, "position");
ALTER TABLE ONLY fanlane.backlog_events
    ADD CONSTRAINT backlog_events_pkey PRIMARY KEY (event_key, partition, tenant, event_id);
ALTER TABLE ONLY fanlane.backlog
    ADD CONSTRAINT backlog_pkey PRIMARY KEY (event_key, id, lane);
ALTER TABLE ONLY fanlane.blocked_notices
    ADD CONSTRAINT blocked_notices_pkey PRIMARY KEY (endpoint_id);
ALTER TABLE ONLY fanlane.compatibility
    ADD CONSTRAINT compatibility_pkey PRIMARY KEY (version);
ALTER TABLE ONLY fanlane.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (id, dead_at);
ALTER TABLE ONLY fanlane.dead_letters_20261231
    ADD CONSTRAINT dead_letters_20261231_pkey PRIMARY KEY (id, dead_at);
ALTER TABLE ONLY fanlane.dead_letters_default
    ADD CONSTRAINT dead_letters_default_pkey PRIMARY KEY (id, dead_at);
ALTER TABLE ONLY fanlane.digests
    ADD CONSTRAINT digests_pkey PRIMARY KEY (tenant);
ALTER TABLE ONLY fanlane.dispatchers
    ADD CONSTRAINT dispatchers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.endpoint_health
    ADD CONSTRAINT endpoint_health_pkey PRIMARY KEY (endpoint_id);
ALTER TABLE ONLY fanlane.endpoint_stats
    ADD CONSTRAINT endpoint_stats_pkey PRIMARY KEY (endpoint_id, bucket);
ALTER TABLE ONLY fanlane.endpoints
    ADD CONSTRAINT endpoints_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.event_types
    ADD CONSTRAINT event_types_pkey PRIMARY KEY (type);
ALTER TABLE ONLY fanlane.expressions
    ADD CONSTRAINT expressions_pkey PRIMARY KEY (tenant, version);
ALTER TABLE ONLY fanlane.heartbeats
    ADD CONSTRAINT heartbeats_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (tenant, key);
ALTER TABLE ONLY fanlane.incidents
    ADD CONSTRAINT incidents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.lanes
    ADD CONSTRAINT lanes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.last_pulls
    ADD CONSTRAINT last_pulls_pkey PRIMARY KEY (endpoint_id);
ALTER TABLE ONLY fanlane.leased_lanes
    ADD CONSTRAINT leased_lanes_pkey PRIMARY KEY (lane);
ALTER TABLE ONLY fanlane.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (tenant, receipt);
ALTER TABLE ONLY fanlane.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.operator_tokens
    ADD CONSTRAINT operator_tokens_hash_key UNIQUE (hash);
ALTER TABLE ONLY fanlane.operator_tokens
    ADD CONSTRAINT operator_tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (partition);
ALTER TABLE ONLY fanlane.positions
    ADD CONSTRAINT positions_pkey PRIMARY KEY (group_name, topic, partition);
ALTER TABLE ONLY fanlane.purges
    ADD CONSTRAINT purges_pkey PRIMARY KEY (name);
ALTER TABLE ONLY fanlane.relay_sources
    ADD CONSTRAINT relay_sources_pkey PRIMARY KEY (name);
ALTER TABLE ONLY fanlane.replay_deliveries
    ADD CONSTRAINT replay_deliveries_pkey PRIMARY KEY (replay_id, "position");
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
ALTER TABLE ONLY fanlane.usage_increments
    ADD CONSTRAINT usage_increments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fanlane.usage
    ADD CONSTRAINT usage_pkey PRIMARY KEY (tenant, day);
ALTER TABLE ONLY fanlane.vacated
    ADD CONSTRAINT vacated_pkey PRIMARY KEY (partition, id);
ALTER TABLE ONLY fanlane.wakes
    ADD CONSTRAINT wakes_pkey PRIMARY KEY (tenant, endpoint_id);
CREATE INDEX api_keys_tenant_created_at_idx ON fanlane.api_keys USING btree (tenant, created_at);
CREATE INDEX audit_log_action_at_id_idx ON fanlane.audit_log USING btree (action, at, id);
CREATE INDEX audit_log_actor_at_id_idx ON fanlane.audit_log USING btree (actor, at, id);
CREATE INDEX audit_log_tenant_action ON fanlane.audit_log USING btree ((((tenant || ' '::text) || action)), at, id);
CREATE INDEX audit_log_tenant_actor ON fanlane.audit_log USING btree ((((tenant || ' '::text) || actor)), at, id);
CREATE INDEX audit_log_tenant_at_id_idx ON fanlane.audit_log USING btree (tenant, at, id);
CREATE INDEX audit_log_tenant_idx ON fanlane.audit_log USING btree (tenant) WHERE (changes IS NOT NULL);
CREATE INDEX audit_log_tenant_shown_actor ON fanlane.audit_log USING btree ((((tenant || ' '::text) ||
CASE
    WHEN by_operator THEN 'operator'::text
    ELSE actor
END)), at, id);
CREATE INDEX backlog_endpoint_id_blocked_at_idx ON fanlane.backlog USING btree (endpoint_id, blocked_at) WHERE ((blocked_at IS NOT NULL) AND (dead_at IS NULL));
CREATE INDEX backlog_endpoint_id_created_at_idx ON fanlane.backlog USING btree (endpoint_id, created_at);
CREATE INDEX backlog_lane_rank_kafka_offset_idx ON fanlane.backlog USING btree (lane, rank, kafka_offset);
CREATE INDEX backlog_tenant_created_at_idx ON fanlane.backlog USING btree (tenant, created_at);
CREATE INDEX backlog_tenant_resource_id_endpoint_id_sequence_idx ON fanlane.backlog USING btree (tenant, resource_id, endpoint_id, sequence) WHERE (sequence > 64);
CREATE INDEX backlog_tenant_resource_id_sequence_idx ON fanlane.backlog USING btree (tenant, resource_id, sequence);
CREATE INDEX body_packs_tenant_id_idx ON ONLY fanlane.body_packs USING btree (tenant, id);
CREATE INDEX body_packs_20261231_tenant_id_idx ON fanlane.body_packs_20261231 USING btree (tenant, id);
CREATE INDEX body_packs_default_tenant_id_idx ON fanlane.body_packs_default USING btree (tenant, id);
CREATE INDEX dead_letters_dead_at_id_idx ON ONLY fanlane.dead_letters USING btree (dead_at, id);
CREATE INDEX dead_letters_20261231_dead_at_id_idx ON fanlane.dead_letters_20261231 USING btree (dead_at, id);
CREATE INDEX dead_letters_endpoint_id_dead_at_id_idx ON ONLY fanlane.dead_letters USING btree (endpoint_id, dead_at, id);
CREATE INDEX dead_letters_20261231_endpoint_id_dead_at_id_idx ON fanlane.dead_letters_20261231 USING btree (endpoint_id, dead_at, id);
CREATE INDEX dead_letters_endpoint_id_dead_at_idx ON ONLY fanlane.dead_letters USING btree (endpoint_id, dead_at) WHERE (resent_at IS NULL);
CREATE INDEX dead_letters_20261231_endpoint_id_dead_at_idx ON fanlane.dead_letters_20261231 USING btree (endpoint_id, dead_at) WHERE (resent_at IS NULL);
CREATE INDEX dead_letters_event_key_idx ON ONLY fanlane.dead_letters USING btree (event_key);
CREATE INDEX dead_letters_20261231_event_key_idx ON fanlane.dead_letters_20261231 USING btree (event_key);
CREATE INDEX dead_letters_tenant_dead_at_id_idx ON ONLY fanlane.dead_letters USING btree (tenant, dead_at, id);
CREATE INDEX dead_letters_20261231_tenant_dead_at_id_idx ON fanlane.dead_letters_20261231 USING btree (tenant, dead_at, id);
CREATE INDEX dead_letters_tenant_resource_id_dead_at_id_idx ON ONLY fanlane.dead_letters USING btree (tenant, resource_id, dead_at, id);
CREATE INDEX dead_letters_20261231_tenant_resource_id_dead_at_id_idx ON fanlane.dead_letters_20261231 USING btree (tenant, resource_id, dead_at, id);
CREATE INDEX dead_letters_tenant_resource_id_endpoint_id_dead_at_id_idx ON ONLY fanlane.dead_letters USING btree (tenant, resource_id, endpoint_id, dead_at, id);
CREATE INDEX dead_letters_20261231_tenant_resource_id_endpoint_id_dead_a_idx ON fanlane.dead_letters_20261231 USING btree (tenant, resource_id, endpoint_id, dead_at, id);
CREATE INDEX dead_letters_tenant_resource_id_endpoint_id_idx ON ONLY fanlane.dead_letters USING btree (tenant, resource_id, endpoint_id) WHERE (resent_at IS NULL);
CREATE INDEX dead_letters_20261231_tenant_resource_id_endpoint_id_idx ON fanlane.dead_letters_20261231 USING btree (tenant, resource_id, endpoint_id) WHERE (resent_at IS NULL);
CREATE INDEX dead_letters_tenant_resource_id_reason_dead_at_id_idx ON ONLY fanlane.dead_letters USING btree (tenant, resource_id, reason, dead_at, id);
CREATE INDEX dead_letters_20261231_tenant_resource_id_reason_dead_at_id_idx ON fanlane.dead_letters_20261231 USING btree (tenant, resource_id, reason, dead_at, id);
CREATE INDEX dead_letters_tenant_resource_id_sequence_id_idx ON ONLY fanlane.dead_letters USING btree (tenant, resource_id, sequence, id);
CREATE INDEX dead_letters_20261231_tenant_resource_id_sequence_id_idx ON fanlane.dead_letters_20261231 USING btree (tenant, resource_id, sequence, id);
CREATE INDEX dead_letters_tenant_resource_id_type_dead_at_id_idx ON ONLY fanlane.dead_letters USING btree (tenant, resource_id, type, dead_at, id);
CREATE INDEX dead_letters_20261231_tenant_resource_id_type_dead_at_id_idx ON fanlane.dead_letters_20261231 USING btree (tenant, resource_id, type, dead_at, id);
CREATE INDEX dead_letters_default_dead_at_id_idx ON fanlane.dead_letters_default USING btree (dead_at, id);
CREATE INDEX dead_letters_default_endpoint_id_dead_at_id_idx ON fanlane.dead_letters_default USING btree (endpoint_id, dead_at, id);
CREATE INDEX dead_letters_default_endpoint_id_dead_at_idx ON fanlane.dead_letters_default USING btree (endpoint_id, dead_at) WHERE (resent_at IS NULL);
CREATE INDEX dead_letters_default_event_key_idx ON fanlane.dead_letters_default USING btree (event_key);
CREATE INDEX dead_letters_default_tenant_dead_at_id_idx ON fanlane.dead_letters_default USING btree (tenant, dead_at, id);
CREATE INDEX dead_letters_default_tenant_resource_id_dead_at_id_idx ON fanlane.dead_letters_default USING btree (tenant, resource_id, dead_at, id);
CREATE INDEX dead_letters_default_tenant_resource_id_endpoint_id_dead_at_idx ON fanlane.dead_letters_default USING btree (tenant, resource_id, endpoint_id, dead_at, id);
CREATE INDEX dead_letters_default_tenant_resource_id_endpoint_id_idx ON fanlane.dead_letters_default USING btree (tenant, resource_id, endpoint_id) WHERE (resent_at IS NULL);
CREATE INDEX dead_letters_default_tenant_resource_id_reason_dead_at_id_idx ON fanlane.dead_letters_default USING btree (tenant, resource_id, reason, dead_at, id);
CREATE INDEX dead_letters_default_tenant_resource_id_sequence_id_idx ON fanlane.dead_letters_default USING btree (tenant, resource_id, sequence, id);
CREATE INDEX dead_letters_default_tenant_resource_id_type_dead_at_id_idx ON fanlane.dead_letters_default USING btree (tenant, resource_id, type, dead_at, id);
CREATE INDEX delivery_log_endpoint_id_status_created_at_idx ON ONLY fanlane.delivery_log USING btree (endpoint_id, status, created_at);
CREATE INDEX delivery_log_20261231_endpoint_id_status_created_at_idx ON fanlane.delivery_log_20261231 USING btree (endpoint_id, status, created_at);
CREATE INDEX delivery_log_event_key_idx ON ONLY fanlane.delivery_log USING btree (event_key);
CREATE INDEX delivery_log_20261231_event_key_idx ON fanlane.delivery_log_20261231 USING btree (event_key);
CREATE INDEX delivery_log_outlived ON ONLY fanlane.delivery_log USING btree (event_key) WHERE outlived;
CREATE INDEX delivery_log_20261231_event_key_idx1 ON fanlane.delivery_log_20261231 USING btree (event_key) WHERE outlived;
CREATE INDEX delivery_log_tenant_resource_id_endpoint_id_status_sequence_idx ON ONLY fanlane.delivery_log USING btree (tenant, resource_id, endpoint_id, status, sequence) WHERE ((sequence > 64) AND (status <> 'failed'::text));
CREATE INDEX delivery_log_20261231_tenant_resource_id_endpoint_id_status_idx ON fanlane.delivery_log_20261231 USING btree (tenant, resource_id, endpoint_id, status, sequence) WHERE ((sequence > 64) AND (status <> 'failed'::text));
CREATE INDEX delivery_log_tenant_status_created_at_idx ON ONLY fanlane.delivery_log USING btree (tenant, status, created_at);
CREATE INDEX delivery_log_20261231_tenant_status_created_at_idx ON fanlane.delivery_log_20261231 USING btree (tenant, status, created_at);
CREATE INDEX delivery_log_default_endpoint_id_status_created_at_idx ON fanlane.delivery_log_default USING btree (endpoint_id, status, created_at);
CREATE INDEX delivery_log_default_event_key_idx ON fanlane.delivery_log_default USING btree (event_key);
CREATE INDEX delivery_log_default_event_key_idx1 ON fanlane.delivery_log_default USING btree (event_key) WHERE outlived;
CREATE INDEX delivery_log_default_logged_at_idx ON fanlane.delivery_log_default USING btree (logged_at) WHERE (NOT outlived);
CREATE INDEX delivery_log_default_tenant_resource_id_endpoint_id_status__idx ON fanlane.delivery_log_default USING btree (tenant, resource_id, endpoint_id, status, sequence) WHERE ((sequence > 64) AND (status <> 'failed'::text));
CREATE INDEX delivery_log_default_tenant_status_created_at_idx ON fanlane.delivery_log_default USING btree (tenant, status, created_at);
CREATE INDEX endpoint_health_failing_since_idx ON fanlane.endpoint_health USING btree (failing_since) WHERE (failing_since IS NOT NULL);
CREATE INDEX endpoint_stats_bucket_idx ON fanlane.endpoint_stats USING btree (bucket);
CREATE INDEX endpoints_created_at_idx ON fanlane.endpoints USING btree (created_at) WHERE temporary;
CREATE INDEX endpoints_tenant_created_at_id_idx ON fanlane.endpoints USING btree (tenant, created_at, id);
CREATE UNIQUE INDEX endpoints_tenant_uid_idx ON fanlane.endpoints USING btree (tenant, uid) WHERE (uid <> ''::text);
CREATE INDEX event_log_event_key_idx ON ONLY fanlane.event_log USING btree (event_key);
CREATE INDEX event_log_20261231_event_key_idx ON fanlane.event_log_20261231 USING btree (event_key);
CREATE INDEX event_log_outlived ON ONLY fanlane.event_log USING btree (event_key) WHERE outlived;
CREATE INDEX event_log_20261231_event_key_idx1 ON fanlane.event_log_20261231 USING btree (event_key) WHERE outlived;
CREATE INDEX event_log_resource_key_sequence_idx ON ONLY fanlane.event_log USING btree (resource_key, sequence);
CREATE INDEX event_log_20261231_resource_key_sequence_idx ON fanlane.event_log_20261231 USING btree (resource_key, sequence);
CREATE INDEX event_log_resource_key_type_sequence_idx ON ONLY fanlane.event_log USING btree (resource_key, type, sequence) WHERE (sequence > 64);
CREATE INDEX event_log_20261231_resource_key_type_sequence_idx ON fanlane.event_log_20261231 USING btree (resource_key, type, sequence) WHERE (sequence > 64);
CREATE INDEX event_log_tenant_created_at_idx ON ONLY fanlane.event_log USING btree (tenant, created_at);
CREATE INDEX event_log_20261231_tenant_created_at_idx ON fanlane.event_log_20261231 USING btree (tenant, created_at);
CREATE INDEX event_log_default_event_key_idx ON fanlane.event_log_default USING btree (event_key);
CREATE INDEX event_log_default_event_key_idx1 ON fanlane.event_log_default USING btree (event_key) WHERE outlived;
CREATE INDEX event_log_default_logged_at_idx ON fanlane.event_log_default USING btree (logged_at) WHERE (NOT outlived);
CREATE INDEX event_log_default_resource_key_sequence_idx ON fanlane.event_log_default USING btree (resource_key, sequence);
CREATE INDEX event_log_default_resource_key_type_sequence_idx ON fanlane.event_log_default USING btree (resource_key, type, sequence) WHERE (sequence > 64);
CREATE INDEX event_log_default_tenant_created_at_idx ON fanlane.event_log_default USING btree (tenant, created_at);
CREATE INDEX expressions_used_at_idx ON fanlane.expressions USING btree (used_at);
CREATE INDEX idempotency_keys_created_at ON fanlane.idempotency_keys USING btree (created_at);
CREATE INDEX lanes_destination_tenant_created_at_idx ON fanlane.lanes USING btree (destination, tenant, created_at);
CREATE INDEX lanes_destination_tenant_due_at_idx ON fanlane.lanes USING btree (destination, tenant, due_at);
CREATE INDEX lanes_destination_tenant_wake_created_at_idx ON fanlane.lanes USING btree (destination, tenant, wake, created_at) WHERE (wake IS NOT NULL);
CREATE INDEX leased_lanes_tenant_receipt_idx ON fanlane.leased_lanes USING btree (tenant, receipt);
CREATE INDEX leases_acknowledged_expires_at_idx ON fanlane.leases USING btree (acknowledged, expires_at);
CREATE INDEX leases_endpoint_id_expires_at_idx ON fanlane.leases USING btree (endpoint_id, expires_at) WHERE (NOT acknowledged);
CREATE INDEX outbox_xid ON fanlane.outbox USING btree (xid);
CREATE INDEX replay_deliveries_event_key_idx ON fanlane.replay_deliveries USING btree (event_key);
CREATE INDEX replays_count_at_idx ON fanlane.replays USING btree (count_at) WHERE (awaited > 0);
CREATE INDEX replays_endpoint_id_idx ON fanlane.replays USING btree (endpoint_id) WHERE (phase <> 'finished'::text);
CREATE INDEX replays_tenant_created_at_idx ON fanlane.replays USING btree (tenant, created_at);
CREATE INDEX resends_created_at_idx ON fanlane.resends USING btree (created_at);
CREATE INDEX secrets_released_at_idx ON fanlane.secrets USING btree (released_at) WHERE (released_at IS NOT NULL);
CREATE INDEX secrets_tenant_idx ON fanlane.secrets USING btree (tenant);
CREATE INDEX sessions_expires_at_idx ON fanlane.sessions USING btree (expires_at);
CREATE INDEX signing_keys_expires_at_idx ON fanlane.signing_keys USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE UNIQUE INDEX signing_keys_tenant_endpoint_id_idx ON fanlane.signing_keys USING btree (tenant, endpoint_id) WHERE (expires_at IS NULL);
CREATE INDEX signing_keys_tenant_idx ON fanlane.signing_keys USING btree (tenant);
CREATE INDEX success_packs_endpoint_id_bucket_idx ON ONLY fanlane.success_packs USING btree (endpoint_id, bucket);
CREATE INDEX success_packs_20261231_endpoint_id_bucket_idx ON fanlane.success_packs_20261231 USING btree (endpoint_id, bucket);
CREATE INDEX success_packs_last_sent_at_bucket_idx ON ONLY fanlane.success_packs USING btree (last_sent_at, bucket);
CREATE INDEX success_packs_20261231_last_sent_at_bucket_idx ON fanlane.success_packs_20261231 USING btree (last_sent_at, bucket);
CREATE INDEX success_packs_tenant_bucket_idx ON ONLY fanlane.success_packs USING btree (tenant, bucket);
CREATE INDEX success_packs_20261231_tenant_bucket_idx ON fanlane.success_packs_20261231 USING btree (tenant, bucket);
CREATE INDEX success_packs_default_endpoint_id_bucket_idx ON fanlane.success_packs_default USING btree (endpoint_id, bucket);
CREATE INDEX success_packs_default_last_sent_at_bucket_idx ON fanlane.success_packs_default USING btree (last_sent_at, bucket);
CREATE INDEX success_packs_default_tenant_bucket_idx ON fanlane.success_packs_default USING btree (tenant, bucket);
CREATE INDEX success_ranges_day_idx ON fanlane.success_ranges USING btree (day);
CREATE INDEX success_ranges_resource_key_destination_key_first_sequence_idx ON fanlane.success_ranges USING btree (resource_key, destination_key, first_sequence);
CREATE INDEX tenant_versions_version_idx ON fanlane.tenant_versions USING btree (version);
CREATE INDEX tenants_created_at_id_idx ON fanlane.tenants USING btree (created_at, id);
CREATE INDEX tenants_deleted_at_idx ON fanlane.tenants USING btree (deleted_at) WHERE ((deleted_at IS NOT NULL) AND (erased_at IS NULL));
CREATE INDEX tombstones_dead_at_idx ON fanlane.tombstones USING btree (dead_at);
CREATE INDEX tombstones_endpoint_id_idx ON fanlane.tombstones USING btree (endpoint_id) WHERE (NOT stored);
CREATE INDEX usage_day_idx ON fanlane.usage USING btree (day);
ALTER INDEX fanlane.body_packs_tenant_id_idx ATTACH PARTITION fanlane.body_packs_20261231_tenant_id_idx;
ALTER INDEX fanlane.body_packs_tenant_id_idx ATTACH PARTITION fanlane.body_packs_default_tenant_id_idx;
ALTER INDEX fanlane.dead_letters_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_20261231_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_endpoint_id_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_20261231_endpoint_id_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_endpoint_id_dead_at_idx ATTACH PARTITION fanlane.dead_letters_20261231_endpoint_id_dead_at_idx;
ALTER INDEX fanlane.dead_letters_event_key_idx ATTACH PARTITION fanlane.dead_letters_20261231_event_key_idx;
ALTER INDEX fanlane.dead_letters_pkey ATTACH PARTITION fanlane.dead_letters_20261231_pkey;
ALTER INDEX fanlane.dead_letters_tenant_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_20261231_tenant_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_20261231_tenant_resource_id_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_endpoint_id_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_20261231_tenant_resource_id_endpoint_id_dead_a_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_endpoint_id_idx ATTACH PARTITION fanlane.dead_letters_20261231_tenant_resource_id_endpoint_id_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_reason_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_20261231_tenant_resource_id_reason_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_sequence_id_idx ATTACH PARTITION fanlane.dead_letters_20261231_tenant_resource_id_sequence_id_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_type_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_20261231_tenant_resource_id_type_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_default_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_endpoint_id_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_default_endpoint_id_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_endpoint_id_dead_at_idx ATTACH PARTITION fanlane.dead_letters_default_endpoint_id_dead_at_idx;
ALTER INDEX fanlane.dead_letters_event_key_idx ATTACH PARTITION fanlane.dead_letters_default_event_key_idx;
ALTER INDEX fanlane.dead_letters_pkey ATTACH PARTITION fanlane.dead_letters_default_pkey;
ALTER INDEX fanlane.dead_letters_tenant_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_default_tenant_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_default_tenant_resource_id_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_endpoint_id_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_default_tenant_resource_id_endpoint_id_dead_at_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_endpoint_id_idx ATTACH PARTITION fanlane.dead_letters_default_tenant_resource_id_endpoint_id_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_reason_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_default_tenant_resource_id_reason_dead_at_id_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_sequence_id_idx ATTACH PARTITION fanlane.dead_letters_default_tenant_resource_id_sequence_id_idx;
ALTER INDEX fanlane.dead_letters_tenant_resource_id_type_dead_at_id_idx ATTACH PARTITION fanlane.dead_letters_default_tenant_resource_id_type_dead_at_id_idx;
ALTER INDEX fanlane.delivery_log_endpoint_id_status_created_at_idx ATTACH PARTITION fanlane.delivery_log_20261231_endpoint_id_status_created_at_idx;
ALTER INDEX fanlane.delivery_log_event_key_idx ATTACH PARTITION fanlane.delivery_log_20261231_event_key_idx;
ALTER INDEX fanlane.delivery_log_outlived ATTACH PARTITION fanlane.delivery_log_20261231_event_key_idx1;
ALTER INDEX fanlane.delivery_log_tenant_resource_id_endpoint_id_status_sequence_idx ATTACH PARTITION fanlane.delivery_log_20261231_tenant_resource_id_endpoint_id_status_idx;
ALTER INDEX fanlane.delivery_log_tenant_status_created_at_idx ATTACH PARTITION fanlane.delivery_log_20261231_tenant_status_created_at_idx;
ALTER INDEX fanlane.delivery_log_endpoint_id_status_created_at_idx ATTACH PARTITION fanlane.delivery_log_default_endpoint_id_status_created_at_idx;
ALTER INDEX fanlane.delivery_log_event_key_idx ATTACH PARTITION fanlane.delivery_log_default_event_key_idx;
ALTER INDEX fanlane.delivery_log_outlived ATTACH PARTITION fanlane.delivery_log_default_event_key_idx1;
ALTER INDEX fanlane.delivery_log_tenant_resource_id_endpoint_id_status_sequence_idx ATTACH PARTITION fanlane.delivery_log_default_tenant_resource_id_endpoint_id_status__idx;
ALTER INDEX fanlane.delivery_log_tenant_status_created_at_idx ATTACH PARTITION fanlane.delivery_log_default_tenant_status_created_at_idx;
ALTER INDEX fanlane.event_log_event_key_idx ATTACH PARTITION fanlane.event_log_20261231_event_key_idx;
ALTER INDEX fanlane.event_log_outlived ATTACH PARTITION fanlane.event_log_20261231_event_key_idx1;
ALTER INDEX fanlane.event_log_resource_key_sequence_idx ATTACH PARTITION fanlane.event_log_20261231_resource_key_sequence_idx;
ALTER INDEX fanlane.event_log_resource_key_type_sequence_idx ATTACH PARTITION fanlane.event_log_20261231_resource_key_type_sequence_idx;
ALTER INDEX fanlane.event_log_tenant_created_at_idx ATTACH PARTITION fanlane.event_log_20261231_tenant_created_at_idx;
ALTER INDEX fanlane.event_log_event_key_idx ATTACH PARTITION fanlane.event_log_default_event_key_idx;
ALTER INDEX fanlane.event_log_outlived ATTACH PARTITION fanlane.event_log_default_event_key_idx1;
ALTER INDEX fanlane.event_log_resource_key_sequence_idx ATTACH PARTITION fanlane.event_log_default_resource_key_sequence_idx;
ALTER INDEX fanlane.event_log_resource_key_type_sequence_idx ATTACH PARTITION fanlane.event_log_default_resource_key_type_sequence_idx;
ALTER INDEX fanlane.event_log_tenant_created_at_idx ATTACH PARTITION fanlane.event_log_default_tenant_created_at_idx;
ALTER INDEX fanlane.success_packs_endpoint_id_bucket_idx ATTACH PARTITION fanlane.success_packs_20261231_endpoint_id_bucket_idx;
ALTER INDEX fanlane.success_packs_last_sent_at_bucket_idx ATTACH PARTITION fanlane.success_packs_20261231_last_sent_at_bucket_idx;
ALTER INDEX fanlane.success_packs_tenant_bucket_idx ATTACH PARTITION fanlane.success_packs_20261231_tenant_bucket_idx;
ALTER INDEX fanlane.success_packs_endpoint_id_bucket_idx ATTACH PARTITION fanlane.success_packs_default_endpoint_id_bucket_idx;
ALTER INDEX fanlane.success_packs_last_sent_at_bucket_idx ATTACH PARTITION fanlane.success_packs_default_last_sent_at_bucket_idx;
ALTER INDEX fanlane.success_packs_tenant_bucket_idx ATTACH PARTITION fanlane.success_packs_default_tenant_bucket_idx;
CREATE TRIGGER await_erased_packs BEFORE UPDATE OF erased_at ON fanlane.tenants FOR EACH ROW WHEN ((new.erased_at IS NOT NULL)) EXECUTE FUNCTION fanlane.await_erased_packs();
CREATE CONSTRAINT TRIGGER bump AFTER INSERT OR DELETE OR UPDATE ON fanlane.endpoints DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fanlane.bump_version('tenant');
CREATE CONSTRAINT TRIGGER bump AFTER INSERT OR DELETE OR UPDATE ON fanlane.retry_policies DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fanlane.bump_version();
CREATE CONSTRAINT TRIGGER bump AFTER INSERT OR DELETE OR UPDATE ON fanlane.signing_keys DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fanlane.bump_version('tenant');
CREATE CONSTRAINT TRIGGER bump AFTER INSERT OR DELETE OR UPDATE ON fanlane.tenants DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fanlane.bump_version('id');
CREATE CONSTRAINT TRIGGER bump AFTER INSERT OR UPDATE ON fanlane.wakes DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fanlane.bump_version('tenant');
CREATE TRIGGER track BEFORE INSERT OR UPDATE ON fanlane.endpoints FOR EACH ROW EXECUTE FUNCTION fanlane.track_endpoint();
