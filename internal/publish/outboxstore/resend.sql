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

-- name: QueueEvents :exec
INSERT INTO fanlane.outbox (created_at, sequence, event_id, tenant, type, resource_id, body, resend_id, endpoint_id, replay_of)
SELECT unnest(@created_ats::timestamptz[]), unnest(@sequences::bigint[]), unnest(@event_ids::text[]), unnest(@tenants::text[]),
       unnest(@types::text[]), unnest(@resource_ids::text[]), unnest(@bodies::bytea[]), unnest(@resend_ids::text[]),
       @endpoint_id::text, nullif(unnest(@replay_ofs::text[]), '');
