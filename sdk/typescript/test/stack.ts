// The running Fanlane, which e2e/examples names in the environment. DATABASE_URL logs in as a role that may only emit.
import assert from "node:assert/strict";
import { randomBytes, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Delivery, pull } from "fanlane";

export const { DATABASE_URL: databaseUrl = "", FANLANE_API_URL: apiUrl = "" } = process.env;

async function api(path: string, token: string | undefined, body?: object) {
  const response = await fetch(apiUrl + path, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  assert.ok(response.ok, text);
  return JSON.parse(text);
}

export async function eventually(holds: () => boolean | Promise<boolean>) {
  for (const deadline = Date.now() + 60_000; !(await holds()); await sleep(50)) assert.ok(Date.now() < deadline);
}

/** Makes a tenant with a pull endpoint. */
export async function newTenant(settings: object = {}) {
  const admin = process.env.FANLANE_API_ADMIN_TOKEN;
  const id = randomUUID();
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const { api_key: apiKey } = await api("/v1/tenants", admin, { id, secret });
  const { id: endpointId } = await api("/v1/webhooks", apiKey, { kind: "pull", ...settings });
  const options = { url: apiUrl, apiKey, endpointId, secret };
  const count = async (status: string): Promise<number> =>
    (await api(`/v1/webhooks/deliveries?status=${status}`, apiKey)).data.length;
  return {
    id,
    options,
    count,
    /** Emits an event for each resource, and waits until all can be pulled. */
    async seed(...resources: string[]) {
      const events = resources.map((resource_id) => ({ tenant: id, type: "a.b", resource_id, data: null }));
      await api("/v1/events/batch", admin, { events });
      await eventually(async () => (await count("held")) === events.length);
    },
    /** Pulls until it has had so many deliveries, and returns their bodies. */
    async receive(wanted: number) {
      const stop = new AbortController();
      const bodies: string[] = [];
      await pull(
        { ...options, signal: stop.signal },
        ({ body }: Delivery) => bodies.push(body) >= wanted && stop.abort(),
      );
      return bodies;
    },
  };
}
