-- +goose Up

INSERT INTO fanlane.compatibility (version, oldest_program) VALUES (20, 6);

-- What each tenant has used on each UTC day, but for the increments below.
CREATE TABLE fanlane.usage (
    tenant     text COLLATE "C" NOT NULL,
    day        date NOT NULL,
    events     bigint NOT NULL,
    deliveries bigint NOT NULL,
    delivered  bigint NOT NULL,
    attempts   bigint NOT NULL,
    PRIMARY KEY (tenant, day)
) WITH (fillfactor = 80);
CREATE INDEX ON fanlane.usage (day);

-- A checkpoint or a pull adds one row, however many tenants it counts for, so
-- it waits for no other. The rows are added to usage within seconds.
CREATE TABLE fanlane.usage_increments (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tenants    text[] NOT NULL,
    days       date[] NOT NULL,
    events     bigint[] NOT NULL,
    deliveries bigint[] NOT NULL,
    delivered  bigint[] NOT NULL,
    attempts   bigint[] NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.02);

-- Both together. A tenant's day is the sum of its rows.
CREATE VIEW fanlane.usage_parts AS
SELECT u.tenant, u.day, u.events, u.deliveries, u.delivered, u.attempts FROM fanlane.usage u
UNION ALL
SELECT unnest(i.tenants) COLLATE "C", unnest(i.days), unnest(i.events), unnest(i.deliveries), unnest(i.delivered), unnest(i.attempts)
FROM fanlane.usage_increments i;
