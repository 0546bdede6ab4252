------------------------------------------------------------------------------
-- Rights
------------------------------------------------------------------------------

REVOKE ALL ON FUNCTION
    fanlane.emit(text, text, text, text, text, text, text, text),
    fanlane.emit(text, text, text, json, text, text, text, text),
    fanlane.emit(text, text, text, jsonb, text, text, text, text),
    fanlane.emit_batch, fanlane.emitted, fanlane.check_limits, fanlane.claim_key, fanlane.emitted_as, fanlane.id_seed,
    fanlane.id_stem, fanlane.id_from_stem, fanlane.is_usual, fanlane.stored_url,
    fanlane.next_batch, fanlane.await_batch, fanlane.sweep_keys, fanlane.outbox_format
FROM PUBLIC;

-- A role that an earlier script granted gets the functions that have come since: whoever
-- may emit may read that back, and whoever may scan the outbox may wait for it.
DO $$
DECLARE
    missing record;
BEGIN
    FOR missing IN
        SELECT DISTINCT newer.name, CASE a.grantee WHEN 0 THEN 'PUBLIC' ELSE a.grantee::regrole::text END AS grantee
        FROM (VALUES ('emit', 'emitted'), ('emit_batch', 'emitted'), ('next_batch', 'await_batch')) AS newer (beside, name)
        JOIN pg_catalog.pg_proc p ON p.proname = newer.beside, aclexplode(p.proacl) a
        WHERE p.pronamespace = 'fanlane'::regnamespace AND p.prosecdef
    LOOP
        EXECUTE format('GRANT EXECUTE ON FUNCTION fanlane.%I TO %s', missing.name, missing.grantee);
    END LOOP;
END $$;
