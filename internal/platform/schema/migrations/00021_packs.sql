-- +goose Up

INSERT INTO fanlane.compatibility (version, oldest_program) VALUES (21, 6);

SET LOCAL lock_timeout = '300ms';
LOCK fanlane.tenants, fanlane.event_log;

------------------------------------------------------------------------------
-- Bodies
------------------------------------------------------------------------------

-- The bodies of several events of one tenant and one day, joined and compressed: see deliverylog.compress.
CREATE TABLE fanlane.body_packs (
    logged_at  timestamptz NOT NULL, -- of its latest event
    id         bigint NOT NULL, -- random
    tenant     text COLLATE "C" NOT NULL,
    event_keys bigint[] NOT NULL,
    bodies     bytea NOT NULL
) PARTITION BY RANGE (logged_at);
ALTER TABLE fanlane.body_packs ALTER event_keys SET STORAGE EXTERNAL, ALTER bodies SET STORAGE EXTERNAL;
CREATE TABLE fanlane.body_packs_default PARTITION OF fanlane.body_packs DEFAULT;
CREATE INDEX ON fanlane.body_packs (tenant, id);

-- An event has either a body, or a place in a pack's uncompressed bytes.
ALTER TABLE fanlane.event_log
    ALTER body DROP NOT NULL,
    ADD COLUMN body_start int,
    ADD COLUMN body_size  int,
    ADD COLUMN pack_id    bigint;

------------------------------------------------------------------------------
-- Successes
------------------------------------------------------------------------------

-- Deliveries to one destination that succeeded at their first attempt, with an element of each
-- array for each. They were all created in one bucket of 100 ms. A delivery is created at its
-- event's logged_at, so the event's row leads to the bucket and no delivery needs an index entry.
CREATE TABLE fanlane.success_packs (
    bucket       timestamptz NOT NULL, -- when it starts
    last_sent_at timestamptz NOT NULL, -- when the latest attempt began, which is within a minute
    status_code  int NOT NULL,
    tenant       text COLLATE "C" NOT NULL,
    endpoint_id  text COLLATE "C" NOT NULL,
    url          text NOT NULL,
    event_keys   bigint[] NOT NULL, -- the first half of each delivery's id
    id_tails     bigint[] NOT NULL, -- the second half
    created_us   int[] NOT NULL, -- from the start of the bucket
    sent_us      int[] NOT NULL, -- from the start of the bucket
    duration_us  int[] NOT NULL,
    exchanges    bytea NOT NULL -- recipes, headers and responses: see deliverylog.Exchange
) PARTITION BY RANGE (bucket);
ALTER TABLE fanlane.success_packs
    ALTER event_keys SET STORAGE PLAIN, ALTER id_tails SET STORAGE PLAIN, ALTER created_us SET STORAGE PLAIN,
    ALTER sent_us SET STORAGE PLAIN, ALTER duration_us SET STORAGE PLAIN, ALTER exchanges SET STORAGE EXTERNAL;
CREATE TABLE fanlane.success_packs_default PARTITION OF fanlane.success_packs DEFAULT;
CREATE INDEX ON fanlane.success_packs (tenant, bucket);
CREATE INDEX ON fanlane.success_packs (endpoint_id, bucket);
CREATE INDEX ON fanlane.success_packs (last_sent_at, bucket);

-- The ranges of 64 sequences in which a resource has a packed success at a destination. They let
-- a list skip the rest of a long history. A resource's first 64 events are read whole, and need none.
CREATE TABLE fanlane.success_ranges (
    resource_key    bigint NOT NULL,
    destination_key bigint NOT NULL, -- a hash of the endpoint's id
    first_sequence  bigint NOT NULL,
    day             date NOT NULL -- of the bucket, in UTC
);
CREATE INDEX ON fanlane.success_ranges (resource_key, destination_key, first_sequence);
CREATE INDEX ON fanlane.success_ranges (day);

-- delivery_log, and a row like its own for each packed success. Search it by event_key.
CREATE VIEW fanlane.full_delivery_log AS
SELECT d.logged_at, d.created_at, d.event_key, d.sequence, d.duration_us, d.attempt, d.status_code, d.sent, d.status,
    d.tenant, d.id, d.endpoint_id, d.event_id, d.type, d.resource_id, d.url, d.replay_of, d.error, d.dead_reason,
    d.response, d.request_headers, d.response_headers, d.recipe,
    NULL::bytea AS exchanges, 0::int AS slot -- these two take the place of the four above
