-- +goose Up

INSERT INTO fanlane.compatibility (version, oldest_program) VALUES (18, 6);

-- Nothing here can refuse a row, because a dispatcher's checkpoint adds some.
CREATE TABLE fanlane.audit_log (
    at          timestamptz NOT NULL DEFAULT clock_timestamp(),
    id          text COLLATE "C" NOT NULL DEFAULT 'aud_' || replace(gen_random_uuid()::text, '-', ''),
    actor       text COLLATE "C" NOT NULL,
    by_operator boolean NOT NULL, -- the tenant is not told the actor's name
    action      text COLLATE "C" NOT NULL,
    tenant      text COLLATE "C" NOT NULL, -- '': it concerns no single tenant
    target      text NOT NULL,
    changes     json, -- NULL: it had none, or its tenant was deleted
    PRIMARY KEY (at, id)
);

-- Entries are seldom written, so each filter can have an index that gives a page in order.
CREATE INDEX ON fanlane.audit_log (actor, at, id);
CREATE INDEX ON fanlane.audit_log (action, at, id);
CREATE INDEX ON fanlane.audit_log (tenant, at, id);
CREATE INDEX ON fanlane.audit_log (tenant, actor, at, id);
CREATE INDEX ON fanlane.audit_log (tenant, action, at, id);
CREATE INDEX ON fanlane.audit_log (tenant, at, id) WHERE by_operator;
-- What an erasure has yet to clear.
CREATE INDEX ON fanlane.audit_log (tenant) WHERE changes IS NOT NULL;
