// Reads all that an install holds: straight from each store, and through the API.
import { expect } from "vitest";

import type { Sandbox } from "../../sandbox/sandbox.ts";

export const SHOP = "acme/shop";

const TABLES = `SELECT name FROM sqlite_master WHERE type = 'table'
  AND name NOT LIKE 'sqlite_%' AND name NOT GLOB '_*' AND name <> 'd1_migrations'`;

type Question = [path: string, query?: Record<string, string>];

/** Routes whose answers an export carries to another install. */
export const TAUGHT: Question[] = [
  ["/skills/revisions", { target: "team" }],
  ["/skills/revision", { target: "team", revision: "2" }],
  ["/skills/revision", { target: `repo:${SHOP}`, revision: "1" }],
  ["/skills", { target: "own" }],
  ["/skills/selector"],
  ["/library/skill", { name: "sql" }],
  ["/profile/revision", { repo: SHOP, revision: "1" }],
  ["/rules"],
  ["/notes", { repo: SHOP }],
  ["/repos/settings", { repo: SHOP }],
  ["/learnings"],
  ["/decisions", { limit: "500" }],
  ["/history/rows", { repo: SHOP }],
  ["/analytics/outcomes"],
  ["/suggestions/promoted"],
];

/** Routes whose answers stay with the install. */
export const RECORDED: Question[] = [
  ["/me/key"],
  ["/audit"],
  ["/findings", { repo: SHOP, number: "1" }],
  ["/findings", { repo: SHOP, number: "2" }],
  ["/budget/ledger"],
  ["/jobs/failed"],
  ["/history/imports"],
];

async function tablesOf(query: (sql: string) => Promise<any[]>) {
  const tables: Record<string, unknown[]> = {};
  for (const { name } of await query(TABLES)) tables[name] = await query(`SELECT * FROM ${name}`);
  return tables;
}

export async function readStores({ db, bucket, worker }: Sandbox) {
  const { objects } = await bucket.list();
  return {
    d1: await tablesOf(async (sql) => (await db.prepare(sql).all()).results),
    r2: Object.fromEntries(objects.map(({ key, etag }) => [key, etag])),
    pulls: await worker.probe("pullObjects"),
    ledger: await tablesOf((sql) => worker.probe("ledgerRows", sql)),
  };
}

export async function readAnswers(sandbox: Sandbox, cookie: string, questions: Question[]) {
  const answers: Record<string, unknown> = {};
  for (const [path, query = {}] of questions) {
    const target = `/api/v1${path}?${new URLSearchParams(query).toString()}`;
    const { status, body } = await sandbox.as(null).fetch(target, { headers: { cookie } });
    expect(status, `${target}: ${JSON.stringify(body)}`).toBe(200);
    answers[target] = JSON.parse(JSON.stringify(body).replaceAll(sandbox.github.url, ""));
  }
  return answers;
}
