import { isAnyArrayBuffer, isUint8Array } from "node:util/types";
import { VerificationError } from "./errors.js";
import { type RequestHeaders, readHeaders } from "./headers.js";
import { decode, decodeKey, ed25519Key, hmacKey, type Key } from "./keys.js";

const SCHEMES = ["standard-webhooks", "svix", "ed25519", "timestamped", "versioned", "split"] as const;
export type Scheme = (typeof SCHEMES)[number];

/** Bounds the work that an unauthenticated request can cause. */
const MAX_SIGNATURES = 32;

export interface VerifyOptions {
  /** The signing secret, or under `ed25519` the public key. With several, any one may match. An unset one is refused. */
  secret: string | readonly string[] | undefined;
  /** The default is `standard-webhooks`. */
  scheme?: Scheme | undefined;
  /** Begins the header names of `timestamped`, `versioned` and `split`. The default is `X-Webhook`. */
  headerPrefix?: string | undefined;
  /** How far the timestamp may lie from now, either way. The default is 300. */
  toleranceSeconds?: number | undefined;
  /** The clock, in milliseconds. The default is `Date.now`. */
  now?: (() => number) | undefined;
}

type Body = string | Uint8Array | ArrayBuffer;

/** Throws a `VerificationError` unless the headers carry a fresh signature of the body, which must be as it arrived. */
export function verify(body: Body, headers: RequestHeaders, options: VerifyOptions): void {
  verifier(options)(body, headers);
}

/** Checks the options, and returns `verify` for them. */
export function verifier(options: VerifyOptions): (body: Body, headers: RequestHeaders) => void {
  const { scheme = "standard-webhooks", headerPrefix = "X-Webhook", toleranceSeconds = 300, now = Date.now } = options;
  if (!SCHEMES.includes(scheme)) throw new TypeError(`the scheme must be one of ${SCHEMES.join(", ")}`);
  if (!(toleranceSeconds >= 0)) throw new TypeError("toleranceSeconds must be a number, and not negative");
  const secrets = [options.secret].flat();
  if (secrets.length === 0) throw new TypeError("the list of secrets is empty");
  const keys = secrets.map((secret) => readKey(scheme, secret));

  return (body, headers) => {
    const bytes = readBody(body);
    const signed = readSigned(scheme, headerPrefix.toLowerCase(), readHeaders(headers));
    if (!(Math.abs(Math.floor(now() / 1000) - Number(signed.timestamp)) <= toleranceSeconds)) {
      throw new VerificationError("timestamp", `the timestamp is more than ${toleranceSeconds} seconds from now`);
    }
    const message = Buffer.concat([Buffer.from(signed.preamble), bytes]);
    if (!keys.some((key) => key(message, signed.signatures))) {
      throw new VerificationError(
        "mismatch",
        "no signature matches: check the secret, and that the body is as it arrived",
      );
    }
  };
}

function readKey(scheme: Scheme, secret: unknown): Key {
  // An unset environment variable must not become a key that anyone can sign with.
  if (typeof secret !== "string" || secret === "") throw new TypeError("a secret is unset or empty");
  if (scheme === "ed25519") return ed25519Key(decodeKey(secret, "whpk_"));
  return hmacKey(scheme === "standard-webhooks" || scheme === "svix" ? decodeKey(secret, "whsec_") : secret);
}

function readBody(body: unknown): Uint8Array {
  if (typeof body === "string") return Buffer.from(body);
  if (isUint8Array(body)) return body;
  if (isAnyArrayBuffer(body)) return new Uint8Array(body);
  throw new TypeError(
    "verify needs the raw body as bytes or a string, not parsed JSON or a stream: use express.raw(), or await request.arrayBuffer()",
  );
}

function readSigned(scheme: Scheme, prefix: string, headers: Map<string, string[]>) {
  // Of two different values, a handler might read the one that was not verified.
  const only = (name: string) => {
    const [value = "", other] = new Set(headers.get(name));
    return other === undefined ? value : "";
  };
  const standard = scheme === "standard-webhooks" || scheme === "svix" || scheme === "ed25519";
  // A handler that reads svix-id must get the id that was verified, so any of these names decides.
  const svix = scheme === "svix" && ["svix-id", "svix-timestamp", "svix-signature"].some((name) => headers.has(name));
  const family = svix ? "svix" : standard ? "webhook" : prefix;

  const names = scheme === "split" ? [`${family}-signature`, `${family}-signature-previous`] : [`${family}-signature`];
  // Node and fetch join the lines of a repeated header with a comma and a space.
  const entries = names
    .flatMap((name) => headers.get(name) ?? [])
    .flatMap((line) => line.split(standard ? /,? / : ","));
  const labelled = (label: string) =>
    entries.map((entry) => entry.trim()).flatMap((entry) => (entry.startsWith(label) ? entry.slice(label.length) : []));

  // Entries with other labels are passed over, so that a sender may add versions.
  const signatures = labelled(scheme === "ed25519" ? "v1a," : standard ? "v1," : "v1=").flatMap(
    (text) => decode(text, standard ? "base64" : "hex") ?? [],
  );
  if (signatures.length === 0 || signatures.length > MAX_SIGNATURES) malformed(`${family}-signature`);

  const inline = scheme === "timestamped" || scheme === "versioned";
  const timestamp = inline ? (labelled("t=").at(-1) ?? "") : only(`${family}-timestamp`);
  if (!/^\d{1,18}$/.test(timestamp)) malformed(`${family}-${inline ? "signature" : "timestamp"}`);

  if (!standard)
    return { signatures, timestamp, preamble: scheme === "versioned" ? `v1:${timestamp}:` : `${timestamp}.` };
  const id = only(`${family}-id`) || malformed(`${family}-id`);
  return { signatures, timestamp, preamble: `${id}.${timestamp}.` };
}

function malformed(header: string): never {
  throw new VerificationError("malformed", `the header ${header} is missing or malformed`);
}
