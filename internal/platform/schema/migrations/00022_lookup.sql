-- +goose Up

INSERT INTO fanlane.compatibility (version, oldest_program) VALUES (22, 6);

-- What a dispatcher has to know before it admits records: see backlog.Lookup. Every event
-- waits for this. A function keeps its plan, which a statement cannot do behind a pooler,
-- and planning would take longer than the work. The settings make that plan a lookup by
-- key whatever the tables held when it was made.
-- +goose StatementBegin
CREATE FUNCTION fanlane.look_up_routes(
    lane_ids uuid[], delivery_ids text[], witness_group text, witness_topic text, witness_partition int, witness_at timestamptz,
    OUT parked uuid[], OUT dead text[], OUT retired int[], OUT settings_version bigint, OUT has_witness boolean
) LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
SET max_parallel_workers_per_gather = 0 AS $$
BEGIN
    SELECT ARRAY(SELECT l.id FROM fanlane.lanes l WHERE l.id = ANY(lane_ids)),
        ARRAY(SELECT t.id FROM fanlane.tombstones t WHERE t.id = ANY(delivery_ids)),
        ARRAY(SELECT r.partitions FROM fanlane.retired_counts r),
        (SELECT s.version FROM fanlane.settings_version s),
        EXISTS (SELECT FROM fanlane.positions p WHERE p.group_name = witness_group AND p.topic = witness_topic
            AND p.partition = witness_partition AND p.recorded_at >= witness_at)
    INTO parked, dead, retired, settings_version, has_witness;
END $$;
-- +goose StatementEnd
