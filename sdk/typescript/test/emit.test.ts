import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { after, describe, test } from "node:test";
import { sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import { drizzle as drizzleOnPostgresJs } from "drizzle-orm/postgres-js";
import {
  emit,
  emitBatch,
  emitted,
  IdempotencyConflictError,
  InvalidEventError,
  type NewEvent,
  RawJson,
  SetupError,
  type Transaction,
} from "fanlane";
import pg from "pg";
import postgres from "postgres";
import postgres3 from "postgres-3";
import { databaseUrl, newTenant } from "./stack.js";

type Work = (tx: Transaction) => Promise<unknown>;

const pool = new pg.Pool({ connectionString: databaseUrl });
// Settings that change what a driver returns must not matter.
const sql4 = postgres(databaseUrl, { transform: postgres.camel });
const sql3 = postgres3(databaseUrl, { transform: postgres3.camel, prepare: false });
const underDrizzle = postgres(databaseUrl);
after(() => Promise.all([pool, sql4, sql3, underDrizzle].map((driver) => driver.end())));

async function onPg(work: Work) {
  const client = await pool.connect();
  try {
    await client.query("BEGIN");
    await work(client);
    await client.query("COMMIT");
  } finally {
    await client.query("ROLLBACK");
    client.release();
  }
}

const drivers: Record<string, (work: Work) => Promise<unknown>> = {
  "node-postgres": onPg,
  "postgres.js 4": (work) => sql4.begin((tx) => work(tx)),
  "postgres.js 3": (work) => sql3.begin((tx) => work(tx)),
  Drizzle: (work) => drizzle(pool).transaction((tx) => work((...statement) => tx.execute(sql(...statement)))),
  "Drizzle on postgres.js": (work) =>
    drizzleOnPostgresJs(underDrizzle).transaction((tx) => work((...statement) => tx.execute(sql(...statement)))),
};

const texts: string[] = JSON.parse(readFileSync("values.json", "utf8")).texts;
const nested = (levels: number) => "[".repeat(levels) + "]".repeat(levels);
const values: [unknown, string][] = [
  ...texts.map((text): [unknown, string] => [JSON.parse(text), text]),
  ...texts.map((text): [unknown, string] => [new RawJson(text), text]),
  [[2n ** 64n + 1n, -0, 1e21, new RawJson("19.90")], "[18446744073709551617,-0,1e+21,19.90]"],
  [{ at: new Date(0), none: { toJSON: () => null } }, '{"at":"1970-01-01T00:00:00.000Z","none":null}'],
  [JSON.parse(nested(1000)), nested(1000)],
];
const event = (fields: object = {}): NewEvent => ({
  tenant: "t",
  type: "a.b",
  resourceId: randomUUID(),
  data: 1,
  ...fields,
});

describe("each driver", { concurrency: true }, () => {
  for (const [name, transaction] of Object.entries(drivers)) {
    test(`${name} delivers every value, and only on a commit`, async () => {
      const tenant = await newTenant({ body_format: "data" });
      const events = values.map(([data]) => event({ tenant: tenant.id, resourceId: 7, data }));
      const undone = transaction(async (tx) => {
        await emit(tx, events[0]);
        await emitBatch(tx, events);
        throw new RangeError();
      });
      await assert.rejects(undone, RangeError);
      const sent = [...values, ...values].map(([, text]) => text);
      await transaction(async (tx) => {
        const ids = [];
        for (const one of events) ids.push(await emit(tx, one));
        ids.push(...(await emitBatch(tx, events)), ...(await emitBatch(tx, [])));
        assert.deepEqual(
          (await emitted(tx)).map((e) => [e.id, e.sequence, e.dataJson]),
          ids.map((id, i) => [id, i + 1, sent[i]]),
        );
      });
      assert.deepEqual(await tenant.receive(sent.length), sent);
    });

    test(`${name} carries every field`, async () => {
      await transaction(async (tx) => {
        const fields = { resourceId: `NULL {"\\, ${name}`, apiVersion: "NULL", callbackUrl: " ", traceparent: "00-1" };
        const given = [1, 2].map(() => event({ ...fields, idempotencyKey: randomUUID() }));
        await emit(tx, given[0]);
        await emitBatch(tx, [given[1]]);
        const got = (await emitted(tx)).map(({ id, sequence, dataJson, createdAt, ...rest }) => rest);
        assert.deepEqual(got, given);
      });
    });

    test(`${name} names the outbox's refusals`, async () => {
      const tooLong = event({ data: "x".repeat(921_600) });
      await assert.rejects(
        transaction((tx) => emit(tx, tooLong)),
        (error) => error instanceof InvalidEventError && /^data must be at most 900 KiB/.test(error.message),
      );
      const idempotencyKey = randomUUID();
      const clashing = [event({ idempotencyKey }), event({ idempotencyKey, type: "a.c" })];
      await assert.rejects(
        transaction((tx) => emitBatch(tx, clashing)),
        IdempotencyConflictError,
      );
    });
  }
});

test("ids may be numbers, and a bad callback is no refusal", () =>
  onPg(async (tx) => {
    const id = await emit(
      tx,
      event({ tenant: 12, resourceId: 2n ** 63n, idempotencyKey: 0, callbackUrl: "a\0\ud800" }),
    );
    assert.equal(await emit(tx, event({ tenant: "12", idempotencyKey: "0" })), id);
    const [e, ...others] = await emitted(tx);
    assert.deepEqual(
      [e.tenant, e.resourceId, e.callbackUrl, others],
      ["12", "9223372036854775808", '"a\\u0000\\ud800"', []],
    );
    assert.ok(Math.abs(e.createdAt.getTime() - Date.now()) < 600_000);
  }));

test("what cannot arrive as it is never reaches the database", async () => {
  const loop: unknown[] = [];
  loop.push(loop);
  const refused: [object, RegExp][] = [
    [{ data: undefined }, /data is undefined/],
    [{ data: { lines: [{ tax: undefined }] } }, /data\.lines\[0\]\.tax is undefined/],
    [{ data: new Array(1) }, /data\[0\] is undefined/],
    [{ data: [Number.NaN] }, /is NaN/],
    [{ data: -1 / 0 }, /is -Infinity/],
    [{ data: new Date("soon") }, /invalid date/],
    [{ data: new Map() }, /Map/],
    [{ data: Promise.resolve(1) }, /Promise/],
    [{ data: Buffer.from("a") }, /Uint8Array/],
    [{ data: { f() {} } }, /function/],
    [{ data: loop }, /contain itself/],
    [{ data: JSON.parse(nested(1001)) }, /1000 levels/],
    [{ data: new RawJson('"\ud800"') }, /lone surrogate/],
    [{ resourceId: 2 ** 53 }, /safe integer/],
    [{ resourceId: 1.5 }, /safe integer/],
    [{ resourceId: { id: 1 } }, /resourceId cannot be/],
    [{ resourceId: "a\0" }, /NUL/],
    [{ idempotency_key: "k" }, /no field idempotency_key/],
  ];
  const never: Transaction = () => assert.fail("a statement was run");
  for (const [fields, message] of refused) {
    await assert.rejects(emit(never, event(fields)), { name: "InvalidEventError", message });
    await assert.rejects(emitBatch(never, [event(), event(fields)]), {
      name: "InvalidEventError",
      message: /^event 1: /,
    });
  }
  assert.throws(() => new RawJson('1,"admin":true'), InvalidEventError);
  await assert.rejects(emit(drizzle(pool) as never, event()), /template tag/);
});

test("a database without an outbox is named, and other errors stay the driver's", async (t) => {
  const bare = new pg.Pool({ connectionString: process.env.BARE_DATABASE_URL });
  t.after(() => bare.end());
  await assert.rejects(emit(bare, event()), SetupError);
  const readOnly = sql4.begin("read only", (tx) => emit(tx, event()));
  await assert.rejects(readOnly, { name: "PostgresError", code: "25006" });
});

test("batches in opposite orders do not deadlock", async () => {
  const events = Array.from({ length: 50 }, () => event());
  const orders = [events, events.toReversed(), events, events.toReversed()];
  await Promise.all(orders.map((order) => onPg((tx) => emitBatch(tx, order))));
  await onPg(async (tx) => {
    await emit(tx, events[0]);
    assert.equal((await emitted(tx))[0].sequence, orders.length + 1);
  });
});

test("plain SQL needs what the manual says", async () => {
  const sent = async (tx: Transaction) => (await emitted(tx)).map((e) => [e.resourceId, e.dataJson]);
  const text = JSON.stringify([]);
  await onPg(async (tx) => {
    for (const data of [[], text]) await (tx as pg.Client).query("SELECT fanlane.emit('t', 'a.b', 7, $1)", [data]);
    assert.deepEqual((await sent(tx)).flat(), ["7", "{}", "7", "[]"]);
  });
  await sql3.begin(async (tx) => {
    await tx`SELECT fanlane.emit('t', 'a.b', 7, ${text}::json), fanlane.emit('t', 'a.b', ${8}, ${text}::text)`;
    assert.deepEqual((await sent(tx)).flat(), ["7", '"[]"', "8", "[]"]);
  });
});