FROM fanlane.delivery_log d
UNION ALL
SELECT s.bucket + s.sent_us[s.slot] * interval '1 microsecond', l.logged_at, l.event_key, l.sequence,
    s.duration_us[s.slot]::bigint, 1, s.status_code, true, 'delivered'::text COLLATE "C",
    l.tenant, ('dlv_' || encode(int8send(l.event_key) || int8send(s.id_tails[s.slot]), 'hex')) COLLATE "C",
    s.endpoint_id, l.id, l.type, l.resource_id, s.url, ''::text, ''::text, ''::text,
    NULL::bytea, NULL::text, NULL::bytea, NULL::text,
    s.exchanges, s.slot
FROM fanlane.event_log l CROSS JOIN LATERAL (
    SELECT p.bucket, p.status_code, p.endpoint_id, p.url, p.id_tails, p.created_us, p.sent_us, p.duration_us, p.exchanges,
        unnest(array_positions(p.event_keys, l.event_key)) AS slot
    FROM fanlane.success_packs p
    WHERE p.tenant = l.tenant AND p.bucket = date_bin('100 ms', l.logged_at, 'epoch') AND l.event_key = ANY(p.event_keys)
) s
WHERE s.bucket + s.created_us[s.slot] * interval '1 microsecond' = l.logged_at;

------------------------------------------------------------------------------
-- The views that read the log
------------------------------------------------------------------------------

CREATE OR REPLACE VIEW fanlane.dead_letter_outcomes AS
SELECT d.id, d.dead_at, d.event_key, d.tenant, d.endpoint_id, d.event_id, d.type, d.resource_id, d.sequence, d.created_at,
    d.callback_url, d.traceparent, d.replay_of, d.reason, d.attempts, d.last_error, d.status_code, d.origin, d.body,
    d.resent_at, d.resent_as,
    (SELECT CASE
        WHEN others.delivered THEN 'delivered'
        WHEN d.reason = 'malformed' OR d.origin IS NOT NULL OR d.body IS NULL OR NOT (d.endpoint_id = '' AND d.callback_url <> ''
            OR EXISTS (SELECT FROM fanlane.endpoints e WHERE e.id = d.endpoint_id AND (e.tenant = d.tenant) IS TRUE OFFSET 0))
            THEN 'unsendable'
        WHEN EXISTS (SELECT FROM fanlane.backlog b WHERE b.event_key = d.event_key
                AND (b.endpoint_id = d.endpoint_id AND b.event_id = d.event_id AND b.dead_at IS NULL) IS TRUE OFFSET 0)
            OR EXISTS (SELECT FROM fanlane.resends r WHERE r.event_key = d.event_key
                AND r.endpoint_id = d.endpoint_id AND r.id <> ALL(others.ended) OFFSET 0)
            OR EXISTS (SELECT FROM fanlane.replay_deliveries r WHERE r.event_key = d.event_key
                AND r.endpoint_id = d.endpoint_id AND r.id <> ALL(others.ended) OFFSET 0)
            OR d.resent_at IS NOT NULL AND d.resent_as <> ALL(others.ended)
            THEN 'waiting'
        WHEN others.filtered THEN 'filtered'
        WHEN d.resent_at IS NOT NULL OR (d.replay_of <> '' OR cardinality(others.ended) > 1) AND EXISTS (
                SELECT FROM fanlane.dead_letters later WHERE later.event_key = d.event_key AND later.dead_at >= d.dead_at
                AND (later.endpoint_id = d.endpoint_id AND later.event_id = d.event_id AND (later.dead_at, later.id) > (d.dead_at, d.id)) IS TRUE OFFSET 0)
            THEN 'superseded'
        WHEN d.reason = 'skipped' THEN 'skipped'
        ELSE 'missed' END
     FROM (SELECT bool_or(l.status = 'delivered') AS delivered, array_agg(l.id) FILTER (WHERE l.id <> d.id) || d.id AS ended,
               bool_or(l.id = d.resent_as AND l.dead_reason = 'filtered') AS filtered
           FROM fanlane.full_delivery_log l WHERE l.event_key = d.event_key
             AND (l.endpoint_id = d.endpoint_id AND l.event_id = d.event_id AND l.status <> 'failed') IS TRUE) others
    )::text AS outcome
