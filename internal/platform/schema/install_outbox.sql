-- Fanlane's outbox: all that a database needs in order to emit events.
--
-- This script can be run again at any time. Where its objects exist it takes
-- no lock on their tables, so it neither waits for emitters nor blocks them.
-- It leaves a newer outbox as it is. It is one statement, so that this holds
-- even under a client that carries on after an error, as psql does.

DO $install$
DECLARE
    own_format   constant int := 1;
    own_revision constant int := 3;
    existing     oid[];
    handover     text;
BEGIN
    -- Two runs that each have a transaction take turns.
    PERFORM pg_advisory_xact_lock(1717661292, 1);
    IF current_setting('server_version_num')::int < 150000 THEN
        RAISE 'Fanlane needs Postgres 15 or later';
    END IF;
    IF current_setting('server_encoding') NOT IN ('UTF8', 'SQL_ASCII') THEN
        RAISE 'Fanlane needs a database whose encoding is UTF8, not %', current_setting('server_encoding');
    END IF;
    IF to_regprocedure('fanlane.outbox_format()') IS NOT NULL THEN
        IF fanlane.outbox_format() > own_format THEN
            RAISE 'the outbox has format %, which is newer than this script', fanlane.outbox_format();
        END IF;
    END IF;
    IF to_regprocedure('fanlane.outbox_revision()') IS NOT NULL THEN
        IF fanlane.outbox_revision() > own_revision THEN
            RAISE NOTICE 'the outbox is newer than this script, and stays as it is';
            RETURN;
        END IF;
    END IF;
    IF EXISTS (SELECT FROM pg_catalog.pg_publication WHERE puballtables) THEN
        RAISE WARNING 'a publication FOR ALL TABLES includes the outbox, and a subscriber that lacks it stops at the first event'
            USING HINT = 'Run this script on each subscriber too, or publish only your own tables.';
    END IF;

    existing := ARRAY(SELECT oid FROM pg_catalog.pg_proc WHERE pronamespace = to_regnamespace('fanlane'));
    EXECUTE $outbox$
{outbox}$outbox$;

    EXECUTE 'CREATE OR REPLACE FUNCTION fanlane.outbox_revision() RETURNS int LANGUAGE sql STABLE RETURN ' || own_revision;

    -- A new function belongs to whoever runs this script, but emit calls it with the rights of emit's owner.
    FOR handover IN
        SELECT format('ALTER FUNCTION %s OWNER TO %s', p.oid::regprocedure, emit.proowner::regrole)
        FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_proc emit ON emit.pronamespace = p.pronamespace
        WHERE emit.oid = to_regprocedure('fanlane.emit(text, text, text, text, text, text, text, text)')
            AND p.oid <> ALL (existing) AND p.proowner <> emit.proowner
    LOOP
        EXECUTE handover;
    END LOOP;
END $install$;
