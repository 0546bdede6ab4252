CREATE SCHEMA IF NOT EXISTS fanlane;

CREATE TABLE IF NOT EXISTS fanlane.outbox (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    xid             xid8 NOT NULL DEFAULT pg_current_xact_id(),
    created_at      timestamptz NOT NULL,
    sequence        bigint NOT NULL,
    event_id        text NOT NULL,
    tenant          text NOT NULL,
    type            text NOT NULL,
    resource_id     text NOT NULL,
    api_version     text,
    idempotency_key text,
    callback_url    text,
    traceparent     text,
    data            text,
    -- A resend carries the finished body instead of data, and names its delivery.
    body            bytea,
    resend_id       text,
    endpoint_id     text,
    replay_of       text
);
