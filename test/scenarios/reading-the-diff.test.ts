import { expect, test } from "vitest";

import type { Details } from "../../sandbox/scenario/pull.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();
type Files = NonNullable<Details<"openPull">["files"]>;

function oneLineFiles(count: number, extension = "ts"): Files {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`f/${index}.${extension}`, `use(${index});\n`]),
  );
}

async function review(files: Files, base: Files = {}) {
  const repo = await sandbox.repo({ files: { "README.md": "Shop\n", ...base } });
  const pull = await repo.openPull({ files });
  await sandbox.settle();
  return { pull, body: pull.reviews()[0]?.body };
}

function prompts() {
  return JSON.stringify(sandbox.model.log.map(({ request }) => request));
}

function requestsTo(pattern: RegExp) {
  return sandbox.github.log.filter(({ path }) => pattern.test(path));
}

test.each([31, 101, 301])("all %i files are read, from the paged list", async (count) => {
  sandbox.model.script({ findings: [] });
  const { body } = await review(oneLineFiles(count));

  expect(body).toContain(`${count} of ${count} files`);
  expect(new Set(prompts().match(/use\(\d+\);/g)).size).toBe(count);
  expect(sandbox.github.log.filter(({ status }) => status === 406)).toEqual([]);
});

test("files past the 3,000 that GitHub lists make the review partial, never clean", async () => {
  sandbox.model.script({ findings: [] });
  const { pull, body } = await review(oneLineFiles(3_005));

  expect(body).toContain("This review is partial");
  expect(body).toContain("of 3,005 files");
  expect(body).toContain("5 files that GitHub does not list");
  expect(body).not.toContain("No findings");
  expect(pull.checks().map(({ conclusion }) => conclusion)).not.toContain("success");
});

test("a file with no patch is named to the model, and the review says that it was not read", async () => {
  sandbox.model.script({ findings: [] });
  const rows = Array.from({ length: 4_000 }, (_, index) => `"${index}": "${"x".repeat(130)}"`);
  const { body } = await review({
    "map.json": `{\n${rows.join(",\n")}\n}\n`,
    "app.ts": 'import map from "./map" with { type: "json" };\n',
  });

  expect(prompts()).toContain("map.json");
  expect(body).toContain("1 of 2 files");
  expect(body).toMatch(/Not read:\*\* `map\.json`/);
});

test("binary and deleted files are not fetched, and the rest is reviewed", async () => {
  sandbox.model.script({ findings: [{ path: "a.ts", line: 1, title: "Wrong", body: "Keep 1." }] });
  const { pull, body } = await review(
    { "old.png": null, "new.webp": new Uint8Array([0xff, 0xfe, 0]), "a.ts": "use(2);\n" },
    { "old.png": new Uint8Array([0x89, 0x50, 0, 1, 2, 3]), "a.ts": "use(1);\n" },
  );

  expect(pull.inlineComments()).toMatchObject([{ path: "a.ts", line: 1 }]);
  expect(body).toContain("1 of 3 files. Skipped: `new.webp`, `old.png` (binary).");
  expect(requestsTo(/\.(png|webp)$/)).toEqual([]);
});

test("a CRLF file gives the same line, quote and fingerprint as its LF twin", async () => {
  sandbox.model.script({ findings: [{ path: "a.ts", line: 2, title: "Wrong", body: "Keep b." }] });
  for (const end of ["\n", "\r\n"]) {
    const { pull } = await review({ "a.ts": `a${end}c${end}` }, { "a.ts": `a${end}b${end}` });
    expect(pull.inlineComments()).toMatchObject([{ line: 2 }]);
  }

  const query = "SELECT quote, fingerprint FROM findings WHERE body = 'Keep b.'";
  const { results } = await sandbox.db.prepare(query).all();
  expect(results).toEqual([{ quote: "c", fingerprint: expect.any(String) }, results[0]]);
});

test("a reviewer's search finds code outside the diff", async () => {
  sandbox.model.script({ findings: [], toolTurns: 1, search: "TOTAL(" });
  await review({ "a.ts": "use(1);\n" }, { "caller.ts": "pay(total(cart));\n" });

  expect(prompts()).toContain("pay(total(cart));");
  expect(requestsTo(/\/tarball\//)).toHaveLength(1);
});
