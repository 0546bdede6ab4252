export type { Transaction } from "./database.js";
export {
  ApiError,
  FanlaneError,
  HandlerError,
  IdempotencyConflictError,
  InvalidEventError,
  SetupError,
  VerificationError,
} from "./errors.js";
export type { EmittedEvent, Envelope, Id, NewEvent } from "./event.js";
export type { RequestHeaders } from "./headers.js";
export { RawJson } from "./json.js";
export { emit, emitBatch, emitted } from "./outbox.js";
export { type Delivery, type PullOptions, pull } from "./pull.js";
export { type Scheme, type VerifyOptions, verify } from "./verify.js";
