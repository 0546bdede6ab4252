import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { type RequestHeaders, type Scheme, type VerifyOptions, verify } from "fanlane";

interface Vector {
  scheme: Scheme;
  secrets?: string[];
  public_keys?: string[];
  headers: Record<string, string>;
}
const file: { body: string; timestamp: number; vectors: Vector[] } = JSON.parse(
  readFileSync("signatures.json", "utf8"),
);
const { body, timestamp } = file;
const at = (seconds: number) => ({ now: () => (timestamp + seconds) * 1000 });
const stranger = (scheme: Scheme) =>
  `${scheme === "ed25519" ? "whpk" : "whsec"}_${Buffer.alloc(32, 9).toString("base64")}`;

for (const { scheme, secrets, public_keys, headers } of file.vectors) {
  const keys = secrets ?? public_keys ?? [];
  const options: VerifyOptions = { scheme, secret: keys[0], ...at(0) };
  const pairs = Object.entries(headers);
  const changed = (change: (name: string, value: string) => [string, string]) => pairs.map(([n, v]) => change(n, v));
  const refuses = (reason: string, given: RequestHeaders, more: Partial<VerifyOptions> = {}, text = body) =>
    assert.throws(() => verify(text, given, { ...options, ...more }), { name: "VerificationError", reason });

  test(`${scheme} with ${keys.length} keys accepts its vector in every form`, () => {
    const bytes = new TextEncoder().encode(body);
    const repeated = new Headers(headers);
    for (const [name] of pairs) if (/signature$/i.test(name)) repeated.append(name, "v9,other");
    const forms: RequestHeaders[] = [
      headers,
      new Headers(headers),
      repeated,
      new Map(changed((name, value) => [name.toUpperCase(), value])),
      { ...Object.fromEntries(pairs.map(([name, value]) => [name.toLowerCase(), [value]])), unset: undefined },
    ];
    for (const secret of [...keys, [stranger(scheme), ...keys]]) {
      for (const form of forms) verify(body, form, { ...options, secret });
    }
    for (const form of [bytes, bytes.buffer, Buffer.from(` ${body}`).subarray(1)]) verify(form, headers, options);
    for (const seconds of [-300, 300]) verify(body, headers, { ...options, ...at(seconds) });
    const renamed = changed((name, value) => [name.replace("X-Webhook", "acme"), value]);
    verify(body, renamed, { ...options, headerPrefix: "Acme" });
  });

  test(`${scheme} with ${keys.length} keys refuses any change`, () => {
    const edited = (from: string | RegExp, to: string) => changed((name, value) => [name, value.replace(from, to)]);
    refuses("mismatch", headers, {}, `${body} `);
    refuses("mismatch", headers, { secret: stranger(scheme) });
    refuses("mismatch", edited(String(timestamp), String(timestamp + 1)));
    refuses("mismatch", edited(/(v1a?[,=]).{4}/g, "$1"));
    if ("webhook-id" in headers) {
      refuses("mismatch", edited("evt_", "evt_2"));
      refuses("malformed", [...pairs, ...edited("evt_", "evt_2")]);
    }
    for (const seconds of [-301, 301, Number.NaN]) refuses("timestamp", headers, at(seconds));
    refuses("timestamp", headers, { ...at(1), toleranceSeconds: 0 });
    refuses("malformed", {});
    refuses("malformed", edited(String(timestamp), "1e9"));
    refuses("malformed", edited(/(v1a?[,=])/g, "$1é"));
    refuses("malformed", Array(33).fill(pairs).flat());
    if (scheme === "svix") refuses("mismatch", { ...headers, "svix-id": "evt_other" });
  });
}

test("a mistake of the receiver's is no VerificationError", () => {
  const [{ headers, secrets = [] }] = file.vectors;
  const options = { secret: secrets[0], ...at(0) };
  verify(body, headers, { ...options, secret: `\uFEFF${secrets[0].replace("=", "")}\r\n` });
  for (const parsed of [JSON.parse(body), undefined, new Response(body).body]) {
    assert.throws(() => verify(parsed, headers, options), { name: "TypeError", message: /raw body/ });
  }
  const mistakes: Partial<VerifyOptions>[] = [
    { secret: undefined },
    { secret: [] },
    { secret: "", scheme: "split" },
    { secret: "whsec_" },
    { secret: "whsec_not base64" },
    { scheme: "ed25519" },
    { scheme: "ed25519", secret: "whpk_AAAA" },
    { scheme: "hmac" as Scheme },
    { toleranceSeconds: Number.NaN },
  ];
  for (const mistake of mistakes) assert.throws(() => verify(body, headers, { ...options, ...mistake }), TypeError);
});
