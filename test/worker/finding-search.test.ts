import { env } from "cloudflare:workers";
import { beforeAll, expect, test } from "vitest";

import { listFindings } from "../../src/findings/list.ts";
import { findings } from "../../src/findings/tables.ts";
import { repositories } from "../../src/install/repositories/tables.ts";
import { openDatabase } from "../../src/platform/database.ts";

const db = openDatabase(env.DB);
const STORED = [
  {
    id: "transfer",
    repositoryId: 1,
    pullNumber: 4,
    number: 1,
    path: "src/pay.ts",
    line: 3,
    title: "Überweisung wird doppelt gebucht",
  },
  {
    id: "discount",
    repositoryId: 1,
    pullNumber: 4,
    number: 3,
    path: "src/cart.ts",
    line: 25,
    title: "Discount applied twice",
  },
  {
    id: "stock",
    repositoryId: 2,
    pullNumber: 4,
    number: 2,
    path: "src/stock.ts",
    line: 24,
    endLine: 26,
    title: "100% of the stock is held",
  },
];

beforeAll(async () => {
  for (const [index, name] of ["acme/shop", "acme/workshop"].entries()) {
    await db.insert(repositories).values({
      id: index + 1,
      name,
      lowerName: name,
      installationId: 1,
      isPrivate: true,
      observedAt: 0,
    });
  }
  for (const [createdAt, row] of STORED.entries()) {
    await db.insert(findings).values({
      status: "open",
      fingerprint: row.id,
      quote: "",
      severity: "high",
      category: "correctness",
      body: "",
      confidence: 1,
      rationale: "",
      runId: "run",
      headSha: "head",
      createdAt,
      ...row,
    });
  }
});

test.each([
  ["überweisung", ["transfer"]],
  ["U\u0308BERWEISUNG", ["transfer"]],
  ["twice discount", ["discount"]],
  ["discount stock", []],
  ["F3", ["discount"]],
  ["src/stock.ts:25", ["stock"]],
  ["`./src/stock.ts#L26`", ["stock"]],
  ["src/stock.ts:27", []],
  ["Acme/Shop#4", ["discount", "transfer"]],
  ["shop#4 f1", ["transfer"]],
  ["https://github.com/acme/workshop/pull/4/files", ["stock"]],
  ["%", ["stock"]],
  ["'", []],
  [Array.from({ length: 10 }, (_, index) => `абвгдежзийклмн${index}:1`).join(" "), []],
  ["абвгдежзийклмнопрстуфхцчшщъыьэюяαβγδεζηθικλμνξοπρστυφχψωàáâãäå", []],
])("a search for %s finds %j", async (search, ids) => {
  const found = await listFindings(db, {
    repositoryIds: [1, 2],
    search,
    status: "open",
    severity: "high",
    category: "correctness",
    limit: 10,
  });
  expect(found.map(({ id }) => id)).toEqual(ids);
});
