import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { describe, type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { type ApiError, type Delivery, HandlerError, type PullOptions, pull } from "fanlane";
import { apiUrl, eventually, newTenant } from "./stack.js";

const label = ({ body }: Delivery) => `${JSON.parse(body).resource_id}${JSON.parse(body).sequence}`;

function start(t: TestContext, options: PullOptions, handler: (delivery: Delivery) => unknown) {
  const errors: Error[] = [];
  const controller = new AbortController();
  const done = pull({ ...options, signal: controller.signal, onError: (error) => errors.push(error) }, handler);
  t.after(() => controller.abort());
  const stop = () => {
    controller.abort();
    return done;
  };
  return { errors, done, stop };
}

type Fault = ((response: ServerResponse) => void) | undefined;

/** Stands before the API, under a path, and answers its first calls with the faults. */
async function proxy(t: TestContext, faults: Fault[]) {
  const calls: { at: number; max: number; ack: string | null }[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    calls.push({ at: performance.now(), ...JSON.parse(body) });
    const fault = faults.shift();
    if (fault) return fault(response);
    const headers = { authorization: String(request.headers.authorization) };
    const gone = new AbortController();
    response.on("close", () => gone.abort());
    await fetch(apiUrl + request.url?.replace("/hooks", ""), { method: "POST", headers, body, signal: gone.signal })
      .then(async (reply) => response.writeHead(reply.status).end(await reply.text()))
      .catch(() => response.destroy());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return { calls, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/hooks/` };
}

describe("pull", { concurrency: true }, () => {
  test("a delivery that keeps failing holds back only its resource, and is not acknowledged", async (t) => {
    const tenant = await newTenant();
    await tenant.seed("a", "a", "a", "b", "b", "c");
    let broken = true;
    const handled = new Set<string>();
    const loop = start(t, { ...tenant.options, leaseSeconds: 1 }, async (delivery) => {
      await sleep(1);
      if (broken && label(delivery) === "a2") throw new RangeError();
      handled.add(label(delivery));
    });
    await eventually(async () => (await tenant.count("delivered")) === 4);
    assert.deepEqual([...handled].sort(), ["a1", "b1", "b2", "c1"]);
    assert.ok(loop.errors.some((error) => error instanceof HandlerError && error.cause instanceof RangeError));
    broken = false;
    await eventually(async () => (await tenant.count("delivered")) === 6);
    assert.deepEqual([...handled].slice(4), ["a2", "a3"]);
    await loop.stop();
  });

  for (const resources of [["a"], ["a", "a"]]) {
    test(`a lease that ends in a reply of ${resources.length} is outlived`, async (t) => {
      const tenant = await newTenant();
      await tenant.seed(...resources);
      const firstAttempts: string[] = [];
      const loop = start(t, { ...tenant.options, leaseSeconds: 1 }, async (delivery) => {
        if (delivery.attempt === 1 && firstAttempts.push(label(delivery))) await sleep(1200);
      });
      await eventually(async () => (await tenant.count("delivered")) === resources.length);
      await loop.stop();
      assert.deepEqual(firstAttempts, ["a1"]);
      assert.ok(resources.length > 1 || (loop.errors[0] as ApiError).reason === "lease_expired");
    });
  }

  test("it backs off, keeps its receipt, and acknowledges when it stops", async (t) => {
    const tenant = await newTenant();
    await tenant.seed("a", "a");
    const { url, calls } = await proxy(t, [
      undefined,
      (response) => response.writeHead(429, { "retry-after": "1" }).end("{}"),
      (response) => response.writeHead(502).end("<h1>Bad gateway</h1>"),
      (response) => response.destroy(),
      undefined,
      (response) => response.writeHead(503).end(),
    ]);
    const handled: string[] = [];
    const loop = start(t, { ...tenant.options, url, max: 1 }, (delivery) => {
      if (handled.push(label(delivery)) === 2) loop.stop();
    });
    await loop.done;
    assert.deepEqual(handled, ["a1", "a2"]);
    assert.equal(await tenant.count("delivered"), 2);
    const statuses = loop.errors.map((error) => (error as ApiError).status);
    assert.deepEqual(statuses, [429, 502, undefined, 503]);
    assert.equal(new Set(calls.slice(1, 5).map((call) => call.ack)).size, 1);
    assert.ok(calls[2].at - calls[1].at > 990 && calls[4].at - calls[3].at > 490);
    assert.equal(calls.at(-1)?.max, 0);
  });

  test("a stop ends a call that waits", async (t) => {
    const { url, calls } = await proxy(t, [() => {}]);
    const loop = start(t, { ...(await newTenant()).options, url }, () => {});
    await eventually(() => calls.length === 1);
    await loop.stop();
    assert.deepEqual([loop.errors, calls.length], [[], 1]);
  });

  test("what cannot get better ends it, with nothing acknowledged", async (t) => {
    const tenant = await newTenant();
    await tenant.seed("a");
    const { url, calls } = await proxy(t, [(response) => response.writeHead(307, { location: "/hooks" }).end()]);
    const asAdmin = { apiKey: `${process.env.FANLANE_API_ADMIN_TOKEN}\n`, tenant: tenant.id };
    const cases: [Partial<PullOptions>, object][] = [
      [{ apiKey: "wrong" }, { name: "ApiError", status: 401, reason: "invalid_credentials" }],
      [{ endpointId: "ep/none" }, { name: "ApiError", reason: "not_found" }],
      [{ url }, { name: "ApiError", status: 307 }],
      [{ url: "localhost:8080" }, TypeError],
      [{ secret: undefined }, TypeError],
      [{ max: 0 }, TypeError],
      [{ ...asAdmin, secret: "whsec_AAAA" }, { name: "VerificationError" }],
    ];
    for (const [options, error] of cases) {
      const onError = (unexpected: Error) => assert.fail(unexpected);
      await assert.rejects(pull({ ...tenant.options, ...options, onError }, assert.fail as never), error);
    }
    assert.deepEqual([calls.length, await tenant.count("delivered")], [1, 0]);
  });
});
