// A receiver that verifies each webhook, drops repeats and notices gaps.

import { createHmac, timingSafeEqual } from "node:crypto";
import { createServer } from "node:http";

/** @typedef {{id: string, type: string, resource_id: string, sequence: number, data: unknown}} WebhookEvent */

const TOLERANCE_SECONDS = 300;
const MAX_BODY_BYTES = 1 << 20;

const key = Buffer.from((process.env.WEBHOOK_SECRET ?? "").replace(/^whsec_/, ""), "base64");
if (key.length === 0) {
  console.error("set WEBHOOK_SECRET to the signing secret");
  process.exit(1);
}

/**
 * Checks a standard-webhooks signature against the body as it arrived.
 * @param {import("node:http").IncomingHttpHeaders} headers
 * @param {Buffer} body
 * @returns {boolean}
 */
function verify(headers, body) {
  const timestamp = headers["webhook-timestamp"];
  const fresh = Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS;
  const mac = createHmac("sha256", key).update(`${headers["webhook-id"]}.${timestamp}.`).update(body);
  const expected = Buffer.from(`v1,${mac.digest("base64")}`);
  // During a rotation there is one signature for each key.
  const signatures = String(headers["webhook-signature"]).split(" ").map((text) => Buffer.from(text));
  return fresh && signatures.some((given) => given.length === expected.length && timingSafeEqual(given, expected));
}

// Kept in memory here. In a real receiver these are two tables, written in the
// transaction that acts on the event.
/** @type {Set<string>} */
const seen = new Set();
/** @type {Map<string, number>} */
const latestByResource = new Map();

/**
 * @param {WebhookEvent} event
 * @returns {"next" | "repeat" | "gap" | "late"}
 */
function accept(event) {
  if (seen.has(event.id)) return "repeat";
  const latest = latestByResource.get(event.resource_id) ?? 0;
  seen.add(event.id);
  latestByResource.set(event.resource_id, Math.max(latest, event.sequence));
  if (event.sequence > latest + 1) return "gap"; // something was missed: fetch the resource's present state
  if (event.sequence <= latest) return "late"; // a resend: do not let it overwrite newer state
  return "next";
}

/**
 * @param {import("node:http").IncomingMessage} request
 * @returns {Promise<number>} the status to answer
 */
async function receive(request) {
  /** @type {Buffer[]} */
  const chunks = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES) return 413;
  const body = Buffer.concat(chunks);
  if (!verify(request.headers, body)) return 401;

  /** @type {WebhookEvent} */
  const event = JSON.parse(body.toString());
  if (event.type !== "webhook.ping") {
    console.log(`${accept(event)} ${event.type} ${event.resource_id} ${event.sequence}`);
  }
  return 204;
}

const server = createServer(async (request, response) => {
  const status = await receive(request).catch((error) => {
    console.error(error);
    return 500;
  });
  response.writeHead(status).end();
});

server.listen(Number(process.env.PORT ?? 9000), "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`listening on http://127.0.0.1:${port}`);
});
