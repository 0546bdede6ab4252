import { createHmac, createPublicKey, timingSafeEqual, verify } from "node:crypto";

/** Says whether any of the signatures is this key's for the message. */
export type Key = (message: Buffer, signatures: Buffer[]) => boolean;

export function hmacKey(secret: Buffer | string): Key {
  return (message, signatures) => {
    const expected = createHmac("sha256", secret).update(message).digest();
    return signatures.some((given) => given.length === expected.length && timingSafeEqual(given, expected));
  };
}

export function ed25519Key(raw: Buffer): Key {
  if (raw.length !== 32) throw new TypeError(`a whpk_ key holds 32 bytes, not ${raw.length}`);
  const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x: raw.toString("base64url") } });
  return (message, signatures) => signatures.some((given) => verify(null, message, key, given));
}

/** Reads a prefix and base64, padded or not. White space and a byte order mark around them cannot be a part of the key. */
export function decodeKey(key: string, prefix: string): Buffer {
  const trimmed = key.trim();
  const raw = trimmed.startsWith(prefix) ? decode(trimmed.slice(prefix.length), "base64") : undefined;
  if (raw === undefined) throw new TypeError(`this scheme's secret is ${prefix} followed by base64`);
  return raw;
}

const ENCODED = { base64: /^[A-Za-z0-9+/]{2,}={0,2}$/, hex: /^(?:[0-9a-fA-F]{2})+$/ };

/** Is `Buffer.from`, but does not pass over what it cannot read. */
export function decode(text: string, encoding: keyof typeof ENCODED): Buffer | undefined {
  return ENCODED[encoding].test(text) ? Buffer.from(text, encoding) : undefined;
}
