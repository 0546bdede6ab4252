import { setTimeout as sleep } from "node:timers/promises";
import { ApiError, FanlaneError, HandlerError } from "./errors.js";
import { type PullReply, pullRoute, type RouteOptions } from "./pull-route.js";
import { type VerifyOptions, verifier } from "./verify.js";

const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 300_000;
const PAUSE_AFTER_FAILURE_MS = 100;
const LAST_ACK_TRIES = 3;

/** A delivery whose signature has been verified. */
export interface Delivery {
  id: string;
  /** 1, and one more for each lease that has lapsed. */
  attempt: number;
  headers: Headers;
  /** The body as text, for `JSON.parse`. */
  body: string;
  /** The body as it was signed. */
  bytes: Uint8Array;
}

export interface PullOptions extends RouteOptions, VerifyOptions {
  /** The most deliveries in a reply, from 1 to 1,000. The default is 100. */
  max?: number | undefined;
  /** How long a reply may take to handle before it is offered again. The default is 30. */
  leaseSeconds?: number | undefined;
  /** Ends the loop, once the reply in hand is handled and acknowledged. */
  signal?: AbortSignal | undefined;
  /** Is told of each failure that the loop outlives. If it throws, the loop ends. The default is `console.error`. */
  onError?: ((error: Error) => void) | undefined;
}

/**
 * Calls the handler for each delivery of a pull endpoint, one at a time and in order, until `signal` is aborted.
 * A reply is acknowledged only if the handler succeeded on all of it.
 *
 * It rejects if trying again cannot help: with an `ApiError` such as a 401, or with a `VerificationError`.
 */
export async function pull(options: PullOptions, handler: (delivery: Delivery) => unknown): Promise<void> {
  const { max = 100, leaseSeconds = 30, signal, onError = console.error } = options;
  if (!Number.isInteger(max) || max < 1 || max > 1000) throw new TypeError("max must be from 1 to 1000");
  if (!(leaseSeconds >= 0.1 && leaseSeconds <= 43_200)) throw new TypeError("leaseSeconds must be from 0.1 to 43200");
  if (typeof handler !== "function") throw new TypeError("the handler must be a function");
  const leaseMs = Math.round(leaseSeconds * 1000);
  const call = pullRoute(options);
  const verify = verifier(options);
  const size = new ReplySize(max, leaseMs);
  const pause = (ms: number) => sleep(ms, undefined, { signal }).catch(() => {});

  /** Returns why the reply cannot be acknowledged, if it cannot. */
  async function handle(reply: PullReply): Promise<Error | undefined> {
    const began = performance.now();
    // All are verified first, since slow handling would age the later timestamps.
    const deliveries = reply.data.map(({ delivery_id: id, attempt, headers, body, body_base64 }) => {
      const bytes = body_base64 ? Buffer.from(body_base64, "base64") : Buffer.from(body);
      verify(bytes, headers);
      return { id, attempt, headers: new Headers(headers), body, bytes };
    });
    for (const delivery of deliveries) {
      // Another client may have the rest by now.
      if (performance.now() - began > leaseMs) return new FanlaneError("the lease ended before its reply was handled");
      try {
        await handler(delivery);
      } catch (error) {
        return new HandlerError(delivery.id, error);
      }
    }
    size.handledIn(performance.now() - began);
    return undefined;
  }

  let ack: string | null = null;
  let failures = 0;
  while (!signal?.aborted) {
    let reply: PullReply;
    try {
      reply = await call({ max: size.value, wait: "25s", lease: `${leaseMs}ms`, ack }, signal);
    } catch (error) {
      if (signal?.aborted) break;
      if (error instanceof ApiError && error.reason === "lease_expired") {
        ack = null;
        size.failed();
      } else if (!isTransient(error)) {
        throw error;
      }
      onError(error as Error);
      await pause(backoff(failures++, error));
      continue;
    }
    failures = 0;
    const failure = reply.data.length > 0 ? await handle(reply) : undefined;
    ack = failure ? null : reply.receipt;
    if (failure) {
      size.failed();
      onError(failure);
      await pause(PAUSE_AFTER_FAILURE_MS);
    }
  }

  for (let tries = 1; ack !== null; tries++) {
    try {
      await call({ max: 0, ack }, AbortSignal.timeout(5000));
      return;
    } catch (error) {
      onError(error as Error);
      if (tries === LAST_ACK_TRIES || !isTransient(error)) return;
      await sleep(Math.min(backoff(tries, error), 2000));
    }
  }
}

/**
 * How many deliveries to ask for. A receipt covers a whole reply, so a delivery that keeps failing would hold
 * back all that come with it. After a failure they come one by one, until the failed one has had time to return.
 */
class ReplySize {
  value: number;
  #singlyUntil = 0;

  constructor(
    readonly max: number,
    readonly leaseMs: number,
  ) {
    this.value = max;
  }

  failed(): void {
    this.value = 1;
    this.#singlyUntil = performance.now() + 2 * this.leaseMs + 2000;
  }

  handledIn(ms: number): void {
    if (performance.now() > this.#singlyUntil && ms < this.leaseMs / 4) this.value = Math.min(2 * this.value, this.max);
  }
}

function isTransient(error: unknown): boolean {
  return !(error instanceof ApiError) || error.status === 408 || error.status === 429 || error.status >= 500;
}

function backoff(failures: number, error: unknown): number {
  const own = Math.min(FIRST_BACKOFF_MS * 2 ** failures, LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2);
  const asked = error instanceof ApiError ? error.retryAfterSeconds * 1000 : 0;
  return Math.max(own, Math.min(asked, LONGEST_RETRY_AFTER_MS));
}
