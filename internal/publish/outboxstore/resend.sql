-- name: QueueResend :exec
INSERT INTO fanlane.outbox (
    created_at, sequence, event_id, tenant, type, resource_id, callback_url, traceparent, body, resend_id, endpoint_id, replay_of)
VALUES (@created_at, @sequence, @event_id, @tenant, @type, @resource_id, nullif(@callback_url::text, ''),
        nullif(@traceparent::text, ''), @body, @resend_id::text, nullif(@endpoint_id::text, ''), nullif(@replay_of::text, ''));

-- name: QueueDeadLetters :exec
INSERT INTO fanlane.outbox (
    created_at, sequence, event_id, tenant, type, resource_id, callback_url, traceparent, body, resend_id, endpoint_id, replay_of)
SELECT d.created_at, d.sequence, d.event_id, d.tenant, d.type, d.resource_id, nullif(d.callback_url, ''),
       nullif(d.traceparent, ''), d.body, item.resend_id, nullif(d.endpoint_id, ''), d.id
FROM (SELECT unnest(@ids::text[]) AS id, unnest(@dead_ats::timestamptz[]) AS dead_at,
             unnest(@resend_ids::text[]) AS resend_id, generate_subscripts(@ids::text[], 1) AS position) item
JOIN fanlane.dead_letters d ON d.id = item.id AND d.dead_at = item.dead_at
ORDER BY item.position;

-- name: QueueLoggedEvents :exec
INSERT INTO fanlane.outbox (created_at, sequence, event_id, tenant, type, resource_id, body, resend_id, endpoint_id, replay_of)
SELECT l.created_at, l.sequence, l.id, l.tenant, l.type, l.resource_id, l.body, item.resend_id, @endpoint_id::text, nullif(item.replay_of, '')
FROM (SELECT unnest(@event_keys::bigint[]) AS event_key, unnest(@event_ids::text[]) AS id, unnest(@resend_ids::text[]) AS resend_id,
             unnest(@replay_ofs::text[]) AS replay_of, generate_subscripts(@event_ids::text[], 1) AS position) item
CROSS JOIN LATERAL (
    SELECT e.created_at, e.sequence, e.id, e.tenant, e.type, e.resource_id, e.body FROM fanlane.event_log e
    WHERE e.event_key = item.event_key AND (e.id = item.id AND e.tenant = @tenant::text) IS TRUE LIMIT 1
) l
ORDER BY item.position;
