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
    AS $$SELECT '-2028488561339322239'::bigint$$;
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
INSERT INTO fanlane.api_keys VALUES ('key_3fvz6ibc6low4wh2jhmr7cplx6', 'globex', '\x430dac9daa102ab262fbbedd316091052e0d78581f519d0df1757b9df4060bc0', '', '2026-12-31 03:48:02.575204+00');
INSERT INTO fanlane.api_keys VALUES ('key_b7plithhjeshakcb7rlrmpfmcc', 'globex', '\xc9b00b0a7a87904b73515925b0a5dac16f66bf5da3c36a541b85717a98a9dbfe', 'a second key', '2026-12-31 03:48:02.58739+00');
INSERT INTO fanlane.api_keys VALUES ('key_64tmfjsbwkt25i7idfgpayvvka', 'hooli', '\xc5c2783a37f0e2d48b8b29e1b069a457c62ea0c1ab1355a5ff425f0bacbf707c', '', '2026-12-31 03:48:02.675552+00');
INSERT INTO fanlane.api_keys VALUES ('key_b7uplnrywp57leoy7tcepjaqzq', 'initech', '\xfaa44c88b4e6ecc7212c1ca055c610892689bc81d2cebee03e3fcf15dc2d5d78', '', '2026-12-31 03:48:10.739156+00');
INSERT INTO fanlane.api_keys VALUES ('key_i3kmpcxwwjjmnadxv5c4m2iowo', 'acme', '\xb24108622613f42e0df8701908203094988c5f52ad9f2d86efa9f612116e61ed', '', '2026-12-31 03:48:10.753396+00');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.562744+00', 'aud_ce86d2fc07e14e0c9018b6229c1c8377', 'admin_token', true, 'retry_policy.created', '', 'once', '{"disable_on_410":{"new":true},"jitter":{"new":[1,1]},"retry_on":{"new":"any"},"timeout":{"new":"30s"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.568997+00', 'aud_13dcb5a77b164d7487da997bd7627c5e', 'admin_token', true, 'retry_policy.created', '', 'hourly', '{"delays":{"new":["1h"]},"disable_on_410":{"new":true},"jitter":{"new":[1,1]},"retry_on":{"new":"any"},"timeout":{"new":"30s"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.576402+00', 'aud_9e398d0276fa439abc827005f492f0c6', 'admin_token', true, 'tenant.created', 'globex', 'globex', '{"body_format":{"new":"data"},"contact_email":{"new":"ops@globex.example"},"header_prefix":{"new":"X-Webhook"},"limits":{"new":{"max_endpoints":5,"max_in_flight":8,"rate_limit":500}},"metadata":{"redacted":true},"name":{"new":"Globex"},"ordering":{"new":"resource"},"retry_policy":{"new":"hourly"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.584278+00', 'aud_00b43dbbc61643c389559a7548ee901b', 'key:key_3fvz6ibc6low4wh2jhmr7cplx6', false, 'secret.rotated', 'globex', 'globex', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.5878+00', 'aud_f1e64da35f884be5babc10689c9d6d68', 'admin_token', true, 'api_key.created', 'globex', 'key_b7plithhjeshakcb7rlrmpfmcc', '{"description":{"new":"a second key"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.591202+00', 'aud_e6c077b3bb8a41ee92d3c64a6c0e436e', 'key:key_3fvz6ibc6low4wh2jhmr7cplx6', false, 'secret.rotated', 'globex', 'globex', '{"grace_period_ends":{"new":"2027-01-03T03:48:02.590188Z"},"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.593563+00', 'aud_069f688b2bed4e988b3a67d0c65645b3', 'admin_token', true, 'operator_token.created', '', 'tok_jdmzydlpqgq64ek2ad4rwtqhqs', '{"name":{"new":"may read"},"role":{"new":"read"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.596114+00', 'aud_e902b16bcca44312bd1b569cfa470bc3', 'admin_token', true, 'operator_token.created', '', 'tok_axo3ik2pjyusuil7yiv2nz67he', '{"name":{"new":"may emit"},"role":{"new":"emit"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.599653+00', 'aud_2432ac65dc1d4292aa63d34d78ff5a2d', 'admin_token', true, 'portal_link.created', 'globex', 'globex', '{"actor":{"new":"hank"},"expires_at":{"new":"2026-12-31T04:03:02.597646Z"},"read_only":{"new":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.603097+00', 'aud_9afb4b1d66fb4f2987bf7ea3b658ef5e', 'admin_token', true, 'event_type.created', '', 'order.paid', '{"description":{"new":"An order was paid."},"example":{"redacted":true},"schema":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.605644+00', 'aud_664c347a64a046ee9df99a73620836b9', 'admin_token', true, 'event_type.created', '', 'order.faxed', '{"description":{"new":"An order was faxed."}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.608691+00', 'aud_cb2a99e8db0c433192067037b1159f47', 'admin_token', true, 'event_type.retired', '', 'order.faxed', NULL);
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.626169+00', 'aud_d46b4b409c0f48d991fe431b2054358f', 'key:key_b7plithhjeshakcb7rlrmpfmcc', false, 'endpoint.created', 'globex', 'ep_vo7sz35pogs3oyhkxtbx25falc', '{"auth":{"redacted":true},"auth_type":{"new":"basic"},"batch":{"new":{"max_bytes":1048576,"max_events":10}},"body_format":{"new":"cloudevents"},"inherited":{"new":["retry_policy","ordering"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"hourly"},"signature_scheme":{"new":"svix"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.64299+00', 'aud_2eed88cc379d422bb61af6930c141eb0', 'key:key_b7plithhjeshakcb7rlrmpfmcc', false, 'endpoint.created', 'globex', 'ep_3feh5sxqctivtarmqfjzq6vln4', '{"body_format":{"new":"data"},"description":{"new":"It leaves two out."},"event_types":{"new":["order.*"]},"filter":{"redacted":true},"inherited":{"new":["signature_scheme","retry_policy","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":2},"metadata":{"redacted":true},"ordering":{"new":"none"},"rate_limit":{"new":100},"retry_policy":{"new":"hourly"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"transform":{"redacted":true},"uid":{"new":"shaped"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.653328+00', 'aud_59c19d1ec1984b9b9799a49abcf52433', 'key:key_b7plithhjeshakcb7rlrmpfmcc', false, 'endpoint.created', 'globex', 'ep_w2jz533ftupk4kjsr5kvjjm7f6', '{"auth":{"redacted":true},"auth_type":{"new":"oauth2"},"body_format":{"new":"data"},"inherited":{"new":["body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"strict"},"retry_policy":{"new":"once"},"signature_scheme":{"new":"ed25519"},"status":{"new":"active"},"tls":{"redacted":true},"url":{"new":"https://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.662056+00', 'aud_019b6df0c1174fbfaea785d7f4daee63', 'key:key_b7plithhjeshakcb7rlrmpfmcc', false, 'endpoint.created', 'globex', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz', '{"body_format":{"new":"data"},"inherited":{"new":["signature_scheme","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"once"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.671176+00', 'aud_7849c55c8e2649c6bae7ed9c42640e3a', 'key:key_b7plithhjeshakcb7rlrmpfmcc', false, 'endpoint.created', 'globex', 'ep_w7orvd6qeqmznbb6ourzoss2ti', '{"body_format":{"new":"data"},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"pull"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"hourly"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.676055+00', 'aud_52d373eb3c174350ac355f5840f216a5', 'admin_token', true, 'tenant.created', 'hooli', 'hooli', '{"body_format":{"new":"envelope"},"header_prefix":{"new":"X-Webhook"},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.679107+00', 'aud_2eb7fb7d002542dc98e28bea911e75f5', 'key:key_64tmfjsbwkt25i7idfgpayvvka', false, 'secret.rotated', 'hooli', 'hooli', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:02.684261+00', 'aud_28567b115e1c42d085f1a81356141179', 'key:key_64tmfjsbwkt25i7idfgpayvvka', false, 'endpoint.created', 'hooli', 'ep_zygylq3a6lodjrouxvgjjxmpy4', '{"body_format":{"new":"envelope"},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:03.264409+00', 'aud_0f43ac62f5bf486099c20cba3a9bc544', 'key:key_b7plithhjeshakcb7rlrmpfmcc', false, 'endpoint.paused', 'globex', 'ep_vo7sz35pogs3oyhkxtbx25falc', '{"status":{"old":"active","new":"paused"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:03.548188+00', 'aud_b157fff6847f424281a1cde0cb66ddf9', 'key:key_b7plithhjeshakcb7rlrmpfmcc', false, 'endpoint.resumed', 'globex', 'ep_vo7sz35pogs3oyhkxtbx25falc', '{"status":{"old":"paused","new":"active"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:09.855136+00', 'aud_f30a816ec9bd456ab6babb13e961d19b', 'key:key_b7plithhjeshakcb7rlrmpfmcc', false, 'delivery.skipped', 'globex', 'dlv_c9dcb162a92b70db2f70b9894463c341', '{"endpoint_id":{"new":"ep_3feh5sxqctivtarmqfjzq6vln4"},"event_id":{"new":"evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:10.628106+00', 'aud_a577ef14acbc45a2bc7f3bef26ab2cbd', 'key:key_b7plithhjeshakcb7rlrmpfmcc', false, 'endpoint.disabled', 'globex', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz', '{"disabled_reason":{"old":"","new":"manual"},"status":{"old":"active","new":"disabled"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:10.739496+00', 'aud_c993a162a49541efbd7f64297704f9c1', 'admin_token', true, 'tenant.created', 'initech', 'initech', '{"body_format":{"new":"envelope"},"header_prefix":{"new":"X-Webhook"},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"},"suspended":{"new":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:10.742096+00', 'aud_88efa7354b6d4f96a7e559062383a0bd', 'key:key_b7uplnrywp57leoy7tcepjaqzq', false, 'secret.rotated', 'initech', 'initech', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:10.74682+00', 'aud_18217cbba3174958b84447f9a9ebe411', 'key:key_b7uplnrywp57leoy7tcepjaqzq', false, 'endpoint.created', 'initech', 'ep_ajk3gtgbfjuy72wc54bpsvicsh', '{"body_format":{"new":"envelope"},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"standard"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:10.750627+00', 'aud_0ad8e89898754b95a4fcdb2eab53721f', 'admin_token', true, 'retry_policy.created', '', 'steady', '{"delays":{"new":["3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s","3s"]},"disable_on_410":{"new":true},"jitter":{"new":[1,1]},"retry_on":{"new":"any"},"timeout":{"new":"30s"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:10.753722+00', 'aud_557663a16ffa446d8969e975e7600a4f', 'admin_token', true, 'tenant.created', 'acme', 'acme', '{"body_format":{"new":"envelope"},"header_prefix":{"new":"X-Webhook"},"ordering":{"new":"resource"},"retry_policy":{"new":"steady"},"rotation_grace":{"new":"72h"},"signature_scheme":{"new":"standard-webhooks"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:10.755842+00', 'aud_c9e091e2849f44b1b2f06e033efc057b', 'key:key_i3kmpcxwwjjmnadxv5c4m2iowo', false, 'secret.rotated', 'acme', 'acme', '{"secret":{"redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:10.761243+00', 'aud_8123e9e9882244e7ab24e782517c117f', 'key:key_i3kmpcxwwjjmnadxv5c4m2iowo', false, 'endpoint.created', 'acme', 'ep_sta2p2cdmcsbl4it5qfkbbsm2c', '{"body_format":{"new":"envelope"},"header_names":{"new":["X-Sealed"]},"headers":{"redacted":true},"inherited":{"new":["signature_scheme","retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"steady"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:10.766324+00', 'aud_8a568b90acaa41f5975d99e3cac6e92f', 'key:key_i3kmpcxwwjjmnadxv5c4m2iowo', false, 'endpoint.created', 'acme', 'ep_dvjnbuynedzxrn3ikaoivmsohg', '{"body_format":{"new":"envelope"},"inherited":{"new":["retry_policy","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"steady"},"signature_scheme":{"new":"ed25519"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:10.772227+00', 'aud_9e7688306327471abdb52022435dffd7', 'key:key_i3kmpcxwwjjmnadxv5c4m2iowo', false, 'endpoint.created', 'acme', 'ep_weuzqha2gwl7ydl35odgdembuu', '{"body_format":{"new":"envelope"},"inherited":{"new":["signature_scheme","ordering","body_format"]},"kind":{"new":"http"},"max_in_flight":{"new":32},"ordering":{"new":"resource"},"retry_policy":{"new":"once"},"signature_scheme":{"new":"standard-webhooks"},"status":{"new":"active"},"url":{"new":"http://127.0.0.1:1","redacted":true}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:10.775574+00', 'aud_c3ab2601c8b64e8a9f9c0899fe4a1855', 'key:key_i3kmpcxwwjjmnadxv5c4m2iowo', false, 'endpoint.paused', 'acme', 'ep_dvjnbuynedzxrn3ikaoivmsohg', '{"status":{"old":"active","new":"paused"}}');
INSERT INTO fanlane.audit_log VALUES ('2026-12-31 03:48:11.090449+00', 'aud_accdb7b974f44741813d319ffb541c09', 'key:key_b7plithhjeshakcb7rlrmpfmcc', false, 'endpoint.enabled', 'globex', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz', '{"disabled_reason":{"old":"manual","new":""},"replay_id":{"new":"rpl_3trfsbzaxlaw4rufiigtpwd4h4"},"since":{"new":"2026-12-24T03:48:11.082038Z"},"status":{"old":"disabled","new":"active"},"total":{"new":1}}');
INSERT INTO fanlane.awaited_resends OVERRIDING SYSTEM VALUE VALUES ('ep_pfsucmmtyrv7kchuhxxtnwd6bz', 1, -3901048139906584357, 'dlv_c9dcb162a92b70db6d7279975e780968', '2026-12-31 03:48:11.501494+00');
INSERT INTO fanlane.backlog VALUES (-3901048139906584357, 'dlv_c9dcb162a92b70db662fac608b4975c5', '48e2b4b8-cc6f-7f91-937e-6c3700000003', 3, 6, 3, 'globex', 'ep_w7orvd6qeqmznbb6ourzoss2ti', 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', 'order.paid', 'order_7', 3, '', '', 217, '2026-12-31 03:48:09.68072+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-3901048139906584357, 'dlv_c9dcb162a92b70db52e1ad72bf101626', 'aa0e4bdc-0085-b8b6-9062-953400000003', 3, 6, 3, 'globex', 'ep_vo7sz35pogs3oyhkxtbx25falc', 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', 'order.paid', 'order_7', 3, '', '', 217, '2026-12-31 03:48:09.68072+00', 1, '2026-12-31 04:48:09.6843+00', '2026-12-31 03:48:09.39772+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-3901048139906584357, 'dlv_c9dcb162a92b70dbd53e62ae1eaa78b6', 'b1b8a39d-0971-6634-d2e4-2bbf00000003', 3, 6, 3, 'globex', 'ep_w2jz533ftupk4kjsr5kvjjm7f6', 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', 'order.paid', 'order_7', 3, '', '', 217, '2026-12-31 03:48:09.68072+00', 1, '2026-12-31 03:49:09.684789+00', '2026-12-31 03:48:09.68072+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, '2026-12-31 03:48:09.784156+00', false, false);
INSERT INTO fanlane.backlog VALUES (4070282936526868915, 'dlv_387c8cc3f70491b320d22af62c4248ae', 'aa0e4bdc-0085-b8b6-9062-953400000003', 4, 7, 3, 'globex', 'ep_vo7sz35pogs3oyhkxtbx25falc', 'evt_000306e4a92b59129d6fc5a5899f170c8b421dd42b40b07e', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 03:48:10.639545+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (4070282936526868915, 'dlv_387c8cc3f70491b3acf165d0d638162a', 'f0df5597-972a-dcb8-26e2-57a600000003', 4, 7, 3, 'globex', 'ep_3feh5sxqctivtarmqfjzq6vln4', 'evt_000306e4a92b59129d6fc5a5899f170c8b421dd42b40b07e', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 03:48:10.639545+00', 1, '2026-12-31 04:48:10.640047+00', '2026-12-31 03:48:10.639545+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (4070282936526868915, 'dlv_387c8cc3f70491b31559893c2551662d', 'b1b8a39d-0971-6634-d2e4-2bbf00000003', 4, 7, 3, 'globex', 'ep_w2jz533ftupk4kjsr5kvjjm7f6', 'evt_000306e4a92b59129d6fc5a5899f170c8b421dd42b40b07e', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 03:48:10.639545+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (4070282936526868915, 'dlv_387c8cc3f70491b306fbc872ad64a728', '9a60b16e-5e9f-8e6f-ec8b-86a600000003', 4, 7, 3, 'globex', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz', 'evt_000306e4a92b59129d6fc5a5899f170c8b421dd42b40b07e', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 03:48:10.639545+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (4070282936526868915, 'dlv_387c8cc3f70491b3099926726ffbd3a8', '48e2b4b8-cc6f-7f91-937e-6c3700000003', 4, 7, 3, 'globex', 'ep_w7orvd6qeqmznbb6ourzoss2ti', 'evt_000306e4a92b59129d6fc5a5899f170c8b421dd42b40b07e', 'order.paid', 'order_7', 4, '', '', 217, '2026-12-31 03:48:10.639545+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (-8052816574873455768, 'dlv_903ea5fda54a3368efb3df28900881fe', 'a84751f2-56b2-9c5f-d9cd-088400000003', 1, 8, 3, 'initech', 'ep_ajk3gtgbfjuy72wc54bpsvicsh', 'evt_000306e4a92d1def8005d9442a610aa8ac80a58fb72e030e', 'order.paid', 'order_7', 1, '', '', 217, '2026-12-31 03:48:10.757919+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (4961585141559512465, 'dlv_44db17660d82cd919abeaedcc76c7837', '8bea5d08-e88a-c720-de97-971100000003', 1, 9, 3, 'acme', 'ep_dvjnbuynedzxrn3ikaoivmsohg', 'evt_000306e4a92d98dc4103e7e999888ac3fc8d45c9b22341da', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 03:48:10.785626+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (4961585141559512465, 'dlv_44db17660d82cd91a969b228686d44b5', 'f9c8b7b3-3c27-3310-34db-314600000003', 1, 9, 3, 'acme', '', 'evt_000306e4a92d98dc4103e7e999888ac3fc8d45c9b22341da', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 03:48:10.785626+00', 1, '2026-12-31 03:48:13.786536+00', '2026-12-31 03:48:10.785626+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (4961585141559512465, 'dlv_44db17660d82cd91f57664a209e1d625', 'e206f81b-735e-23e4-ad2d-717d00000003', 1, 9, 3, 'acme', 'ep_sta2p2cdmcsbl4it5qfkbbsm2c', 'evt_000306e4a92d98dc4103e7e999888ac3fc8d45c9b22341da', 'invoice.paid', 'inv_42', 1, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 03:48:10.785626+00', 1, '2026-12-31 03:48:13.786776+00', '2026-12-31 03:48:10.785626+00', 'http_status', 500, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (5539926979285904, 'dlv_0013ae88c3ae939056a95b0a60c59514', 'e206f81b-735e-23e4-ad2d-717d00000003', 2, 10, 3, 'acme', 'ep_sta2p2cdmcsbl4it5qfkbbsm2c', 'evt_000306e4a92e95e409dec29d4a14b22dffbaae72895a40eb', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 03:48:10.847711+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (5539926979285904, 'dlv_0013ae88c3ae9390f61a5692674c57a9', '8bea5d08-e88a-c720-de97-971100000003', 2, 10, 3, 'acme', 'ep_dvjnbuynedzxrn3ikaoivmsohg', 'evt_000306e4a92e95e409dec29d4a14b22dffbaae72895a40eb', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 03:48:10.847711+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog VALUES (5539926979285904, 'dlv_0013ae88c3ae9390e3247b80edfdd957', 'f9c8b7b3-3c27-3310-34db-314600000003', 2, 10, 3, 'acme', '', 'evt_000306e4a92e95e409dec29d4a14b22dffbaae72895a40eb', 'invoice.paid', 'inv_42', 2, 'http://127.0.0.1:1/callback', '', 340, '2026-12-31 03:48:10.847711+00', 0, NULL, NULL, '', 0, '', NULL, 0, 0, false, NULL, 0, 0, NULL, false, false);
INSERT INTO fanlane.backlog_events VALUES (-3901048139906584357, 3, 'globex', 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', '2026-12-31 03:48:09.604683+00', '', NULL, '\x7b226964223a226576745f303030333036653461393162616134626365396535623039343366613731383365373735333436643464663739653264222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a30392e3630343638335a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d');
INSERT INTO fanlane.backlog_events VALUES (4070282936526868915, 3, 'globex', 'evt_000306e4a92b59129d6fc5a5899f170c8b421dd42b40b07e', '2026-12-31 03:48:10.632466+00', '', NULL, '\x7b226964223a226576745f303030333036653461393262353931323964366663356135383939663137306338623432316464343262343062303765222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a31302e3633323436365a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2234222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a342c2264617461223a7b226e223a347d7d');
INSERT INTO fanlane.backlog_events VALUES (4961585141559512465, 3, 'acme', 'evt_000306e4a92d98dc4103e7e999888ac3fc8d45c9b22341da', '2026-12-31 03:48:10.779868+00', '', NULL, '\x7b226964223a226576745f303030333036653461393264393864633431303365376539393938383861633366633864343563396232323334316461222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a31302e3737393836385a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036653461393264393864633431303365376539393938383861633366633864343563396232323334316461222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d');
INSERT INTO fanlane.backlog_events VALUES (-8052816574873455768, 3, 'initech', 'evt_000306e4a92d1def8005d9442a610aa8ac80a58fb72e030e', '2026-12-31 03:48:10.748399+00', '', NULL, '\x7b226964223a226576745f303030333036653461393264316465663830303564393434326136313061613861633830613538666237326530333065222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a31302e3734383339395a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2231222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a312c2264617461223a7b226e223a317d7d');
INSERT INTO fanlane.backlog_events VALUES (5539926979285904, 3, 'acme', 'evt_000306e4a92e95e409dec29d4a14b22dffbaae72895a40eb', '2026-12-31 03:48:10.844644+00', '', NULL, '\x7b226964223a226576745f303030333036653461393265393565343039646563323964346131346232326466666261616537323839356134306562222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a31302e3834343634345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036653461393265393565343039646563323964346131346232326466666261616537323839356134306562222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a322c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d');
INSERT INTO fanlane.blocked_notices VALUES ('ep_w2jz533ftupk4kjsr5kvjjm7f6', '2026-12-31 03:48:10.571824+00');
INSERT INTO fanlane.body_packs_20261231 VALUES ('2026-12-31 03:48:02.755725+00', 3454583461302443932, 'hooli', '{-1336139022159388553,-7179743187223436379,-6600917954875848667,4761448400062985047}', '\x1f8b08000000000000ff04c0316bdb401400e013c5d84306d1a2ddbc5909efbdbbd3dd69e8afe8d4459cee9e4094daaeac188cf1d62193a7d221860efd25f9292143c6909f90ef69f5feef04638616e4307788a8b111137dcf3c2476093337815d4c6ee873d2917cb43c0863489c096a988f3b8116b65396e96e17c70c35a449e22cb98b33b4c0c8cd2df1ada66fa85be35be4bb26306af31d6a88bbb13bc8b41fb71b68e14050c398e5e76e3bcb261dbb1f727cbdaaf524fbedfd94a45b3c2ffeffe91cd4b0975ff7b249022d21d590e31ca13dc106d6ed9acee7132cf06b593c68ddf414bdf643eed1d9187a9bb4ed933519b3f6e20dbd95c52a387a298bc7abba9485e24a2d1557eaf383416b3227eb5330c209871c83b33a7ad2128ca08fb6527ca3896da5f8ef555dca42e94a2d95aed497df16c959b64d9f9c84861b1a3867e96370444d2293fc2b7ebad18c58297abcaa4b592853a9e5ca9ccf1f03007a04f3cb9a010000');
INSERT INTO fanlane.body_packs_20261231 VALUES ('2026-12-31 03:48:10.585839+00', 7673746545251783480, 'fanlane', '{2046912329189607892,-3825790694835915133}', '\x1f8b08000000000000ff04c0b16bd5401800f0bcdac25328e8f03641f9504448d3bb5c72976473d0c1a508ba54347c77f7a5cd7b69122ff7629fe5b9e824c5c13fc0a55474eeeae0dfe1e4a4e0a49ba3bf77d33f9f4fa0b650008dbe648c092629c13c4655312b99e0b9b53a8e4526954651194da42accb465b22208c1af7a82022a6c1b6c29b284b66cc87b720384601ca1275ba287026216cb1d1eef08fe988922c90acea25449998a7d0801fbba1cc90d75d742012387106a4b477de7a935ab7241ab9fe7c14d4743b77486caaddfa79e5a6cfdee41d3693a8610067ab1a4d610143c048b1ea138d9be3d85026677a6a65b4eae057cb2778c43d70e503c053a3ec4e5e0c9c2b310aada0dbeb484cfff0609cb23990999ec43080d7e0c83cdf55a9f4ddee6cc4a2b72adb4521526712605999cb8c98cc90cb28ccd822b61832d45bae9cc82ec2cb8b1a9b2ad8bef67930fe7813c9bf4d4972fe3f9ab5488ca2ffb45b2980f2e5d8cf3f991aae4a78bc9756a6ddfd5adbffbeff593e0b073f541dd420187def743b1bbcb6315b18845bcb8f73e0a36a2bd0dd6394bae5410028d346be22f1bdfb8464cb4a19c52cdf24454a8782648a95424d226b65239c51642b0d4d423b9d5e5e0d4366369726b349731e6b156cc6a9b0a92311227449569f9e8e15572ae73db5f6f958347bf1c20849d5fd372a8efff78f0e6126379a4b284a7721fd6ebff0300f499c4565f020000');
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
INSERT INTO fanlane.dead_letters_20261231 VALUES ('dlv_c9dcb162a92b70db2f70b9894463c341', '2026-12-31 03:48:09.848086+00', -3901048139906584357, 'globex', 'ep_3feh5sxqctivtarmqfjzq6vln4', 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', 'order.paid', 'order_7', 3, '2026-12-31 03:48:09.604683+00', '', '', '', 'skipped', 1, 'http_status', 500, NULL, '\x7b226964223a226576745f303030333036653461393162616134626365396535623039343366613731383365373735333436643464663739653264222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a30392e3630343638335a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', NULL, '', '');
INSERT INTO fanlane.dead_letters_20261231 VALUES ('dlv_44db17660d82cd919b0dfc79f59968b7', '2026-12-31 03:48:10.78668+00', 4961585141559512465, 'acme', 'ep_weuzqha2gwl7ydl35odgdembuu', 'evt_000306e4a92d98dc4103e7e999888ac3fc8d45c9b22341da', 'invoice.paid', 'inv_42', 1, '2026-12-31 03:48:10.779868+00', 'http://127.0.0.1:1/callback', '', '', 'exhausted', 1, 'http_status', 500, NULL, '\x7b226964223a226576745f303030333036653461393264393864633431303365376539393938383861633366633864343563396232323334316461222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a31302e3737393836385a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036653461393264393864633431303365376539393938383861633366633864343563396232323334316461222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', NULL, '', '');
INSERT INTO fanlane.dead_letters_20261231 VALUES ('dlv_c9dcb162a92b70dbd9805d40ce221a5d', '2026-12-31 03:48:09.68364+00', -3901048139906584357, 'globex', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz', 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', 'order.paid', 'order_7', 3, '2026-12-31 03:48:09.604683+00', '', '', '', 'exhausted', 1, 'http_status', 500, NULL, '\x7b226964223a226576745f303030333036653461393162616134626365396535623039343366613731383365373735333436643464663739653264222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a30392e3630343638335a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', '2026-12-31 03:48:11.499166+00', 'dlv_c9dcb162a92b70db6d7279975e780968', 'rpl_3trfsbzaxlaw4rufiigtpwd4h4');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:03.297914+00', '2026-12-31 03:48:03.297914+00', 3839551492595944974, 1, 534, 1, 200, true, 'delivered', 'globex', 'dlv_3548d3bd5d008e0e7c7e394c73ccffa2', 'ep_3feh5sxqctivtarmqfjzq6vln4', 'evt_000306e4a8bb286c8005d94412edf0c2b8b413567b665df8', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', '', '', '\x4f4b', false, '1798688883  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362030333a34383a303320474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'transform:de3d2a75bf9b6952285924ef');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:03.297914+00', '2026-12-31 03:48:03.297914+00', 3839551492595944974, 1, 1218, 1, 200, true, 'delivered', 'globex', 'dlv_3548d3bd5d008e0e723808511dd68add', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz', 'evt_000306e4a8bb286c8005d94412edf0c2b8b413567b665df8', 'order.paid', 'order_7', 'http://127.0.0.1:1/enabling', '', '', '', '\x4f4b', false, '1798688883  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362030333a34383a303320474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:03.297914+00', '2026-12-31 03:48:03.297914+00', 3839551492595944974, 1, 4428, 1, 200, true, 'delivered', 'globex', 'dlv_3548d3bd5d008e0e68d5a3085db8a73a', 'ep_w2jz533ftupk4kjsr5kvjjm7f6', 'evt_000306e4a8bb286c8005d94412edf0c2b8b413567b665df8', 'order.paid', 'order_7', 'https://127.0.0.1:1/guarded', '', '', '', '\x4f4b', false, '1798688883  ed25519 X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362030333a34383a303320474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:03.442223+00', '2026-12-31 03:48:03.442223+00', -657873029686807237, 2, 467, 1, 200, true, 'delivered', 'globex', 'dlv_f6dec3f70e35353bcb5bf9ec4c55f7f5', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz', 'evt_000306e4a8bd8fc59296401c849d2d5aef12ed78d75155a7', 'order.paid', 'order_7', 'http://127.0.0.1:1/enabling', '', '', '', '\x4f4b', false, '1798688883  standard-webhooks X-Webhook 2', '\x436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a446174653a5468752c2033312044656320323032362030333a34383a303320474d540a436f6e74656e742d4c656e6774683a320a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:03.442223+00', '2026-12-31 03:48:03.442223+00', -657873029686807237, 2, 641, 1, 200, true, 'delivered', 'globex', 'dlv_f6dec3f70e35353b5d9d2592aae7eacf', 'ep_w2jz533ftupk4kjsr5kvjjm7f6', 'evt_000306e4a8bd8fc59296401c849d2d5aef12ed78d75155a7', 'order.paid', 'order_7', 'https://127.0.0.1:1/guarded', '', '', '', '\x4f4b', false, '1798688883  ed25519 X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362030333a34383a303320474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:03.566059+00', '2026-12-31 03:48:03.297914+00', 3839551492595944974, 1, 3431, 1, 0, true, 'delivered', 'globex', 'dlv_3548d3bd5d008e0ee8aef96e80fec090', 'ep_w7orvd6qeqmznbb6ourzoss2ti', 'evt_000306e4a8bb286c8005d94412edf0c2b8b413567b665df8', 'order.paid', 'order_7', '', '', '', '', NULL, false, '1798688883  standard-webhooks X-Webhook 2', NULL, 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:03.566059+00', '2026-12-31 03:48:03.442223+00', -657873029686807237, 2, 3431, 1, 0, true, 'delivered', 'globex', 'dlv_f6dec3f70e35353bb1ad6a396375f4aa', 'ep_w7orvd6qeqmznbb6ourzoss2ti', 'evt_000306e4a8bd8fc59296401c849d2d5aef12ed78d75155a7', 'order.paid', 'order_7', '', '', '', '', NULL, false, '1798688883  standard-webhooks X-Webhook 2', NULL, 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:04.519512+00', '2026-12-31 03:48:03.297914+00', 3839551492595944974, 1, 435, 1, 200, true, 'delivered', 'globex', 'dlv_3548d3bd5d008e0e1ae23db332799e6d', 'ep_vo7sz35pogs3oyhkxtbx25falc', 'evt_000306e4a8bb286c8005d94412edf0c2b8b413567b665df8', 'order.paid', 'order_7', 'http://127.0.0.1:1/arrays', '', '', '', '\x4f4b', false, '1798688884/2/bat_e3b5c690fba486e053c677e74d362819  svix X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362030333a34383a303420474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'cloudevents');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:04.519512+00', '2026-12-31 03:48:03.442223+00', -657873029686807237, 2, 435, 1, 200, true, 'delivered', 'globex', 'dlv_f6dec3f70e35353b42ad55c5820aa5ef', 'ep_vo7sz35pogs3oyhkxtbx25falc', 'evt_000306e4a8bd8fc59296401c849d2d5aef12ed78d75155a7', 'order.paid', 'order_7', 'http://127.0.0.1:1/arrays', '', '', '', '\x4f4b', false, '1798688884/2/bat_e3b5c690fba486e053c677e74d362819  svix X-Webhook 1 Authorization', '\x446174653a5468752c2033312044656320323032362030333a34383a303420474d540a436f6e74656e742d4c656e6774683a320a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'cloudevents');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:09.68072+00', '2026-12-31 03:48:09.68072+00', -3901048139906584357, 3, 2126, 1, 500, true, 'failed', 'globex', 'dlv_c9dcb162a92b70db2f70b9894463c341', 'ep_3feh5sxqctivtarmqfjzq6vln4', 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798688889  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362030333a34383a303920474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'transform:de3d2a75bf9b6952285924ef');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:09.68072+00', '2026-12-31 03:48:09.68072+00', -3901048139906584357, 3, 2101, 1, 500, true, 'dead', 'globex', 'dlv_c9dcb162a92b70dbd9805d40ce221a5d', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz', 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', 'order.paid', 'order_7', 'http://127.0.0.1:1/enabling', '', 'http_status', 'exhausted', '\x496e7465726e616c20536572766572204572726f72', false, '1798688889  standard-webhooks X-Webhook 2', '\x446174653a5468752c2033312044656320323032362030333a34383a303920474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:09.68072+00', '2026-12-31 03:48:09.68072+00', -3901048139906584357, 3, 2827, 1, 500, true, 'failed', 'globex', 'dlv_c9dcb162a92b70db52e1ad72bf101626', 'ep_vo7sz35pogs3oyhkxtbx25falc', 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', 'order.paid', 'order_7', 'http://127.0.0.1:1/arrays', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798688889/1/bat_13241bfca99a28e2d4fbb51bb5b8199b  svix X-Webhook 1 Authorization', '\x436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a446174653a5468752c2033312044656320323032362030333a34383a303920474d540a', 'cloudevents');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:09.68072+00', '2026-12-31 03:48:09.68072+00', -3901048139906584357, 3, 3600, 1, 500, true, 'failed', 'globex', 'dlv_c9dcb162a92b70dbd53e62ae1eaa78b6', 'ep_w2jz533ftupk4kjsr5kvjjm7f6', 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', 'order.paid', 'order_7', 'https://127.0.0.1:1/guarded', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798688889  ed25519 X-Webhook 1 Authorization', '\x436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a446174653a5468752c2033312044656320323032362030333a34383a303920474d540a', 'data');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:09.848086+00', '2026-12-31 03:48:09.68072+00', -3901048139906584357, 3, 0, 1, 500, false, 'dead', 'globex', 'dlv_c9dcb162a92b70db2f70b9894463c341', 'ep_3feh5sxqctivtarmqfjzq6vln4', 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', 'http_status', 'skipped', NULL, false, '', NULL, '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:10.639545+00', '2026-12-31 03:48:10.639545+00', 4070282936526868915, 4, 332, 1, 500, true, 'failed', 'globex', 'dlv_387c8cc3f70491b3acf165d0d638162a', 'ep_3feh5sxqctivtarmqfjzq6vln4', 'evt_000306e4a92b59129d6fc5a5899f170c8b421dd42b40b07e', 'order.paid', 'order_7', 'http://127.0.0.1:1/shaped', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798688890  standard-webhooks X-Webhook 2', '\x436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a446174653a5468752c2033312044656320323032362030333a34383a313020474d540a436f6e74656e742d4c656e6774683a32310a', 'transform:de3d2a75bf9b6952285924ef');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:10.785626+00', '2026-12-31 03:48:10.785626+00', 4961585141559512465, 1, 495, 1, 500, true, 'failed', 'acme', 'dlv_44db17660d82cd91a969b228686d44b5', '', 'evt_000306e4a92d98dc4103e7e999888ac3fc8d45c9b22341da', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798688890  standard-webhooks X-Webhook 1', '\x446174653a5468752c2033312044656320323032362030333a34383a313020474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:10.785626+00', '2026-12-31 03:48:10.785626+00', 4961585141559512465, 1, 252, 1, 500, true, 'dead', 'acme', 'dlv_44db17660d82cd919b0dfc79f59968b7', 'ep_weuzqha2gwl7ydl35odgdembuu', 'evt_000306e4a92d98dc4103e7e999888ac3fc8d45c9b22341da', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/dead', '', 'http_status', 'exhausted', '\x496e7465726e616c20536572766572204572726f72', false, '1798688890  standard-webhooks X-Webhook 1', '\x446174653a5468752c2033312044656320323032362030333a34383a313020474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:10.785626+00', '2026-12-31 03:48:10.785626+00', 4961585141559512465, 1, 375, 1, 500, true, 'failed', 'acme', 'dlv_44db17660d82cd91f57664a209e1d625', 'ep_sta2p2cdmcsbl4it5qfkbbsm2c', 'evt_000306e4a92d98dc4103e7e999888ac3fc8d45c9b22341da', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/parked', '', 'http_status', '', '\x496e7465726e616c20536572766572204572726f72', false, '1798688890  standard-webhooks X-Webhook 1 X-Sealed', '\x446174653a5468752c2033312044656320323032362030333a34383a313020474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.delivery_log_20261231 VALUES ('2026-12-31 03:48:10.847711+00', '2026-12-31 03:48:10.847711+00', 5539926979285904, 2, 354, 1, 500, true, 'dead', 'acme', 'dlv_0013ae88c3ae9390ffe745cc15cee01a', 'ep_weuzqha2gwl7ydl35odgdembuu', 'evt_000306e4a92e95e409dec29d4a14b22dffbaae72895a40eb', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/dead', '', 'http_status', 'exhausted', '\x496e7465726e616c20536572766572204572726f72', false, '1798688890  standard-webhooks X-Webhook 1', '\x446174653a5468752c2033312044656320323032362030333a34383a313020474d540a436f6e74656e742d4c656e6774683a32310a436f6e74656e742d547970653a746578742f706c61696e3b20636861727365743d7574662d380a', '');
INSERT INTO fanlane.digests VALUES ('globex', 1, '{skipped}', '2026-12-31 03:48:09.848086+00', '2026-12-31 03:48:09.848086+00', '2026-12-31 04:48:10.570955+00');
INSERT INTO fanlane.digests VALUES ('acme', 1, '{exhausted}', '2026-12-31 03:48:10.78668+00', '2026-12-31 03:48:10.78668+00', '2026-12-31 03:48:10.793879+00');
INSERT INTO fanlane.endpoint_health VALUES ('ep_zygylq3a6lodjrouxvgjjxmpy4', '0000', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_w7orvd6qeqmznbb6ourzoss2ti', '0', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_vo7sz35pogs3oyhkxtbx25falc', '01', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_w2jz533ftupk4kjsr5kvjjm7f6', '001', NULL, NULL, NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('callbacks acme', '1', NULL, '2026-12-31 03:48:10.786529+00', NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_3feh5sxqctivtarmqfjzq6vln4', '011', NULL, '2026-12-31 03:48:10.640039+00', NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_sta2p2cdmcsbl4it5qfkbbsm2c', '1', NULL, '2026-12-31 03:48:10.786772+00', NULL, 0);
INSERT INTO fanlane.endpoint_health VALUES ('ep_weuzqha2gwl7ydl35odgdembuu', '11', NULL, '2026-12-31 03:48:10.848209+00', NULL, 0);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_zygylq3a6lodjrouxvgjjxmpy4', '2026-12-31 03:45:00+00', 4, 0, 1382);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_w7orvd6qeqmznbb6ourzoss2ti', '2026-12-31 03:45:00+00', 1, 0, 3431);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_pfsucmmtyrv7kchuhxxtnwd6bz', '2026-12-31 03:45:00+00', 2, 1, 3787);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_vo7sz35pogs3oyhkxtbx25falc', '2026-12-31 03:45:00+00', 1, 1, 3262);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_w2jz533ftupk4kjsr5kvjjm7f6', '2026-12-31 03:45:00+00', 2, 1, 8670);
INSERT INTO fanlane.endpoint_stats VALUES ('callbacks acme', '2026-12-31 03:45:00+00', 0, 1, 495);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_3feh5sxqctivtarmqfjzq6vln4', '2026-12-31 03:45:00+00', 1, 2, 2992);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_sta2p2cdmcsbl4it5qfkbbsm2c', '2026-12-31 03:45:00+00', 0, 1, 375);
INSERT INTO fanlane.endpoint_stats VALUES ('ep_weuzqha2gwl7ydl35odgdembuu', '2026-12-31 03:45:00+00', 0, 2, 607);
INSERT INTO fanlane.endpoints VALUES ('ep_pfsucmmtyrv7kchuhxxtnwd6bz', 'globex', 'http://127.0.0.1:1/enabling', '{}', '', '{}', '', '', 'once', 32, 0, 'active', '', 'rpl_3trfsbzaxlaw4rufiigtpwd4h4', 2, '2026-12-31 03:48:10.626388+00', 0, '2026-12-31 03:48:02.656916+00', '2026-12-31 03:48:11.089268+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_3feh5sxqctivtarmqfjzq6vln4', 'globex', 'http://127.0.0.1:1/shaped', '{order.*}', 'It leaves two out.', '{}', '', '', '', 2, 100, 'active', '', '', 1, NULL, 0, '2026-12-31 03:48:02.63648+00', '2026-12-31 03:48:02.639657+00', 'none', NULL, NULL, 'data.n != 2 && data.n != 5', '{"of": data.n}', '', '', '', NULL, '', 'shaped', '{"team": "billing"}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_w2jz533ftupk4kjsr5kvjjm7f6', 'globex', 'https://127.0.0.1:1/guarded', '{}', '', '{}', '', 'ed25519', 'once', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 03:48:02.646697+00', '2026-12-31 03:48:02.649609+00', 'strict', NULL, NULL, '', '', '', 'oauth2', 'sec_lm67peg6px23szvumsyr5m6zxn', '{"subject": "CN=globex", "expires_at": "2126-12-07T03:48:02Z", "ca_subjects": ["CN=receiver"]}', 'sec_c33c4r6gbr4c5yldjuwi4zva6t', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_w7orvd6qeqmznbb6ourzoss2ti', 'globex', '', '{}', '', '{}', '', '', '', 32, 0, 'active', '', '', 0, NULL, 0, '2026-12-31 03:48:02.665675+00', '2026-12-31 03:48:02.667928+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'pull', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_zygylq3a6lodjrouxvgjjxmpy4', 'hooli', 'http://127.0.0.1:1/packed', '{}', '', '{}', '', '', '', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 03:48:02.681031+00', '2026-12-31 03:48:02.68224+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_vo7sz35pogs3oyhkxtbx25falc', 'globex', 'http://127.0.0.1:1/arrays', '{}', '', '{}', '', 'svix', '', 32, 0, 'active', '', '', 1, NULL, 283, '2026-12-31 03:48:02.617377+00', '2026-12-31 03:48:03.545823+00', '', NULL, '{"max_bytes": 1048576, "max_events": 10}', '', '', 'cloudevents', 'basic', 'sec_73zqxhtvoziyqwsyjjfoescprk', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_ajk3gtgbfjuy72wc54bpsvicsh', 'initech', 'http://127.0.0.1:1/suspended', '{}', '', '{}', '', '', '', 32, 0, 'active', '', '', 1, '2026-12-31 03:48:10.744061+00', 0, '2026-12-31 03:48:10.744061+00', '2026-12-31 03:48:10.745253+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, true);
INSERT INTO fanlane.endpoints VALUES ('ep_sta2p2cdmcsbl4it5qfkbbsm2c', 'acme', 'http://127.0.0.1:1/parked', '{}', '', '{X-Sealed}', 'sec_iwuzqujwvzlre4enpj7nuoguiv', '', '', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 03:48:10.757972+00', '2026-12-31 03:48:10.759385+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_weuzqha2gwl7ydl35odgdembuu', 'acme', 'http://127.0.0.1:1/dead', '{}', '', '{}', '', '', 'once', 32, 0, 'active', '', '', 1, NULL, 0, '2026-12-31 03:48:10.768987+00', '2026-12-31 03:48:10.770419+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.endpoints VALUES ('ep_dvjnbuynedzxrn3ikaoivmsohg', 'acme', 'http://127.0.0.1:1/held', '{}', '', '{}', '', 'ed25519', '', 32, 0, 'paused', '', '', 1, '2026-12-31 03:48:10.774754+00', 0, '2026-12-31 03:48:10.763533+00', '2026-12-31 03:48:10.774754+00', '', NULL, NULL, '', '', '', '', '', NULL, '', '', '{}', 'http', false, false);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 03:48:02.755722+00', '2026-12-31 03:48:02.692034+00', -1336139022159388553, 8107540257012443894, 101, 'hooli', 'evt_000306e4a8b22fc27c0d26927ac7fbdc3a18a52fe209c2d1', 'order.paid', 'order_7', '', '{ep_zygylq3a6lodjrouxvgjjxmpy4}', NULL, false, 0, 272, 3454583461302443932);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 03:48:02.755723+00', '2026-12-31 03:48:02.692971+00', -7179743187223436379, 8107540257012443894, 102, 'hooli', 'evt_000306e4a8b2336b1a838fdb075a9b5c35bc54d0d38e8411', 'order.paid', 'order_7', '', '{ep_zygylq3a6lodjrouxvgjjxmpy4}', NULL, false, 272, 272, 3454583461302443932);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 03:48:02.755724+00', '2026-12-31 03:48:02.693125+00', -6600917954875848667, 8107540257012443894, 103, 'hooli', 'evt_000306e4a8b234054d2c58c94e2c0fda9753a813e94e08a5', 'order.paid', 'order_7', '', '{ep_zygylq3a6lodjrouxvgjjxmpy4}', NULL, false, 544, 272, 3454583461302443932);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 03:48:02.755725+00', '2026-12-31 03:48:02.6932+00', 4761448400062985047, 8107540257012443894, 104, 'hooli', 'evt_000306e4a8b23450175256bc7e96261f2ddeba97116c14c8', 'order.paid', 'order_7', '', '{ep_zygylq3a6lodjrouxvgjjxmpy4}', NULL, false, 816, 272, 3454583461302443932);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 03:48:03.297914+00', '2026-12-31 03:48:03.27998+00', 3839551492595944974, 8697241375974179369, 1, 'globex', 'evt_000306e4a8bb286c8005d94412edf0c2b8b413567b665df8', 'order.paid', 'order_7', '', '{ep_vo7sz35pogs3oyhkxtbx25falc,ep_3feh5sxqctivtarmqfjzq6vln4,ep_w2jz533ftupk4kjsr5kvjjm7f6,ep_pfsucmmtyrv7kchuhxxtnwd6bz,ep_w7orvd6qeqmznbb6ourzoss2ti}', '\x7b226964223a226576745f303030333036653461386262323836633830303564393434313265646630633262386234313335363762363635646638222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a30332e3237393938305a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2231222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a312c2264617461223a7b226e223a317d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 03:48:03.442223+00', '2026-12-31 03:48:03.437509+00', -657873029686807237, 8697241375974179369, 2, 'globex', 'evt_000306e4a8bd8fc59296401c849d2d5aef12ed78d75155a7', 'order.paid', 'order_7', '', '{ep_vo7sz35pogs3oyhkxtbx25falc,ep_w2jz533ftupk4kjsr5kvjjm7f6,ep_pfsucmmtyrv7kchuhxxtnwd6bz,ep_w7orvd6qeqmznbb6ourzoss2ti}', '\x7b226964223a226576745f303030333036653461386264386663353932393634303163383439643264356165663132656437386437353135356137222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a30332e3433373530395a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2232222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a322c2264617461223a7b226e223a327d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 03:48:09.68072+00', '2026-12-31 03:48:09.604683+00', -3901048139906584357, 8697241375974179369, 3, 'globex', 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', 'order.paid', 'order_7', '', '{ep_vo7sz35pogs3oyhkxtbx25falc,ep_3feh5sxqctivtarmqfjzq6vln4,ep_w2jz533ftupk4kjsr5kvjjm7f6,ep_pfsucmmtyrv7kchuhxxtnwd6bz,ep_w7orvd6qeqmznbb6ourzoss2ti}', '\x7b226964223a226576745f303030333036653461393162616134626365396535623039343366613731383365373735333436643464663739653264222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a30392e3630343638335a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 03:48:10.585838+00', '2026-12-31 03:48:10.576653+00', 2046912329189607892, 5519826038762508159, 1, 'fanlane', 'evt_000306e4a92a7f0d60319ddb223867ba3fcbee7fa8bd06fe', 'fanlane.dead_letters', 'tenant/globex', '', '{}', NULL, false, 0, 419, 7673746545251783480);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 03:48:10.585839+00', '2026-12-31 03:48:10.576784+00', -3825790694835915133, -55895727750256483, 1, 'fanlane', 'evt_000306e4a92a7f90d6d39b7b77fa42863ec9e1c8cc8ca080', 'fanlane.lane.blocked', 'ep_w2jz533ftupk4kjsr5kvjjm7f6', '', '{}', NULL, false, 419, 615, 7673746545251783480);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 03:48:10.639545+00', '2026-12-31 03:48:10.632466+00', 4070282936526868915, 8697241375974179369, 4, 'globex', 'evt_000306e4a92b59129d6fc5a5899f170c8b421dd42b40b07e', 'order.paid', 'order_7', '', '{ep_vo7sz35pogs3oyhkxtbx25falc,ep_3feh5sxqctivtarmqfjzq6vln4,ep_w2jz533ftupk4kjsr5kvjjm7f6,ep_pfsucmmtyrv7kchuhxxtnwd6bz,ep_w7orvd6qeqmznbb6ourzoss2ti}', '\x7b226964223a226576745f303030333036653461393262353931323964366663356135383939663137306338623432316464343262343062303765222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a31302e3633323436365a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2234222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a342c2264617461223a7b226e223a347d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 03:48:10.757919+00', '2026-12-31 03:48:10.748399+00', -8052816574873455768, -1313646417906014024, 1, 'initech', 'evt_000306e4a92d1def8005d9442a610aa8ac80a58fb72e030e', 'order.paid', 'order_7', '', '{ep_ajk3gtgbfjuy72wc54bpsvicsh}', '\x7b226964223a226576745f303030333036653461393264316465663830303564393434326136313061613861633830613538666237326530333065222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a31302e3734383339395a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2231222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a312c2264617461223a7b226e223a317d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 03:48:10.785626+00', '2026-12-31 03:48:10.779868+00', 4961585141559512465, 353640332204862912, 1, 'acme', 'evt_000306e4a92d98dc4103e7e999888ac3fc8d45c9b22341da', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '{ep_sta2p2cdmcsbl4it5qfkbbsm2c,ep_dvjnbuynedzxrn3ikaoivmsohg,ep_weuzqha2gwl7ydl35odgdembuu}', '\x7b226964223a226576745f303030333036653461393264393864633431303365376539393938383861633366633864343563396232323334316461222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a31302e3737393836385a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036653461393264393864633431303365376539393938383861633366633864343563396232323334316461222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a312c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_log_20261231 VALUES ('2026-12-31 03:48:10.847711+00', '2026-12-31 03:48:10.844644+00', 5539926979285904, 353640332204862912, 2, 'acme', 'evt_000306e4a92e95e409dec29d4a14b22dffbaae72895a40eb', 'invoice.paid', 'inv_42', 'http://127.0.0.1:1/callback', '{ep_sta2p2cdmcsbl4it5qfkbbsm2c,ep_dvjnbuynedzxrn3ikaoivmsohg,ep_weuzqha2gwl7ydl35odgdembuu}', '\x7b226964223a226576745f303030333036653461393265393565343039646563323964346131346232326466666261616537323839356134306562222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a31302e3834343634345a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a226576745f303030333036653461393265393565343039646563323964346131346232326466666261616537323839356134306562222c227265736f757263655f6964223a22696e765f3432222c2273657175656e6365223a322c2264617461223a7b227a223a312c202261223a312e31302c20226e223a393030373139393235343734303939332c202274223a22522644203c623e20c3a920f09f9880222c202273223a22615c753030303062227d7d', false, NULL, NULL, NULL);
INSERT INTO fanlane.event_types VALUES ('order.paid', 'An order was paid.', '{"required":["n"]}', '{"n":1}', '2026-12-31 03:48:02.601385+00', NULL);
INSERT INTO fanlane.event_types VALUES ('order.faxed', 'An order was faxed.', NULL, NULL, '2026-12-31 03:48:02.604648+00', '2026-12-31 03:48:02.608371+00');
INSERT INTO fanlane.expressions VALUES ('globex', '0ed40dc4b4f0a07a33d650c2', 'data.n != 2 && data.n != 5', '2026-12-31 03:48:02.638913+00');
INSERT INTO fanlane.expressions VALUES ('globex', 'de3d2a75bf9b6952285924ef', '{"of": data.n}', '2026-12-31 03:48:02.63914+00');
INSERT INTO fanlane.heartbeats VALUES ('GCSH3WRNJMOZ3QLHUYQLENXUIJ', 'dlq', '{}', '2026-12-31 03:48:08.526135+00');
INSERT INTO fanlane.heartbeats VALUES ('KZ2SKN3SABU7UC5TYFXJKN2JTO', 'relay', '{127.0.0.1:41105/rig_5saxmdstao}', '2026-12-31 03:48:08.597833+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '1', 'evt_000306e4a8bb286c8005d94412edf0c2b8b413567b665df8', 'order.paid', '2126-12-31 03:48:03.280841+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '2', 'evt_000306e4a8bd8fc59296401c849d2d5aef12ed78d75155a7', 'order.paid', '2126-12-31 03:48:03.437567+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '3', 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', 'order.paid', '2126-12-31 03:48:09.604767+00');
INSERT INTO fanlane.idempotency_keys VALUES ('globex', '4', 'evt_000306e4a92b59129d6fc5a5899f170c8b421dd42b40b07e', 'order.paid', '2126-12-31 03:48:10.632535+00');
INSERT INTO fanlane.idempotency_keys VALUES ('initech', '1', 'evt_000306e4a92d1def8005d9442a610aa8ac80a58fb72e030e', 'order.paid', '2126-12-31 03:48:10.748452+00');
INSERT INTO fanlane.lanes VALUES ('48e2b4b8-cc6f-7f91-937e-6c3700000003', 3, 'globex', 'ep_w7orvd6qeqmznbb6ourzoss2ti', '2026-12-31 03:48:09.68072+00', '2026-12-31 03:48:09.68072+00', NULL);
INSERT INTO fanlane.lanes VALUES ('aa0e4bdc-0085-b8b6-9062-953400000003', 3, 'globex', 'ep_vo7sz35pogs3oyhkxtbx25falc', '2026-12-31 04:48:09.6843+00', '2026-12-31 03:48:09.68072+00', 0);
INSERT INTO fanlane.lanes VALUES ('b1b8a39d-0971-6634-d2e4-2bbf00000003', 3, 'globex', 'ep_w2jz533ftupk4kjsr5kvjjm7f6', '2026-12-31 03:49:09.684789+00', '2026-12-31 03:48:09.68072+00', 0);
INSERT INTO fanlane.lanes VALUES ('9a60b16e-5e9f-8e6f-ec8b-86a600000003', 3, 'globex', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz', '2026-12-31 03:48:10.639545+00', '2026-12-31 03:48:10.639545+00', NULL);
INSERT INTO fanlane.lanes VALUES ('f0df5597-972a-dcb8-26e2-57a600000003', 3, 'globex', 'ep_3feh5sxqctivtarmqfjzq6vln4', '2026-12-31 04:48:10.640047+00', '2026-12-31 03:48:10.639545+00', 0);
INSERT INTO fanlane.lanes VALUES ('8bea5d08-e88a-c720-de97-971100000003', 3, 'acme', 'ep_dvjnbuynedzxrn3ikaoivmsohg', '2026-12-31 03:48:10.785626+00', '2026-12-31 03:48:10.785626+00', NULL);
INSERT INTO fanlane.lanes VALUES ('a84751f2-56b2-9c5f-d9cd-088400000003', 3, 'initech', 'ep_ajk3gtgbfjuy72wc54bpsvicsh', '2026-12-31 03:48:10.757919+00', '2026-12-31 03:48:10.757919+00', NULL);
INSERT INTO fanlane.lanes VALUES ('f9c8b7b3-3c27-3310-34db-314600000003', 3, 'acme', 'callback 5fb9c3327cb25659', '2026-12-31 03:48:13.786536+00', '2026-12-31 03:48:10.785626+00', 0);
INSERT INTO fanlane.lanes VALUES ('e206f81b-735e-23e4-ad2d-717d00000003', 3, 'acme', 'ep_sta2p2cdmcsbl4it5qfkbbsm2c', '2026-12-31 03:48:13.786776+00', '2026-12-31 03:48:10.785626+00', 0);
INSERT INTO fanlane.last_pulls VALUES ('ep_w7orvd6qeqmznbb6ourzoss2ti', '2026-12-31 03:48:09.811887+00');
INSERT INTO fanlane.leased_lanes VALUES ('\x48e2b4b8cc6f7f91937e6c37', 'globex', 'rcpt_5fqqwhcigw6jb4o66yyomqickn');
INSERT INTO fanlane.leases VALUES ('globex', 'rcpt_egdkuyi3hjmapttzshpqnfxv22', 'ep_w7orvd6qeqmznbb6ourzoss2ti', 0, true, '2026-12-31 03:48:03.566059+00', '2127-01-01 03:48:03.56949+00', NULL);
INSERT INTO fanlane.leases VALUES ('globex', 'rcpt_5fqqwhcigw6jb4o66yyomqickn', 'ep_w7orvd6qeqmznbb6ourzoss2ti', 0, false, '2026-12-31 03:48:09.816265+00', '2126-12-31 04:48:09.816265+00', '\x5b7b226964223a22646c765f6339646362313632613932623730646236363266616336303862343937356335222c226576656e745f6964223a226576745f303030333036653461393162616134626365396535623039343366613731383365373735333436643464663739653264222c2274797065223a226f726465722e70616964222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c22637265617465645f6174223a22323032362d31322d33315430333a34383a30392e36383037325a222c22617474656d7074223a312c2265786368616e6765223a7b22526563697065223a2264617461222c225265717565737448656164657273223a223137393836383838383920207374616e646172642d776562686f6f6b7320582d576562686f6f6b2032222c22526573706f6e736548656164657273223a6e756c6c2c22526573706f6e7365223a6e756c6c7d7d5d');
INSERT INTO fanlane.notices OVERRIDING SYSTEM VALUE VALUES (3, 'endpoint.disabled', 'globex', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz', '{"reason": "manual"}', false, 0, '2026-12-31 03:48:10.626798+00', '2026-12-31 03:48:10.626798+00');
INSERT INTO fanlane.operator_tokens VALUES ('tok_jdmzydlpqgq64ek2ad4rwtqhqs', '\x2b1e81d05460e9e642de87c4e016aa35225b908996fcb1eebfd3b62f8dd5f60c', 'may read', 'read', 'admin_token', '2026-12-31 03:48:02.592614+00', NULL);
INSERT INTO fanlane.operator_tokens VALUES ('tok_axo3ik2pjyusuil7yiv2nz67he', '\x5410d889974fc7c33ff0bae8728331b81494e42d227a759f12fcc1abd6de1d99', 'may emit', 'emit', 'admin_token', '2026-12-31 03:48:02.595624+00', NULL);
INSERT INTO fanlane.outbox OVERRIDING SYSTEM VALUE VALUES (15, '924', '2026-12-31 03:48:11.079361+00', '2026-12-31 03:48:11.079513+00', 4, 'evt_000306e4a9322b59ffdac186388c59fc22c9d559bef142b9', 'acme', 'invoice.paid', 'inv_42', NULL, NULL, 'http://127.0.0.1:1/callback', NULL, '{"z":1, "a":1.10, "n":9007199254740993, "t":"R&D <b> é 😀", "s":"a\u0000b"}', NULL, NULL, NULL, NULL);
INSERT INTO fanlane.outbox OVERRIDING SYSTEM VALUE VALUES (16, '927', '2026-12-31 03:48:11.500299+00', '2026-12-31 03:48:09.604683+00', 3, 'evt_000306e4a91baa4bce9e5b0943fa7183e775346d4df79e2d', 'globex', 'order.paid', 'order_7', NULL, NULL, NULL, NULL, NULL, '\x7b226964223a226576745f303030333036653461393162616134626365396535623039343366613731383365373735333436643464663739653264222c2274797065223a226f726465722e70616964222c22637265617465645f6174223a22323032362d31322d33315430333a34383a30392e3630343638335a222c226170695f76657273696f6e223a227631222c226964656d706f74656e63795f6b6579223a2233222c227265736f757263655f6964223a226f726465725f37222c2273657175656e6365223a332c2264617461223a7b226e223a337d7d', 'dlv_c9dcb162a92b70db6d7279975e780968', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz', 'dlv_c9dcb162a92b70dbd9805d40ce221a5d');
INSERT INTO fanlane.owners VALUES (0, 1, 0, 'vm/5249', '2026-12-31 03:48:10.950549+00');
INSERT INTO fanlane.owners VALUES (1, 1, 3, 'vm/5249', '2026-12-31 03:48:10.950563+00');
INSERT INTO fanlane.owners VALUES (2, 1, 0, 'vm/5249', '2026-12-31 03:48:10.950565+00');
INSERT INTO fanlane.owners VALUES (3, 1, 69, 'vm/5249', '2026-12-31 03:48:10.950568+00');
INSERT INTO fanlane.positions VALUES ('rig_5saxmdstao-dispatcher', 'rig_5saxmdstao.events', 0, 'e515034b-87c8-7d2f-42da-0fc3f27046ac', 0, '2026-12-31 03:48:10.950962+00');
INSERT INTO fanlane.positions VALUES ('rig_5saxmdstao-dlq', 'rig_5saxmdstao.dlq', 0, 'ed944654-eeed-a2bd-54b6-01772b72a460', 0, '2026-12-31 03:48:10.794177+00');
INSERT INTO fanlane.positions VALUES ('rig_5saxmdstao-dlq', 'rig_5saxmdstao.dlq', 1, 'ed944654-eeed-a2bd-54b6-01772b72a460', 0, '2026-12-31 03:48:10.794189+00');
INSERT INTO fanlane.positions VALUES ('rig_5saxmdstao-dlq', 'rig_5saxmdstao.dlq', 2, 'ed944654-eeed-a2bd-54b6-01772b72a460', 0, '2026-12-31 03:48:10.794193+00');
INSERT INTO fanlane.positions VALUES ('rig_5saxmdstao-dispatcher', 'rig_5saxmdstao.events', 1, 'e515034b-87c8-7d2f-42da-0fc3f27046ac', 2, '2026-12-31 03:48:10.950979+00');
INSERT INTO fanlane.positions VALUES ('rig_5saxmdstao-dispatcher', 'rig_5saxmdstao.events', 2, 'e515034b-87c8-7d2f-42da-0fc3f27046ac', 0, '2026-12-31 03:48:10.950987+00');
INSERT INTO fanlane.positions VALUES ('rig_5saxmdstao-dlq', 'rig_5saxmdstao.dlq', 3, 'ed944654-eeed-a2bd-54b6-01772b72a460', 3, '2026-12-31 03:48:10.794197+00');
INSERT INTO fanlane.positions VALUES ('rig_5saxmdstao-dispatcher', 'rig_5saxmdstao.events', 3, 'e515034b-87c8-7d2f-42da-0fc3f27046ac', 11, '2026-12-31 03:48:10.950995+00');
INSERT INTO fanlane.purges VALUES ('delivery_log', -9223372036854775808, '2026-12-31 03:48:09.694694+00');
INSERT INTO fanlane.purges VALUES ('dead_letters', -9223372036854775808, '2026-12-31 03:48:09.605768+00');
INSERT INTO fanlane.purges VALUES ('event_log', -9223372036854775808, '2026-12-31 03:48:09.681904+00');
INSERT INTO fanlane.purges VALUES ('body_packs', -9223372036854775808, '2026-12-31 03:48:09.68589+00');
INSERT INTO fanlane.purges VALUES ('success_packs', -9223372036854775808, '2026-12-31 03:48:09.688637+00');
INSERT INTO fanlane.relay_sources VALUES ('127.0.0.1:41105/rig_5saxmdstao', '2026-12-31 03:47:59.606884+00');
INSERT INTO fanlane.replay_deliveries OVERRIDING SYSTEM VALUE VALUES ('rpl_3trfsbzaxlaw4rufiigtpwd4h4', 1, -3901048139906584357, 'dlv_c9dcb162a92b70db6d7279975e780968', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz');
INSERT INTO fanlane.replays VALUES ('rpl_3trfsbzaxlaw4rufiigtpwd4h4', 'globex', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz', true, '2026-12-24 03:48:11.082038+00', 'running', 'arriving', false, '2026-12-31 03:48:11.502857+00', 1, 1, 0, '2026-12-31 03:48:11.950784+00', '2126-12-31 03:48:11.492097+00', '2026-12-31 03:48:11.089851+00', NULL, false, 0, 0, 1, 0, '2026-12-31 03:48:11.87324+00');
INSERT INTO fanlane.retry_policies VALUES ('once', '{}', 1, 1, 30000, 'any', true, false, false, false);
INSERT INTO fanlane.retry_policies VALUES ('hourly', '{3600000}', 1, 1, 30000, 'any', true, false, false, false);
INSERT INTO fanlane.retry_policies VALUES ('steady', '{3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000,3000}', 1, 1, 30000, 'any', true, false, false, false);
INSERT INTO fanlane.schema_versions VALUES (1, 0, true, '2026-12-31 03:47:59.073443');
INSERT INTO fanlane.schema_versions VALUES (2, 1, true, '2026-12-31 03:47:59.07762');
INSERT INTO fanlane.schema_versions VALUES (3, 2, true, '2026-12-31 03:47:59.115252');
INSERT INTO fanlane.schema_versions VALUES (4, 3, true, '2026-12-31 03:47:59.150483');
INSERT INTO fanlane.schema_versions VALUES (5, 4, true, '2026-12-31 03:47:59.15481');
INSERT INTO fanlane.schema_versions VALUES (6, 5, true, '2026-12-31 03:47:59.156784');
INSERT INTO fanlane.schema_versions VALUES (7, 6, true, '2026-12-31 03:47:59.159794');
INSERT INTO fanlane.schema_versions VALUES (8, 7, true, '2026-12-31 03:47:59.161665');
INSERT INTO fanlane.schema_versions VALUES (9, 8, true, '2026-12-31 03:47:59.16887');
INSERT INTO fanlane.schema_versions VALUES (10, 9, true, '2026-12-31 03:47:59.198873');
INSERT INTO fanlane.schema_versions VALUES (11, 10, true, '2026-12-31 03:47:59.201356');
INSERT INTO fanlane.schema_versions VALUES (12, 11, true, '2026-12-31 03:47:59.202147');
INSERT INTO fanlane.schema_versions VALUES (13, 12, true, '2026-12-31 03:47:59.208334');
INSERT INTO fanlane.schema_versions VALUES (14, 13, true, '2026-12-31 03:47:59.210088');
INSERT INTO fanlane.schema_versions VALUES (15, 14, true, '2026-12-31 03:47:59.217853');
INSERT INTO fanlane.schema_versions VALUES (16, 15, true, '2026-12-31 03:47:59.222097');
INSERT INTO fanlane.schema_versions VALUES (17, 16, true, '2026-12-31 03:47:59.234234');
INSERT INTO fanlane.schema_versions VALUES (18, 17, true, '2026-12-31 03:47:59.235499');
INSERT INTO fanlane.schema_versions VALUES (19, 18, true, '2026-12-31 03:47:59.239583');
INSERT INTO fanlane.schema_versions VALUES (20, 19, true, '2026-12-31 03:47:59.245553');
INSERT INTO fanlane.schema_versions VALUES (21, 20, true, '2026-12-31 03:47:59.248615');
INSERT INTO fanlane.schema_versions VALUES (22, 21, true, '2026-12-31 03:47:59.254012');
INSERT INTO fanlane.schema_versions VALUES (23, 22, true, '2026-12-31 03:47:59.294926');
INSERT INTO fanlane.secrets VALUES ('sec_y2uwiavt4c5pegimo6enzpg4jw', 'globex', '\x013134963bd22ae5b106a282b1f39dca1ac1a44f89e46351aa93951022aeb7117c3bd58c032e7976263b70ed9135163d54ab9a56c0a831c568d7e241d3a1d18cdf86ad167cbe2e801e40e96cf07b23ef6bb683cbcb52fa273d9d69a32fb9b83766ae24b1fbfb76baed848c50b383b8a03a8538340a2e8492a6bf1d72e793edb93769d7e7259b1964a6af1180d9350d8e59f0a3e2e4cc3cd3e679699b9696a2623cd7b13d0dff', '2026-12-31 03:48:02.581068+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_v3nd6zbfow5ezbz5ad4sqkhk2v', 'globex', '\x013134963bd22ae5b1ae52b7e2ac63eca9d4a609eaff0d5b31fd130e0124ed77e95654727822fd18ffc6de9552a345b5a4b15217fc032b626b79ab8db739cc2cd4450a9948dea74dcad8ed2ede62ee0dce26c5fe3f6073374f0fe465e107ea53a762a49522c9469e3e3842eaf80e5b9e1b0d70205cf5683b68e9a7ac32c19da819b5b09b8097bccb6d2f5634d5518afc273655d88eff29729e738c2642ceebed04622c05051b', '2026-12-31 03:48:02.590722+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_73zqxhtvoziyqwsyjjfoescprk', 'globex', '\x013134963bd22ae5b1a5d7400cefba11c6fbcc58cd43e7a84a40601d9113c535c5e9a3407cba72402e7411c0f43c5faf2acaf99ed5e71232e70826cb9147d3d854de06b01a25c8e8d87c7b30dfc632605ca5bc14c3ffb84466a50f796082e33e641a3351ef86196864', '2026-12-31 03:48:02.621554+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_5lpmegj4lzbydqfou4zr3ddgve', 'globex', '\x013134963bd22ae5b125db8da2be663c9edd17c4d59221b7d1daac5816aee8ad301ae856d1e764938d0f98710da075a4482642cc9506e0a72e77cb61e5352709cfbd7894d6890695c0cfa1e4fc46491e49b2b9e15961f30022cae750e4f57b578dee9a53afd8ac3ed50b1f0e335d5cae5e202be2ca2f46ec6ef06920adcb2eaa5b97c69edf96aefeb801f49e06486032f88df3e80b15e2405a286ff76e4012002b899fbf4778', '2026-12-31 03:48:02.62411+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_lm67peg6px23szvumsyr5m6zxn', 'globex', '\x013134963bd22ae5b1440121050ea176f387feb227d37426ae1a7e6396e1c0e54bafc6279d02bee7538a526f9f6dd43615dff4e287616eba40788d97e785aafe8aaed67818a1ea50494fc2b3ffa03cf6805d1ab3d67942538a08ce3ee8171f9d4200c4b1c04bfa48cacefcff6f286b22e0a0bffe9cf9568ab32a828faf487a74abc862c0691ed75005ade2c6139385203c4053446476a310f5300cfbd0caee06', '2026-12-31 03:48:02.648861+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_c33c4r6gbr4c5yldjuwi4zva6t', 'globex', '\x013134963bd22ae5b14c6d3706a8d06bb04229ff0cb7929dd021925793431bb2b9cd66a87812cf11ebe03604a09c11b163d8638b1afd6758660183bb5af46811512ec59a2e78caabfd735bd26348c2e01a32ef2633424e6b0b82ceaa0754086dd58374f0b2b477c4115eda685bbb915cb9b109ee8954f85eebd1366a4b3d2842623399edfb0aebe0cef7a80f47c0fb83ae70c12f802d4df49839b8d723e4546a5fd15ed1b0346ad84f27c3c024964426645b0367dee73c58b2f0b36062b5b8965ad8f29178abb86a27a389019925f98ec1f4a67fe084913287484eaaa40b6dbe8dab57e0e00f50cfbe0423c838a5eb06b3e00e4618a2684a461121683165f059134000d3d76bb5a26021a5365e9cb4953215ce2447a9049b308504ee64ef8d404a17f9d46114b2430aff9423c60f5479806fe44d4389543d9514f28c2f17b7c3a1f656a09cbdb78d298c51250483a3ad709abb951a23a8ae1bec34d716b0066526508e57c089aa644123032e92fa0308dae6d27c1d7475a610b928ec1f6de4ef4116df389c5c89180cb5f312aa0b4016fe313585d12289d7c48ee7ec0e8704ee40f172d473868c491bec365fa76383f423f5bb07dfae9a7e77e9af7606d57282d0eaab3895b922ba56416bd209059778e6747265400291d4b5dd04f450c5bd9e20b8a259c97d3eb86a741d88ee001956e496dd4fd40ddf0e84c0a151229461b0ec1c1fc77043f17a79f8ed133a504f17d6f513e229483325687ef7800d1cc0889eec6e9b2dd503a5b595c9275c23b61f493f017c5dae02e6c6a88b6ce7d4e7af4e6b60f3663359b959559cf2a38849f2a16e398016f6adbda2962cbfbadad9675b971b3018fb17a415c1f3e7895169902ca04fb871f162c947a0de536b631c77d0c39c009c0774a0af428fa3894c902891eb88b9734a6e9e9aa1348fca78d597eedc3c6930ea109902402a08ea61a18b6065dbbf34edced5999248ca099b974787a0eb4d3056813bc6e5b2d8927599eacaf6a5c5d4ad885988d52b2faa65603d2bba741efaf9cfdd5155fb3ab24298a4819798a438832f9a6f6f1cf10f4e109a2f5bd66eea50f65e37ef629894cd72301f58141a6794df54461a9f7337551c9703939096a73438c4aeddd14ab2eded3afe753a0fb2a2d042a0ec69e234d54eca9dbed4d00b41f7108be6bd12b4f2348a30c1de6593deb99d54640c6310c6831b128d185f833dc9b7592d0d2397f8986e1c703f0a77813d2eada3843b6c66afefca98cc4260d8d95ffb0c4b3ffd74736ad27f1a40ee0a083b4159c410aaa499b46a480a08c6bf283d64b9173e21b2ff67060764e3b8ac5beae149898f9265d981f7bbf6c9cb90c6dcc86d8927b7c34a485a17fbd0a3e11435862cd31b7f39919aef33c90e6c13b977cc54052403d78fa6719a97a1c6eb6d8ab30ab1f855a8f914202fb2200e5ac95531ca6fde82bd3c33a6199314102e7bcc76d0d2be172acfbc95ae3e12e221e80ceea8de3e2a80ab8174638f3fd8b12961eb68488e17397d7f76d24579961eda079dca4462466be4c171cab083d00d6eccbd490c60667ac0c72166d924c18c8e8854cb1abde72a6002780ea220ced5abc9e9a2a8e36e0568f5bf9aea4b3d4b54eec5d0d2ede003a2424bf76e85bc6b12593a0a7b16385240bc89cb671ccbde8668f14c1858ea6e6fab10c2dbedcbe9d850d3a2bd70707dddf8c91a56790814fc2f3327934a437a699cb7a48c71264d52c4878238b99f7107536f540b97ba4214c41a5e02f6737b9782d2be094cfb927481aee51f8966107b7ee9fd7887aa0a2543e96a1c338b0477d25365d09966fc524ef1937beee0386515152f9643eafd7be7de4b5b7fe764dedeee3501f0fa8d8e12894d43cee763978bcdfeab1769ba296ea5d6592cbc9346901612f09a356373310c09e2c8a29fc1a56e8c3c0472a08fa0cd0e498a9fd3f9c7e0273605dbb055b36c959142b7cd6bbc2db38367861ebc827e607a28084cb63644', '2026-12-31 03:48:02.649176+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_6axso3oxpfeuetfg2solpcrpxy', 'globex', '\x013134963bd22ae5b14e7dacc71994542295b5a4f5c091a81c73a8b97c996be3cf14bc26c89211434911e44da449a393a61b73a2660b0fd20d7a9361d1004b877b8a8fe6d0ee3d18c7b0343b2180df31b49b03fb9ae95eef4fa53a83c6c88713b2bc15bceb283ce29bf3b13e98f9a9695b984201fdb4f2efa7eb7336b28bf5ee6bbf7c353843cb6f68aef28fffcc376f1cdd83f3d0084a44e38a95080cb87742434256b376a457e080d17b64e1cd16f15fad119c4785bf6555937a573a9e144c8e7881e8be746698dc3a7980659ff5cedf', '2026-12-31 03:48:02.651577+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_sca3x2pe2wbq2ufharlj55eyiz', 'hooli', '\x013134963bd22ae5b1d36eed2a4427592f9a69c4d102c9e85fe1321a1b1b138a20150447e4001cde7be364fb5246cb9a54690416a0d620eba3e71aca1f3bd82dbee1e37c2b58e954f32b90e2fba2991e7778d5a38de93af3799acb09f9d065e7d55e11537025c02a4d5d4478a6fbe2301bc5463329803894766fef9b4e1ce1690c6eca12d4bbc4bddd7c66c76d874f4b8848c75ca93351c471c37f98841d7a9e563162f1bd34', '2026-12-31 03:48:02.678745+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_ohal7dh5bcn5cnxebenj4fxlye', 'initech', '\x013134963bd22ae5b138efbe2b36c5c77e0724dd59bb3d0a9d2a22a6c52dc1cb572c8059df4b10d02de888d13d71e28e35e08b8c887dd106baebf11a26e3d26910634d5feb4c65411f821c252b8e433041ce9c138971e1e52ad73fdfe15397b9fb86de6f4030f71545460da903011a98c42b37a31f041047944c06a9957d7d605c4597ecfcf0f407713788465c290e2604f34fba4dcbfc646d2690bc9c21cfa0e5b089212f91', '2026-12-31 03:48:10.741626+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_uf65jbf4b4lknwhzg2xm4skbmy', 'acme', '\x013134963bd22ae5b173a90202228e3a3ed7d57e18aca90517f7265022a200c5dfae372c82f7f6c9ca6425886db2875bc8efbd83a8f224dc2dd45e553dd112987a6e5e4ce25e18bf060afd5b7f2955801d9c0a711fa42121c6f9ac19484ba556d09e26b56a47eaa5163681288c9ea5c38ec7078845dd65a0ded39cc0508f98238aa57decb6eab1bf01e42a57f54230aa6d7a56d4cd9ea3be443ea4328438ff3c49d5d889a427', '2026-12-31 03:48:10.755448+00', NULL);
INSERT INTO fanlane.secrets VALUES ('sec_iwuzqujwvzlre4enpj7nuoguiv', 'acme', '\x013134963bd22ae5b1017b4d5781bde5e95805979d62045f0755fcc5bee13fe9e2225168e2919876957d2d47f49f03d5520eb79b757f47076b7173709dc9dde777b008234475115507d9a4b56b', '2026-12-31 03:48:10.759242+00', NULL);
INSERT INTO fanlane.sequences VALUES ('hooli', 'order_7', 104);
INSERT INTO fanlane.sequences VALUES ('fanlane', 'ep_w2jz533ftupk4kjsr5kvjjm7f6', 1);
INSERT INTO fanlane.sequences VALUES ('fanlane', 'tenant/globex', 1);
INSERT INTO fanlane.sequences VALUES ('globex', 'order_7', 4);
INSERT INTO fanlane.sequences VALUES ('initech', 'order_7', 1);
INSERT INTO fanlane.sequences VALUES ('acme', 'inv_42', 4);
INSERT INTO fanlane.sessions VALUES ('\x90acfb79137a0f62dc8f64ecb1c40ad3b85f696d143e7bedb10aec0beca0bb7f', 'scoped_link', 'globex', NULL, '2126-12-31 04:03:02.597646+00', '{}', NULL, 'read', 'hank', '');
INSERT INTO fanlane.settings_version VALUES (64);
INSERT INTO fanlane.signing_keys VALUES ('sec_y2uwiavt4c5pegimo6enzpg4jw', 'globex', '', 'whpk_gOQuNLa9VOcfJauzdMgvgNl95iup4elfAZL+uB+QoL0=', true, '2026-12-31 03:48:02.583595+00', '2127-01-03 03:48:02.590188+00', false);
INSERT INTO fanlane.signing_keys VALUES ('sec_v3nd6zbfow5ezbz5ad4sqkhk2v', 'globex', '', 'whpk_IK9MgOZiji+3p4K3TbdErP66+SqV23YxDzuIFOvw/ug=', true, '2026-12-31 03:48:02.590906+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_5lpmegj4lzbydqfou4zr3ddgve', 'globex', 'ep_vo7sz35pogs3oyhkxtbx25falc', 'whpk_Rb9LeGrh6v6N/Bc8xhJZ3iIHsHD/TD+1AciQYI4cdqY=', true, '2026-12-31 03:48:02.624358+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_6axso3oxpfeuetfg2solpcrpxy', 'globex', 'ep_w2jz533ftupk4kjsr5kvjjm7f6', 'whpk_080UK34A7ACa4+v6hun347m93IbDCgKK2/y7KICyvUg=', false, '2026-12-31 03:48:02.651822+00', NULL, true);
INSERT INTO fanlane.signing_keys VALUES ('sec_sca3x2pe2wbq2ufharlj55eyiz', 'hooli', '', 'whpk_gOBWJgrpkl9Gg49X7rn3YMBfL5CE6DNzM9t0AbkkBMI=', true, '2026-12-31 03:48:02.678881+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_ohal7dh5bcn5cnxebenj4fxlye', 'initech', '', 'whpk_fuNklPAe8ThAWh8zW4mTxNXaQHxvYdngbqnO/U+LP8Y=', true, '2026-12-31 03:48:10.741834+00', NULL, false);
INSERT INTO fanlane.signing_keys VALUES ('sec_uf65jbf4b4lknwhzg2xm4skbmy', 'acme', '', 'whpk_6OsYQMNs3nRJWjgH2ts8S7NF3wM2OPiSNXrZd2QduOk=', true, '2026-12-31 03:48:10.755624+00', NULL, false);
INSERT INTO fanlane.success_packs_20261231 VALUES ('2026-12-31 03:48:02.7+00', '2026-12-31 03:48:02.7577+00', 200, 'hooli', 'ep_zygylq3a6lodjrouxvgjjxmpy4', 'http://127.0.0.1:1/packed', '{-1336139022159388553,-7179743187223436379,-6600917954875848667,4761448400062985047}', '{70595959372484257,-5048456321539173715,1197463521753504111,1290192826104062945}', '{55722,55723,55724,55725}', '{55722,57322,57546,57700}', '{801,204,147,228}', '\x1f8b08000000000000ff00a1005effa804f05e00293137393836383838383220207374616e646172642d776562686f6f6b7320582d576562686f6f6b20315b446174653a5468752c2033312044656320323032362030333a34383a303220474d540a436f6e74656e742d4c656e6774683a32151184547970653a746578742f706c61696e3b20636861727365743d7574662d380a024f4bae8a0011677a5600ceb100ba8a00ce63009abe00118a15007d0300a4c02d69a1000000');
INSERT INTO fanlane.success_ranges VALUES (8107540257012443894, 6672911577701287318, 64, '2026-12-31');
INSERT INTO fanlane.tenant_versions VALUES ('fanlane', 1);
INSERT INTO fanlane.tenant_versions VALUES ('', 43);
INSERT INTO fanlane.tenant_versions VALUES ('globex', 61);
INSERT INTO fanlane.tenant_versions VALUES ('hooli', 62);
INSERT INTO fanlane.tenant_versions VALUES ('initech', 63);
INSERT INTO fanlane.tenant_versions VALUES ('acme', 64);
INSERT INTO fanlane.tenants VALUES ('fanlane', 'standard-webhooks', 'X-Webhook', 'standard', 0, 259200000, '', '2026-12-31 03:47:59.095132+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO fanlane.tenants VALUES ('globex', 'standard-webhooks', 'X-Webhook', 'hourly', 0, 259200000, 'ops@globex.example', '2026-12-31 03:48:02.571951+00', NULL, NULL, 'resource', 'data', 'Globex', '{"plan": "gold"}', 5, 500, 8, NULL, 0, NULL);
INSERT INTO fanlane.tenants VALUES ('hooli', 'standard-webhooks', 'X-Webhook', 'standard', 0, 259200000, '', '2026-12-31 03:48:02.673794+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO fanlane.tenants VALUES ('initech', 'standard-webhooks', 'X-Webhook', 'standard', 0, 259200000, '', '2026-12-31 03:48:10.737575+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, '2026-12-31 03:48:10.738236+00', 0, NULL);
INSERT INTO fanlane.tenants VALUES ('acme', 'standard-webhooks', 'X-Webhook', 'steady', 0, 259200000, '', '2026-12-31 03:48:10.752367+00', NULL, NULL, 'resource', 'envelope', '', '{}', NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO fanlane.tombstones VALUES ('dlv_c9dcb162a92b70dbd9805d40ce221a5d', 'ep_pfsucmmtyrv7kchuhxxtnwd6bz', 3, 6, '2026-12-31 03:48:09.68364+00', true);
INSERT INTO fanlane.tombstones VALUES ('dlv_c9dcb162a92b70db2f70b9894463c341', 'ep_3feh5sxqctivtarmqfjzq6vln4', 3, 6, '2026-12-31 03:48:09.848086+00', true);
INSERT INTO fanlane.tombstones VALUES ('dlv_44db17660d82cd919b0dfc79f59968b7', 'ep_weuzqha2gwl7ydl35odgdembuu', 3, 9, '2026-12-31 03:48:10.78668+00', true);
INSERT INTO fanlane.tombstones VALUES ('dlv_0013ae88c3ae9390ffe745cc15cee01a', 'ep_weuzqha2gwl7ydl35odgdembuu', 3, 10, '2026-12-31 03:48:10.848595+00', false);
INSERT INTO fanlane.topics VALUES ('rig_5saxmdstao.events', 4);
INSERT INTO fanlane.usage VALUES ('globex', '2026-12-31', 2, 9, 9, 7);
INSERT INTO fanlane.usage VALUES ('hooli', '2026-12-31', 4, 4, 4, 4);
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (7, '{globex}', '{2026-12-31}', '{1}', '{2}', '{0}', '{2}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (8, '{globex}', '{2026-12-31}', '{0}', '{2}', '{0}', '{2}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (9, '{globex}', '{2026-12-31}', '{0}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (10, '{fanlane}', '{2026-12-31}', '{2}', '{0}', '{0}', '{0}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (11, '{globex}', '{2026-12-31}', '{1}', '{1}', '{0}', '{1}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (12, '{initech,acme}', '{2026-12-31,2026-12-31}', '{1,1}', '{0,2}', '{0,0}', '{0,2}');
INSERT INTO fanlane.usage_increments OVERRIDING SYSTEM VALUE VALUES (13, '{acme}', '{2026-12-31}', '{1}', '{2}', '{0}', '{2}');
INSERT INTO fanlane.wakes VALUES ('globex', 'ep_3feh5sxqctivtarmqfjzq6vln4', 0, 0, 1);
SELECT pg_catalog.setval('fanlane.awaited_resends_position_seq', 1, true);
SELECT pg_catalog.setval('fanlane.incidents_id_seq', 1, false);
SELECT pg_catalog.setval('fanlane.notices_id_seq', 3, true);
SELECT pg_catalog.setval('fanlane.outbox_id_seq', 16, true);
SELECT pg_catalog.setval('fanlane.replay_deliveries_position_seq', 1, true);
SELECT pg_catalog.setval('fanlane.schema_versions_id_seq', 23, true);
SELECT pg_catalog.setval('fanlane.usage_increments_id_seq', 13, true);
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
