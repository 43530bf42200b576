import { Ajv2020 } from "ajv/dist/2020.js";
import { beforeAll, describe, expect, test } from "vitest";

import { getMe } from "../../src/contract/api/access.ts";
import { getRepoSettings, listRepos } from "../../src/contract/api/repositories.ts";
import { createClient } from "../../src/contract/client.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();
const admin = () => sandbox.as("owner");
const repo = "acme/Shop";

beforeAll(async () => {
  for (const name of [repo, "acme/blog", "acme/shop-2"]) await sandbox.repo({ name });
  await sandbox.settle();
});

describe("requests", () => {
  test.each([
    ["broken JSON", '{"budget":', 400, "not JSON"],
    ["bytes that are not UTF-8", new Uint8Array([0x22, 0xff, 0x22]), 400, "UTF-8"],
    ["an array", "[]", 400, "expected object"],
    ["an unknown key", '{"budget":{"dayly_usd":1}}', 400, "budget.dayly_usd: unknown key"],
    ["a bad value", '{"budget":{"daily_usd":-1}}', 400, "budget.daily_usd"],
    ["a login for an id", '{"access":{"allowlist":["writer"]}}', 400, "not a login"],
    ["a lease that ends too soon", '{"jobs":{"lease_seconds":780}}', 400, "jobs.lease_seconds"],
    ["a body over the limit", `"${"x".repeat(2 * 1024 * 1024)}"`, 413, "2 MB"],
  ])("%s is refused by name", async (_name, body, status, cause) => {
    const answer = await admin().fetch("/api/v1/settings", { method: "POST", body });
    expect(answer.status).toBe(status);
    expect(answer.body.error.message).toContain(cause);
  });

  test("a body saved with a byte-order mark and CRLF is read like a clean one", async () => {
    const body = '\uFEFF{\r\n"budget": {"run_usd": 4}\r\n}\r\n';
    const answer = await admin().fetch("/api/v1/settings", { method: "POST", body });
    expect(answer.body.budget.run_usd).toBe(4);
  });

  test.each(["limit=many", "limit=0", "limit=1&limit=2", "cursor=elsewhere", "limt=1"])(
    "the query %s is refused by name",
    async (query) => {
      const { status, body } = await admin().fetch(`/api/v1/repos?${query}`);
      expect([status, body.error.message.split(":")[0]]).toEqual([400, query.split("=")[0]]);
    },
  );

  test("answers and errors alike are JSON that nothing caches or frames", async () => {
    const answers = [await admin().get("/me"), await admin().get("/nothing")];
    answers.push(await sandbox.as(null).get("/me"));
    expect(answers.map(({ status }) => status)).toEqual([200, 404, 401]);
    for (const { headers } of answers) {
      expect(Object.fromEntries(headers)).toMatchObject({
        "content-type": "application/json",
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
        "x-frame-options": "DENY",
      });
    }
  });

  test("the typed client pages through a list, and throws the API's errors", async () => {
    const token = await sandbox.token("writer", ["read"]);
    const call = createClient(sandbox.url, { authorization: `Bearer ${token}` });
    const first = await call(listRepos, { limit: 2 });
    const second = await call(listRepos, { limit: 2, cursor: first.nextCursor! });
    const names = [...first.repos, ...second.repos].map((row) => row.repo);
    expect([names, second.nextCursor]).toEqual([["acme/blog", repo, "acme/shop-2"], null]);

    const missing = call(getRepoSettings, { repo: "acme/none" });
    await expect(missing).rejects.toMatchObject({ status: 404, code: "not_found" });
    await expect(createClient(sandbox.url)(getMe, {})).rejects.toMatchObject({ status: 401 });
  });

  test("every schema in the OpenAPI description compiles, and describes the answer", async () => {
    const { body: api } = await sandbox.as(null).get("/openapi.json");
    const ajv = new Ajv2020({ strict: false, validateFormats: false });
    const compile = (content: object) =>
      ajv.compile({ ...Object.values<any>(content)[0].schema, components: api.components });
    const operations = Object.values<object>(api.paths).flatMap((path) => Object.values<any>(path));
    for (const { requestBody, responses } of operations) {
      if (requestBody) compile(requestBody.content);
      compile(responses[200].content);
    }
    expect(new Set(operations.map((each) => each.operationId)).size).toBe(operations.length);

    const { get, post } = api.paths["/repos/settings"];
    expect(get.parameters).toMatchObject([{ name: "repo", in: "query", required: true }]);
    const { body } = await admin().get("/repos/settings", { repo });
    expect(compile(get.responses[200].content)(body)).toBe(true);
    expect(compile(post.requestBody.content)({ repo, mode: "sometimes" })).toBe(false);
  });
});

