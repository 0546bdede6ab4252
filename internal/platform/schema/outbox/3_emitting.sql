------------------------------------------------------------------------------
-- Emitting
--
-- Every emit takes its resource's row lock and then its key's, so all emitters
-- agree on the order of the two.
------------------------------------------------------------------------------

-- PL/pgSQL prepares each expression anew in each transaction, so the usual event is let
-- through by this short test, and needs no check_limits. 2,001 bytes cannot nest too deep.
CREATE OR REPLACE FUNCTION fanlane.is_usual(
    tenant text, type text, resource_id text, data text, idempotency_key text, api_version text, traceparent text
) RETURNS boolean LANGUAGE sql STABLE
RETURN (octet_length(tenant) <= 64 AND octet_length(type) <= 128 AND tenant || ' ' || type ~ '^[A-Za-z0-9_.-]+ [A-Za-z0-9_.:-]+$'
    AND resource_id <> '' AND octet_length(resource_id) <= 256 AND octet_length(data) <= 2001
    AND (idempotency_key IS NULL OR octet_length(idempotency_key) BETWEEN 1 AND 256)
    AND (api_version IS NULL OR api_version = 'v1') AND traceparent IS NULL) IS TRUE;

-- What is kept of a huge callback URL is still too long to be a destination.
CREATE OR REPLACE FUNCTION fanlane.stored_url(url text) RETURNS text LANGUAGE sql STABLE
RETURN CASE WHEN octet_length(url) > 16384 THEN left(url, 4000) || '...' ELSE url END;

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

-- Emits an event for each position of the arrays, in order, and returns their ids.
-- It takes all its locks in one agreed order, so two batches cannot deadlock.
CREATE OR REPLACE FUNCTION fanlane.emit_batch(
    tenants text[], types text[], resource_ids text[], data text[],
    idempotency_keys text[] DEFAULT NULL, api_versions text[] DEFAULT NULL,
    callback_urls text[] DEFAULT NULL, traceparents text[] DEFAULT NULL
) RETURNS text[] LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET plan_cache_mode = force_generic_plan SET enable_nestloop = off SET jit = off AS $$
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
