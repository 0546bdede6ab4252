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
-- A pair is one key, which has statistics of its own. Of two columns, the planner would
-- expect a busy tenant to have every common action, and look for it along the wrong index.
CREATE INDEX audit_log_tenant_action ON fanlane.audit_log ((tenant || ' ' || action), at, id);
CREATE INDEX audit_log_tenant_actor ON fanlane.audit_log ((tenant || ' ' || actor), at, id);
CREATE INDEX audit_log_tenant_shown_actor ON fanlane.audit_log ((tenant || ' ' || CASE WHEN by_operator THEN 'operator' ELSE actor END), at, id);
-- What an erasure has yet to clear.
CREATE INDEX ON fanlane.audit_log (tenant) WHERE changes IS NOT NULL;
