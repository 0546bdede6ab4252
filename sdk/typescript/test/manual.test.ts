// The .mts files are the manual's own blocks, which sdk/install.sh saves beside this one.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createRequire } from "node:module";
import { after, describe, test } from "node:test";
import { drizzle } from "drizzle-orm/node-postgres";
import { InvalidEventError } from "fanlane";
import pg from "pg";
import postgres from "postgres";
import { ensureTenant } from "./client.mjs";
import { apiUrl, databaseUrl, newTenant } from "./stack.js";
import { pay as payWithDrizzle } from "./with-drizzle.mjs";
import { pay as payWithPostgresJs } from "./with-postgres-js.mjs";
import "./emitted.test.mjs";

const pool = new pg.Pool({ connectionString: databaseUrl });
const sql = postgres(databaseUrl);
after(() => Promise.all([pool.end(), sql.end()]));

const examples = {
  "postgres.js": (id: string) => payWithPostgresJs(sql, id),
  Drizzle: (id: string) => payWithDrizzle(drizzle(pool), id),
};

describe("the manual", { concurrency: true }, () => {
  for (const [name, pay] of Object.entries(examples)) {
    test(`${name} pays and emits together`, async () => {
      const tenant = await newTenant({ body_format: "data" });
      const [good, bad] = [randomUUID(), randomUUID()];
      await sql`INSERT INTO invoices VALUES (${good}, ${tenant.id}, 1, 'EUR'), (${bad}, 'no tenant', 1, 'EUR')`;
      await assert.rejects(pay(bad), InvalidEventError);
      await pay(good);
      assert.deepEqual(await tenant.receive(1), [`{"id":"${good}"}`]);
      const paid = await sql`SELECT id FROM invoices WHERE status = 'paid' AND id IN (${good}, ${bad})`;
      assert.deepEqual([...paid], [{ id: good }]);
    });
  }

  test("the worker pulls, and stops at SIGTERM", async (t) => {
    const tenant = await newTenant();
    await tenant.seed("inv_1");
    const { apiKey, endpointId, secret } = tenant.options;
    const worker = spawn(process.execPath, ["--import", "tsx", "worker.mts"], {
      env: { FANLANE_API_URL: apiUrl, FANLANE_API_KEY: apiKey, ENDPOINT_ID: endpointId, WEBHOOK_SECRET: secret },
      stdio: ["ignore", "pipe", "inherit"],
    });
    t.after(() => worker.kill("SIGKILL"));
    assert.equal(String(await once(worker.stdout, "data")), "pulled a.b inv_1\n");
    worker.kill();
    assert.deepEqual(await once(worker, "exit"), [0, null]);
    assert.equal(await tenant.count("delivered"), 1);
  });

  test("the generated client calls the API", async () => {
    const id = randomUUID();
    assert.equal(typeof (await ensureTenant(id)), "string");
    assert.equal(await ensureTenant(id), undefined);
    await assert.rejects(ensureTenant("no tenant"));
  });

  test("the package can be required, and brings no dependency", () => {
    const require = createRequire(import.meta.url);
    assert.equal(typeof require("fanlane").emit, "function");
    const fields = Object.keys(require("./node_modules/fanlane/package.json"));
    assert.deepEqual(
      fields.filter((field) => /dependencies/i.test(field)),
      ["devDependencies"],
    );
  });
});