describe("settings", () => {
  async function latestChanges(query: { limit: number; repo?: string }) {
    const { body } = await admin().get("/audit", query);
    return body.entries.map(({ subject, before, after }: any) => [subject, before, after]);
  }

  test("a change keeps the other keys, null restores the default, and both are audited", async () => {
    const changed = await admin().post("/settings", { budget: { enabled: false, daily_usd: 40 } });
    expect(changed.body.budget).toMatchObject({ enabled: false, monthly_usd: 200 });
    const restored = await admin().post("/settings", { budget: { enabled: null } });
    expect(restored.body.budget.enabled).toBe(true);
    expect(await latestChanges({ limit: 2 })).toEqual([
      ["budget.enabled", false, true],
      ["budget.enabled", true, false],
    ]);
  });

  test("a price is added and removed under its model's full name", async () => {
    const price = { input: 1, output: 2, cache_write: 3, cache_read: 4 };
    const added = await admin().post("/settings", { prices: { "model-1.5": price } });
    expect(added.body.prices).toEqual({ "model-1.5": price });
    const removed = await admin().post("/settings", { prices: { "model-1.5": null } });
    expect(removed.body.prices).toEqual({});
  });

  test("a repository follows the install's default until it sets its own", async () => {
    const change = (changes: object) =>
      sandbox.as("writer").post("/repos/settings", { repo: "ACME/shop", ...changes });
    await admin().post("/settings", { repository_defaults: { maxFindings: 5, mode: "staged" } });
    const own = { repo, maxFindings: 7, mode: "staged", overridden: ["maxFindings"] };
    expect((await change({ maxFindings: 7 })).body).toMatchObject(own);
    expect((await change({ maxFindings: null })).body).toMatchObject({ overridden: [] });
    expect(await latestChanges({ limit: 9, repo })).toEqual([
      ["maxFindings", 7, 5],
      ["maxFindings", 5, 7],
    ]);
  });

  test("a personal key is never shown again, in the audit log either", async () => {
    const writer = sandbox.as("writer");
    const connected = await writer.post("/me/key", { apiKey: " a-made-up-key\r\n" });
    expect(connected.body.connected).toBe(true);
    expect((await admin().get("/me/key")).body.connected).toBe(false);
    const { body: audit } = await writer.get("/audit", { action: "key.connect" });
    expect(audit.entries).toHaveLength(1);
    expect(JSON.stringify([connected.body, audit])).not.toContain("made-up");
    expect((await writer.post("/me/key/remove")).body.connected).toBe(false);
  });
});

// Last, because these break the install.
describe("a broken install", () => {
  async function problems() {
    const { status, body } = await sandbox.as(null).fetch("/healthz");
    const found = body.checks.filter((check: any) => check.status !== "ok");
    const fixes = Object.fromEntries(found.map((check: any) => [check.name, check.fix]));
    return { status, fixes, text: JSON.stringify(body) };
  }

  test("an unexpected failure tells the caller nothing of the inside", async () => {
    await sandbox.db.prepare("drop table personal_keys").run();
    const { status, body } = await admin().get("/me/key");
    expect([status, body.error.code]).toEqual([500, "internal"]);
    expect(body.error.message).not.toMatch(/personal_keys|select/i);
  });

  test("health names each fault with its fix, and no value", async () => {
    expect(await problems()).toMatchObject({ status: 200, fixes: {} });

    const wrong = { GITHUB_PRIVATE_KEY: "wrong-key", ADMIN_USER_IDS: "wrong-login" };
    await sandbox.restart({ vars: { ...wrong, APP_SECRET: "", DRY_RUN: "1" } });
    await sandbox.db.prepare("delete from d1_migrations").run();
    const { status, fixes, text } = await problems();
    expect(status).toBe(503);
    expect(fixes).toEqual({
      migrations: "npx wrangler d1 migrations apply DB --remote",
      GITHUB_PRIVATE_KEY: "npx wrangler secret put GITHUB_PRIVATE_KEY < key.pem",
      APP_SECRET: "npx wrangler secret put APP_SECRET",
      ADMIN_USER_IDS: "npx wrangler secret put ADMIN_USER_IDS",
      DRY_RUN: "echo 0 | npx wrangler secret put DRY_RUN",
    });
    expect(text).not.toContain("wrong-");

    const answer = await sandbox.as(null).get("/me");
    expect([answer.status, answer.body.error.code]).toEqual([503, "misconfigured"]);
  });
});
