/** The base of this package's errors. A mistake in how a function is called is a `TypeError` instead. */
export class FanlaneError extends Error {
  override name = "FanlaneError";
}

/** The event breaks a limit, or holds a value that cannot arrive as it is. */
export class InvalidEventError extends FanlaneError {
  override name = "InvalidEventError";
}

/** The idempotency key belongs to an event of another type. */
export class IdempotencyConflictError extends FanlaneError {
  override name = "IdempotencyConflictError";
}

/** The database has no outbox or too old a one, or the role may not emit. */
export class SetupError extends FanlaneError {
  override name = "SetupError";
}

/** A delivery is not to be trusted. */
export class VerificationError extends FanlaneError {
  override name = "VerificationError";

  constructor(
    readonly reason: "malformed" | "timestamp" | "mismatch",
    message: string,
  ) {
    super(message);
  }
}

/** The API refused a pull. `reason` is absent if something else answered, such as a proxy. */
export class ApiError extends FanlaneError {
  override name = "ApiError";

  constructor(
    readonly status: number,
    readonly reason: string | undefined,
    message: string,
    readonly retryAfterSeconds = 0,
  ) {
    super(message);
  }
}

/** The handler of a pulled delivery threw `cause`. */
export class HandlerError extends FanlaneError {
  override name = "HandlerError";

  constructor(
    readonly deliveryId: string,
    cause: unknown,
  ) {
    super(`the handler failed on ${deliveryId}`, { cause });
  }
}
