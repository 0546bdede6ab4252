import { InvalidEventError } from "./errors.js";
import { encode } from "./json.js";

/** An id. A number must be a safe integer, and arrives as its digits in a string. */
export type Id = string | number | bigint;

/** Something that happened to a resource. */
export interface NewEvent {
  /** The customer whose endpoints get the event. */
  tenant: Id;
  /** A name such as `invoice.paid`. */
  type: string;
  /** What the event is about. A resource's events arrive in order. */
  resourceId: Id;
  /** Any JSON value, of up to 900 KiB. A string arrives as a string: for JSON text, use `RawJson`. */
  data: unknown;
  /** Makes a repeat within 7 days emit nothing and return the first event's id. */
  idempotencyKey?: Id | null | undefined;
  /** Is passed on to receivers. The default is `v1`. */
  apiVersion?: string | null | undefined;
  /** Gets the event too. One that is not allowed becomes a dead letter. */
  callbackUrl?: string | null | undefined;
  /** The W3C trace context that the deliveries continue. */
  traceparent?: string | null | undefined;
}

/** An event as the outbox holds it, with its defaults filled in. */
export interface EmittedEvent {
  id: string;
  tenant: string;
  type: string;
  resourceId: string;
  sequence: number;
  /** `dataJson`, as `JSON.parse` reads it. */
  data: unknown;
  /** The text that receivers get. */
  dataJson: string;
  idempotencyKey: string;
  apiVersion: string;
  callbackUrl: string | null;
  traceparent: string | null;
  createdAt: Date;
}

/** The body of a delivery, unless its endpoint has chosen another. */
export interface Envelope<Data = unknown> {
  id: string;
  type: string;
  created_at: string;
  api_version: string;
  idempotency_key: string;
  resource_id: string;
  sequence: number;
  data: Data;
}

export type Arguments = Record<keyof NewEvent, string | null>;

// A driver would send a lone surrogate as U+FFFD.
const NOT_TEXT = /[\0\p{Surrogate}]/u;

/** Lists what `fanlane.emit` takes. The limits are the database's to check; this refuses only what cannot be sent there. */
export function toArguments(event: NewEvent): Arguments {
  const { callbackUrl } = event;
  const values: Arguments = {
    tenant: id("tenant", event.tenant),
    type: text("type", event.type),
    resourceId: id("resourceId", event.resourceId),
    data: text("data", encode(event.data)),
    idempotencyKey: id("idempotencyKey", event.idempotencyKey),
    apiVersion: text("apiVersion", event.apiVersion),
    // A customer's URL never fails the transaction. In quotes it is text that can be stored, and never a URL.
    callbackUrl: text("callbackUrl", NOT_TEXT.test(callbackUrl ?? "") ? JSON.stringify(callbackUrl) : callbackUrl),
    traceparent: text("traceparent", event.traceparent),
  };
  const unknown = Object.keys(event).find((name) => !Object.hasOwn(values, name));
  if (unknown !== undefined) {
    throw new InvalidEventError(`an event has no field ${unknown}; its fields are ${Object.keys(values).join(", ")}`);
  }
  return values;
}

function id(name: string, value: unknown): string | null {
  if (typeof value === "number" && !Number.isSafeInteger(value)) {
    throw new InvalidEventError(`${name} is ${value}, which is not a safe integer: pass a string or a bigint`);
  }
  return text(name, typeof value === "number" || typeof value === "bigint" ? String(value) : value);
}

function text(name: string, value: unknown): string | null {
  if (value === undefined || value === null) return null;
  if (typeof value !== "string") throw new InvalidEventError(`${name} cannot be of the type ${typeof value}`);
  if (NOT_TEXT.test(value)) throw new InvalidEventError(`${name} must have no NUL and no lone surrogate`);
  return value;
}
