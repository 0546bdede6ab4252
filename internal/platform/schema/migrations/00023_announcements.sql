-- +goose Up

INSERT INTO fanlane.compatibility (version, oldest_program) VALUES (23, 23);

-- A dispatcher writes only what has changed, so that no statement grows with the
-- number of busy destinations.

-- Its portions of the endpoints' limits are what these rows add up to, in order. It
-- deletes the earlier rows once later ones have repeated what still holds.
CREATE UNLOGGED TABLE fanlane.announcements (
    dispatcher text COLLATE "C" NOT NULL REFERENCES fanlane.dispatchers ON DELETE CASCADE,
    version    bigint NOT NULL,
    changes    json NOT NULL,
    PRIMARY KEY (dispatcher, version)
);
ALTER TABLE fanlane.announcements ALTER changes SET STORAGE EXTERNAL;

CREATE UNLOGGED TABLE fanlane.waits (
    destination text NOT NULL,
    tenant      text NOT NULL,
    dispatcher  text COLLATE "C" NOT NULL REFERENCES fanlane.dispatchers ON DELETE CASCADE,
    reason      text NOT NULL,
    PRIMARY KEY (destination, tenant, dispatcher)
);

CREATE OR REPLACE VIEW fanlane.waiting AS
SELECT w.tenant, w.destination, w.reason, d.name AS dispatcher
FROM fanlane.waits w JOIN fanlane.dispatchers d ON d.id = w.dispatcher
WHERE d.seen_at > now() - interval '7 seconds';

ALTER TABLE fanlane.dispatchers DROP portions, DROP waiting,
    ADD report bigint NOT NULL DEFAULT 0; -- the number of its latest change to waits
