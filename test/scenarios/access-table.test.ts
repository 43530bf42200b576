/// <reference types="vite/client" />
import { beforeAll, expect, test } from "vitest";

import { ApiClient } from "../../sandbox/scenario/api-client.ts";
import { useSandbox } from "../support/sandbox.ts";
import { type Caller, CALLERS, MARK, type Row, type World } from "./access-table/row.ts";

const files = import.meta.glob<{ rows: Row[] }>(["./access-table/*.ts", "!**/row.ts"], {
  eager: true,
});
const rows = Object.values(files).flatMap((file) => file.rows);

const sandbox = useSandbox();
let world: World;
let clients: Record<Caller, ApiClient>;

async function agent(user: string, ...scopes: string[]) {
  return sandbox.as({ token: await sandbox.token(user, scopes) });
}

async function reviewedWorld(): Promise<World> {
  const repo = await sandbox.repo({ name: `acme/${MARK}`, private: true });
  await repo.setRole("writer2", "none");
  const path = `src/${MARK}.ts`;
  const finding = { path, line: 1, severity: "high", category: "correctness" };
  const words = { title: `The ${MARK} total skips an item`, body: `The ${MARK} loop starts at 1.` };
  const body = JSON.stringify({ findings: [{ ...finding, ...words }] });
  await fetch(`${sandbox.controlUrl}/model`, { method: "POST", body });
  const files = { [path]: "for (let i = 1; i < items.length; i++) total += items[i];\n" };
  const pull = await repo.openPull({ title: `Add the ${MARK} total`, files });
  await sandbox.settle();
  return { sandbox, repo, pull };
}

beforeAll(async () => {
  const elsewhere = await sandbox.repo({ name: "acme/elsewhere" });
  world = await reviewedWorld();

  await elsewhere.setRole("stranger", "write");
  const strangerHeaders = { cookie: await sandbox.cookie("stranger"), origin: sandbox.url };
  clients = {
    nobody: sandbox.as(null),
    stranger: new ApiClient(sandbox.url, async () => strangerHeaders),
    "stranger's token": await agent("stranger", "reviews:write", "repos:write"),
    outsider: sandbox.as("writer2"),
    "outsider's token": await agent("writer2", "reviews:write", "repos:write"),
    writer: sandbox.as("writer"),
    "read token": await agent("writer", "read"),
    "reviews:write token": await agent("writer", "reviews:write"),
    "repos:write token": await agent("writer", "repos:write"),
    "admin's read token": await agent("owner", "read"),
    "admin token": await agent("owner", "admin"),
    admin: sandbox.as("owner"),
  };
  await elsewhere.setRole("stranger", "none");
  await sandbox.db.prepare("update write_permissions set checked_at = 0").run();

  for (const row of rows) await row.arrange?.(world);
  await sandbox.settle();
});

async function attempt(row: Row, caller: Caller) {
  const [method, path] = row.operation.split(" ") as [string, string];
  const input: any = (await row.input?.(world, caller)) ?? {};
  return method === "GET" ? clients[caller].get(path, input) : clients[caller].post(path, input);
}

/** Whoever is refused tries first, so that nothing has been used up when they do. */
async function faultsOf(row: Row): Promise<string[]> {
  const faults: string[] = [];
  const refused = CALLERS.filter((caller) => !row.allowed.includes(caller));
  for (const caller of [...refused, ...row.allowed]) {
    const { status, body } = await attempt(row, caller);
    const refusals = caller === "nobody" ? [401] : [403, 404];
    const expected = refused.includes(caller) ? refusals : [200, ...(row.alsoAccept ?? [])];
    const text = JSON.stringify(body);
    const name = `${row.operation}${row.when ? ` (${row.when})` : ""} as ${caller}`;
    if (!expected.includes(status)) {
      faults.push(`${name}: ${status}, not ${expected.join(" or ")}: ${text.slice(0, 200)}`);
    }
    // A refusal repeats the name that the caller gave, which tells them nothing.
    const shown = status === 200 ? text : text.replaceAll(world.repo.name, "");
    const leaks = shown.includes(MARK) || shown.includes(`"repositoryId":${world.repo.id},`);
    if (leaks && /^(outsider|stranger|nobody)/.test(caller)) faults.push(`${name} leaks: ${text}`);
  }
  return faults;
}

// One test for all rows: the sandbox resets its settings and its model's script between tests.
test("each operation admits exactly those whom its row names, and shows outsiders nothing", async () => {
  const faults: string[] = [];
  for (const row of rows) faults.push(...(await faultsOf(row)));
  expect(faults).toEqual([]);
});

test("the lists that show an outsider nothing do show the repository to its writer", async () => {
  for (const path of ["/repos", "/audit", "/budget", "/budget/ledger"]) {
    expect(JSON.stringify((await clients.writer.get(path)).body), path).toContain(MARK);
  }
});

test("an outsider's totals leave out what the repository spent", async () => {
  const { body: own } = await clients.writer.get("/budget");
  expect(own.spentUsd).toBeGreaterThan(0);
  expect((await clients.admin.get("/budget")).body.covers).toBe("install");

  const { body } = await clients.outsider.get("/budget");
  const nothing = { spentUsd: 0, reservedUsd: 0 };
  expect(body).toMatchObject({ ...nothing, month: nothing, day: nothing, runsOutAt: null });
});

test("every operation in the catalogue has a row, and every row an operation", async () => {
  const { body } = await clients.nobody.get("/openapi.json");
  const catalogue = Object.entries<object>(body.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(new Set(rows.map((row) => row.operation))).toEqual(new Set(catalogue));
  expect(rows.filter((row) => row.allowed.length === 0)).toEqual([]);
});