FROM fanlane.dead_letters d;

CREATE OR REPLACE VIEW fanlane.unsent_events AS
SELECT e.id AS endpoint_id, l.tenant, l.event_key, l.id, l.logged_at, l.created_at, l.type, l.resource_id, l.sequence,
    coalesce(l.body_size, octet_length(l.body)) AS size, coalesce(others.ended[1], '')::text AS last_delivery
FROM fanlane.endpoints e JOIN fanlane.event_log l ON l.tenant = e.tenant
CROSS JOIN LATERAL (
    SELECT bool_or(d.status = 'delivered' OR d.dead_reason = 'skipped') AS settled,
        coalesce(array_agg(d.id ORDER BY d.logged_at DESC), '{}') AS ended
    FROM fanlane.delivery_log d WHERE d.event_key = l.event_key
      AND (d.endpoint_id = e.id AND d.event_id = l.id AND d.status <> 'failed') IS TRUE) others
WHERE others.settled IS NOT TRUE
  -- A delivery that was made and has not ended is in a dispatcher's memory, or was a success that the log left out.
  AND (others.ended <> '{}' OR NOT coalesce(e.id = ANY(l.endpoint_ids), l.logged_at >= e.created_at))
  AND NOT EXISTS (SELECT FROM fanlane.backlog b WHERE b.event_key = l.event_key
      AND (b.endpoint_id = e.id AND b.event_id = l.id AND b.dead_at IS NULL) IS TRUE OFFSET 0)
  AND NOT EXISTS (SELECT FROM fanlane.resends r WHERE r.event_key = l.event_key
      AND r.endpoint_id = e.id AND r.id <> ALL(others.ended) OFFSET 0)
  AND NOT EXISTS (SELECT FROM fanlane.replay_deliveries r WHERE r.event_key = l.event_key
      AND r.endpoint_id = e.id AND r.id <> ALL(others.ended) OFFSET 0)
  -- Packs are searched apart from delivery_log, since the conditions above spare most events the search.
  AND NOT EXISTS (SELECT FROM fanlane.full_delivery_log p WHERE p.event_key = l.event_key
      AND p.endpoint_id = e.id AND p.exchanges IS NOT NULL OFFSET 0);

------------------------------------------------------------------------------
-- Retention and erasure
------------------------------------------------------------------------------

-- An api from before this migration erases no packs. Its mark is ignored while
-- there are any, which leaves the tenant for a newer api to finish.
-- +goose StatementBegin
CREATE FUNCTION fanlane.await_erased_packs() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM fanlane.body_packs WHERE tenant = NEW.id) OR EXISTS (SELECT FROM fanlane.success_packs WHERE tenant = NEW.id) THEN
        RETURN NULL;
    END IF;
    RETURN NEW;
END $$;
-- +goose StatementEnd
CREATE TRIGGER await_erased_packs BEFORE UPDATE OF erased_at ON fanlane.tenants
    FOR EACH ROW WHEN (NEW.erased_at IS NOT NULL) EXECUTE FUNCTION fanlane.await_erased_packs();

-- A day now copies how its parent's columns are stored, too.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION fanlane.add_day(parent text, day date) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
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
-- +goose StatementEnd

-- add_day and the replaced views act as the log's owner, of which this login may be only a member.
-- +goose StatementBegin
DO $$
DECLARE
    owner regrole := (SELECT relowner FROM pg_class WHERE oid = 'fanlane.event_log'::regclass);
    name  text;
BEGIN
    FOREACH name IN ARRAY '{body_packs,body_packs_default,success_packs,success_packs_default,success_ranges}'::text[] LOOP
        EXECUTE format('ALTER TABLE fanlane.%I OWNER TO %s, REPLICA IDENTITY FULL', name, owner);
    END LOOP;
    EXECUTE format('ALTER VIEW fanlane.full_delivery_log OWNER TO %s', owner);
END $$;
-- +goose StatementEnd

INSERT INTO fanlane.purges (name) VALUES ('body_packs'), ('success_packs');

-- The dispatchers that are running add no days to these, and may not be replaced today.
SELECT fanlane.add_day(name, (now() AT TIME ZONE 'UTC')::date + ahead)
FROM unnest('{body_packs,success_packs}'::text[]) name, generate_series(0, 3) ahead;
