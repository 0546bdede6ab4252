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
    AS $$SELECT '1283453133835186521'::bigint$$;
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
    seen_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    report bigint DEFAULT 0 NOT NULL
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
INSERT INTO fanlane.api_keys VALUES ('key_sp4estuxjxfwcxf35moj5vnuuq', 'globex', '\xb3fa8bef3aa40f7ea597ad7b361b312d51b2d88b2b6eb78697a8bb19b559d0f0', '', '2026-12-31 12:55:52.020036+00');
INSERT INTO fanlane.api_keys VALUES ('key_lf2fdyb3saygtr3ini7ptxf4n3', 'globex', '\x6ac9b28bb2cf99c8313364930b3a79457dcb1c058716a09c04d9c23a7c8197f4', 'a second key', '2026-12-31 12:55:52.031201+00');
INSERT INTO fanlane.api_keys VALUES ('key_icf6bkjmmluf7drxkvs4xjmjr3', 'hooli', '\xb0fd52ae7e189209fa824cc4d4926f026e91baeeccfdc45a367bace29828c0f6', '', '2026-12-31 12:55:52.113549+00');
INSERT INTO fanlane.api_keys VALUES ('key_jtyhiiyqkvkzrtdjdrt7bakna4', 'initech', '\xfcecafbbe7c6fc37c9517047e0cdd109c323e83f440d76b4f606e9f4ac878f32', '', '2026-12-31 12:56:00.272341+00');
INSERT INTO fanlane.api_keys VALUES ('key_gnk6ksbx6bco3wqfimppogvbxa', 'acme', '\xe7098c5e4052d7d71382a515e1162c89683b734ab85a52c1e39100013d00db3e', '', '2026-12-31 12:56:00.283672+00');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.009238+00', 'aud_75b33b1044344916b567b4f6e4a1e278', 'admin_token', true, 'retry_policy.created', '', 'once', '{"disable_on_410":{"new":true},"jitter":{"new":[1,1]},"retry_on":{"new":"any"},"timeout":{"new":"30s"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.014445+00', 'aud_1a62b5a6693640ffac53b7c74f6fff00', 'admin_token', true, 'retry_policy.created', '', 'hourly', '{"delays":{"new":["1h"]},"disable_on_410":{"new":true},"jitter":{"new":[1,1]},"retry_on":{"new":"any"},"timeout":{"new":"30s"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.021151+00', 'aud_503a206016574e14adc281f59b5050eb', 'admin_token', true, 'tenant.created', 'globex', 'globex', '{"body_format":{"new":"data"},"contact_email":{"new":"ops@globex.example"},"header_prefix":{"new":"X-Webhook"},"limits":{"new":{"max_endpoints":5,"max_in_flight":8,"rate_limit":500}},"metadata":{"redacted":true},"name":{"new":"Globex"},"ordering":{"new":"resource"},"retry_policy":{"new":"hourly"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.028367+00', 'aud_39575e638de94133a81cc1a1fbcdda46', 'key:key_sp4estuxjxfwcxf35moj5vnuuq', false, 'secret.rotated', 'globex', 'globex', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.031583+00', 'aud_5e75f9c78ae54ae08600305df154420e', 'admin_token', true, 'api_key.created', 'globex', 'key_lf2fdyb3saygtr3ini7ptxf4n3', '{"description":{"new":"a second key"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.035437+00', 'aud_03f52dc3700a48a480ce7d9d88776b3f', 'key:key_sp4estuxjxfwcxf35moj5vnuuq', false, 'secret.rotated', 'globex', 'globex', '{"grace_period_ends":{"new":"2027-01-03T12:55:52.03413Z"},"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.038309+00', 'aud_c322c354b368475593638ad92a3b9869', 'admin_token', true, 'operator_token.created', '', 'tok_spiyafjk544llbimbudeqmqhce', '{"name":{"new":"may read"},"role":{"new":"read"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.040076+00', 'aud_1f27ca6919d445989b6b646098ec4b6d', 'admin_token', true, 'operator_token.created', '', 'tok_f3xh4n4wxz46rsws6txxcy2dmv', '{"name":{"new":"may emit"},"role":{"new":"emit"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.043487+00', 'aud_423e237ae0d94380a7bfb9571f7463b8', 'admin_token', true, 'portal_link.created', 'globex', 'globex', '{"actor":{"new":"hank"},"expires_at":{"new":"2026-12-31T13:10:52.041651Z"},"read_only":{"new":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.048907+00', 'aud_3fcbd28cf7694c0e822577e720b0a9e1', 'admin_token', true, 'event_type.created', '', 'order.paid', '{"description":{"new":"An order was paid."},"example":{"redacted":true},"schema":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.051433+00', 'aud_98c13958d9b74271900b35090e73fc57', 'admin_token', true, 'event_type.created', '', 'order.faxed', '{"description":{"new":"An order was faxed."}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.053593+00', 'aud_7247e7d939cc4917b83956ade2710c26', 'admin_token', true, 'event_type.retired', '', 'order.faxed', NULL);
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.068742+00', 'aud_905c0f5bd9584151a37b68228f175842', 'key:key_lf2fdyb3saygtr3ini7ptxf4n3', false, 'endpoint.created', 'globex', 'ep_dwecyta4gtkle753evjmugwt4h', '{"auth":{"redacted":true},"auth_type":{"new":"basic"},"batch":{"new":{"max_bytes":1048576,"max_events":10}},"body_format":{"new":"cloudevents"},"inherited":{"new":["retry_policy","ordering"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"hourly"},"signature_scheme":{"new":"svix"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.083732+00', 'aud_bd28ee3048544b46ac8b09ce79bc04ec', 'key:key_lf2fdyb3saygtr3ini7ptxf4n3', false, 'endpoint.created', 'globex', 'ep_chccx6x6oungbqynzsfz67pphk', '{"body_format":{"new":"data"},"description":{"new":"It leaves two out."},"event_types":{"new":["order.*"]},"filter":{"redacted":true},"inherited":{"new":["signature_scheme","retry_policy","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":2},"metadata":{"redacted":true},"ordering":{"new":"none"},"rate_limit":{"new":100},"retry_policy":{"new":"hourly"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"transform":{"redacted":true},"uid":{"new":"shaped"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.09243+00', 'aud_afe6f4453dbe42c79063bfe09fb0d2ae', 'key:key_lf2fdyb3saygtr3ini7ptxf4n3', false, 'endpoint.created', 'globex', 'ep_iwn2n3y4pkewgpqdl4uctd3t63', '{"auth":{"redacted":true},"auth_type":{"new":"oauth2"},"body_format":{"new":"data"},"inherited":{"new":["body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"strict"},"retry_policy":{"new":"once"},"signature_scheme":{"new":"ed25519"},"status":{"new":"active"},"tls":{"redacted":true},"url":{"new":"https://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.100607+00', 'aud_87d24a19613e4553988cc62c2c1fcd30', 'key:key_lf2fdyb3saygtr3ini7ptxf4n3', false, 'endpoint.created', 'globex', 'ep_shz62h3ncviv4co5kqn75ntdd4', '{"body_format":{"new":"data"},"inherited":{"new":["signature_scheme","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"once"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.108996+00', 'aud_1ca4ba26884c447498fb1c7aa6b88000', 'key:key_lf2fdyb3saygtr3ini7ptxf4n3', false, 'endpoint.created', 'globex', 'ep_wxk2wno5kfox6yif2ioimswzld', '{"body_format":{"new":"data"},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"pull"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"hourly"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.11406+00', 'aud_5f54440696b547779dfd66dbe4d2dac1', 'admin_token', true, 'tenant.created', 'hooli', 'hooli', '{"body_format":{"new":"envelope"},"header_prefix":{"new":"X-Webhook"},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.117815+00', 'aud_aae77b3b5b6945eeb57ff516538f4bd4', 'key:key_icf6bkjmmluf7drxkvs4xjmjr3', false, 'secret.rotated', 'hooli', 'hooli', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.124878+00', 'aud_46985e999b224f6c92ce259f00618adf', 'key:key_icf6bkjmmluf7drxkvs4xjmjr3', false, 'endpoint.created', 'hooli', 'ep_cjpwd6x4s2y2mwtfmagjdlnsri', '{"body_format":{"new":"envelope"},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.509774+00', 'aud_fadef668fe1b43e68b9c7d0b6d3dd18d', 'key:key_lf2fdyb3saygtr3ini7ptxf4n3', false, 'endpoint.paused', 'globex', 'ep_dwecyta4gtkle753evjmugwt4h', '{"status":{"old":"active","new":"paused"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:52.784896+00', 'aud_a552760225b248bf8cfc85bd69bf208f', 'key:key_lf2fdyb3saygtr3ini7ptxf4n3', false, 'endpoint.resumed', 'globex', 'ep_dwecyta4gtkle753evjmugwt4h', '{"status":{"old":"paused","new":"active"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:55:59.195264+00', 'aud_f285ef433a8749d39e09fdce68d2a85e', 'key:key_lf2fdyb3saygtr3ini7ptxf4n3', false, 'delivery.skipped', 'globex', 'dlv_7e8db6d2f6c212af60191ae3bf934d6e', '{"endpoint_id":{"new":"ep_chccx6x6oungbqynzsfz67pphk"},"event_id":{"new":"evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:56:00.163994+00', 'aud_2dddb75d49864ab29691139498a33ba0', 'key:key_lf2fdyb3saygtr3ini7ptxf4n3', false, 'endpoint.disabled', 'globex', 'ep_shz62h3ncviv4co5kqn75ntdd4', '{"disabled_reason":{"old":"","new":"manual"},"status":{"old":"active","new":"disabled"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:56:00.272601+00', 'aud_cf27ac1cef4f43cda37151c555a8a4c8', 'admin_token', true, 'tenant.created', 'initech', 'initech', '{"body_format":{"new":"envelope"},"header_prefix":{"new":"X-Webhook"},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"},"suspended":{"new":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:56:00.274628+00', 'aud_b207fef51cd44ca9850f0764f9fe0da5', 'key:key_jtyhiiyqkvkzrtdjdrt7bakna4', false, 'secret.rotated', 'initech', 'initech', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:56:00.278443+00', 'aud_cb325e8308fb442cbb6a0ce0393984e9', 'key:key_jtyhiiyqkvkzrtdjdrt7bakna4', false, 'endpoint.created', 'initech', 'ep_zmr5sw5zuejw5xdejtav66jy6l', '{"body_format":{"new":"envelope"},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:56:00.28133+00', 'aud_0bba5e87b27a47e0816575e09e90ed75', 'admin_token', true, 'retry_policy.created', '', 'steady', '{"delays":{"new":["3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s"]},"disable_on_410":{"new":true},"jitter":{"new":[1,1]},"retry_on":{"new":"any"},"timeout":{"new":"30s"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:56:00.283933+00', 'aud_ec1ad75616a44d8caaf0398eab940235', 'admin_token', true, 'tenant.created', 'acme', 'acme', '{"body_format":{"new":"envelope"},"header_prefix":{"new":"X-Webhook"},"ordering":{"new":"resource"},"retry_policy":{"new":"steady"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:56:00.285602+00', 'aud_24cbce0dcb084da6817defbef050f3ce', 'key:key_gnk6ksbx6bco3wqfimppogvbxa', false, 'secret.rotated', 'acme', 'acme', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:56:00.290088+00', 'aud_52121aee33094593886603c31d1fc5e5', 'key:key_gnk6ksbx6bco3wqfimppogvbxa', false, 'endpoint.created', 'acme', 'ep_pitdsrkyfh2ikav3bhevhcv7kw', '{"body_format":{"new":"envelope"},"header_names":{"new":["X-Sealed"]},"headers":{"redacted":true},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"steady"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:56:00.293992+00', 'aud_7942aca81bcc4a269c7b4b303a7394a6', 'key:key_gnk6ksbx6bco3wqfimppogvbxa', false, 'endpoint.created', 'acme', 'ep_gyo3expy7bktelucislewgnpyk', '{"body_format":{"new":"envelope"},"inherited":{"new":["retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"steady"},"signature_scheme":{"new":"ed25519"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:56:00.297689+00', 'aud_032f429b18da4f38bc01a5587e3c6ea7', 'key:key_gnk6ksbx6bco3wqfimppogvbxa', false, 'endpoint.created', 'acme', 'ep_6kuvjhoydat3a6myhn53j7y36h', '{"body_format":{"new":"envelope"},"inherited":{"new":["signature_scheme","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"once"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:56:00.300194+00', 'aud_a129c3d0235c425f845cab773aaa0ecd', 'key:key_gnk6ksbx6bco3wqfimppogvbxa', false, 'endpoint.paused', 'acme', 'ep_gyo3expy7bktelucislewgnpyk', '{"status":{"old":"active","new":"paused"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 12:56:00.600397+00', 'aud_5d9075d5fbb14f4e909841fa575febcc', 'key:key_lf2fdyb3saygtr3ini7ptxf4n3', false, 'endpoint.enabled', 'globex', 'ep_shz62h3ncviv4co5kqn75ntdd4', '{"disabled_reason":{"old":"manual","new":""},"replay_id":{"new":"rpl_mjaewldeuqd7dayiq5ox4yt3f2"},"since":{"new":"2026-12-24T12:56:00.595911Z"},"status":{"old":"disabled","new":"active"},"total":{"new":1}}');
INSERT INTO fanlane.awaited_resends OVERRIDING SYSTEM VALUE VALUES ('ep_shz62h3ncviv4co5kqn75ntdd4', 1, 9119145837694423727, 'dlv_7e8db6d2f6c212af066a96ac26c5b066', '2026-12-31 12:56:01.046435+00');
INSERT INTO fanlane.backlog VALUES (9119145837694423727, 'dlv_7e8db6d2f6c212aff6e0172dbf5d859b', 'f37ee191-bb26-7935-07f3-954d00000003', 3, 6, 3, 'globex', 'ep_dwecyta4gtkle753evjmugwt4h', 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', 'order.paid', 'order_7', 3, '', '', 217, '2026-12-31 12:55:59.032493+00', 1, '2026-12-31 13:55:59.033619+00', '2026-12-31 12:55:58.757493+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (9119145837694423727, 'dlv_7e8db6d2f6c212afc779a423b75a4e0f', '2a51620e-ec64-438a-b56e-16ac00000003', 3, 6, 3, 'globex', 'ep_wxk2wno5kfox6yif2ioimswzld', 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', 'order.paid', 'order_7', 3, '', '', 217, '2026-12-31 12:55:59.032493+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (9119145837694423727, 'dlv_7e8db6d2f6c212af91b2a463eb729611', 'ed596364-28f6-6df5-cb47-175200000003', 3, 6, 3, 'globex', 'ep_iwn2n3y4pkewgpqdl4uctd3t63', 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', 'order.paid', 'order_7', 3, '', '', 217, '2026-12-31 12:55:59.032493+00', 1, '2026-12-31 12:56:59.034915+00', '2026-12-31 12:55:59.032493+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, '2026-12-31 12:55:59.134281+00', false, false);
INSERT INTO fanlane.backlog VALUES (-2070844740346863075, 'dlv_e342e1ae32a3a21d01f3e8e15bf75ed7', 'f37ee191-bb26-7935-07f3-954d00000003', 4, 7, 3, 'globex', 'ep_dwecyta4gtkle753evjmugwt4h', 'evt_000306ec5058a47b9d6fc5a586fb737d4a5a103cb560d130', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 12:56:00.170774+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-2070844740346863075, 'dlv_e342e1ae32a3a21d086287f6f67d02c7', '0bd7cc77-389e-3732-d7ac-cb4400000003', 4, 7, 3, 'globex', 'ep_chccx6x6oungbqynzsfz67pphk', 'evt_000306ec5058a47b9d6fc5a586fb737d4a5a103cb560d130', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 12:56:00.170774+00', 1, '2026-12-31 13:56:00.171148+00', '2026-12-31 12:56:00.170774+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-2070844740346863075, 'dlv_e342e1ae32a3a21d0450ba42fc6d8bda', 'ed596364-28f6-6df5-cb47-175200000003', 4, 7, 3, 'globex', 'ep_iwn2n3y4pkewgpqdl4uctd3t63', 'evt_000306ec5058a47b9d6fc5a586fb737d4a5a103cb560d130', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 12:56:00.170774+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-2070844740346863075, 'dlv_e342e1ae32a3a21d00b896b71ff15925', '1441effd-4737-d0f1-8f44-7af100000003', 4, 7, 3, 'globex', 'ep_shz62h3ncviv4co5kqn75ntdd4', 'evt_000306ec5058a47b9d6fc5a586fb737d4a5a103cb560d130', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 12:56:00.170774+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-2070844740346863075, 'dlv_e342e1ae32a3a21db4fc2abe6bec9d59', '2a51620e-ec64-438a-b56e-16ac00000003', 4, 7, 3, 'globex', 'ep_wxk2wno5kfox6yif2ioimswzld', 'evt_000306ec5058a47b9d6fc5a586fb737d4a5a103cb560d130', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 12:56:00.170774+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-1426889861479966473, 'dlv_ec32ab3b20e158f73a3e5a9f323a58e6', '116ebb22-4620-77bf-7543-ae7300000003', 1, 8, 3, 'initech', 'ep_zmr5sw5zuejw5xdejtav66jy6l', 'evt_000306ec505a5c448005d9445102ec430e18c258309abf1d', 'order.paid', 'order_7', 1, '', '', 217, '2026-12-31 12:56:00.287249+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (8203729322597302026, 'dlv_71d9805a8ade3f0a3c9260bf9fdf8dc2', '8b9cdeb2-4b79-090c-7f30-615f00000003', 1, 9, 3, 'acme', 'ep_pitdsrkyfh2ikav3bhevhcv7kw', 'evt_000306ec505ab8414103e7e9ecef124ea9fdb94adbcda58a', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 12:56:00.307968+00', 1, '2026-12-31 12:56:03.308751+00', '2026-12-31 12:56:00.307968+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (8203729322597302026, 'dlv_71d9805a8ade3f0a5d720242cedc7968', '69ef741d-f273-0386-acc3-8cdb00000003', 1, 9, 3, 'acme', 'ep_gyo3expy7bktelucislewgnpyk', 'evt_000306ec505ab8414103e7e9ecef124ea9fdb94adbcda58a', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 12:56:00.307968+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (8203729322597302026, 'dlv_71d9805a8ade3f0aa263a89c51a01bd2', 'f9c8b7b3-3c27-3310-34db-314600000003', 1, 9, 3, 'acme', '', 'evt_000306ec505ab8414103e7e9ecef124ea9fdb94adbcda58a', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 12:56:00.307968+00', 1, '2026-12-31 12:56:03.308726+00', '2026-12-31 12:56:00.307968+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-3697599179790903130, 'dlv_ccaf7d22fec998a61d80035f7cfe5db3', '8b9cdeb2-4b79-090c-7f30-615f00000003', 2, 10, 3, 'acme', 'ep_pitdsrkyfh2ikav3bhevhcv7kw', 'evt_000306ec505bb45d09dec29d59155d77ef46322818b18eff', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 12:56:00.36954+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-3697599179790903130, 'dlv_ccaf7d22fec998a6c45a8580478a2bdf', '69ef741d-f273-0386-acc3-8cdb00000003', 2, 10, 3, 'acme', 'ep_gyo3expy7bktelucislewgnpyk', 'evt_000306ec505bb45d09dec29d59155d77ef46322818b18eff', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 12:56:00.36954+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-3697599179790903130, 'dlv_ccaf7d22fec998a6affedb96207e3adc', 'f9c8b7b3-3c27-3310-34db-314600000003', 2, 10, 3, 'acme', '', 'evt_000306ec505bb45d09dec29d59155d77ef46322818b18eff', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 12:56:00.36954+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog_events VALUES (9119145837694423727, 3, 'globex', 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', '2026-12-31 12:55:59.011592+00', '', NULL, '\x7b226964223a226576745f303030333036656335303437303330386365396535623039643231373264633963343131633433386231613032366137222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35353a35392e3031313539325a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d');
INSERT INTO fanlane.backlog_events VALUES (-2070844740346863075, 3, 'globex', 'evt_000306ec5058a47b9d6fc5a586fb737d4a5a103cb560d130', '2026-12-31 12:56:00.167035+00', '', NULL, '\x7b226964223a226576745f303030333036656335303538613437623964366663356135383666623733376434613561313033636235363064313330222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35363a30302e3136373033355a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2234222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a342c2264617461223a7b226e223a347d7d');
INSERT INTO fanlane.backlog_events VALUES (8203729322597302026, 3, 'acme', 'evt_000306ec505ab8414103e7e9ecef124ea9fdb94adbcda58a', '2026-12-31 12:56:00.303169+00', '', NULL, '\x7b226964223a226576745f303030333036656335303561623834313431303365376539656365663132346561396664623934616462636461353861222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35363a30302e3330333136395a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036656335303561623834313431303365376539656365663132346561396664623934616462636461353861222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d');
INSERT INTO fanlane.backlog_events VALUES (-1426889861479966473, 3, 'initech', 'evt_000306ec505a5c448005d9445102ec430e18c258309abf1d', '2026-12-31 12:56:00.27962+00', '', NULL, '\x7b226964223a226576745f303030333036656335303561356334343830303564393434353130326563343330653138633235383330396162663164222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35363a30302e3237393632305a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2231222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a312c2264617461223a7b226e223a317d7d');
INSERT INTO fanlane.backlog_events VALUES (-3697599179790903130, 3, 'acme', 'evt_000306ec505bb45d09dec29d59155d77ef46322818b18eff', '2026-12-31 12:56:00.367709+00', '', NULL, '\x7b226964223a226576745f303030333036656335303562623435643039646563323964353931353564373765663436333232383138623138656666222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35363a30302e3336373730395a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036656335303562623435643039646563323964353931353564373765663436333232383138623138656666222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a322c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d');
INSERT INTO fanlane.blocked_notices VALUES ('ep_iwn2n3y4pkewgpqdl4uctd3t63', '2026-12-31 12:56:00.019097+00');
INSERT INTO fanlane.body_packs_20261231 VALUES ('2026-12-31 12:55:52.190815+00', 5759655370024786383, 'hooli', '{3398648394383016934,6167199192490710791,7489188820445952086,1555652695985217492}', '\x1f8b08000000000000ff04c0b16edb30100050aa81618d2a0aedc6cd4ac023451ea9b1dfd0a98b70264f8050d47665c5806178ebd0a1f0547488810efd927c4a902143a67c42de63f9f6ef0463860ee430f75a6babbda476c8829102259d8d8f06b3b56d146d291059743e5b1d13b7d0c07cdc0974b09db24c773b1e33349026e15972cf337460b4f1b7686e2d7e41d339d7397387d66be7bf4203bc1bfb834cfb71bb810e0e080d8c59beefb6b36cd2b1ff26c797ab5a4db2dfde4f49fac5d3e2ff9f9ea081bdfcb8974d12e8506303996786ee041b58752b3c9f4fb0d09fabe2d7e00372b061c86b1f12c5c42c365ad7664e030992b32f555192a3d7aaf87b5597aa50a6564b656af5f1b7d116db6c920b29ba888173221332471a3c479db276522b5b1251adf0e1aa2e55a16cad96cad6ead3cf754072c6f9756262833e0d3eb5c66463dd3078cf915f571fca88e659df3c5cd545dfa8b656cbb23d9fdf0700a23aada599010000');
INSERT INTO fanlane.body_packs_20261231 VALUES ('2026-12-31 12:56:00.049557+00', 567265961631370415, 'fanlane', '{-2128378367127028732,8808910627254088779}', '\x1f8b08000000000000ff04c0318bd4401400e0ecaab00a075a6c27288f1311b2b97933c94c3285687195851ca8c58984c9ccdbbb7071924b66f76e39d64abb2d44fc05c28a606d67e16fb150b0d2d6eabecde4ef970ba81d68a0652819638249b219cba452c24926b070ae9a4be5d2794a16b3caa092559a1684998518c2aa23d03037be319e1247c6950d8540fd0031d89e4c20579a001a38e372867c26f019729d49cd58c2782a723c84184c57974bea87baf5a061891043ede875d706f276559ed0ead736badbd3d02e7a4be5b53f9b40def8b077d4b4159d430c039d2ec85b028d3138130ce88b9d7b13d030bd3fb1ed62742bc2d1d37333b47e00fd12e8fcd82c86400e5ec530affb21948ecc8b7fd1a34c6745c244ca901f420c8df9348baeaed7d576f4d67291a94a1277a6e05c319ea3c3dc90633992ca32c5a6d18db8319e92aa69ed09b969746792613a8dc4876d24b7a38ebab23ef3dc8b55da9dd0d95177ea9a74618313418acfdf46b7c9bbaead7d78f0ffcdf3e8b8edeba3da8386e310ba41efed2157094b5882faf1fb643c4e0ec6aced1df5a582186849d3867f1dff4815132cb7545056b1c27154dcd9c2a6883615798586716914c4e0a8a997d4afae471bd72c4b45b9aba4e373693972332fb0e22695822ac50b8978f0e426f57ddbef7cdf2d8760c262801866bf27e550efff7cf8eecafec75d1429cff110d6ebcb010010c6986760020000');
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
INSERT INTO fanlane.compatibility VALUES (23, 23);
INSERT INTO fanlane.dead_letters_20261231 VALUES ('dlv_7e8db6d2f6c212af60191ae3bf934d6e', '2026-12-31 12:55:59.191155+00', 9119145837694423727, 'globex', 'ep_chccx6x6oungbqynzsfz67pphk', 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', 'order.paid', 'order_7', 3, '2026-12-31 12:55:59.011592+00', '', '', '', 'skipped', 1, 'http_status', 500, NULL, '\x7b226964223a226576745f303030333036656335303437303330386365396535623039643231373264633963343131633433386231613032366137222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35353a35392e3031313539325a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', NULL, '', '');
INSERT INTO fanlane.dead_letters_20261231 VALUES ('dlv_71d9805a8ade3f0a4dd68e00b1ee5999', '2026-12-31 12:56:00.308906+00', 8203729322597302026, 'acme', 'ep_6kuvjhoydat3a6myhn53j7y36h', 'evt_000306ec505ab8414103e7e9ecef124ea9fdb94adbcda58a', 'invoice.paid', 'inv_42', 1, '2026-12-31 12:56:00.303169+00', 'http://127.0.0.1:1/callback', '', '', 'exhausted', 1, 'http_status', 500, NULL, '\x7b226964223a226576745f303030333036656335303561623834313431303365376539656365663132346561396664623934616462636461353861222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35363a30302e3330333136395a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036656335303561623834313431303365376539656365663132346561396664623934616462636461353861222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', NULL, '', '');
INSERT INTO fanlane.dead_letters_20261231 VALUES ('dlv_7e8db6d2f6c212aff317dbf1218f58dd', '2026-12-31 12:55:59.034012+00', 9119145837694423727, 'globex', 'ep_shz62h3ncviv4co5kqn75ntdd4', 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', 'order.paid', 'order_7', 3, '2026-12-31 12:55:59.011592+00', '', '', '', 'exhausted', 1, 'http_status', 500, NULL, '\x7b226964223a226576745f303030333036656335303437303330386365396535623039643231373264633963343131633433386231613032366137222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35353a35392e3031313539325a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', '2026-12-31 12:56:01.04443+00', 'dlv_7e8db6d2f6c212af066a96ac26c5b066', 'rpl_mjaewldeuqd7dayiq5ox4yt3f2');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:52.538453+00', '2026-12-31 12:55:52.538453+00', -3038007241329582060, 1, 746, 1, 200, true, 'delivered', 'globex', 'dlv_d5d6d482937c601443a8e53f3c00fec9', 'ep_shz62h3ncviv4co5kqn75ntdd4', 'evt_000306ec4fe3feb38005d944a1fa3df0d6ad62690ca10e68', 'order.paid', 'order_7', 'http://127.0.0.1:1/enabling', '', '', '', '\x4f4b', false, '1798721752  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362031323a35353a353220474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:52.538453+00', '2026-12-31 12:55:52.538453+00', -3038007241329582060, 1, 693, 1, 200, true, 'delivered', 'globex', 'dlv_d5d6d482937c6014001bd943deb6e336', 'ep_chccx6x6oungbqynzsfz67pphk', 'evt_000306ec4fe3feb38005d944a1fa3df0d6ad62690ca10e68', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', '', '', '\x4f4b', false, '1798721752  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362031323a35353a353220474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'transform:de3d2a75bf9b6952285924ef');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:52.538453+00', '2026-12-31 12:55:52.538453+00', -3038007241329582060, 1, 2737, 1, 200, true, 'delivered', 'globex', 'dlv_d5d6d482937c6014005085ea42525e72', 'ep_iwn2n3y4pkewgpqdl4uctd3t63', 'evt_000306ec4fe3feb38005d944a1fa3df0d6ad62690ca10e68', 'order.paid', 'order_7', 'https://127.0.0.1:1/guarded', '', '', '', '\x4f4b', false, '1798721752  ed25519 X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362031323a35353a353220474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:52.682474+00', '2026-12-31 12:55:52.682474+00', -6691316995635091150, 2, 301, 1, 200, true, 'delivered', 'globex', 'dlv_a323aaa503a2e932ab2d6b8fb9fdf4da', 'ep_shz62h3ncviv4co5kqn75ntdd4', 'evt_000306ec4fe663a69296401ce673f5bef65652e588a77549', 'order.paid', 'order_7', 'http://127.0.0.1:1/enabling', '', '', '', '\x4f4b', false, '1798721752  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362031323a35353a353220474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:52.682474+00', '2026-12-31 12:55:52.682474+00', -6691316995635091150, 2, 436, 1, 200, true, 'delivered', 'globex', 'dlv_a323aaa503a2e932e75bcac40ffde8bb', 'ep_iwn2n3y4pkewgpqdl4uctd3t63', 'evt_000306ec4fe663a69296401ce673f5bef65652e588a77549', 'order.paid', 'order_7', 'https://127.0.0.1:1/guarded', '', '', '', '\x4f4b', false, '1798721752  ed25519 X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362031323a35353a353220474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:52.797701+00', '2026-12-31 12:55:52.538453+00', -3038007241329582060, 1, 2877, 1, 0, true, 'delivered', 'globex', 'dlv_d5d6d482937c6014f857544bd8bcb15f', 'ep_wxk2wno5kfox6yif2ioimswzld', 'evt_000306ec4fe3feb38005d944a1fa3df0d6ad62690ca10e68', 'order.paid', 'order_7', '', '', '', '', NULL, false, '1798721752  standard-webhooks X-Webhook 2', NULL, 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:52.797701+00', '2026-12-31 12:55:52.682474+00', -6691316995635091150, 2, 2877, 1, 0, true, 'delivered', 'globex', 'dlv_a323aaa503a2e93252963c0b1b6f273a', 'ep_wxk2wno5kfox6yif2ioimswzld', 'evt_000306ec4fe663a69296401ce673f5bef65652e588a77549', 'order.paid', 'order_7', '', '', '', '', NULL, false, '1798721752  standard-webhooks X-Webhook 2', NULL, 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:53.752557+00', '2026-12-31 12:55:52.538453+00', -3038007241329582060, 1, 290, 1, 200, true, 'delivered', 'globex', 'dlv_d5d6d482937c60144edff1db0662c447', 'ep_dwecyta4gtkle753evjmugwt4h', 'evt_000306ec4fe3feb38005d944a1fa3df0d6ad62690ca10e68', 'order.paid', 'order_7', 'http://127.0.0.1:1/arrays', '', '', '', '\x4f4b', false, '1798721753/2/bat_9c762f20e82e7e868684dcd514f360b5  svix X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362031323a35353a353320474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'cloudevents');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:53.752557+00', '2026-12-31 12:55:52.682474+00', -6691316995635091150, 2, 290, 1, 200, true, 'delivered', 'globex', 'dlv_a323aaa503a2e932b57d5a943f747d84', 'ep_dwecyta4gtkle753evjmugwt4h', 'evt_000306ec4fe663a69296401ce673f5bef65652e588a77549', 'order.paid', 'order_7', 'http://127.0.0.1:1/arrays', '', '', '', '\x4f4b', false, '1798721753/2/bat_9c762f20e82e7e868684dcd514f360b5  svix X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362031323a35353a353320474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'cloudevents');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:59.032493+00', '2026-12-31 12:55:59.032493+00', 9119145837694423727, 3, 479, 1, 500, true, 'failed', 'globex', 'dlv_7e8db6d2f6c212af60191ae3bf934d6e', 'ep_chccx6x6oungbqynzsfz67pphk', 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798721759  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362031323a35353a353920474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'transform:de3d2a75bf9b6952285924ef');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:59.032493+00', '2026-12-31 12:55:59.032493+00', 9119145837694423727, 3, 794, 1, 500, true, 'failed', 'globex', 'dlv_7e8db6d2f6c212aff6e0172dbf5d859b', 'ep_dwecyta4gtkle753evjmugwt4h', 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', 'order.paid', 'order_7', 'http://127.0.0.1:1/arrays', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798721759/1/bat_6b2ef7627838a6407d25b105109e8bf3  svix X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362031323a35353a353920474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'cloudevents');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:59.032493+00', '2026-12-31 12:55:59.032493+00', 9119145837694423727, 3, 1076, 1, 500, true, 'dead', 'globex', 'dlv_7e8db6d2f6c212aff317dbf1218f58dd', 'ep_shz62h3ncviv4co5kqn75ntdd4', 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', 'order.paid', 'order_7', 'http://127.0.0.1:1/enabling', '', 'http_status', 'exhausted', '\x496e7465726e616c20536572766572204572726f72', false, '1798721759  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362031323a35353a353920474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:59.032493+00', '2026-12-31 12:55:59.032493+00', 9119145837694423727, 3, 2333, 1, 500, true, 'failed', 'globex', 'dlv_7e8db6d2f6c212af91b2a463eb729611', 'ep_iwn2n3y4pkewgpqdl4uctd3t63', 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', 'order.paid', 'order_7', 'https://127.0.0.1:1/guarded', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798721759  ed25519 X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362031323a35353a353920474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:55:59.191155+00', '2026-12-31 12:55:59.032493+00', 9119145837694423727, 3, 0, 1, 500, false, 'dead', 'globex', 'dlv_7e8db6d2f6c212af60191ae3bf934d6e', 'ep_chccx6x6oungbqynzsfz67pphk', 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', 'http_status', 'skipped', NULL, false, '', NULL, '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:56:00.170774+00', '2026-12-31 12:56:00.170774+00', -2070844740346863075, 4, 237, 1, 500, true, 'failed', 'globex', 'dlv_e342e1ae32a3a21d086287f6f67d02c7', 'ep_chccx6x6oungbqynzsfz67pphk', 'evt_000306ec5058a47b9d6fc5a586fb737d4a5a103cb560d130', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798721760  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362031323a35363a303020474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'transform:de3d2a75bf9b6952285924ef');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:56:00.307968+00', '2026-12-31 12:56:00.307968+00', 8203729322597302026, 1, 240, 1, 500, true, 'failed', 'acme', 'dlv_71d9805a8ade3f0aa263a89c51a01bd2', '', 'evt_000306ec505ab8414103e7e9ecef124ea9fdb94adbcda58a', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798721760  standard-webhooks X-Webhook 1', '\x446174653a5468752c2033312044656320323032362031323a35363a303020474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:56:00.307968+00', '2026-12-31 12:56:00.307968+00', 8203729322597302026, 1, 124, 1, 500, true, 'failed', 'acme', 'dlv_71d9805a8ade3f0a3c9260bf9fdf8dc2', 'ep_pitdsrkyfh2ikav3bhevhcv7kw', 'evt_000306ec505ab8414103e7e9ecef124ea9fdb94adbcda58a', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/parked', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798721760  standard-webhooks X-Webhook 1 X-Sealed', '\x446174653a5468752c2033312044656320323032362031323a35363a303020474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:56:00.307968+00', '2026-12-31 12:56:00.307968+00', 8203729322597302026, 1, 328, 1, 500, true, 'dead', 'acme', 'dlv_71d9805a8ade3f0a4dd68e00b1ee5999', 'ep_6kuvjhoydat3a6myhn53j7y36h', 'evt_000306ec505ab8414103e7e9ecef124ea9fdb94adbcda58a', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/dead', '', 'http_status', 'exhausted', '\x496e7465726e616c20536572766572204572726f72', false, '1798721760  standard-webhooks X-Webhook 1', '\x446174653a5468752c2033312044656320323032362031323a35363a303020474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 12:56:00.36954+00', '2026-12-31 12:56:00.36954+00', -3697599179790903130, 2, 329, 1, 500, true, 'dead', 'acme', 'dlv_ccaf7d22fec998a6946e6f766efaad33', 'ep_6kuvjhoydat3a6myhn53j7y36h', 'evt_000306ec505bb45d09dec29d59155d77ef46322818b18eff', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/dead', '', 'http_status', 'exhausted', '\x496e7465726e616c20536572766572204572726f72', false, '1798721760  standard-webhooks X-Webhook 1', '\x446174653a5468752c2033312044656320323032362031323a35363a303020474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.digests VALUES ('globex', 1, '{skipped}', '2026-12-31 12:55:59.191155+00', '2026-12-31 12:55:59.191155+00', '2026-12-31 13:56:00.01829+00');
INSERT INTO fanlane.digests VALUES ('acme', 1, '{exhausted}', '2026-12-31 12:56:00.308906+00', '2026-12-31 12:56:00.308906+00', '2026-12-31 12:56:00.31432+00');
INSERT INTO fanlane.endpoint_health VALUES ('ep_wxk2wno5kfox6yif2ioimswzld', '0', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_cjpwd6x4s2y2mwtfmagjdlnsri', '0000', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_dwecyta4gtkle753evjmugwt4h', '01', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_iwn2n3y4pkewgpqdl4uctd3t63', '001', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('callbacks acme', '1', NULL, '2026-12-31 12:56:00.308521+00', NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_6kuvjhoydat3a6myhn53j7y36h', '11', NULL, '2026-12-31 12:56:00.36994+00', NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_chccx6x6oungbqynzsfz67pphk', '011', NULL, '2026-12-31 12:56:00.171138+00', NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_pitdsrkyfh2ikav3bhevhcv7kw', '1', NULL, '2026-12-31 12:56:00.308749+00', NULL, 0);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_wxk2wno5kfox6yif2ioimswzld', '2026-12-31 12:55:00+00', 1, 0, 2877);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_cjpwd6x4s2y2mwtfmagjdlnsri', '2026-12-31 12:55:00+00', 4, 0, 1507);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_dwecyta4gtkle753evjmugwt4h', '2026-12-31 12:55:00+00', 1, 1, 1084);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_iwn2n3y4pkewgpqdl4uctd3t63', '2026-12-31 12:55:00+00', 2, 1, 5507);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_shz62h3ncviv4co5kqn75ntdd4', '2026-12-31 12:55:00+00', 2, 1, 2123);
INSERT INTO fanlane.endpoint_stats VALUES ('callbacks acme', '2026-12-31 12:55:00+00', 0, 1, 240);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_6kuvjhoydat3a6myhn53j7y36h', '2026-12-31 12:55:00+00', 0, 2, 657);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_chccx6x6oungbqynzsfz67pphk', '2026-12-31 12:55:00+00', 1, 2, 1409);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_pitdsrkyfh2ikav3bhevhcv7kw', '2026-12-31 12:55:00+00', 0, 1, 124);
INSERT INTO fanlane.endpoints VALUES ('ep_shz62h3ncviv4co5kqn75ntdd4', 'globex', 'http://127.0.0.1:1/enabling', '{}', '', '{}', '', '', 'once', 32, 0, 'active', '', 'rpl_mjaewldeuqd7dayiq5ox4yt3f2', 2, '2026-12-31 12:56:00.162879+00', 0, '2026-12-31 12:55:52.095655+00', '2026-12-31 12:56:00.599554+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_chccx6x6oungbqynzsfz67pphk', 'globex', 'http://127.0.0.1:1/shaped', '{order.*}', 'It leaves two out.', '{}', '', '', '', 2, 100, 'active', '', '', 1, NULL, 0, '2026-12-31 12:55:52.07809+00', '2026-12-31 12:55:52.080919+00', 'none', NULL, NULL, 'data.n != 2 && data.n != 5', '{"of": data.n}', '', '', '', NULL, '', 'shaped', '{"team": "billing"}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_iwn2n3y4pkewgpqdl4uctd3t63', 'globex', 'https://127.0.0.1:1/guarded', '{}', '', '{}', '', 'ed25519', 'once', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 12:55:52.087531+00', '2026-12-31 12:55:52.090075+00', 'strict', NULL, NULL, '', '', '', 'oauth2', 'sec_rhepvbzvmgfz35jlb42txxokcu', '{"subject": "CN=globex", "expires_at": "2126-12-07T12:55:52Z", "ca_subjects": ["CN=receiver"]}', 'sec_x6qc64oksgll7az52ajplx46zy', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_wxk2wno5kfox6yif2ioimswzld', 'globex', '', '{}', '', '{}', '', '', '', 32, 0, 'active', '', '', 0, NULL, 0, '2026-12-31 12:55:52.104197+00', '2026-12-31 12:55:52.10619+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'pull', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_cjpwd6x4s2y2mwtfmagjdlnsri', 'hooli', 'http://127.0.0.1:1/packed', '{}', '', '{}', '', '', '', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 12:55:52.120404+00', '2026-12-31 12:55:52.122054+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_dwecyta4gtkle753evjmugwt4h', 'globex', 'http://127.0.0.1:1/arrays', '{}', '', '{}', '', 'svix', '', 32, 0, 'active', '', '', 1, NULL, 275, '2026-12-31 12:55:52.06038+00', '2026-12-31 12:55:52.783678+00', '', NULL, '{"max_bytes": 1048576, "max_events": 10}', '', '', 'cloudevents', 'basic', 'sec_c2wm6jhhqjn5eyvf6a3ijdtmbg', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_zmr5sw5zuejw5xdejtav66jy6l', 'initech', 'http://127.0.0.1:1/suspended', '{}', '', '{}', '', '', '', 32, 0, 'active', '', '', 1, '2026-12-31 12:56:00.276138+00', 0, '2026-12-31 12:56:00.276138+00', '2026-12-31 12:56:00.277105+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, true);
INSERT INTO fanlane.endpoints VALUES ('ep_pitdsrkyfh2ikav3bhevhcv7kw', 'acme', 'http://127.0.0.1:1/parked', '{}', '', '{X-Sealed}', 'sec_ye5bjmu2d5ndxigpsnwq2oja4i', '', '', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 12:56:00.287305+00', '2026-12-31 12:56:00.288502+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_6kuvjhoydat3a6myhn53j7y36h', 'acme', 'http://127.0.0.1:1/dead', '{}', '', '{}', '', '', 'once', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 12:56:00.295566+00', '2026-12-31 12:56:00.296379+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_gyo3expy7bktelucislewgnpyk', 'acme', 'http://127.0.0.1:1/held', '{}', '', '{}', '', 'ed25519', '', 32, 0, 'paused', '', '', 1, '2026-12-31 12:56:00.299501+00', 0, '2026-12-31 12:56:00.291693+00', '2026-12-31 12:56:00.299501+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:55:52.190812+00', '2026-12-31 12:55:52.136056+00', 3398648394383016934, 8107540257012443894, 101, 'hooli', 'evt_000306ec4fde19787c0d26921d3349e0378773156d309ca4', 'order.paid', 'order_7', '', '{ep_cjpwd6x4s2y2mwtfmagjdlnsri}', NULL, false, 0, 272, 5759655370024786383);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:55:52.190813+00', '2026-12-31 12:55:52.137576+00', 6167199192490710791, 8107540257012443894, 102, 'hooli', 'evt_000306ec4fde1f681a838fdb68c79caae39354dacf7e1753', 'order.paid', 'order_7', '', '{ep_cjpwd6x4s2y2mwtfmagjdlnsri}', NULL, false, 272, 272, 5759655370024786383);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:55:52.190814+00', '2026-12-31 12:55:52.137777+00', 7489188820445952086, 8107540257012443894, 103, 'hooli', 'evt_000306ec4fde20314d2c58c95918adc728da97f6a90cd05e', 'order.paid', 'order_7', '', '{ep_cjpwd6x4s2y2mwtfmagjdlnsri}', NULL, false, 544, 272, 5759655370024786383);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:55:52.190815+00', '2026-12-31 12:55:52.137912+00', 1555652695985217492, 8107540257012443894, 104, 'hooli', 'evt_000306ec4fde20b8175256bca7a216cf6c422d235ff66a9a', 'order.paid', 'order_7', '', '{ep_cjpwd6x4s2y2mwtfmagjdlnsri}', NULL, false, 816, 272, 5759655370024786383);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:55:52.538453+00', '2026-12-31 12:55:52.522419+00', -3038007241329582060, 8697241375974179369, 1, 'globex', 'evt_000306ec4fe3feb38005d944a1fa3df0d6ad62690ca10e68', 'order.paid', 'order_7', '', '{ep_dwecyta4gtkle753evjmugwt4h,ep_chccx6x6oungbqynzsfz67pphk,ep_iwn2n3y4pkewgpqdl4uctd3t63,ep_shz62h3ncviv4co5kqn75ntdd4,ep_wxk2wno5kfox6yif2ioimswzld}', '\x7b226964223a226576745f303030333036656334666533666562333830303564393434613166613364663064366164363236393063613130653638222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35353a35322e3532323431395a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2231222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a312c2264617461223a7b226e223a317d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:55:52.682474+00', '2026-12-31 12:55:52.679334+00', -6691316995635091150, 8697241375974179369, 2, 'globex', 'evt_000306ec4fe663a69296401ce673f5bef65652e588a77549', 'order.paid', 'order_7', '', '{ep_dwecyta4gtkle753evjmugwt4h,ep_iwn2n3y4pkewgpqdl4uctd3t63,ep_shz62h3ncviv4co5kqn75ntdd4,ep_wxk2wno5kfox6yif2ioimswzld}', '\x7b226964223a226576745f303030333036656334666536363361363932393634303163653637336635626566363536353265353838613737353439222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35353a35322e3637393333345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2232222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a322c2264617461223a7b226e223a327d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:55:59.032493+00', '2026-12-31 12:55:59.011592+00', 9119145837694423727, 8697241375974179369, 3, 'globex', 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', 'order.paid', 'order_7', '', '{ep_dwecyta4gtkle753evjmugwt4h,ep_chccx6x6oungbqynzsfz67pphk,ep_iwn2n3y4pkewgpqdl4uctd3t63,ep_shz62h3ncviv4co5kqn75ntdd4,ep_wxk2wno5kfox6yif2ioimswzld}', '\x7b226964223a226576745f303030333036656335303437303330386365396535623039643231373264633963343131633433386231613032366137222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35353a35392e3031313539325a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:56:00.049557+00', '2026-12-31 12:56:00.024381+00', -2128378367127028732, 5519826038762508159, 1, 'fanlane', 'evt_000306ec5056773d60319ddbf67d4f4ec15ba176b449e15c', 'fanlane.dead_letters', 'tenant/globex', '', '{}', NULL, false, 0, 421, 567265961631370415);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:56:00.049557+00', '2026-12-31 12:56:00.024514+00', 8808910627254088779, 901408838504352029, 1, 'fanlane', 'evt_000306ec505677c2357b6e2da92270281d18aed081e75570', 'fanlane.lane.blocked', 'ep_iwn2n3y4pkewgpqdl4uctd3t63', '', '{}', NULL, false, 421, 615, 567265961631370415);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:56:00.170774+00', '2026-12-31 12:56:00.167035+00', -2070844740346863075, 8697241375974179369, 4, 'globex', 'evt_000306ec5058a47b9d6fc5a586fb737d4a5a103cb560d130', 'order.paid', 'order_7', '', '{ep_dwecyta4gtkle753evjmugwt4h,ep_chccx6x6oungbqynzsfz67pphk,ep_iwn2n3y4pkewgpqdl4uctd3t63,ep_shz62h3ncviv4co5kqn75ntdd4,ep_wxk2wno5kfox6yif2ioimswzld}', '\x7b226964223a226576745f303030333036656335303538613437623964366663356135383666623733376434613561313033636235363064313330222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35363a30302e3136373033355a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2234222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a342c2264617461223a7b226e223a347d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:56:00.287249+00', '2026-12-31 12:56:00.27962+00', -1426889861479966473, -1313646417906014024, 1, 'initech', 'evt_000306ec505a5c448005d9445102ec430e18c258309abf1d', 'order.paid', 'order_7', '', '{ep_zmr5sw5zuejw5xdejtav66jy6l}', '\x7b226964223a226576745f303030333036656335303561356334343830303564393434353130326563343330653138633235383330396162663164222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35363a30302e3237393632305a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2231222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a312c2264617461223a7b226e223a317d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:56:00.307968+00', '2026-12-31 12:56:00.303169+00', 8203729322597302026, 353640332204862912, 1, 'acme', 'evt_000306ec505ab8414103e7e9ecef124ea9fdb94adbcda58a', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '{ep_pitdsrkyfh2ikav3bhevhcv7kw,ep_gyo3expy7bktelucislewgnpyk,ep_6kuvjhoydat3a6myhn53j7y36h}', '\x7b226964223a226576745f303030333036656335303561623834313431303365376539656365663132346561396664623934616462636461353861222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35363a30302e3330333136395a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036656335303561623834313431303365376539656365663132346561396664623934616462636461353861222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 12:56:00.36954+00', '2026-12-31 12:56:00.367709+00', -3697599179790903130, 353640332204862912, 2, 'acme', 'evt_000306ec505bb45d09dec29d59155d77ef46322818b18eff', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '{ep_pitdsrkyfh2ikav3bhevhcv7kw,ep_gyo3expy7bktelucislewgnpyk,ep_6kuvjhoydat3a6myhn53j7y36h}', '\x7b226964223a226576745f303030333036656335303562623435643039646563323964353931353564373765663436333232383138623138656666222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35363a30302e3336373730395a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036656335303562623435643039646563323964353931353564373765663436333232383138623138656666222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a322c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_types VALUES ('order.paid', 'An order was paid.', '{"required":["n"]}', '{"n":1}', '2026-12-31 12:55:52.045222+00', NULL);
INSERT INTO fanlane.event_types VALUES ('order.faxed', 'An order was faxed.', NULL, NULL, '2026-12-31 12:55:52.050476+00', '2026-12-31 12:55:52.053166+00');
INSERT INTO fanlane.expressions VALUES ('globex', '0ed40dc4b4f0a07a33d650c2', 'data.n != 2 && data.n != 5', '2026-12-31 12:55:52.080251+00');
INSERT INTO fanlane.expressions VALUES ('globex', 'de3d2a75bf9b6952285924ef', '{"of": data.n}', '2026-12-31 12:55:52.080546+00');
INSERT INTO fanlane.heartbeats VALUES ('Q7CZDOPUMGG3VO5C6GHOVADVSE', 'relay', '{127.0.0.1:36865/rig_6jxs653ana}', '2026-12-31 12:55:57.950705+00');
INSERT INTO fanlane.heartbeats VALUES ('NUGDLMP4RDD3FMTMST2KIJ7277', 'dlq', '{}', '2026-12-31 12:55:57.9718+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '1', 'evt_000306ec4fe3feb38005d944a1fa3df0d6ad62690ca10e68', 'order.paid', '2126-12-31 12:55:52.523042+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '2', 'evt_000306ec4fe663a69296401ce673f5bef65652e588a77549', 'order.paid', '2126-12-31 12:55:52.679392+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '3', 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', 'order.paid', '2126-12-31 12:55:59.011641+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '4', 'evt_000306ec5058a47b9d6fc5a586fb737d4a5a103cb560d130', 'order.paid', '2126-12-31 12:56:00.167084+00');
INSERT INTO fanlane.idempotency_keys VALUES ('initech', '1', 'evt_000306ec505a5c448005d9445102ec430e18c258309abf1d', 'order.paid', '2126-12-31 12:56:00.279668+00');
INSERT INTO fanlane.lanes VALUES ('2a51620e-ec64-438a-b56e-16ac00000003', 3, 'globex', 'ep_wxk2wno5kfox6yif2ioimswzld', '2026-12-31 12:55:59.032493+00', '2026-12-31 12:55:59.032493+00', NULL);
INSERT INTO fanlane.lanes VALUES ('f37ee191-bb26-7935-07f3-954d00000003', 3, 'globex', 'ep_dwecyta4gtkle753evjmugwt4h', '2026-12-31 13:55:59.033619+00', '2026-12-31 12:55:59.032493+00', 0);
INSERT INTO fanlane.lanes VALUES ('ed596364-28f6-6df5-cb47-175200000003', 3, 'globex', 'ep_iwn2n3y4pkewgpqdl4uctd3t63', '2026-12-31 12:56:59.034915+00', '2026-12-31 12:55:59.032493+00', 0);
INSERT INTO fanlane.lanes VALUES ('0bd7cc77-389e-3732-d7ac-cb4400000003', 3, 'globex', 'ep_chccx6x6oungbqynzsfz67pphk', '2026-12-31 13:56:00.171148+00', '2026-12-31 12:56:00.170774+00', 0);
INSERT INTO fanlane.lanes VALUES ('1441effd-4737-d0f1-8f44-7af100000003', 3, 'globex', 'ep_shz62h3ncviv4co5kqn75ntdd4', '2026-12-31 12:56:00.170774+00', '2026-12-31 12:56:00.170774+00', NULL);
INSERT INTO fanlane.lanes VALUES ('116ebb22-4620-77bf-7543-ae7300000003', 3, 'initech', 'ep_zmr5sw5zuejw5xdejtav66jy6l', '2026-12-31 12:56:00.287249+00', '2026-12-31 12:56:00.287249+00', NULL);
INSERT INTO fanlane.lanes VALUES ('69ef741d-f273-0386-acc3-8cdb00000003', 3, 'acme', 'ep_gyo3expy7bktelucislewgnpyk', '2026-12-31 12:56:00.307968+00', '2026-12-31 12:56:00.307968+00', NULL);
INSERT INTO fanlane.lanes VALUES ('8b9cdeb2-4b79-090c-7f30-615f00000003', 3, 'acme', 'ep_pitdsrkyfh2ikav3bhevhcv7kw', '2026-12-31 12:56:03.308751+00', '2026-12-31 12:56:00.307968+00', 0);
INSERT INTO fanlane.lanes VALUES ('f9c8b7b3-3c27-3310-34db-314600000003', 3, 'acme', 'callback 5fb9c3327cb25659', '2026-12-31 12:56:03.308726+00', '2026-12-31 12:56:00.307968+00', 0);
INSERT INTO fanlane.last_pulls VALUES ('ep_wxk2wno5kfox6yif2ioimswzld', '2026-12-31 12:55:59.166551+00');
INSERT INTO fanlane.leased_lanes VALUES ('\x2a51620eec64438ab56e16ac', 'globex', 'rcpt_mqjyitlgowuaud7ti3ymvd3774');
INSERT INTO fanlane.leases VALUES ('globex', 'rcpt_xr3salckowisxobuionjbl2t6q', 'ep_wxk2wno5kfox6yif2ioimswzld', 0, true, '2026-12-31 12:55:52.797701+00', '2127-01-01 12:55:52.800578+00', NULL);
INSERT INTO fanlane.leases VALUES ('globex', 'rcpt_mqjyitlgowuaud7ti3ymvd3774', 'ep_wxk2wno5kfox6yif2ioimswzld', 0, false, '2026-12-31 12:55:59.169556+00', '2126-12-31 13:55:59.169556+00', '\x5b7b226964223a22646c765f3765386462366432663663323132616663373739613432336237356134653066222c226576656e745f6964223a226576745f303030333036656335303437303330386365396535623039643231373264633963343131633433386231613032366137222c2274797065223a226f726465722e70616964222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c22637265617465645f6174223a22323032362d31322d33315431323a35353a35392e3033323439335a222c22617474656d7074223a312c2265786368616e6765223a7b22526563697065223a2264617461222c225265717565737448656164657273223a223137393837323137353920207374616e646172642d776562686f6f6b7320582d576562686f6f6b2032222c22526573706f6e736548656164657273223a6e756c6c2c22526573706f6e7365223a6e756c6c7d7d5d');
INSERT INTO fanlane.notices OVERRIDING SYSTEM VALUE VALUES (3, 'endpoint.disabled', 'globex', 'ep_shz62h3ncviv4co5kqn75ntdd4', '{"reason": "manual"}', false, 0, '2026-12-31 12:56:00.163123+00', '2026-12-31 12:56:00.163123+00');
INSERT INTO fanlane.operator_tokens VALUES ('tok_spiyafjk544llbimbudeqmqhce', '\xcc39ac47e3c4c92548d7024fcc003826ea86634cbfbdef8ce3f29866ce3dc980', 'may read', 'read', 'admin_token', '2026-12-31 12:55:52.037027+00', NULL);
INSERT INTO fanlane.operator_tokens VALUES ('tok_f3xh4n4wxz46rsws6txxcy2dmv', '\xb53a8dcbcbbe0c421e6527c5165c16d8dd7e5ce81ea897728c5bce5437a4b587', 'may emit', 'emit', 'admin_token', '2026-12-31 12:55:52.039492+00', NULL);
INSERT INTO fanlane.outbox OVERRIDING SYSTEM VALUE VALUES (15, '926', '2026-12-31 12:56:00.59364+00', '2026-12-31 12:56:00.593764+00', 4, 'evt_000306ec505f2764ffdac18662fa22ff25635d0680c17283', 'acme', 'invoice.paid', 'inv_42', NULL, NULL, 'http://127.0.0.1:1/callback', NULL, '{"z":1, "a":1.10, "n":9007199254740993, "t":"R&D <b> é 😀", "s":"a\u0000b"}', NULL, NULL, NULL, NULL);
INSERT INTO fanlane.outbox OVERRIDING SYSTEM VALUE VALUES (16, '929', '2026-12-31 12:56:01.04539+00', '2026-12-31 12:55:59.011592+00', 3, 'evt_000306ec50470308ce9e5b09d2172dc9c411c438b1a026a7', 'globex', 'order.paid', 'order_7', NULL, NULL, NULL, NULL, NULL, '\x7b226964223a226576745f303030333036656335303437303330386365396535623039643231373264633963343131633433386231613032366137222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315431323a35353a35392e3031313539325a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', 'dlv_7e8db6d2f6c212af066a96ac26c5b066', 'ep_shz62h3ncviv4co5kqn75ntdd4', 'dlv_7e8db6d2f6c212aff317dbf1218f58dd');
INSERT INTO fanlane.owners VALUES (0, 1, 0, 'vm/25848', '2026-12-31 12:56:00.471721+00');
INSERT INTO fanlane.owners VALUES (1, 1, 2, 'vm/25848', '2026-12-31 12:56:00.471732+00');
INSERT INTO fanlane.owners VALUES (2, 1, 2, 'vm/25848', '2026-12-31 12:56:00.471734+00');
INSERT INTO fanlane.owners VALUES (3, 1, 69, 'vm/25848', '2026-12-31 12:56:00.471737+00');
INSERT INTO fanlane.positions VALUES ('rig_6jxs653ana-dispatcher', 'rig_6jxs653ana.events', 0, '5c4dc0bc-c310-5e10-25e3-052c2df8d34d', 0, '2026-12-31 12:56:00.471992+00');
INSERT INTO fanlane.positions VALUES ('rig_6jxs653ana-dispatcher', 'rig_6jxs653ana.events', 1, '5c4dc0bc-c310-5e10-25e3-052c2df8d34d', 1, '2026-12-31 12:56:00.472003+00');
INSERT INTO fanlane.positions VALUES ('rig_6jxs653ana-dispatcher', 'rig_6jxs653ana.events', 2, '5c4dc0bc-c310-5e10-25e3-052c2df8d34d', 1, '2026-12-31 12:56:00.472007+00');
INSERT INTO fanlane.positions VALUES ('rig_6jxs653ana-dlq', 'rig_6jxs653ana.dlq', 0, 'dcbcf285-433d-c865-a902-705200c8bc8d', 0, '2026-12-31 12:56:00.314565+00');
INSERT INTO fanlane.positions VALUES ('rig_6jxs653ana-dlq', 'rig_6jxs653ana.dlq', 1, 'dcbcf285-433d-c865-a902-705200c8bc8d', 0, '2026-12-31 12:56:00.314576+00');
INSERT INTO fanlane.positions VALUES ('rig_6jxs653ana-dlq', 'rig_6jxs653ana.dlq', 2, 'dcbcf285-433d-c865-a902-705200c8bc8d', 0, '2026-12-31 12:56:00.314581+00');
INSERT INTO fanlane.positions VALUES ('rig_6jxs653ana-dispatcher', 'rig_6jxs653ana.events', 3, '5c4dc0bc-c310-5e10-25e3-052c2df8d34d', 11, '2026-12-31 12:56:00.472011+00');
INSERT INTO fanlane.positions VALUES ('rig_6jxs653ana-dlq', 'rig_6jxs653ana.dlq', 3, 'dcbcf285-433d-c865-a902-705200c8bc8d', 3, '2026-12-31 12:56:00.314586+00');
INSERT INTO fanlane.purges VALUES ('delivery_log', -9223372036854775808, '2026-12-31 12:55:59.0557+00');
INSERT INTO fanlane.purges VALUES ('dead_letters', -9223372036854775808, '2026-12-31 12:55:59.025192+00');
INSERT INTO fanlane.purges VALUES ('event_log', -9223372036854775808, '2026-12-31 12:55:59.050968+00');
INSERT INTO fanlane.purges VALUES ('body_packs', -9223372036854775808, '2026-12-31 12:55:59.051818+00');
INSERT INTO fanlane.purges VALUES ('success_packs', -9223372036854775808, '2026-12-31 12:55:59.05289+00');
INSERT INTO fanlane.relay_sources VALUES ('127.0.0.1:36865/rig_6jxs653ana', '2026-12-31 12:55:48.898517+00');
INSERT INTO fanlane.replay_deliveries OVERRIDING SYSTEM VALUE VALUES ('rpl_mjaewldeuqd7dayiq5ox4yt3f2', 1, 9119145837694423727, 'dlv_7e8db6d2f6c212af066a96ac26c5b066', 'ep_shz62h3ncviv4co5kqn75ntdd4');
INSERT INTO fanlane.replays VALUES ('rpl_mjaewldeuqd7dayiq5ox4yt3f2', 'globex', 'ep_shz62h3ncviv4co5kqn75ntdd4', true, '2026-12-24 12:56:00.595911+00', 'running', 'arriving', false, '2026-12-31 12:56:01.047358+00', 1, 1, 0, '2026-12-31 12:56:01.409367+00', '2126-12-31 12:56:01.039056+00', '2026-12-31 12:56:00.599952+00', NULL, false, 0, 0, 1, 0, '2026-12-31 12:56:01.311461+00');
INSERT INTO fanlane.retry_policies VALUES ('once', '{}', 1, 1, 30000, 'any', true, false, false, false);
INSERT INTO fanlane.retry_policies VALUES ('hourly', '{3600000}', 1, 1, 30000, 'any', true, false, false, false);
INSERT INTO fanlane.retry_policies VALUES ('steady', '{3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000}', 1, 1, 30000, 'any', true, false, false, false);
INSERT INTO fanlane.schema_versions VALUES (1, 0, true, '2026-12-31 12:55:48.608867');
INSERT INTO fanlane.schema_versions VALUES (2, 1, true, '2026-12-31 12:55:48.611295');
INSERT INTO fanlane.schema_versions VALUES (3, 2, true, '2026-12-31 12:55:48.656066');
INSERT INTO fanlane.schema_versions VALUES (4, 3, true, '2026-12-31 12:55:48.672888');
INSERT INTO fanlane.schema_versions VALUES (5, 4, true, '2026-12-31 12:55:48.67538');
INSERT INTO fanlane.schema_versions VALUES (6, 5, true, '2026-12-31 12:55:48.676469');
INSERT INTO fanlane.schema_versions VALUES (7, 6, true, '2026-12-31 12:55:48.678015');
INSERT INTO fanlane.schema_versions VALUES (8, 7, true, '2026-12-31 12:55:48.679101');
INSERT INTO fanlane.schema_versions VALUES (9, 8, true, '2026-12-31 12:55:48.6831');
INSERT INTO fanlane.schema_versions VALUES (10, 9, true, '2026-12-31 12:55:48.707205');
INSERT INTO fanlane.schema_versions VALUES (11, 10, true, '2026-12-31 12:55:48.709427');
INSERT INTO fanlane.schema_versions VALUES (12, 11, true, '2026-12-31 12:55:48.709959');
INSERT INTO fanlane.schema_versions VALUES (13, 12, true, '2026-12-31 12:55:48.712209');
INSERT INTO fanlane.schema_versions VALUES (14, 13, true, '2026-12-31 12:55:48.713145');
INSERT INTO fanlane.schema_versions VALUES (15, 14, true, '2026-12-31 12:55:48.717949');
INSERT INTO fanlane.schema_versions VALUES (16, 15, true, '2026-12-31 12:55:48.720185');
INSERT INTO fanlane.schema_versions VALUES (17, 16, true, '2026-12-31 12:55:48.727309');
INSERT INTO fanlane.schema_versions VALUES (18, 17, true, '2026-12-31 12:55:48.727962');
INSERT INTO fanlane.schema_versions VALUES (19, 18, true, '2026-12-31 12:55:48.730126');
INSERT INTO fanlane.schema_versions VALUES (20, 19, true, '2026-12-31 12:55:48.733472');
INSERT INTO fanlane.schema_versions VALUES (21, 20, true, '2026-12-31 12:55:48.735146');
INSERT INTO fanlane.schema_versions VALUES (22, 21, true, '2026-12-31 12:55:48.738211');
INSERT INTO fanlane.schema_versions VALUES (23, 22, true, '2026-12-31 12:55:48.762169');
INSERT INTO fanlane.schema_versions VALUES (24, 23, true, '2026-12-31 12:55:48.763007');
INSERT INTO fanlane.secrets VALUES ('sec_bucdh4djio6upuksrw2vjrrev6', 'globex', '\x013134963bd22ae5b17d18e061e4169c08ebe157cb1b21b8fee51dac471f1e9cabed2754278f7ca2e5dcdfced010fc7022e1b2ba8a93f4963d8e10d6641fdf5f5f064f65fc8e3b584e36ef83a218738c714dafe2f9543d993050b209c21a9884783aec08c3ae4ac1433ba153bca13b8838ff7763c7fe3b32d9e8f2447506f497b39b4f0ff1b3899c5fcb7482d28db5ae8b56832ae125b87de3530e32677a1dbcbb98b5029ebf', '2026-12-31 12:55:52.025209+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_qnzphobdc7365emxywyrccfi7o', 'globex', '\x013134963bd22ae5b1aac3454a4ff53cf003e60fecc81628b29519e06e002f7790b92b395ccb27d2814447e59c46add6eb7c2688b044b44b4b98221fc2b9f208e884750f4934046294617d6b940156b20e5c16bb8b9bacd96fe9163a334126b7bdf29017883b87a6834579283296d429676728e78637679fe17d122d8b93c2e052e16d204173cb501d20468ee927f2ff0371b4c7ff5eda8bf7162aa6a467d069a59e854f1fc4', '2026-12-31 12:55:52.034782+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_c2wm6jhhqjn5eyvf6a3ijdtmbg', 'globex', '\x013134963bd22ae5b12aae2e4338f57038c950c646e5a29c7d7bb331a79cc1c2bf44527dd43af42c41b975f57db1c26ed1a11bf84de3174f209e6f90868819c6949e383f68fed3851c48b673d05ef476716366ac6a1bc3e7a8b6530e51df00ace47e89418a9561405a', '2026-12-31 12:55:52.064498+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_3bubqievg6zkcq5qkapydm532t', 'globex', '\x013134963bd22ae5b129840c9a5e42b0a6bc9bfd41d0aecf6f4d550e6293a5868d5ac9ca3e8cbdc4f7d6c97e6345a2f7f58d982c3575e6f2e34cc597b5f69be75eff3e0c7bd26808b677bb5edb677936cd259e5c863411188d53ee1995b74b6f0d4642a975a5ef760af4780be07c84edce7da07e2c95e5679850c03b0d95de221d42020691d85dd3e443b5ac7b86ef81648a6a5918d41094eb854fdec600aef9cdc35a2f87e6', '2026-12-31 12:55:52.066854+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_rhepvbzvmgfz35jlb42txxokcu', 'globex', '\x013134963bd22ae5b1828bde5292a4be642d2f933d42df31669242f5ab4c8e17836a547a8a146ca0dfa596f04a19d1324e601106cb0184e2aacb64c078e9c4597ee95a13a710ec80adaf3bad5cd0436b0ba1ded831b7365f48b74569a32872ed7230a6e157290f99d21a27c33cba9bf392f70c4b5ffe6ab0919d583801266c23f220503d478e1a063e26ccd63739a46a93c6d01a95fd7ed0120c395c345e24dd', '2026-12-31 12:55:52.089557+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_x6qc64oksgll7az52ajplx46zy', 'globex', '\x013134963bd22ae5b1aabd934658d0b3ed1e7b8e4fa7f6829140e058079577d33f8d6dfaa2fed12d0725e2c43b41e68285778c9afaba217ee46b079dac4e0107ffc802d06d5364df4149b80fa1d4d7ba53ecd4c80d372a5b9f5c1a6c65ef4a59ea44d1ed2913bb57777446a2db60130bc56fae0ab4ec823b9787cae5900b6218152a9e79fe1ae9e964f3e6320320bacaba2cb82c5e4a1d440a31883a1945d1d57358038ff43577357d0a965cd231305887e7e2ccb0f976a60ecf96914edc933b517e7cf9a8c68af8da4a5c3e5ddc61fbecb1a8a9873f93448760a4fa3b717871a5aa8a2072e5c6865e07a35eab075aef7f765200c02871b5aea303f3b2b7e5246c77bbc7771d421c62c921d8eb1b35a16220fc745d547e357cabc100659d1fc1448bd4981133bfbdae37b79a71e3ad63d87e3ce12ed4509403558c39ec063da2fff34ada6126840eaacc0767628b7482dc77551a8981ed54fd59812be5f5fca4eaa947381b6e28e5c5adbb43906c92179a1198db97f54af20c66be103e3fa5481236b10bae73a5032110025c358fe5bc0f6cbe31ea052c7ba9b1fb1a654b6426a87b3d82727f49ba5dc862290e8f41fc5da8316f1c4a9bf985093417f8f034b53ef93f1cc389c37b7b193b737c57ea541787060512ac551900f0cd7f51efa234fab0874f075b80f1d0b7da5cfb5d4a42b6f8e0ad68aad12d8ccbb86f9ad3e0a720c20a755808f828d71268e5d4e4e58e770f6578a31ed02fe81b3066742c296fbb789187b747036beb2c24be9308b4f87ce0736bb0bc5b3238c63bdd5d0187bf68eaf570a1866d5ea9e6a129ea398dfae7b285cdb2e8b1f6ab503356a8ca4342038cdec02845619b7a93432163b6894e30623cdb9d3e3672d2cb598e8d71d6a3717772269540a8acf275cba1eea571f45d21205118738de6f33015c2a3e7c8bebc02b5e960fd9c08a5b9dd659b597d528b9bca9232f5d25bda7ec052d50717fa7260b390b09ab27758f9cf503fde930682c8384fc5d81fbbc447f753c69a59dff808a8a03d052fa9cd33b216b1bf3c984dae7884fd8915ceb884c2eead19e84c678f2a1ef3e283f6dfc3659a1cfc6a81c212248d6222433d3584394c0720a7a426768007b0438eb431e30245d5de16a4da0fc23c5d05759242011d64bc6b6f22ac5d5333890c750d03c023cca6f784f07a7d92d465b37c84618cf46765d88eec81c1490274bdbfde6551d5478dce066d10f78a62b78287946cde7bb23f4e8136f29a938b0a52783b42d2505717c7e92b452dae63b1bb5d59f84000dad79cfb65f754d5f184d9b842fb56ccbcde882debfeeabedfe2e56a3382133d98c40a9998df8c64de452da4901a7011ca4982d0c07d0ece27a8fb940b7e48d1f629c6785ef7b80876c7a46abc58568b494e8d8e963060679da7d2c0f06c00d1a349e6a3f41d1da58a67d3f799c19d68c3f4b398a5004a05d25dba74c72f0f5aec269d601d5d0e0df4986fcfb014d483aaf37ffdea2b4a3012dcb652ea799b704c57c02f9242958c29e3abcbe251827fe7a767c1e651d6a0a9b5f63520a8f9dc5b7811f143e726624adcac64beed64e6ed8726dd8c265625521d63295c2027cb5ffc5ec5eb8256d844b62b0ed643622b3d97b04b9938c75182647c70552a3e9e2749950f0fb1365d0b8163b48bb82eb24ca796d0e59aef260f46ded22e2edbba81eea3d66223d8d6d279e30eb10d2b3b6e3baf5eda48880d95884672bef8579c900d5f0f58f0b23be49f34a24a00c1551b027ae2883f00bf0329d1e6e57d71a5763a5aa914ea125dcb441e31df89497db9f339c4de71b7692e8217d30f2d3db89b104c76615c052d35aac386872f010ddc57d8c98b9555e8bc0cb4d752be68f0a57f11b2d5839abf82de4ffcf7e952d008a709c54d31ef992eba2626fb1fd94c060834ee3548988303cd213894343bfb0370f529bed256d6d5328828b779396da8ae91a076115735750f35733941ef199e149a41f556', '2026-12-31 12:55:52.089823+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_sljqcriaob7cfepghgfidxlp7p', 'globex', '\x013134963bd22ae5b1f5391bb8732e8de7211193590289688ca6c5e0e9cbe8f8d2d53f9bf9f8f2b6a10ea26f4a85993e8e32be27fbf6c74aa5a958d18b52687ceed35d0ac2f8fef127e37589c56906ffb928d2296df13a26ab681d6c64d872c2feed94bd677f64197d8e42f76891d76034d3d9b43b4ab94a28d9483dddfd7a862d372e3cfe672a73d42bb742d39c382d513ac7f6a317a36ae73ef3fceb2b0c7d8bb07403944da14c7d3552cc4f3260448bd1b7f69b4c30875b75aa9991f3641a3f5e7f7fae862c80d8e1bc934a2712083b', '2026-12-31 12:55:52.09133+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_xkukndghb7txyzsq5npq7kgeuo', 'hooli', '\x013134963bd22ae5b1e8dc1834730649411dcf7ce66b0ecc6683dbfcb15b99ce76a955d57a9cd8d9b57da823ce3c6d941f18a47c5b00dd2f0f2e29bffb1cc9273f387595acbc862a8c3092c2c8cff7b15f583b279c5326338dbb74928e35f080eaec56f4c4029ac2c24a31c28a1c86c2738d7341142af4e3eaa7e68fb04f733b145f1f14e66cb7332377cb65e5360f339f2b6d2787c0d9d9fd899871ceb843d715106b83aecc', '2026-12-31 12:55:52.11726+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_bamjejore4xihwe66m3eogzwyp', 'initech', '\x013134963bd22ae5b1a2d6f3e9abe2116bfea208dc591db5b2514af46db1c8f44bc5d913907c209127f471167f1aed9086b71b7542c5db2d947f973195f5127cd3b8965c24787fa7c2dd719c8a3ffdac91f0b3cc18b6c72319df4ad53d6190d2c09723e7e5af7787ee1513e1c3d56dd90e9fc7bf29791023da8a949b6229711e1fe1c4862d0507a24f010e4c2ef6485a674597b0ec250c27bad1c3556e6740100d649ce1bee5', '2026-12-31 12:56:00.274307+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_74xplddejn5h6lzlculv76ox63', 'acme', '\x013134963bd22ae5b15e90e59faf6647a98247687b1c29431e5bbe795fe81ba44a275bd469db7f46ac96d83613e3e816208a8d1cc378ee30000004fa7077f63ebe64a146c00b3b154f82d86124416f0e97c98b6b83eee30a27fc13272f0d86f09fde16c774280519ce60944d697cea3a4e9e83041109cb8bd31d76f7d498935769dd128c31df89355cdec7b2abda7016f5eec5c75ffa7ad82507af624951cb2bcf11facc3030', '2026-12-31 12:56:00.28527+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_ye5bjmu2d5ndxigpsnwq2oja4i', 'acme', '\x013134963bd22ae5b188bddf3ac0b83e396b8677b5c303511a7ab46071eb2108f02e3616065c0bf44f76ceb2438dcbe999abd230b8cb5ef3db6ae94d052a9a2ec9f4f35ffccaca23d2dc3405c1', '2026-12-31 12:56:00.288303+00', NULL);
INSERT INTO fanlane.sequences VALUES ('hooli', 'order_7', 104);
INSERT INTO fanlane.sequences VALUES ('fanlane', 'ep_iwn2n3y4pkewgpqdl4uctd3t63', 1);
INSERT INTO fanlane.sequences VALUES ('fanlane', 'tenant/globex', 1);
INSERT INTO fanlane.sequences VALUES ('globex', 'order_7', 4);
INSERT INTO fanlane.sequences VALUES ('initech', 'order_7', 1);
INSERT INTO fanlane.sequences VALUES ('acme', 'inv_42', 4);
INSERT INTO fanlane.sessions VALUES ('\xf954c19f1a279a2c174a0e7d44b9fe82e37d72453bbe1c23fa3ac80ee681a08e', 'scoped_link', 'globex', NULL, '2126-12-31 13:10:52.041651+00', '{}', NULL, 'read', 'hank', '');
INSERT INTO fanlane.settings_version VALUES (64);
INSERT INTO fanlane.signing_keys VALUES ('sec_bucdh4djio6upuksrw2vjrrev6', 'globex', '', 'whpk_rjX4hABFwegzyZHpEiCpNJihh7KS8tJm2V1kXxazBsA=', true, '2026-12-31 12:55:52.027624+00', '2127-01-03 12:55:52.03413+00', false);
INSERT INTO fanlane.signing_keys VALUES ('sec_qnzphobdc7365emxywyrccfi7o', 'globex', '', 'whpk_rOdSfurYEyajfSrUy2zJln+jd54uLEIYQ47PF4t9RBk=', true, '2026-12-31 12:55:52.03501+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_3bubqievg6zkcq5qkapydm532t', 'globex', 'ep_dwecyta4gtkle753evjmugwt4h', 'whpk_8icjEjVyyr4dwCQJTNLX49eDVBizSniKKhVrLH0+uyM=', true, '2026-12-31 12:55:52.067102+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_sljqcriaob7cfepghgfidxlp7p', 'globex', 'ep_iwn2n3y4pkewgpqdl4uctd3t63', 'whpk_ZMump54TrxjDSgdZpM+QxHl/FQ1BtPTcBGb6mHup6Rg=', false, '2026-12-31 12:55:52.091482+00', NULL, true);
INSERT INTO fanlane.signing_keys VALUES ('sec_xkukndghb7txyzsq5npq7kgeuo', 'hooli', '', 'whpk_H3BIxoNE3Q0ICafS9+TbX78eQ/dNSTohS7Z5pjgUCnY=', true, '2026-12-31 12:55:52.117478+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_bamjejore4xihwe66m3eogzwyp', 'initech', '', 'whpk_Y6s6uUjx6iY1rEzeqT/djV2G2Mld+ASBGckEdI29hT8=', true, '2026-12-31 12:56:00.274436+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_74xplddejn5h6lzlculv76ox63', 'acme', '', 'whpk_ewQPKdYJEpB7W6XQVHdNGbaoZoVjTMExGRzd3bX3mx4=', true, '2026-12-31 12:56:00.285387+00', NULL, false);
INSERT INTO fanlane.success_packs_20261231 VALUES ('2026-12-31 12:55:52.1+00', '2026-12-31 12:55:52.193098+00', 200, 'hooli', 'ep_cjpwd6x4s2y2mwtfmagjdlnsri', 'http://127.0.0.1:1/packed', '{3398648394383016934,6167199192490710791,7489188820445952086,1555652695985217492}', '{-3870763528440945576,-7182743918679139547,6548791542524927441,-8516674665966972021}', '{90812,90813,90814,90815}', '{90812,92501,92839,93098}', '{671,309,235,290}', '\x1f8b08000000000000ff008e0071ffa804f05e00293137393837323137353220207374616e646172642d776562686f6f6b7320582d576562686f6f6b20315b446174653a5468752c2033312044656320323032362031323a35353a353220474d540a436f6e74656e742d4c656e6774683a32151184547970653a746578742f706c61696e3b20636861727365743d7574662d380a024f4b118a1900920003002548d4a28e000000');
INSERT INTO fanlane.success_ranges VALUES (8107540257012443894, -1665587791281510747, 64, '2026-12-31');
INSERT INTO fanlane.tenant_versions VALUES ('fanlane', 1);
INSERT INTO fanlane.tenant_versions VALUES ('', 43);
INSERT INTO fanlane.tenant_versions VALUES ('globex', 61);
INSERT INTO fanlane.tenant_versions VALUES ('hooli', 62);
INSERT INTO fanlane.tenant_versions VALUES ('initech', 63);
INSERT INTO fanlane.tenant_versions VALUES ('acme', 64);
INSERT INTO fanlane.tenants VALUES ('fanlane', 'standard-webhooks', 'X-Webhook', 'standard', 0, 259200000, '', '2026-12-31 12:55:48.622262+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO fanlane.tenants VALUES ('globex', 'standard-webhooks', 'X-Webhook', 'hourly', 0, 259200000, 'ops@globex.example', '2026-12-31 12:55:52.016904+00', NULL, NULL, 'resource', 'data', 'Globex', '{"plan": "gold"}', 5, 500, 8, NULL, 0, NULL);
INSERT INTO fanlane.tenants VALUES ('hooli', 'standard-webhooks', 'X-Webhook', 'standard', 0, 259200000, '', '2026-12-31 12:55:52.111734+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO fanlane.tenants VALUES ('initech', 'standard-webhooks', 'X-Webhook', 'standard', 0, 259200000, '', '2026-12-31 12:56:00.270831+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, '2026-12-31 12:56:00.2715+00', 0, NULL);
INSERT INTO fanlane.tenants VALUES ('acme', 'standard-webhooks', 'X-Webhook', 'steady', 0, 259200000, '', '2026-12-31 12:56:00.282886+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO fanlane.tombstones VALUES ('dlv_7e8db6d2f6c212aff317dbf1218f58dd', 'ep_shz62h3ncviv4co5kqn75ntdd4', 3, 6, '2026-12-31 12:55:59.034012+00', true);
INSERT INTO fanlane.tombstones VALUES ('dlv_7e8db6d2f6c212af60191ae3bf934d6e', 'ep_chccx6x6oungbqynzsfz67pphk', 3, 6, '2026-12-31 12:55:59.191155+00', true);
INSERT INTO fanlane.tombstones VALUES ('dlv_71d9805a8ade3f0a4dd68e00b1ee5999', 'ep_6kuvjhoydat3a6myhn53j7y36h', 3, 9, '2026-12-31 12:56:00.308906+00', true);
INSERT INTO fanlane.tombstones VALUES ('dlv_ccaf7d22fec998a6946e6f766efaad33', 'ep_6kuvjhoydat3a6myhn53j7y36h', 3, 10, '2026-12-31 12:56:00.370195+00', false);
INSERT INTO fanlane.topics VALUES ('rig_6jxs653ana.events', 4);
INSERT INTO fanlane.usage VALUES ('globex', '2026-12-31', 2, 9, 9, 7);
INSERT INTO fanlane.usage VALUES ('hooli', '2026-12-31', 4, 4, 4, 4);
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (7, '{globex}', '{2026-12-31}', '{1}', '{3}', '{0}', '{3}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (8, '{globex}', '{2026-12-31}', '{0}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (9, '{globex}', '{2026-12-31}', '{0}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (10, '{fanlane}', '{2026-12-31}', '{2}', '{0}', '{0}', '{0}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (11, '{globex}', '{2026-12-31}', '{1}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (12, '{initech,acme}', '{2026-12-31,2026-12-31}', '{1,1}', '{0,3}', '{0,0}', '{0,3}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (13, '{acme}', '{2026-12-31}', '{1}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.wakes VALUES ('globex', 'ep_chccx6x6oungbqynzsfz67pphk', 0, 0, 1);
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
