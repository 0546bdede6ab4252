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
    AS $$SELECT '3290381936523807869'::bigint$$;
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
CREATE UNLOGGED TABLE fanlane.announcements (
    dispatcher text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    changes json NOT NULL
);
ALTER TABLE ONLY fanlane.announcements ALTER COLUMN changes SET STORAGE EXTERNAL;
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
CREATE UNLOGGED TABLE fanlane.waits (
    destination text NOT NULL,
    tenant text NOT NULL,
    dispatcher text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL
);
CREATE VIEW fanlane.waiting AS
 SELECT w.tenant,
    w.destination,
    w.reason,
    d.name AS dispatcher
   FROM (fanlane.waits w
     JOIN fanlane.dispatchers d ON ((d.id = w.dispatcher)))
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
INSERT INTO fanlane.api_keys VALUES ('key_h2uahft222im4557ogv5zdcryq', 'globex', '\x678c6bcaeb45802489be5a456d86912fab0366193129dba430eeac4e7939c855', '', '2026-12-31 12:42:45.144662+00');
INSERT INTO fanlane.api_keys VALUES ('key_me3fzdz22pjelcfip2gs5qofwd', 'globex', '\x56e8e958f0c4371d9f1c55d40188380acea1b2610711c4ee89164660904f667b', 'a second key', '2026-12-31 12:42:45.150779+00');
INSERT INTO fanlane.api_keys VALUES ('key_xupxwifj3fg7syhsol7zcbinfy', 'hooli', '\xa0efbf698de89dbe0b673ff90de10a0d23ef69b2b348bdc90e3653b2150c40c7', '', '2026-12-31 12:42:45.197149+00');
INSERT INTO fanlane.api_keys VALUES ('key_37zlt7wcasrdhl6bibrhaab2aq', 'initech', '\xdd5ef6ed535047f6bec8d4305cc2be12e16f9f41857cd396036097b2b27d58d1', '', '2026-12-31 12:42:53.42171+00');
INSERT INTO fanlane.api_keys VALUES ('key_zkxmgn7stx7u623a62psp6ulrh', 'acme', '\x082f30939c0ca396168b3ff04ce04d13a2b78edd3f0c28166e77ef77777a9455', '', '2026-12-31 12:42:53.436597+00');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.137865+00', 'aud_ed1a19dd70724eb0b694f13de8df475f', 'admin_token', true, 'retry_policy.created', '', 'once', '{"disable_on_410":{"new":true},"jitter":{"new":[1,1]},"retry_on":{"new":"any"},"timeout":{"new":"30s"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.14106+00', 'aud_77e8c09bc0444360b04da1449e6fed25', 'admin_token', true, 'retry_policy.created', '', 'hourly', '{"delays":{"new":["1h"]},"disable_on_410":{"new":true},"jitter":{"new":[1,1]},"retry_on":{"new":"any"},"timeout":{"new":"30s"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.145277+00', 'aud_209fc924651b44c392c75f99fb153aec', 'admin_token', true, 'tenant.created', 'globex', 'globex', '{"body_format":{"new":"data"},"contact_email":{"new":"ops@globex.example"},"header_prefix":{"new":"X-Webhook"},"limits":{"new":{"max_endpoints":5,"max_in_flight":8,"rate_limit":500}},"metadata":{"redacted":true},"name":{"new":"Globex"},"ordering":{"new":"resource"},"retry_policy":{"new":"hourly"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.149302+00', 'aud_7639580ddba943d5988006f21ac66240', 'key:key_h2uahft222im4557ogv5zdcryq', false, 'secret.rotated', 'globex', 'globex', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.150981+00', 'aud_4e76ae2b0dfb4cbb9b3e7a5b3dc02e54', 'admin_token', true, 'api_key.created', 'globex', 'key_me3fzdz22pjelcfip2gs5qofwd', '{"description":{"new":"a second key"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.152877+00', 'aud_cc0cec58e6f34c8eb682cc12ea377d12', 'key:key_h2uahft222im4557ogv5zdcryq', false, 'secret.rotated', 'globex', 'globex', '{"grace_period_ends":{"new":"2027-01-03T12:42:45.152274Z"},"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.154392+00', 'aud_82153ec805dc4a5c9a1339a5c47d1370', 'admin_token', true, 'operator_token.created', '', 'tok_lqjm6ikd4hizqb2kiqn7eyemjk', '{"name":{"new":"may read"},"role":{"new":"read"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.15543+00', 'aud_021bd58e86cc4338a8db23e2dc89ef61', 'admin_token', true, 'operator_token.created', '', 'tok_j5vvkbfhbmybu5ykd5lf4vr3v2', '{"name":{"new":"may emit"},"role":{"new":"emit"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.157593+00', 'aud_8d7c9cbf70e54e8697ad16f427d4c2d7', 'admin_token', true, 'portal_link.created', 'globex', 'globex', '{"actor":{"new":"hank"},"expires_at":{"new":"2026-12-31T12:57:45.156462Z"},"read_only":{"new":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.159185+00', 'aud_389a92b499204d0daa278a5c13c41379', 'admin_token', true, 'event_type.created', '', 'order.paid', '{"description":{"new":"An order was paid."},"example":{"redacted":true},"schema":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.160632+00', 'aud_4112bf081c4d4311a423822403d92872', 'admin_token', true, 'event_type.created', '', 'order.faxed', '{"description":{"new":"An order was faxed."}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.161843+00', 'aud_49c9a0f6fbb34bee91c7c3dc73d09e9d', 'admin_token', true, 'event_type.retired', '', 'order.faxed', NULL);
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.170956+00', 'aud_ed9df5d05bce45c0ad7cdbae8efad57d', 'key:key_me3fzdz22pjelcfip2gs5qofwd', false, 'endpoint.created', 'globex', 'ep_n2uohv7flilrwjeoaukfdahn3q', '{"auth":{"redacted":true},"auth_type":{"new":"basic"},"batch":{"new":{"max_bytes":1048576,"max_events":10}},"body_format":{"new":"cloudevents"},"inherited":{"new":["retry_policy","ordering"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"hourly"},"signature_scheme":{"new":"svix"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.179944+00', 'aud_2946f4904e26423eb7dec9d0d8362bb2', 'key:key_me3fzdz22pjelcfip2gs5qofwd', false, 'endpoint.created', 'globex', 'ep_6nnws3twcbxsbjv7bezvlovg4r', '{"body_format":{"new":"data"},"description":{"new":"It leaves two out."},"event_types":{"new":["order.*"]},"filter":{"redacted":true},"inherited":{"new":["signature_scheme","retry_policy","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":2},"metadata":{"redacted":true},"ordering":{"new":"none"},"rate_limit":{"new":100},"retry_policy":{"new":"hourly"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"transform":{"redacted":true},"uid":{"new":"shaped"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.185765+00', 'aud_7f88c07a41404f35a541fc8598b306d9', 'key:key_me3fzdz22pjelcfip2gs5qofwd', false, 'endpoint.created', 'globex', 'ep_z7cpis6oisigtdtbplteesbj67', '{"auth":{"redacted":true},"auth_type":{"new":"oauth2"},"body_format":{"new":"data"},"inherited":{"new":["body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"strict"},"retry_policy":{"new":"once"},"signature_scheme":{"new":"ed25519"},"status":{"new":"active"},"tls":{"redacted":true},"url":{"new":"https://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.190416+00', 'aud_d448ec4ba338460eb35fcec7ff0ef8c7', 'key:key_me3fzdz22pjelcfip2gs5qofwd', false, 'endpoint.created', 'globex', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj', '{"body_format":{"new":"data"},"inherited":{"new":["signature_scheme","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"once"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.194648+00', 'aud_6f38412372dc44ae84754a5096eb6f6a', 'key:key_me3fzdz22pjelcfip2gs5qofwd', false, 'endpoint.created', 'globex', 'ep_o4oksue7adhv452ljwtpmfinic', '{"body_format":{"new":"data"},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"pull"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"hourly"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.197389+00', 'aud_f6d40a7b745e4231b335bdd3305246dc', 'admin_token', true, 'tenant.created', 'hooli', 'hooli', '{"body_format":{"new":"envelope"},"header_prefix":{"new":"X-Webhook"},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.199382+00', 'aud_b920797977f045fdb5c885c60825760a', 'key:key_xupxwifj3fg7syhsol7zcbinfy', false, 'secret.rotated', 'hooli', 'hooli', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.203134+00', 'aud_fae721636f914e96b9215f4567ec6912', 'key:key_xupxwifj3fg7syhsol7zcbinfy', false, 'endpoint.created', 'hooli', 'ep_4uqmzmyrhx4ybqwvlgpwpx6jri', '{"body_format":{"new":"envelope"},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:45.85601+00', 'aud_d1c0e3c142154b1ebcbdeaf7f9ded55c', 'key:key_me3fzdz22pjelcfip2gs5qofwd', false, 'endpoint.paused', 'globex', 'ep_n2uohv7flilrwjeoaukfdahn3q', '{"status":{"old":"active","new":"paused"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:46.131914+00', 'aud_54a369b8b97647dc93f0f0eb9ae51aac', 'key:key_me3fzdz22pjelcfip2gs5qofwd', false, 'endpoint.resumed', 'globex', 'ep_n2uohv7flilrwjeoaukfdahn3q', '{"status":{"old":"paused","new":"active"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:52.442082+00', 'aud_f20a9aa4e87849c2a3096ff2bdbac613', 'key:key_me3fzdz22pjelcfip2gs5qofwd', false, 'delivery.skipped', 'globex', 'dlv_770bde60e534959eac273a0f1b1f9537', '{"endpoint_id":{"new":"ep_6nnws3twcbxsbjv7bezvlovg4r"},"event_id":{"new":"evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:53.311488+00', 'aud_85d7cb1671b94f1cb7d9e68ce5076f4a', 'key:key_me3fzdz22pjelcfip2gs5qofwd', false, 'endpoint.disabled', 'globex', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj', '{"disabled_reason":{"old":"","new":"manual"},"status":{"old":"active","new":"disabled"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:53.422056+00', 'aud_3ddd5fe92ab0401d8daa37c8427c90e9', 'admin_token', true, 'tenant.created', 'initech', 'initech', '{"body_format":{"new":"envelope"},"header_prefix":{"new":"X-Webhook"},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"},"suspended":{"new":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:53.424551+00', 'aud_45b9737b931142669e12989c02cea996', 'key:key_37zlt7wcasrdhl6bibrhaab2aq', false, 'secret.rotated', 'initech', 'initech', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:53.429853+00', 'aud_8c94ca740dfa4275b95f630c03e592f5', 'key:key_37zlt7wcasrdhl6bibrhaab2aq', false, 'endpoint.created', 'initech', 'ep_2kmg45cxevml5fz7tacktw6h4g', '{"body_format":{"new":"envelope"},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:53.433802+00', 'aud_d7ff6a53410e477eaa4d10dd95c66d4b', 'admin_token', true, 'retry_policy.created', '', 'steady', '{"delays":{"new":["3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s"]},"disable_on_410":{"new":true},"jitter":{"new":[1,1]},"retry_on":{"new":"any"},"timeout":{"new":"30s"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:53.43696+00', 'aud_0ee90dc35a814ef8a722a3f479a775d9', 'admin_token', true, 'tenant.created', 'acme', 'acme', '{"body_format":{"new":"envelope"},"header_prefix":{"new":"X-Webhook"},"ordering":{"new":"resource"},"retry_policy":{"new":"steady"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:53.439882+00', 'aud_7de0d7b5d1d94c1f93b6244264b6b2a5', 'key:key_zkxmgn7stx7u623a62psp6ulrh', false, 'secret.rotated', 'acme', 'acme', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:53.445238+00', 'aud_f92acb5957264266a8c9e0792e3df0e4', 'key:key_zkxmgn7stx7u623a62psp6ulrh', false, 'endpoint.created', 'acme', 'ep_unx4vgcu4nht3sdxv5to7ii2lb', '{"body_format":{"new":"envelope"},"header_names":{"new":["X-Sealed"]},"headers":{"redacted":true},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"steady"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:53.45+00', 'aud_68afb97eec204cb1b79e202c68ba287d', 'key:key_zkxmgn7stx7u623a62psp6ulrh', false, 'endpoint.created', 'acme', 'ep_7gt2zwxuk4ae4lftiyri3gvepy', '{"body_format":{"new":"envelope"},"inherited":{"new":["retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"steady"},"signature_scheme":{"new":"ed25519"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:53.454512+00', 'aud_4d6a986134274ed9b42690a02fcbc2df', 'key:key_zkxmgn7stx7u623a62psp6ulrh', false, 'endpoint.created', 'acme', 'ep_wy5sbphfi5esgwjkpogl5dnk23', '{"body_format":{"new":"envelope"},"inherited":{"new":["signature_scheme","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"once"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:53.457545+00', 'aud_ff7f86b9b02b4b84920978bf9edc6e33', 'key:key_zkxmgn7stx7u623a62psp6ulrh', false, 'endpoint.paused', 'acme', 'ep_7gt2zwxuk4ae4lftiyri3gvepy', '{"status":{"old":"active","new":"paused"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:42:53.76235+00', 'aud_e28955f8ca4f4e029150410ed3a6ba8e', 'key:key_me3fzdz22pjelcfip2gs5qofwd', false, 'endpoint.enabled', 'globex', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj', '{"disabled_reason":{"old":"manual","new":""},"replay_id":{"new":"rpl_z7e2mnmdvg6stkcpqodo7z2vmu"},"since":{"new":"2026-12-24T12:42:53.756734Z"},"status":{"old":"disabled","new":"active"},"total":{"new":1}}');
INSERT INTO fanlane.awaited_resends OVERRIDING SYSTEM VALUE VALUES ('ep_ruev5ba2nxba6lk3ehmkhkx2gj', 1, 8578194423000896926, 'dlv_770bde60e534959e46b228c09872058e', '2026-12-31 12:42:54.244964+00');
INSERT INTO fanlane.backlog VALUES (8578194423000896926, 'dlv_770bde60e534959e8a32a46f13864716', 'de798ac8-0fab-2eac-8375-e73f00000003', 3, 6, 3, 'globex', 'ep_n2uohv7flilrwjeoaukfdahn3q', 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', 'order.paid', 'order_7', 3, '', '', 217, '2026-12-31 12:42:52.282646+00', 1, '2026-12-31 13:42:52.283574+00', '2026-12-31 12:42:52.007646+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (8578194423000896926, 'dlv_770bde60e534959eae72bfa8832fb74d', '83495c63-6111-d24e-08bf-57a100000003', 3, 6, 3, 'globex', 'ep_o4oksue7adhv452ljwtpmfinic', 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', 'order.paid', 'order_7', 3, '', '', 217, '2026-12-31 12:42:52.282646+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (8578194423000896926, 'dlv_770bde60e534959e68b8f5b4dd7c1d70', 'e85c12a1-7e3d-9bbd-2be9-5ac500000003', 3, 6, 3, 'globex', 'ep_z7cpis6oisigtdtbplteesbj67', 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', 'order.paid', 'order_7', 3, '', '', 217, '2026-12-31 12:42:52.282646+00', 1, '2026-12-31 12:43:52.28535+00', '2026-12-31 12:42:52.282646+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, '2026-12-31 12:42:52.384687+00', false, false);
INSERT INTO fanlane.backlog VALUES (-7655749608811531332, 'dlv_95c1504aed73f3bc599a08316646c0dc', 'de798ac8-0fab-2eac-8375-e73f00000003', 4, 7, 3, 'globex', 'ep_n2uohv7flilrwjeoaukfdahn3q', 'evt_000306ec21723dc69d6fc5a5b77781372195800d1201a1b6', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 12:42:53.320765+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-7655749608811531332, 'dlv_95c1504aed73f3bc71e5d5f58f3beabd', 'de250012-3cb7-d1a3-7c10-ed9a00000003', 4, 7, 3, 'globex', 'ep_6nnws3twcbxsbjv7bezvlovg4r', 'evt_000306ec21723dc69d6fc5a5b77781372195800d1201a1b6', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 12:42:53.320765+00', 1, '2026-12-31 13:42:53.321169+00', '2026-12-31 12:42:53.320765+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-7655749608811531332, 'dlv_95c1504aed73f3bce718c0b4645f2f0d', 'e85c12a1-7e3d-9bbd-2be9-5ac500000003', 4, 7, 3, 'globex', 'ep_z7cpis6oisigtdtbplteesbj67', 'evt_000306ec21723dc69d6fc5a5b77781372195800d1201a1b6', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 12:42:53.320765+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-7655749608811531332, 'dlv_95c1504aed73f3bce50f764a55de20b1', '63e36657-f3b0-553b-c43c-c31900000003', 4, 7, 3, 'globex', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj', 'evt_000306ec21723dc69d6fc5a5b77781372195800d1201a1b6', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 12:42:53.320765+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-7655749608811531332, 'dlv_95c1504aed73f3bc56c6a171e87025bf', '83495c63-6111-d24e-08bf-57a100000003', 4, 7, 3, 'globex', 'ep_o4oksue7adhv452ljwtpmfinic', 'evt_000306ec21723dc69d6fc5a5b77781372195800d1201a1b6', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 12:42:53.320765+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-2751555015525995129, 'dlv_d9d0834aafa0ed87ad7e7bfa24ed4f07', '6241714d-12b1-7b50-95b5-187b00000003', 1, 8, 3, 'initech', 'ep_2kmg45cxevml5fz7tacktw6h4g', 'evt_000306ec2174031c8005d9444c3d9e691257d41e614ea57f', 'order.paid', 'order_7', 1, '', '', 217, '2026-12-31 12:42:53.440253+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (4320589426567586158, 'dlv_3bf5d13126dea16e2c6b164eeb613097', '3ecf0a4b-01c4-1874-f4fe-d4df00000003', 1, 9, 3, 'acme', 'ep_unx4vgcu4nht3sdxv5to7ii2lb', 'evt_000306ec217478964103e7e9c1ace22e9d59688d45a4845a', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 12:42:53.466496+00', 1, '2026-12-31 12:42:56.467587+00', '2026-12-31 12:42:53.466496+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (4320589426567586158, 'dlv_3bf5d13126dea16ee894ab5d305ada83', '461735d0-cf8d-4823-e1d7-d39e00000003', 1, 9, 3, 'acme', 'ep_7gt2zwxuk4ae4lftiyri3gvepy', 'evt_000306ec217478964103e7e9c1ace22e9d59688d45a4845a', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 12:42:53.466496+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (4320589426567586158, 'dlv_3bf5d13126dea16ef3d35e02e1d06099', 'f9c8b7b3-3c27-3310-34db-314600000003', 1, 9, 3, 'acme', '', 'evt_000306ec217478964103e7e9c1ace22e9d59688d45a4845a', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 12:42:53.466496+00', 1, '2026-12-31 12:42:56.467438+00', '2026-12-31 12:42:53.466496+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (2311792230287245637, 'dlv_201522c8f8c78145f8a3d7d8a8b92148', '3ecf0a4b-01c4-1874-f4fe-d4df00000003', 2, 10, 3, 'acme', 'ep_unx4vgcu4nht3sdxv5to7ii2lb', 'evt_000306ec217571a709dec29daa24b88f258a4f1ce89dc7ee', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 12:42:53.528129+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (2311792230287245637, 'dlv_201522c8f8c781459b01119df142223a', '461735d0-cf8d-4823-e1d7-d39e00000003', 2, 10, 3, 'acme', 'ep_7gt2zwxuk4ae4lftiyri3gvepy', 'evt_000306ec217571a709dec29daa24b88f258a4f1ce89dc7ee', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 12:42:53.528129+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (2311792230287245637, 'dlv_201522c8f8c78145b16766053ba12bbb', 'f9c8b7b3-3c27-3310-34db-314600000003', 2, 10, 3, 'acme', '', 'evt_000306ec217571a709dec29daa24b88f258a4f1ce89dc7ee', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 12:42:53.528129+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog_events VALUES (8578194423000896926, 3, 'globex', 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', '2026-12-31 12:42:52.157335+00', '', NULL, '\x7b226964223a226576745f303030333036656332313630393139376365396535623039656133343630663838393738336235366334353635636439222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35322e3135373333355a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d');
INSERT INTO fanlane.backlog_events VALUES (-7655749608811531332, 3, 'globex', 'evt_000306ec21723dc69d6fc5a5b77781372195800d1201a1b6', '2026-12-31 12:42:53.315526+00', '', NULL, '\x7b226964223a226576745f303030333036656332313732336463363964366663356135623737373831333732313935383030643132303161316236222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35332e3331353532365a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2234222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a342c2264617461223a7b226e223a347d7d');
INSERT INTO fanlane.backlog_events VALUES (4320589426567586158, 3, 'acme', 'evt_000306ec217478964103e7e9c1ace22e9d59688d45a4845a', '2026-12-31 12:42:53.461654+00', '', NULL, '\x7b226964223a226576745f303030333036656332313734373839363431303365376539633161636532326539643539363838643435613438343561222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35332e3436313635345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036656332313734373839363431303365376539633161636532326539643539363838643435613438343561222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d');
INSERT INTO fanlane.backlog_events VALUES (-2751555015525995129, 3, 'initech', 'evt_000306ec2174031c8005d9444c3d9e691257d41e614ea57f', '2026-12-31 12:42:53.43158+00', '', NULL, '\x7b226964223a226576745f303030333036656332313734303331633830303564393434346333643965363931323537643431653631346561353766222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35332e3433313538305a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2231222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a312c2264617461223a7b226e223a317d7d');
INSERT INTO fanlane.backlog_events VALUES (2311792230287245637, 3, 'acme', 'evt_000306ec217571a709dec29daa24b88f258a4f1ce89dc7ee', '2026-12-31 12:42:53.525415+00', '', NULL, '\x7b226964223a226576745f303030333036656332313735373161373039646563323964616132346238386632353861346631636538396463376565222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35332e3532353431355a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036656332313735373161373039646563323964616132346238386632353861346631636538396463376565222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a322c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d');
INSERT INTO fanlane.blocked_notices VALUES ('ep_z7cpis6oisigtdtbplteesbj67', '2026-12-31 12:42:53.179173+00');
INSERT INTO fanlane.body_packs_20261231 VALUES ('2026-12-31 12:42:45.296135+00', 5797651008906288483, 'hooli', '{-3226859709003394699,-412460478331635948,3633874958178285193,8587906690780244919}', '\x1f8b08000000000000ff04c0bd8adb401000e015c1f88a2b44827a33b5ee98995dadb4db25cf902a8dd89f118810db91750663d45d91ca4508d71852e449f21ca9525d71d53dc27d7f6f5e7f9f61cce0418e738f881aad24c6c13ad4ae4d98d93a4e831d12654aba89ae8b642c92254a50c37cda0b78d84d59a6fb7d1833d4902609b3e43ecce08191ed1df19da6cfc4deb037cd3d1392755fa086b01ffba34c8771b7050f47821ac62cdff6bb59b6e9d47f95d3f3556d2639ec1ea624fdeaffeacfafbe851a0ef2fd41b649c013520d39cc01fc19b6b0f11b5a9633acf05359fcd06da2d0e96ec831619bc5ea8ed075b98b12b91d861ce5b92c6e09d1548a9faeea52168a2bb5565ca90f8f8226736abae49cd53639360da2d11cac6523b9d3e6a52c1455aaf9795597b250ba526ba52bf5fed1b0a3b6e1c6c6c4c6648a4e5b0a916d0a9658b7aefbb8fcc377b7446d5b297ebaaa4b592853a9f58d5996b701009766c77499010000');
INSERT INTO fanlane.body_packs_20261231 VALUES ('2026-12-31 12:42:53.199828+00', 3286001016570057309, 'fanlane', '{-2832256870744661099,1912430419092601331}', '\x1f8b08000000000000ff04c0bd6ed3401c0070a705d45642626866aabfe8e638f7e53bdb6fc0c082a84041c8ba8fbf135373767d97a8a1ca821899183ab05762e00d60286fc204122c7d047e9f0eeebe5e41eba002dcc49a10c28944cba8221c1ba184a54a9a5271da60597067842e306785b242594a2085b81d102a68b4efb4c7acd31e33d3f5f61c1da46047d4115dad2354c0089333ca669cbea0ac12acca79460ba172b98014f4d0d61b1c43db7ba860432185d6e1bba18fe8edb63ec7edef9be464c4d0af478bf5e1dfbb6743fd5ed9a10db26f43bb8c2e9aa18b88c1bc950a520878b1466f112a9a82d35143750511bdf6112a5876bdc14b4801bd1bfad6c7ebb364d58fedb2f550c12ac62154f339652a2319c96835f9f7c8f66b1fef5fc86fc9713f3a1cebc9f5016e70dab107935b494a5a2a8b25e68694a8b990a4298a5215dce4d28a5ce6d6959082c3aedde0b83d4c6e5db7a99522c6a124987351e625cac2144d6e8473ca52a708a4d0e9106b1cc77e7cf8e3491da28eeb0029ccfe1cd7a1f5169fff9aa42ce38590855ac06e67967b1f552909a7a57346e7aa54cc08ea9c32d6124a94681ade4c93a3d4a176758731e218a6c9e303c9f934e19f6f12f97df29425f333f2e5e55e76b4d7e9d0fb00d56bc0cb955e87880edea4d0b46388f5e9fee2d5fe09cb582148c116f4e729f9304beeed76ff070002e6686b5e020000');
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
INSERT INTO fanlane.compatibility VALUES (23, 6);
INSERT INTO fanlane.dead_letters_20261231 VALUES ('dlv_770bde60e534959eac273a0f1b1f9537', '2026-12-31 12:42:52.437815+00', 8578194423000896926, 'globex', 'ep_6nnws3twcbxsbjv7bezvlovg4r', 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', 'order.paid', 'order_7', 3, '2026-12-31 12:42:52.157335+00', '', '', '', 'skipped', 1, 'http_status', 500, NULL, '\x7b226964223a226576745f303030333036656332313630393139376365396535623039656133343630663838393738336235366334353635636439222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35322e3135373333355a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', NULL, '', '');
INSERT INTO fanlane.dead_letters_20261231 VALUES ('dlv_3bf5d13126dea16e804e4c9c90e26f2b', '2026-12-31 12:42:53.467807+00', 4320589426567586158, 'acme', 'ep_wy5sbphfi5esgwjkpogl5dnk23', 'evt_000306ec217478964103e7e9c1ace22e9d59688d45a4845a', 'invoice.paid', 'inv_42', 1, '2026-12-31 12:42:53.461654+00', 'http://127.0.0.1:1/callback', '', '', 'exhausted', 1, 'http_status', 500, NULL, '\x7b226964223a226576745f303030333036656332313734373839363431303365376539633161636532326539643539363838643435613438343561222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35332e3436313635345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036656332313734373839363431303365376539633161636532326539643539363838643435613438343561222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', NULL, '', '');
INSERT INTO fanlane.dead_letters_20261231 VALUES ('dlv_770bde60e534959ea4e035e297dfabdf', '2026-12-31 12:42:52.284082+00', 8578194423000896926, 'globex', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj', 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', 'order.paid', 'order_7', 3, '2026-12-31 12:42:52.157335+00', '', '', '', 'exhausted', 1, 'http_status', 500, NULL, '\x7b226964223a226576745f303030333036656332313630393139376365396535623039656133343630663838393738336235366334353635636439222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35322e3135373333355a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', '2026-12-31 12:42:54.242784+00', 'dlv_770bde60e534959e46b228c09872058e', 'rpl_z7e2mnmdvg6stkcpqodo7z2vmu');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:45.880817+00', '2026-12-31 12:42:45.880817+00', -5044421958434829992, 1, 1088, 1, 200, true, 'delivered', 'globex', 'dlv_b9fe9cf48e4fc9589eda9832b7cee0ed', 'ep_6nnws3twcbxsbjv7bezvlovg4r', 'evt_000306ec21009aa18005d944734ad141c0c6580a924348eb', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', '', '', '\x4f4b', false, '1798720965  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362031323a34323a343520474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'transform:de3d2a75bf9b6952285924ef');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:45.880817+00', '2026-12-31 12:42:45.880817+00', -5044421958434829992, 1, 1455, 1, 200, true, 'delivered', 'globex', 'dlv_b9fe9cf48e4fc9581084821bd341846c', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj', 'evt_000306ec21009aa18005d944734ad141c0c6580a924348eb', 'order.paid', 'order_7', 'http://127.0.0.1:1/enabling', '', '', '', '\x4f4b', false, '1798720965  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362031323a34323a343520474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:45.880817+00', '2026-12-31 12:42:45.880817+00', -5044421958434829992, 1, 3177, 1, 200, true, 'delivered', 'globex', 'dlv_b9fe9cf48e4fc958adfc382250537096', 'ep_z7cpis6oisigtdtbplteesbj67', 'evt_000306ec21009aa18005d944734ad141c0c6580a924348eb', 'order.paid', 'order_7', 'https://127.0.0.1:1/guarded', '', '', '', '\x4f4b', false, '1798720965  ed25519 X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362031323a34323a343520474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:46.029246+00', '2026-12-31 12:42:46.029246+00', -377063969868613344, 2, 441, 1, 200, true, 'delivered', 'globex', 'dlv_fac466513261f9206eb0b0629be78bc5', 'ep_z7cpis6oisigtdtbplteesbj67', 'evt_000306ec210300b79296401c9d218e97484bd8c416a9714e', 'order.paid', 'order_7', 'https://127.0.0.1:1/guarded', '', '', '', '\x4f4b', false, '1798720966  ed25519 X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362031323a34323a343620474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:46.029246+00', '2026-12-31 12:42:46.029246+00', -377063969868613344, 2, 253, 1, 200, true, 'delivered', 'globex', 'dlv_fac466513261f9207c60b4ed32b0f035', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj', 'evt_000306ec210300b79296401c9d218e97484bd8c416a9714e', 'order.paid', 'order_7', 'http://127.0.0.1:1/enabling', '', '', '', '\x4f4b', false, '1798720966  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362031323a34323a343620474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:46.143884+00', '2026-12-31 12:42:45.880817+00', -5044421958434829992, 1, 2639, 1, 0, true, 'delivered', 'globex', 'dlv_b9fe9cf48e4fc958a8c121a5211c97d2', 'ep_o4oksue7adhv452ljwtpmfinic', 'evt_000306ec21009aa18005d944734ad141c0c6580a924348eb', 'order.paid', 'order_7', '', '', '', '', NULL, false, '1798720966  standard-webhooks X-Webhook 2', NULL, 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:46.143884+00', '2026-12-31 12:42:46.029246+00', -377063969868613344, 2, 2639, 1, 0, true, 'delivered', 'globex', 'dlv_fac466513261f920fdbec2ae02410bb6', 'ep_o4oksue7adhv452ljwtpmfinic', 'evt_000306ec210300b79296401c9d218e97484bd8c416a9714e', 'order.paid', 'order_7', '', '', '', '', NULL, false, '1798720966  standard-webhooks X-Webhook 2', NULL, 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:47.100962+00', '2026-12-31 12:42:45.880817+00', -5044421958434829992, 1, 295, 1, 200, true, 'delivered', 'globex', 'dlv_b9fe9cf48e4fc958ea1a4f2a9b49194c', 'ep_n2uohv7flilrwjeoaukfdahn3q', 'evt_000306ec21009aa18005d944734ad141c0c6580a924348eb', 'order.paid', 'order_7', 'http://127.0.0.1:1/arrays', '', '', '', '\x4f4b', false, '1798720967/2/bat_4c8aa0313c7b9beea1735a90aa9f43e4  svix X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362031323a34323a343720474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'cloudevents');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:47.100962+00', '2026-12-31 12:42:46.029246+00', -377063969868613344, 2, 295, 1, 200, true, 'delivered', 'globex', 'dlv_fac466513261f920d3a67d3050bc71ed', 'ep_n2uohv7flilrwjeoaukfdahn3q', 'evt_000306ec210300b79296401c9d218e97484bd8c416a9714e', 'order.paid', 'order_7', 'http://127.0.0.1:1/arrays', '', '', '', '\x4f4b', false, '1798720967/2/bat_4c8aa0313c7b9beea1735a90aa9f43e4  svix X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362031323a34323a343720474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'cloudevents');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:52.282646+00', '2026-12-31 12:42:52.282646+00', 8578194423000896926, 3, 734, 1, 500, true, 'failed', 'globex', 'dlv_770bde60e534959eac273a0f1b1f9537', 'ep_6nnws3twcbxsbjv7bezvlovg4r', 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798720972  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362031323a34323a353220474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'transform:de3d2a75bf9b6952285924ef');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:52.282646+00', '2026-12-31 12:42:52.282646+00', 8578194423000896926, 3, 787, 1, 500, true, 'failed', 'globex', 'dlv_770bde60e534959e8a32a46f13864716', 'ep_n2uohv7flilrwjeoaukfdahn3q', 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', 'order.paid', 'order_7', 'http://127.0.0.1:1/arrays', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798720972/1/bat_911a524a9b330d94c816bcf1df1e2241  svix X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362031323a34323a353220474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'cloudevents');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:52.282646+00', '2026-12-31 12:42:52.282646+00', 8578194423000896926, 3, 724, 1, 500, true, 'dead', 'globex', 'dlv_770bde60e534959ea4e035e297dfabdf', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj', 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', 'order.paid', 'order_7', 'http://127.0.0.1:1/enabling', '', 'http_status', 'exhausted', '\x496e7465726e616c20536572766572204572726f72', false, '1798720972  standard-webhooks X-Webhook 2', '\x436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a446174653a5468752c2033312044656320323032362031323a34323a353220474d540a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:52.282646+00', '2026-12-31 12:42:52.282646+00', 8578194423000896926, 3, 2206, 1, 500, true, 'failed', 'globex', 'dlv_770bde60e534959e68b8f5b4dd7c1d70', 'ep_z7cpis6oisigtdtbplteesbj67', 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', 'order.paid', 'order_7', 'https://127.0.0.1:1/guarded', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798720972  ed25519 X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362031323a34323a353220474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:52.437815+00', '2026-12-31 12:42:52.282646+00', 8578194423000896926, 3, 0, 1, 500, false, 'dead', 'globex', 'dlv_770bde60e534959eac273a0f1b1f9537', 'ep_6nnws3twcbxsbjv7bezvlovg4r', 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', 'http_status', 'skipped', NULL, false, '', NULL, '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:53.320765+00', '2026-12-31 12:42:53.320765+00', -7655749608811531332, 4, 272, 1, 500, true, 'failed', 'globex', 'dlv_95c1504aed73f3bc71e5d5f58f3beabd', 'ep_6nnws3twcbxsbjv7bezvlovg4r', 'evt_000306ec21723dc69d6fc5a5b77781372195800d1201a1b6', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798720973  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362031323a34323a353320474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'transform:de3d2a75bf9b6952285924ef');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:53.466496+00', '2026-12-31 12:42:53.466496+00', 4320589426567586158, 1, 517, 1, 500, true, 'failed', 'acme', 'dlv_3bf5d13126dea16ef3d35e02e1d06099', '', 'evt_000306ec217478964103e7e9c1ace22e9d59688d45a4845a', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798720973  standard-webhooks X-Webhook 1', '\x446174653a5468752c2033312044656320323032362031323a34323a353320474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:53.466496+00', '2026-12-31 12:42:53.466496+00', 4320589426567586158, 1, 356, 1, 500, true, 'failed', 'acme', 'dlv_3bf5d13126dea16e2c6b164eeb613097', 'ep_unx4vgcu4nht3sdxv5to7ii2lb', 'evt_000306ec217478964103e7e9c1ace22e9d59688d45a4845a', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/parked', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798720973  standard-webhooks X-Webhook 1 X-Sealed', '\x436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a446174653a5468752c2033312044656320323032362031323a34323a353320474d540a', '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:53.466496+00', '2026-12-31 12:42:53.466496+00', 4320589426567586158, 1, 567, 1, 500, true, 'dead', 'acme', 'dlv_3bf5d13126dea16e804e4c9c90e26f2b', 'ep_wy5sbphfi5esgwjkpogl5dnk23', 'evt_000306ec217478964103e7e9c1ace22e9d59688d45a4845a', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/dead', '', 'http_status', 'exhausted', '\x496e7465726e616c20536572766572204572726f72', false, '1798720973  standard-webhooks X-Webhook 1', '\x446174653a5468752c2033312044656320323032362031323a34323a353320474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:42:53.528129+00', '2026-12-31 12:42:53.528129+00', 2311792230287245637, 2, 303, 1, 500, true, 'dead', 'acme', 'dlv_201522c8f8c781459b6202ab87862ae2', 'ep_wy5sbphfi5esgwjkpogl5dnk23', 'evt_000306ec217571a709dec29daa24b88f258a4f1ce89dc7ee', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/dead', '', 'http_status', 'exhausted', '\x496e7465726e616c20536572766572204572726f72', false, '1798720973  standard-webhooks X-Webhook 1', '\x446174653a5468752c2033312044656320323032362031323a34323a353320474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.digests VALUES ('globex', 1, '{skipped}', '2026-12-31 12:42:52.437815+00', '2026-12-31 12:42:52.437815+00', '2026-12-31 13:42:53.178087+00');
INSERT INTO fanlane.digests VALUES ('acme', 1, '{exhausted}', '2026-12-31 12:42:53.467807+00', '2026-12-31 12:42:53.467807+00', '2026-12-31 12:42:53.475782+00');
INSERT INTO fanlane.endpoint_health VALUES ('ep_4uqmzmyrhx4ybqwvlgpwpx6jri', '0000', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_o4oksue7adhv452ljwtpmfinic', '0', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_n2uohv7flilrwjeoaukfdahn3q', '01', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_z7cpis6oisigtdtbplteesbj67', '001', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('callbacks acme', '1', NULL, '2026-12-31 12:42:53.46743+00', NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_6nnws3twcbxsbjv7bezvlovg4r', '011', NULL, '2026-12-31 12:42:53.321161+00', NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_unx4vgcu4nht3sdxv5to7ii2lb', '1', NULL, '2026-12-31 12:42:53.467582+00', NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_wy5sbphfi5esgwjkpogl5dnk23', '11', NULL, '2026-12-31 12:42:53.528565+00', NULL, 0);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_4uqmzmyrhx4ybqwvlgpwpx6jri', '2026-12-31 12:40:00+00', 4, 0, 2009);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_o4oksue7adhv452ljwtpmfinic', '2026-12-31 12:40:00+00', 1, 0, 2639);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_n2uohv7flilrwjeoaukfdahn3q', '2026-12-31 12:40:00+00', 1, 1, 1082);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_ruev5ba2nxba6lk3ehmkhkx2gj', '2026-12-31 12:40:00+00', 2, 1, 2433);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_z7cpis6oisigtdtbplteesbj67', '2026-12-31 12:40:00+00', 2, 1, 5825);
INSERT INTO fanlane.endpoint_stats VALUES ('callbacks acme', '2026-12-31 12:40:00+00', 0, 1, 517);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_6nnws3twcbxsbjv7bezvlovg4r', '2026-12-31 12:40:00+00', 1, 2, 2094);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_unx4vgcu4nht3sdxv5to7ii2lb', '2026-12-31 12:40:00+00', 0, 1, 356);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_wy5sbphfi5esgwjkpogl5dnk23', '2026-12-31 12:40:00+00', 0, 2, 870);
INSERT INTO fanlane.endpoints VALUES ('ep_ruev5ba2nxba6lk3ehmkhkx2gj', 'globex', 'http://127.0.0.1:1/enabling', '{}', '', '{}', '', '', 'once', 32, 0, 'active', '', 'rpl_z7e2mnmdvg6stkcpqodo7z2vmu', 2, '2026-12-31 12:42:53.30997+00', 0, '2026-12-31 12:42:45.187851+00', '2026-12-31 12:42:53.761297+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_6nnws3twcbxsbjv7bezvlovg4r', 'globex', 'http://127.0.0.1:1/shaped', '{order.*}', 'It leaves two out.', '{}', '', '', '', 2, 100, 'active', '', '', 1, NULL, 0, '2026-12-31 12:42:45.176338+00', '2026-12-31 12:42:45.17806+00', 'none', NULL, NULL, 'data.n != 2 && data.n != 5', '{"of": data.n}', '', '', '', NULL, '', 'shaped', '{"team": "billing"}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_z7cpis6oisigtdtbplteesbj67', 'globex', 'https://127.0.0.1:1/guarded', '{}', '', '{}', '', 'ed25519', 'once', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 12:42:45.182276+00', '2026-12-31 12:42:45.183944+00', 'strict', NULL, NULL, '', '', '', 'oauth2', 'sec_epdabwll7nqpskza7z752f2roz', '{"subject": "CN=globex", "expires_at": "2126-12-07T12:42:45Z", "ca_subjects": ["CN=receiver"]}', 'sec_537howrxurpx6d6nbyp6crbwyw', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_o4oksue7adhv452ljwtpmfinic', 'globex', '', '{}', '', '{}', '', '', '', 32, 0, 'active', '', '', 0, NULL, 0, '2026-12-31 12:42:45.192295+00', '2026-12-31 12:42:45.193242+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'pull', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_4uqmzmyrhx4ybqwvlgpwpx6jri', 'hooli', 'http://127.0.0.1:1/packed', '{}', '', '{}', '', '', '', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 12:42:45.200816+00', '2026-12-31 12:42:45.201758+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_n2uohv7flilrwjeoaukfdahn3q', 'globex', 'http://127.0.0.1:1/arrays', '{}', '', '{}', '', 'svix', '', 32, 0, 'active', '', '', 1, NULL, 275, '2026-12-31 12:42:45.166207+00', '2026-12-31 12:42:46.130373+00', '', NULL, '{"max_bytes": 1048576, "max_events": 10}', '', '', 'cloudevents', 'basic', 'sec_ismksf4ruf4jwclxllsffouo5y', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_2kmg45cxevml5fz7tacktw6h4g', 'initech', 'http://127.0.0.1:1/suspended', '{}', '', '{}', '', '', '', 32, 0, 'active', '', '', 1, '2026-12-31 12:42:53.42657+00', 0, '2026-12-31 12:42:53.42657+00', '2026-12-31 12:42:53.427926+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, true);
INSERT INTO fanlane.endpoints VALUES ('ep_unx4vgcu4nht3sdxv5to7ii2lb', 'acme', 'http://127.0.0.1:1/parked', '{}', '', '{X-Sealed}', 'sec_lb2u73iqcbt54orc6gheckelef', '', '', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 12:42:53.441828+00', '2026-12-31 12:42:53.443328+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_wy5sbphfi5esgwjkpogl5dnk23', 'acme', 'http://127.0.0.1:1/dead', '{}', '', '{}', '', '', 'once', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 12:42:53.452024+00', '2026-12-31 12:42:53.453003+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_7gt2zwxuk4ae4lftiyri3gvepy', 'acme', 'http://127.0.0.1:1/held', '{}', '', '{}', '', 'ed25519', '', 32, 0, 'paused', '', '', 1, '2026-12-31 12:42:53.456648+00', 0, '2026-12-31 12:42:53.447381+00', '2026-12-31 12:42:53.456648+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:42:45.296132+00', '2026-12-31 12:42:45.210169+00', -3226859709003394699, 8107540257012443894, 101, 'hooli', 'evt_000306ec20f690397c0d2692cf6fc1d1c35b98b14601611c', 'order.paid', 'order_7', '', '{ep_4uqmzmyrhx4ybqwvlgpwpx6jri}', NULL, false, 0, 272, 5797651008906288483);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:42:45.296133+00', '2026-12-31 12:42:45.211004+00', -412460478331635948, 8107540257012443894, 102, 'hooli', 'evt_000306ec20f6937c1a838fdbc07de6381098d8beb27ffdbe', 'order.paid', 'order_7', '', '{ep_4uqmzmyrhx4ybqwvlgpwpx6jri}', NULL, false, 272, 272, 5797651008906288483);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:42:45.296134+00', '2026-12-31 12:42:45.211104+00', 3633874958178285193, 8107540257012443894, 103, 'hooli', 'evt_000306ec20f693e04d2c58c99636c924500432a6624ed834', 'order.paid', 'order_7', '', '{ep_4uqmzmyrhx4ybqwvlgpwpx6jri}', NULL, false, 544, 272, 5797651008906288483);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:42:45.296135+00', '2026-12-31 12:42:45.211177+00', 8587906690780244919, 8107540257012443894, 104, 'hooli', 'evt_000306ec20f69429175256bc244d1b9361ab26ca61237987', 'order.paid', 'order_7', '', '{ep_4uqmzmyrhx4ybqwvlgpwpx6jri}', NULL, false, 816, 272, 5797651008906288483);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:42:45.880817+00', '2026-12-31 12:42:45.868193+00', -5044421958434829992, 8697241375974179369, 1, 'globex', 'evt_000306ec21009aa18005d944734ad141c0c6580a924348eb', 'order.paid', 'order_7', '', '{ep_n2uohv7flilrwjeoaukfdahn3q,ep_6nnws3twcbxsbjv7bezvlovg4r,ep_z7cpis6oisigtdtbplteesbj67,ep_ruev5ba2nxba6lk3ehmkhkx2gj,ep_o4oksue7adhv452ljwtpmfinic}', '\x7b226964223a226576745f303030333036656332313030396161313830303564393434373334616431343163306336353830613932343334386562222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a34352e3836383139335a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2231222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a312c2264617461223a7b226e223a317d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:42:46.029246+00', '2026-12-31 12:42:46.025399+00', -377063969868613344, 8697241375974179369, 2, 'globex', 'evt_000306ec210300b79296401c9d218e97484bd8c416a9714e', 'order.paid', 'order_7', '', '{ep_n2uohv7flilrwjeoaukfdahn3q,ep_z7cpis6oisigtdtbplteesbj67,ep_ruev5ba2nxba6lk3ehmkhkx2gj,ep_o4oksue7adhv452ljwtpmfinic}', '\x7b226964223a226576745f303030333036656332313033303062373932393634303163396432313865393734383462643863343136613937313465222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a34362e3032353339395a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2232222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a322c2264617461223a7b226e223a327d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:42:52.282646+00', '2026-12-31 12:42:52.157335+00', 8578194423000896926, 8697241375974179369, 3, 'globex', 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', 'order.paid', 'order_7', '', '{ep_n2uohv7flilrwjeoaukfdahn3q,ep_6nnws3twcbxsbjv7bezvlovg4r,ep_z7cpis6oisigtdtbplteesbj67,ep_ruev5ba2nxba6lk3ehmkhkx2gj,ep_o4oksue7adhv452ljwtpmfinic}', '\x7b226964223a226576745f303030333036656332313630393139376365396535623039656133343630663838393738336235366334353635636439222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35322e3135373333355a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:42:53.199828+00', '2026-12-31 12:42:53.184756+00', -2832256870744661099, -8968209771038464384, 1, 'fanlane', 'evt_000306ec21703ef474c176b9731fe983db4a8e5287c47c10', 'fanlane.lane.blocked', 'ep_z7cpis6oisigtdtbplteesbj67', '', '{}', NULL, false, 0, 615, 3286001016570057309);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:42:53.199828+00', '2026-12-31 12:42:53.184633+00', 1912430419092601331, 5519826038762508159, 1, 'fanlane', 'evt_000306ec21703e7960319ddba57972b41dd7bcc01074ff3f', 'fanlane.dead_letters', 'tenant/globex', '', '{}', NULL, false, 615, 421, 3286001016570057309);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:42:53.320765+00', '2026-12-31 12:42:53.315526+00', -7655749608811531332, 8697241375974179369, 4, 'globex', 'evt_000306ec21723dc69d6fc5a5b77781372195800d1201a1b6', 'order.paid', 'order_7', '', '{ep_n2uohv7flilrwjeoaukfdahn3q,ep_6nnws3twcbxsbjv7bezvlovg4r,ep_z7cpis6oisigtdtbplteesbj67,ep_ruev5ba2nxba6lk3ehmkhkx2gj,ep_o4oksue7adhv452ljwtpmfinic}', '\x7b226964223a226576745f303030333036656332313732336463363964366663356135623737373831333732313935383030643132303161316236222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35332e3331353532365a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2234222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a342c2264617461223a7b226e223a347d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:42:53.440253+00', '2026-12-31 12:42:53.43158+00', -2751555015525995129, -1313646417906014024, 1, 'initech', 'evt_000306ec2174031c8005d9444c3d9e691257d41e614ea57f', 'order.paid', 'order_7', '', '{ep_2kmg45cxevml5fz7tacktw6h4g}', '\x7b226964223a226576745f303030333036656332313734303331633830303564393434346333643965363931323537643431653631346561353766222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35332e3433313538305a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2231222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a312c2264617461223a7b226e223a317d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:42:53.466496+00', '2026-12-31 12:42:53.461654+00', 4320589426567586158, 353640332204862912, 1, 'acme', 'evt_000306ec217478964103e7e9c1ace22e9d59688d45a4845a', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '{ep_unx4vgcu4nht3sdxv5to7ii2lb,ep_7gt2zwxuk4ae4lftiyri3gvepy,ep_wy5sbphfi5esgwjkpogl5dnk23}', '\x7b226964223a226576745f303030333036656332313734373839363431303365376539633161636532326539643539363838643435613438343561222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35332e3436313635345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036656332313734373839363431303365376539633161636532326539643539363838643435613438343561222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:42:53.528129+00', '2026-12-31 12:42:53.525415+00', 2311792230287245637, 353640332204862912, 2, 'acme', 'evt_000306ec217571a709dec29daa24b88f258a4f1ce89dc7ee', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '{ep_unx4vgcu4nht3sdxv5to7ii2lb,ep_7gt2zwxuk4ae4lftiyri3gvepy,ep_wy5sbphfi5esgwjkpogl5dnk23}', '\x7b226964223a226576745f303030333036656332313735373161373039646563323964616132346238386632353861346631636538396463376565222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35332e3532353431355a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036656332313735373161373039646563323964616132346238386632353861346631636538396463376565222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a322c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_types VALUES ('order.paid', 'An order was paid.', '{"required":["n"]}', '{"n":1}', '2026-12-31 12:42:45.15842+00', NULL);
INSERT INTO fanlane.event_types VALUES ('order.faxed', 'An order was faxed.', NULL, NULL, '2026-12-31 12:42:45.16015+00', '2026-12-31 12:42:45.161659+00');
INSERT INTO fanlane.expressions VALUES ('globex', '0ed40dc4b4f0a07a33d650c2', 'data.n != 2 && data.n != 5', '2026-12-31 12:42:45.177649+00');
INSERT INTO fanlane.expressions VALUES ('globex', 'de3d2a75bf9b6952285924ef', '{"of": data.n}', '2026-12-31 12:42:45.177787+00');
INSERT INTO fanlane.heartbeats VALUES ('UBITCSYKDEWG5MEC242GIUGG6R', 'relay', '{127.0.0.1:33369/rig_nsw236uk4u}', '2026-12-31 12:42:51.076276+00');
INSERT INTO fanlane.heartbeats VALUES ('BDMH3E6XNCHQ2VIWUMWV63M4LZ', 'dlq', '{}', '2026-12-31 12:42:51.119233+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '1', 'evt_000306ec21009aa18005d944734ad141c0c6580a924348eb', 'order.paid', '2126-12-31 12:42:45.868782+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '2', 'evt_000306ec210300b79296401c9d218e97484bd8c416a9714e', 'order.paid', '2126-12-31 12:42:46.02546+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '3', 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', 'order.paid', '2126-12-31 12:42:52.157383+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '4', 'evt_000306ec21723dc69d6fc5a5b77781372195800d1201a1b6', 'order.paid', '2126-12-31 12:42:53.315584+00');
INSERT INTO fanlane.idempotency_keys VALUES ('initech', '1', 'evt_000306ec2174031c8005d9444c3d9e691257d41e614ea57f', 'order.paid', '2126-12-31 12:42:53.431628+00');
INSERT INTO fanlane.lanes VALUES ('83495c63-6111-d24e-08bf-57a100000003', 3, 'globex', 'ep_o4oksue7adhv452ljwtpmfinic', '2026-12-31 12:42:52.282646+00', '2026-12-31 12:42:52.282646+00', NULL);
INSERT INTO fanlane.lanes VALUES ('de798ac8-0fab-2eac-8375-e73f00000003', 3, 'globex', 'ep_n2uohv7flilrwjeoaukfdahn3q', '2026-12-31 13:42:52.283574+00', '2026-12-31 12:42:52.282646+00', 0);
INSERT INTO fanlane.lanes VALUES ('e85c12a1-7e3d-9bbd-2be9-5ac500000003', 3, 'globex', 'ep_z7cpis6oisigtdtbplteesbj67', '2026-12-31 12:43:52.28535+00', '2026-12-31 12:42:52.282646+00', 0);
INSERT INTO fanlane.lanes VALUES ('63e36657-f3b0-553b-c43c-c31900000003', 3, 'globex', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj', '2026-12-31 12:42:53.320765+00', '2026-12-31 12:42:53.320765+00', NULL);
INSERT INTO fanlane.lanes VALUES ('de250012-3cb7-d1a3-7c10-ed9a00000003', 3, 'globex', 'ep_6nnws3twcbxsbjv7bezvlovg4r', '2026-12-31 13:42:53.321169+00', '2026-12-31 12:42:53.320765+00', 0);
INSERT INTO fanlane.lanes VALUES ('3ecf0a4b-01c4-1874-f4fe-d4df00000003', 3, 'acme', 'ep_unx4vgcu4nht3sdxv5to7ii2lb', '2026-12-31 12:42:56.467587+00', '2026-12-31 12:42:53.466496+00', 0);
INSERT INTO fanlane.lanes VALUES ('461735d0-cf8d-4823-e1d7-d39e00000003', 3, 'acme', 'ep_7gt2zwxuk4ae4lftiyri3gvepy', '2026-12-31 12:42:53.466496+00', '2026-12-31 12:42:53.466496+00', NULL);
INSERT INTO fanlane.lanes VALUES ('6241714d-12b1-7b50-95b5-187b00000003', 3, 'initech', 'ep_2kmg45cxevml5fz7tacktw6h4g', '2026-12-31 12:42:53.440253+00', '2026-12-31 12:42:53.440253+00', NULL);
INSERT INTO fanlane.lanes VALUES ('f9c8b7b3-3c27-3310-34db-314600000003', 3, 'acme', 'callback 5fb9c3327cb25659', '2026-12-31 12:42:56.467438+00', '2026-12-31 12:42:53.466496+00', 0);
INSERT INTO fanlane.last_pulls VALUES ('ep_o4oksue7adhv452ljwtpmfinic', '2026-12-31 12:42:52.413083+00');
INSERT INTO fanlane.leased_lanes VALUES ('\x83495c636111d24e08bf57a1', 'globex', 'rcpt_wqylfwoxlfcffjqe62mpfk2jur');
INSERT INTO fanlane.leases VALUES ('globex', 'rcpt_wapvxjqvrfowdfw65c3fabpjaf', 'ep_o4oksue7adhv452ljwtpmfinic', 0, true, '2026-12-31 12:42:46.143884+00', '2127-01-01 12:42:46.146523+00', NULL);
INSERT INTO fanlane.leases VALUES ('globex', 'rcpt_wqylfwoxlfcffjqe62mpfk2jur', 'ep_o4oksue7adhv452ljwtpmfinic', 0, false, '2026-12-31 12:42:52.416365+00', '2126-12-31 13:42:52.416365+00', '\x5b7b226964223a22646c765f3737306264653630653533343935396561653732626661383833326662373464222c226576656e745f6964223a226576745f303030333036656332313630393139376365396535623039656133343630663838393738336235366334353635636439222c2274797065223a226f726465722e70616964222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c22637265617465645f6174223a22323032362d31322d33315431323a34323a35322e3238323634365a222c22617474656d7074223a312c2265786368616e6765223a7b22526563697065223a2264617461222c225265717565737448656164657273223a223137393837323039373220207374616e646172642d776562686f6f6b7320582d576562686f6f6b2032222c22526573706f6e736548656164657273223a6e756c6c2c22526573706f6e7365223a6e756c6c7d7d5d');
INSERT INTO fanlane.notices OVERRIDING SYSTEM VALUE VALUES (3, 'endpoint.disabled', 'globex', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj', '{"reason": "manual"}', false, 0, '2026-12-31 12:42:53.310294+00', '2026-12-31 12:42:53.310294+00');
INSERT INTO fanlane.operator_tokens VALUES ('tok_lqjm6ikd4hizqb2kiqn7eyemjk', '\x014b20a22f56afe19475a7400a68bb2336e51507e0381888aef456d663fe164c', 'may read', 'read', 'admin_token', '2026-12-31 12:42:45.153692+00', NULL);
INSERT INTO fanlane.operator_tokens VALUES ('tok_j5vvkbfhbmybu5ykd5lf4vr3v2', '\xed7982f4d82ce3a93fb1d371e36a58485192c2ec143b09d7493deebdfc596177', 'may emit', 'emit', 'admin_token', '2026-12-31 12:42:45.155075+00', NULL);
INSERT INTO fanlane.outbox OVERRIDING SYSTEM VALUE VALUES (15, '925', '2026-12-31 12:42:53.754262+00', '2026-12-31 12:42:53.754412+00', 4, 'evt_000306ec2178f02cffdac1867d0b78155c5a871f774992bc', 'acme', 'invoice.paid', 'inv_42', NULL, NULL, 'http://127.0.0.1:1/callback', NULL, '{"z":1, "a":1.10, "n":9007199254740993, "t":"R&D <b> é 😀", "s":"a\u0000b"}', NULL, NULL, NULL, NULL);
INSERT INTO fanlane.outbox OVERRIDING SYSTEM VALUE VALUES (16, '928', '2026-12-31 12:42:54.243775+00', '2026-12-31 12:42:52.157335+00', 3, 'evt_000306ec21609197ce9e5b09ea3460f889783b56c4565cd9', 'globex', 'order.paid', 'order_7', NULL, NULL, NULL, NULL, NULL, '\x7b226964223a226576745f303030333036656332313630393139376365396535623039656133343630663838393738336235366334353635636439222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a34323a35322e3135373333355a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', 'dlv_770bde60e534959e46b228c09872058e', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj', 'dlv_770bde60e534959ea4e035e297dfabdf');
INSERT INTO fanlane.owners VALUES (3, 1, 69, 'vm/19521', '2026-12-31 12:42:53.630459+00');
INSERT INTO fanlane.owners VALUES (0, 1, 2, 'vm/19521', '2026-12-31 12:42:53.630474+00');
INSERT INTO fanlane.owners VALUES (1, 1, 2, 'vm/19521', '2026-12-31 12:42:53.630479+00');
INSERT INTO fanlane.owners VALUES (2, 1, 0, 'vm/19521', '2026-12-31 12:42:53.630482+00');
INSERT INTO fanlane.positions VALUES ('rig_nsw236uk4u-dispatcher', 'rig_nsw236uk4u.events', 0, 'c4c7856f-67b9-ac30-72d5-143f68bc0146', 1, '2026-12-31 12:42:53.630832+00');
INSERT INTO fanlane.positions VALUES ('rig_nsw236uk4u-dispatcher', 'rig_nsw236uk4u.events', 1, 'c4c7856f-67b9-ac30-72d5-143f68bc0146', 1, '2026-12-31 12:42:53.630845+00');
INSERT INTO fanlane.positions VALUES ('rig_nsw236uk4u-dispatcher', 'rig_nsw236uk4u.events', 2, 'c4c7856f-67b9-ac30-72d5-143f68bc0146', 0, '2026-12-31 12:42:53.630852+00');
INSERT INTO fanlane.positions VALUES ('rig_nsw236uk4u-dlq', 'rig_nsw236uk4u.dlq', 0, 'ecde3dc7-baf5-8e56-b838-f993bc5bf383', 0, '2026-12-31 12:42:53.476105+00');
INSERT INTO fanlane.positions VALUES ('rig_nsw236uk4u-dlq', 'rig_nsw236uk4u.dlq', 1, 'ecde3dc7-baf5-8e56-b838-f993bc5bf383', 0, '2026-12-31 12:42:53.476119+00');
INSERT INTO fanlane.positions VALUES ('rig_nsw236uk4u-dlq', 'rig_nsw236uk4u.dlq', 2, 'ecde3dc7-baf5-8e56-b838-f993bc5bf383', 0, '2026-12-31 12:42:53.476126+00');
INSERT INTO fanlane.positions VALUES ('rig_nsw236uk4u-dispatcher', 'rig_nsw236uk4u.events', 3, 'c4c7856f-67b9-ac30-72d5-143f68bc0146', 11, '2026-12-31 12:42:53.630857+00');
INSERT INTO fanlane.positions VALUES ('rig_nsw236uk4u-dlq', 'rig_nsw236uk4u.dlq', 3, 'ecde3dc7-baf5-8e56-b838-f993bc5bf383', 3, '2026-12-31 12:42:53.476134+00');
INSERT INTO fanlane.purges VALUES ('delivery_log', -9223372036854775808, '2026-12-31 12:42:52.23247+00');
INSERT INTO fanlane.purges VALUES ('dead_letters', -9223372036854775808, '2026-12-31 12:42:52.213225+00');
INSERT INTO fanlane.purges VALUES ('event_log', -9223372036854775808, '2026-12-31 12:42:52.227886+00');
INSERT INTO fanlane.purges VALUES ('body_packs', -9223372036854775808, '2026-12-31 12:42:52.228854+00');
INSERT INTO fanlane.purges VALUES ('success_packs', -9223372036854775808, '2026-12-31 12:42:52.229862+00');
INSERT INTO fanlane.relay_sources VALUES ('127.0.0.1:33369/rig_nsw236uk4u', '2026-12-31 12:42:42.080109+00');
INSERT INTO fanlane.replay_deliveries OVERRIDING SYSTEM VALUE VALUES ('rpl_z7e2mnmdvg6stkcpqodo7z2vmu', 1, 8578194423000896926, 'dlv_770bde60e534959e46b228c09872058e', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj');
INSERT INTO fanlane.replays VALUES ('rpl_z7e2mnmdvg6stkcpqodo7z2vmu', 'globex', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj', true, '2026-12-24 12:42:53.756734+00', 'running', 'arriving', false, '2026-12-31 12:42:54.245921+00', 1, 1, 0, '2026-12-31 12:42:54.651306+00', '2126-12-31 12:42:54.236819+00', '2026-12-31 12:42:53.761766+00', NULL, false, 0, 0, 1, 0, '2026-12-31 12:42:54.539795+00');
INSERT INTO fanlane.retry_policies VALUES ('once', '{}', 1, 1, 30000, 'any', true, false, false, false);
INSERT INTO fanlane.retry_policies VALUES ('hourly', '{3600000}', 1, 1, 30000, 'any', true, false, false, false);
INSERT INTO fanlane.retry_policies VALUES ('steady', '{3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000}', 1, 1, 30000, 'any', true, false, false, false);
INSERT INTO fanlane.schema_versions VALUES (1, 0, true, '2026-12-31 12:42:41.816226');
INSERT INTO fanlane.schema_versions VALUES (2, 1, true, '2026-12-31 12:42:41.818438');
INSERT INTO fanlane.schema_versions VALUES (3, 2, true, '2026-12-31 12:42:41.847367');
INSERT INTO fanlane.schema_versions VALUES (4, 3, true, '2026-12-31 12:42:41.862336');
INSERT INTO fanlane.schema_versions VALUES (5, 4, true, '2026-12-31 12:42:41.864107');
INSERT INTO fanlane.schema_versions VALUES (6, 5, true, '2026-12-31 12:42:41.86498');
INSERT INTO fanlane.schema_versions VALUES (7, 6, true, '2026-12-31 12:42:41.866485');
INSERT INTO fanlane.schema_versions VALUES (8, 7, true, '2026-12-31 12:42:41.867467');
INSERT INTO fanlane.schema_versions VALUES (9, 8, true, '2026-12-31 12:42:41.871032');
INSERT INTO fanlane.schema_versions VALUES (10, 9, true, '2026-12-31 12:42:41.893678');
INSERT INTO fanlane.schema_versions VALUES (11, 10, true, '2026-12-31 12:42:41.895801');
INSERT INTO fanlane.schema_versions VALUES (12, 11, true, '2026-12-31 12:42:41.896235');
INSERT INTO fanlane.schema_versions VALUES (13, 12, true, '2026-12-31 12:42:41.898289');
INSERT INTO fanlane.schema_versions VALUES (14, 13, true, '2026-12-31 12:42:41.899036');
INSERT INTO fanlane.schema_versions VALUES (15, 14, true, '2026-12-31 12:42:41.903511');
INSERT INTO fanlane.schema_versions VALUES (16, 15, true, '2026-12-31 12:42:41.905673');
INSERT INTO fanlane.schema_versions VALUES (17, 16, true, '2026-12-31 12:42:41.91194');
INSERT INTO fanlane.schema_versions VALUES (18, 17, true, '2026-12-31 12:42:41.912532');
INSERT INTO fanlane.schema_versions VALUES (19, 18, true, '2026-12-31 12:42:41.914665');
INSERT INTO fanlane.schema_versions VALUES (20, 19, true, '2026-12-31 12:42:41.9176');
INSERT INTO fanlane.schema_versions VALUES (21, 20, true, '2026-12-31 12:42:41.919134');
INSERT INTO fanlane.schema_versions VALUES (22, 21, true, '2026-12-31 12:42:41.921995');
INSERT INTO fanlane.schema_versions VALUES (23, 22, true, '2026-12-31 12:42:41.945607');
INSERT INTO fanlane.schema_versions VALUES (24, 23, true, '2026-12-31 12:42:41.946386');
INSERT INTO fanlane.secrets VALUES ('sec_vgoxym76i4t2w23iqibyxrpcja', 'globex', '\x013134963bd22ae5b1d0b51dcd5cc4d0cd0250c3bdf23513cfd0f8dc59598748fd5364ae0e9b2b0c0bc1e74226931e2aeb81b64d143ad8b59ccb72f900515ca9847b178bd827327e67a65a350240399e016343703d7a58fa14a82e51fc59805125697784d100518214ba712f194adae11b8d541e569635b46a044666127196de8b5e01b57b3ade3c650f8e261d85f55b807738043726ad44759b5a23329247a3a6235585ccc7', '2026-12-31 12:42:45.147444+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_r7yk75xrvofh44tt7nu2udxxzd', 'globex', '\x013134963bd22ae5b10091387ce524480dcdbc0a47212d64539e3cfd8b8c5ea8036807a1472cfa615fda1803de0695113a527ff46e3c808d11805248e2784d4d41804c91229251f8dce8ed7a461c985d87fbc032223ba49ee40245a293eba98b8f084cd6224917cf12e8da62f2181e702273cad3587add0be6b6c96d8cff3c6142b8a321baab16efa1bde5d4031bfd51888a87ff1d10e60c2bd21aa89dcb210dd9a3da95d402', '2026-12-31 12:42:45.152554+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_ismksf4ruf4jwclxllsffouo5y', 'globex', '\x013134963bd22ae5b1dae7d13162b02ca2f0e11c8473d199a26cb40cea283d5207f3444025339c1c594507d724bafa5a728734d4b457d30e1621c96caa2abb101d3718a1135d27bc7b8da604263005c7da1cfa83d88dd628a4929f2206191251a531016f7333183e9a', '2026-12-31 12:42:45.168746+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_4dtanxunu3zbgvx2hv2zzqeh66', 'globex', '\x013134963bd22ae5b16fd29ef9212c164123c0bb825fc3856e56b851e78b4b13e4b6eb5049dcf973fa1c0594417d7a26d6825724b9cebe8538794574b8ae4203c5211467cc1bb2f7ac1c4ddff99bb2fd561515398ec0ff97bc558f6f0893008c39fc785b647fc95139306b6cb43fe53a6def0c81d804eccb00010d2413051f84a1d4a873c43f5a0d1a61bd8f1fa612f53ee1a9283cc9d3aa611a6bed23a13b88f8d1da693ff6', '2026-12-31 12:42:45.169934+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_epdabwll7nqpskza7z752f2roz', 'globex', '\x013134963bd22ae5b1eeaaaa4fbba9d73a33361c0ead8b927886a9e02258437de1e2b4fba1d39a5066ecce4a1bdc74959cdee60c2392cb66af8c3de4716481fcc6337f17eaa1915c238e77a79b022fda575d3438bd45605d820b9cfc4486a0aff92941331a95305214649684ad8c7fc05e64c4fb38d982bc9243427a249a08b206b1f7e5c1273fe38c00f10bd351f753fa579eeb81c2b1d690dd3f4315c717cd', '2026-12-31 12:42:45.18329+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_537howrxurpx6d6nbyp6crbwyw', 'globex', '\x013134963bd22ae5b18b32e88e75233cf9053b516ff95e224f9af35cbd9fa81fb533e7cf14ca276dc34e23c9e28191d73efddb55c6cf87c72ce3eff43e8ec9facb1acee6bddc4feb4a001172affbc59785ce5e9699428c553439d79896eeec73d4a7985aae7e93420c2e866fcedff914517b0a6fa3dd9bf22b03361709e357d76522f6e17a35f0c6918b392f2058e9295d44ec3d631e5d2b7578ed43a7edc76dc9713df85f8b47aff7339c8c184dc1a1684ecb27392bfe11b59709356a42a9b328e09d1036bac83de42695cf80ae87ee4892a8fa8bdd1e976a2f860c5cf8b986b7d5bac030f7d43266b47d187e9100796013af9a218d3860e186fd155e1c9b19bc47f9523bcb75a2b3eaebb64239eb54d1413e3b35138491fff6c34677a119639d58f7941f6d97e249ff4bcda2548d7d4b57bf6316d2467f0ee789a8355eeb6d8bac6eeb3f7a970e1402b900f82664a959509f57de157ab9151c91ba5c3b4edf53983b34159716fe4c56715cefc3c9f9d18a94a5fd2e80cc5c422e0d67a1fede76ea38e0c7e5bcf9331bccc50e81c97762aa07787d02930198e7a774930144a2ca54e42b33963ad473cb85b28eb817b48e711c93b31e1387665c5170732881baf531a596893b85e3f1683799616de8f9705f06796e2f26d09a342d3b17c2f861001c2a6e8f17f94a91c25cd43bdfb9e99ac0681937c62a26173a452ccbf6fc97c2b95f498de408dea21808a7298fc453d8968d24c28b24759f559aa8ac1a337255eaae8470fd52fb11c3ab60022dc09a58f916cf8f10cc362b7d9e54f105de4ea3d18520b62f7f9644321b1157c8cc62c9a24300ddb8a8e33f248c3239b5c1a20cf719f89bbbbfd705375086b48956ebe0ea04e6e48f52cd7076d254cce35e3f3105c1d67dc32bf5a95832445fe69c5a2bc8d63812a7b6ceb911cbec26ea6cc70bdc43585ea7519e5fc938df688c454ee471af04fda2a0c705f52a76186b9d4484ff021b0ad1914d98bf011feeabaaf3cd93fdf0827f9814ac090be012894fc61d4c336b18f8b6730401ccba1452e170d7794f79db9918f968e01b5db38bb1a9d2e6789e4eaf9468e1b92d19a1b71695971cea2f318b41d38367cccb341c2da35743154688e09a3d3016266dc770277d6aa93521301afe7f7da32820c63984b541576203ae6e5d0f6cac23fa985268de1f471fedf6cb02b9268a3e565c3295e0636c8cc09f783038c456eccb7009cea236ef2fd93330b426eb12af54e3275431a263c2cc440791aac24eb3b2fabcdb63168b727fb843d8152fa704f0bc8654b7581299197c66f309b86b5acfcd6f173b6013ee6776b145cd38dd5841a1624c46faf8d6445f1950a43654d34bddd2947f246269b0320c23eb069ce1b7aecd9972612972a070dff090f1dceee8f004a9caca45e774ab68f7a12a7cb72964bb3aa08feff70a42dab840ad69f705367d9ca47bfaad128ae31431cf1d5f96afb98325696145a7771a930d3569ca2dd5cf11ccffb9a362cfeb7ea9d24398e2f3a796b15ecdd01034e87115f93f1f68f50d84ccb519cdb73e29a8fa23d42e54ea53b2b241145ea76eff9b138b2ef680cc70d19b444b962e8e33d98ba9bf6d7a0068ff0ad4ba8e9dadbba9502fa0581758e252548d842f7637f196a3109679a4dfcd71081717edf3230a62af5bb60e62894f33d172fd08d94b99a14ee5c6baee19d6bf98c57402e33476523dd3b80dfc9ffc099dcef0bf75dd77086a3b9ba505b578a2af4baa84cac920db0c25f33ee7c4e0910b6fceeef69d51b07370f013b91a66e25cc3a9b9873e9eba0957ffeaf5785b922c672477d9437971b62fbe6ea9bcc21af65ea8e6f9c20c5f250108e4ab97d1593cc9b16eb6cab7d22e6145104be2f50547109b8baa5c74f4122948034c82bda125365ca542f71c4a1879bfd11aded978b840a1eb76f7be4785284414da754428fa2be33a4319ae4c10547e9fe2ab6de3254a7eea88f8ecf734162ac836a5', '2026-12-31 12:42:45.183692+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_gotouoa4bpfjs4ip362ab22gly', 'globex', '\x013134963bd22ae5b173feef87487241e1f908a68b9dbad547f35321fbf3d8e3a26be8ad23245d4da828ca33dc5e8f5e4420651af02f7ab0fd6e3a37b291673535ef682dfaea0fa9cf7dcd8131e8e32355d7f6354f9fb9924cab9851f1e178770e0c9a9a7befe1ce5f03caef609c08368c3e323fdaddbaa354a9f7a23565de02c91ce83b12bb212188c083ed7d8b5f6d119cbac111645c61ebd307289af51ec7d5b3a117eed11595aa48883dfac2e66eaaed55bf5f01063eb4bc972661f5f24e4a184ebe0563f6480451d78e74f18ade9c', '2026-12-31 12:42:45.184845+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_2ot3bfknekvwpbjgfd5ycvqrsi', 'hooli', '\x013134963bd22ae5b174f456098630b68162eba88c724c9f078641f00c7483fb47466409b6cf083077d1508de3dd22ceb3e4e3ceb61e98b7958b8e95130f38c4fb734fbd9a1f17a59978420a7bf3155a64895eefb0560f3371cae6862a67a5aa57d538de41ec15394edc87294b91072bddd0521a9edcd6d615eb17a2a7b4cdf8331cafab8e9a82fcbc9b48c2b6f67e6c80538d692b4eefed5e012f783b9e5009dc276843b961', '2026-12-31 12:42:45.199071+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_hkrsmk7aeyy5r5wrrsobfs2wtd', 'initech', '\x013134963bd22ae5b1ee7f6d243144ab0690928745b3846ea93411734bbe42b68e9024eef985438e8cb5f1723de7460982e8dd7a06ebe70fd8e3ce9dd7b53cf1389490d241756d95b72f87d0d5e66dafc6070481a1323d8481f495ed51dae56105c738b612d2dd83d32abab1e2327e469ab1fd18b79194755f420088f5431f981ec69d22f41e2b5c22ea062ea0ad0a39960f84224c0c83fff27c6e939c80f055d7ffe3b68e97', '2026-12-31 12:42:53.424158+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_spqrivuyzhburv3g6opex73uls', 'acme', '\x013134963bd22ae5b1ed098c39b006ae5af0bdeae64a0955beb4086d597b33402a0de5e9a7ac10bf2a4e5c363dfd945a8116f9b13d83b0fecd43ce84605364b39d250c7e9913e02e4ac287ad643a30be74b6bc428dc9dcdc104daa40a60574260def801520b27dc041cd4f01951e8faef7ef90f81149c5d593d3888ee4a85d49d4df90f66b878861dff273baa4c8d4a483b4372ad15cceca50a52506efcc4f5a48cd9f968025', '2026-12-31 12:42:53.439464+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_lb2u73iqcbt54orc6gheckelef', 'acme', '\x013134963bd22ae5b1b30130a534adea7abcc11b3f2486aa764e4ce64c9aed80c9606df2811829950e35cd14629a02b84889ef75f0f1471b5a007b24c0c51b3831037653e3dfd9de4d16589217', '2026-12-31 12:42:53.443168+00', NULL);
INSERT INTO fanlane.sequences VALUES ('hooli', 'order_7', 104);
INSERT INTO fanlane.sequences VALUES ('fanlane', 'ep_z7cpis6oisigtdtbplteesbj67', 1);
INSERT INTO fanlane.sequences VALUES ('fanlane', 'tenant/globex', 1);
INSERT INTO fanlane.sequences VALUES ('globex', 'order_7', 4);
INSERT INTO fanlane.sequences VALUES ('initech', 'order_7', 1);
INSERT INTO fanlane.sequences VALUES ('acme', 'inv_42', 4);
INSERT INTO fanlane.sessions VALUES ('\x092f9e025e63c402a8160bf122abfa35523a8fcb195c9403bd89de2ac394574f', 'scoped_link', 'globex', NULL, '2126-12-31 12:57:45.156462+00', '{}', NULL, 'read', 'hank', '');
INSERT INTO fanlane.settings_version VALUES (64);
INSERT INTO fanlane.signing_keys VALUES ('sec_vgoxym76i4t2w23iqibyxrpcja', 'globex', '', 'whpk_xyg5Ck3RQtwuCAG3vpAHts/7IGDDjvspKKojATEWxMs=', true, '2026-12-31 12:42:45.148983+00', '2127-01-03 12:42:45.152274+00', false);
INSERT INTO fanlane.signing_keys VALUES ('sec_r7yk75xrvofh44tt7nu2udxxzd', 'globex', '', 'whpk_bJAujOljg8kdmXE/fUAjhaLVP176oaZUvV4jb6YBEyc=', true, '2026-12-31 12:42:45.152686+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_4dtanxunu3zbgvx2hv2zzqeh66', 'globex', 'ep_n2uohv7flilrwjeoaukfdahn3q', 'whpk_Mjbi+SG43UdtU6PH0f/rr5Gx3FXI3yPCUhBLj4FzZIU=', true, '2026-12-31 12:42:45.170065+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_gotouoa4bpfjs4ip362ab22gly', 'globex', 'ep_z7cpis6oisigtdtbplteesbj67', 'whpk_oAYwvAT9S335DSbd6muO5P+M2ftm4nJpnsDpCiND4K8=', false, '2026-12-31 12:42:45.184977+00', NULL, true);
INSERT INTO fanlane.signing_keys VALUES ('sec_2ot3bfknekvwpbjgfd5ycvqrsi', 'hooli', '', 'whpk_C7frs7l/5M8cyvDAtS7apIGzbSNpsjvdx/BGBp9/7EA=', true, '2026-12-31 12:42:45.199204+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_hkrsmk7aeyy5r5wrrsobfs2wtd', 'initech', '', 'whpk_3kmo7SI3yDn9sox1lJVGVsxMSmEbEcF2iFkFR0jqW1s=', true, '2026-12-31 12:42:53.42431+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_spqrivuyzhburv3g6opex73uls', 'acme', '', 'whpk_Sp14qJzxlCbp4uIJ32Urg0zCopMMZxr7JknYQbcLgAc=', true, '2026-12-31 12:42:53.439622+00', NULL, false);
INSERT INTO fanlane.success_packs_20261231 VALUES ('2026-12-31 12:42:45.2+00', '2026-12-31 12:42:45.298732+00', 200, 'hooli', 'ep_4uqmzmyrhx4ybqwvlgpwpx6jri', 'http://127.0.0.1:1/packed', '{-3226859709003394699,-412460478331635948,3633874958178285193,8587906690780244919}', '{4988909179679400108,3029264569129116424,-737705879113091346,5326816052764759985}', '{96132,96133,96134,96135}', '{96132,98323,98567,98732}', '{1539,225,155,88}', '\x1f8b08000000000000ff008e0071ffa804f05e00293137393837323039363520207374616e646172642d776562686f6f6b7320582d576562686f6f6b20315b446174653a5468752c2033312044656320323032362031323a34323a343520474d540a436f6e74656e742d4c656e6774683a32151184547970653a746578742f706c61696e3b20636861727365743d7574662d380a024f4b118a190092000300072fd9d58e000000');
INSERT INTO fanlane.success_ranges VALUES (8107540257012443894, -9040459570806603254, 64, '2026-12-31');
INSERT INTO fanlane.tenant_versions VALUES ('fanlane', 1);
INSERT INTO fanlane.tenant_versions VALUES ('', 43);
INSERT INTO fanlane.tenant_versions VALUES ('globex', 61);
INSERT INTO fanlane.tenant_versions VALUES ('hooli', 62);
INSERT INTO fanlane.tenant_versions VALUES ('initech', 63);
INSERT INTO fanlane.tenant_versions VALUES ('acme', 64);
INSERT INTO fanlane.tenants VALUES ('fanlane', 'standard-webhooks', 'X-Webhook', 'standard', 0, 259200000, '', '2026-12-31 12:42:41.828379+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO fanlane.tenants VALUES ('globex', 'standard-webhooks', 'X-Webhook', 'hourly', 0, 259200000, 'ops@globex.example', '2026-12-31 12:42:45.142674+00', NULL, NULL, 'resource', 'data', 'Globex', '{"plan": "gold"}', 5, 500, 8, NULL, 0, NULL);
INSERT INTO fanlane.tenants VALUES ('hooli', 'standard-webhooks', 'X-Webhook', 'standard', 0, 259200000, '', '2026-12-31 12:42:45.196304+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO fanlane.tenants VALUES ('initech', 'standard-webhooks', 'X-Webhook', 'standard', 0, 259200000, '', '2026-12-31 12:42:53.419811+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, '2026-12-31 12:42:53.42064+00', 0, NULL);
INSERT INTO fanlane.tenants VALUES ('acme', 'standard-webhooks', 'X-Webhook', 'steady', 0, 259200000, '', '2026-12-31 12:42:53.435406+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO fanlane.tombstones VALUES ('dlv_770bde60e534959ea4e035e297dfabdf', 'ep_ruev5ba2nxba6lk3ehmkhkx2gj', 3, 6, '2026-12-31 12:42:52.284082+00', true);
INSERT INTO fanlane.tombstones VALUES ('dlv_770bde60e534959eac273a0f1b1f9537', 'ep_6nnws3twcbxsbjv7bezvlovg4r', 3, 6, '2026-12-31 12:42:52.437815+00', true);
INSERT INTO fanlane.tombstones VALUES ('dlv_3bf5d13126dea16e804e4c9c90e26f2b', 'ep_wy5sbphfi5esgwjkpogl5dnk23', 3, 9, '2026-12-31 12:42:53.467807+00', true);
INSERT INTO fanlane.tombstones VALUES ('dlv_201522c8f8c781459b6202ab87862ae2', 'ep_wy5sbphfi5esgwjkpogl5dnk23', 3, 10, '2026-12-31 12:42:53.52888+00', false);
INSERT INTO fanlane.topics VALUES ('rig_nsw236uk4u.events', 4);
INSERT INTO fanlane.usage VALUES ('globex', '2026-12-31', 2, 9, 9, 7);
INSERT INTO fanlane.usage VALUES ('hooli', '2026-12-31', 4, 4, 4, 4);
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (7, '{globex}', '{2026-12-31}', '{1}', '{3}', '{0}', '{3}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (8, '{globex}', '{2026-12-31}', '{0}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (9, '{globex}', '{2026-12-31}', '{0}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (10, '{fanlane}', '{2026-12-31}', '{2}', '{0}', '{0}', '{0}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (11, '{globex}', '{2026-12-31}', '{1}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (12, '{initech,acme}', '{2026-12-31,2026-12-31}', '{1,1}', '{0,3}', '{0,0}', '{0,3}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (13, '{acme}', '{2026-12-31}', '{1}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.wakes VALUES ('globex', 'ep_6nnws3twcbxsbjv7bezvlovg4r', 0, 0, 1);
SELECT pg_catalog.setval('fanlane.awaited_resends_position_seq', 1, true);
SELECT pg_catalog.setval('fanlane.incidents_id_seq', 1, false);
SELECT pg_catalog.setval('fanlane.notices_id_seq', 3, true);
SELECT pg_catalog.setval('fanlane.outbox_id_seq', 16, true);
SELECT pg_catalog.setval('fanlane.replay_deliveries_position_seq', 1, true);
SELECT pg_catalog.setval('fanlane.schema_versions_id_seq', 24, true);
SELECT pg_catalog.setval('fanlane.usage_increments_id_seq', 13, true);
SELECT pg_catalog.setval('fanlane.vacated_id_seq', 1, true);
ALTER TABLE ONLY fanlane.announcements
    ADD CONSTRAINT announcements_pkey PRIMARY KEY (dispatcher, version);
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
ALTER TABLE ONLY fanlane.waits
    ADD CONSTRAINT waits_pkey PRIMARY KEY (destination, tenant, dispatcher);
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
ALTER TABLE ONLY fanlane.announcements
    ADD CONSTRAINT announcements_dispatcher_fkey FOREIGN KEY (dispatcher) REFERENCES fanlane.dispatchers(id) ON DELETE CASCADE;
ALTER TABLE ONLY fanlane.waits
    ADD CONSTRAINT waits_dispatcher_fkey FOREIGN KEY (dispatcher) REFERENCES fanlane.dispatchers(id) ON DELETE CASCADE;
