------------------------------------------------------------------------------
-- Tables
------------------------------------------------------------------------------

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
