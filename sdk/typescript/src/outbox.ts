import { scalar, type Transaction } from "./database.js";
import { InvalidEventError } from "./errors.js";
import { type Arguments, type EmittedEvent, type NewEvent, toArguments } from "./event.js";

/**
 * Adds an event to your transaction, and returns its id. It is delivered if that commits, and never otherwise.
 *
 * The resource stays locked until then. To emit for several resources without risking a deadlock, use `emitBatch`.
 */
export async function emit(tx: Transaction, event: NewEvent): Promise<string> {
  const e = toArguments(event);
  return scalar(tx)`SELECT fanlane.emit(
    ${e.tenant}::text, ${e.type}::text, ${e.resourceId}::text, ${e.data}::text,
    ${e.idempotencyKey}::text, ${e.apiVersion}::text, ${e.callbackUrl}::text, ${e.traceparent}::text)`;
}

/**
 * Adds all the events or none, in one round trip. Their ids and each resource's sequence follow the order given.
 *
 * Batches cannot deadlock with each other, however their events are ordered, as long as a transaction emits only one.
 */
export async function emitBatch(tx: Transaction, events: Iterable<NewEvent>): Promise<string[]> {
  const rows = [...events].map((event, index) => {
    try {
      return toArguments(event);
    } catch (error) {
      throw error instanceof InvalidEventError ? new InvalidEventError(`event ${index}: ${error.message}`) : error;
    }
  });
  if (rows.length === 0) return [];
  const all = (field: keyof Arguments) => textArray(rows.map((row) => row[field]));
  const ids = await scalar(tx)`SELECT array_to_string(fanlane.emit_batch(
    ${all("tenant")}::text::text[], ${all("type")}::text::text[], ${all("resourceId")}::text::text[],
    ${all("data")}::text::text[], ${all("idempotencyKey")}::text::text[], ${all("apiVersion")}::text::text[],
    ${all("callbackUrl")}::text::text[], ${all("traceparent")}::text::text[]), ' ')`;
  return ids.split(" ");
}

/** Returns the events that your transaction has emitted so far, in order. It is for tests, which can then roll back. */
export async function emitted(tx: Transaction): Promise<EmittedEvent[]> {
  const list = await scalar(tx)`SELECT coalesce(json_agg(json_build_object(
    'id', id, 'tenant', tenant, 'type', type, 'resourceId', resource_id, 'sequence', sequence, 'dataJson', data::text,
    'idempotencyKey', idempotency_key, 'apiVersion', api_version, 'callbackUrl', callback_url,
    'traceparent', traceparent, 'createdAt', created_at) ORDER BY ordinality), '[]')::text
    FROM fanlane.emitted() WITH ORDINALITY`;
  const rows: (Omit<EmittedEvent, "data" | "createdAt"> & { createdAt: string })[] = JSON.parse(list);
  return rows.map((row) => ({ ...row, data: JSON.parse(row.dataJson), createdAt: new Date(row.createdAt) }));
}

function textArray(values: (string | null)[]): string {
  return `{${values.map((value) => (value === null ? "NULL" : `"${value.replace(/["\\]/g, "\\$&")}"`)).join(",")}}`;
}
