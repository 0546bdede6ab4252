------------------------------------------------------------------------------
-- Event ids
--
-- The idempotency key defaults to the event id, yet only keys that callers
-- give are stored. So that an id is still known when it comes back as a key,
-- it describes itself. After "evt_" come, in hex:
--
--   the stem   8 bytes of time, and 4 for a hash of the resource and the sequence
--   8 bytes    4 for the (sub)transaction that emitted it, and 4 for a hash of
--              the type, all masked by a hash of the stem
--   4 bytes    a hash of the stem and the tenant; wrong on purpose if the event
--              was given a key, since its id is then no key
------------------------------------------------------------------------------

CREATE OR REPLACE FUNCTION fanlane.id_stem(created_at timestamptz, resource_id text, sequence bigint)
RETURNS text LANGUAGE sql STABLE
RETURN 'evt_' || encode(timestamptz_send(created_at) || int4send(hashtext(resource_id || sequence::text)), 'hex');

CREATE OR REPLACE FUNCTION fanlane.id_from_stem(stem text, writer bigint, tenant text, type text, has_key boolean)
RETURNS text LANGUAGE sql STABLE
RETURN stem || encode(
    int8send(hashtextextended(stem, fanlane.id_seed()) # (writer << 32) # (hashtext(type) & 4294967295))
    || int4send((hashtextextended(stem || tenant, fanlane.id_seed()) >> 32)::int # has_key::int), 'hex');

-- Whether an event with this id, and no other key, was emitted here for the
-- tenant within 7 days: NULL if not, and otherwise whether it had this type.
-- In doubt the answer is NULL, because a repeat is better than a lost event.
CREATE OR REPLACE FUNCTION fanlane.emitted_as(event_id text, tenant text, type text)
RETURNS boolean LANGUAGE plpgsql AS $$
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
END $$;
