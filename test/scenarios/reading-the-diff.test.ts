import { expect, test } from "vitest";

import type { Details, Pull } from "../../sandbox/scenario/pull.ts";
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

async function enforcedRepo(files: Files) {
  await sandbox.settings({ repository_defaults: { gate: "enforce" } });
  sandbox.model.script({ findings: [] });
  return sandbox.repo({ files: { "README.md": "Shop\n", ...files } });
}

function gate(pull: Pull) {
  const check = pull.checks().findLast(({ headSha }) => headSha === pull.headSha);
  return `${check?.conclusion}: ${check?.output.summary}`;
}

function many(name: (index: number) => string, content: (index: number) => Files[string]): Files {
  return Object.fromEntries(
    Array.from({ length: 25 }, (_, index) => [name(index), content(index)]),
  );
}

test("a pull request cannot take its own code out of the review", async () => {
  const auth = Array.from({ length: 20 }, (_, index) => `check(${index});\n`).join("");
  const repo = await enforcedRepo({ "src/auth.ts": auth, "ci.yml.disabled": "run: leakSecrets\n" });
  const pull = await repo.openPull({
    renames: { "src/auth.ts": "src/vendor/auth.ts", "ci.yml.disabled": ".github/workflows/ci.yml" },
    files: {
      ".gitattributes": "src/** linguist-generated\n",
      "STEWARD.md": "## Skip\n- `src/`\n",
      "src/auth/bypass.ts": "// @generated\nletAnyoneIn();\n",
      "src/marketplace/vendor/payout.ts": "payMe();\n",
      "src/vendor/auth.ts": `${auth}allowAll();\n`,
      "third_party/lib": { submodule: "ab".repeat(20) },
    },
  });
  await sandbox.settle();

  for (const code of [
    "letAnyoneIn",
    "payMe",
    "allowAll",
    "leakSecrets",
    "Subproject commit abab",
  ]) {
    expect(prompts()).toContain(code);
  }
  expect(pull.reviews()[0]?.body).toMatch(/7 of 7 files.*`linguist-generated`/);
});

test("source that cannot be decoded, and a removal too large to show, fail the gate", async () => {
  const rows = (name: string, count: number) =>
    Array.from(
      { length: count },
      (_, index) => `${name}(${index}, "${"a b ".repeat(50)}");\n`,
    ).join("");
  const repo = await enforcedRepo({
    "a.ts": "a();\n",
    "cut.ts": rows("cut", 1700),
    "gone.ts": rows("gone", 1700),
  });
  const pull = await repo.openPull({
    files: {
      "job.sql": { base64: Buffer.from("\uFEFFDROP TABLE users;\n", "utf16le").toString("base64") },
      "a.ts": "a();\n// \0\neval(input);\n",
      "cut.ts": rows("cut", 100),
      "gone.ts": null,
    },
  });
  await sandbox.settle();

  expect(gate(pull)).toMatch(/^failure: .*partial\. 4 files could not be read/);
  expect(pull.reviews()[0]?.body).toMatch(/0 of 4 files.*UTF-16.*NUL byte/);
});

test("modes, fixtures and generated files pass in a few requests, and the check counts them", async () => {
  const generated = (line: string) =>
    `// Licence\n\n// DO NOT EDIT.\n${"keep();\n".repeat(20)}${line}\n`;
  const script = (index: number) => `bin/${index}.sh`;
  const repo = await enforcedRepo({
    ...many(script, (index) => `echo ${index}\n`),
    ".gitattributes": "api/** linguist-generated\n",
    "types.go": generated("before();"),
  });
  const pull = await repo.openPull({
    files: {
      ...many(script, () => ({ executable: true })),
      ...many(
        (index) => `fixtures/${index}.bin`,
        (index) => Uint8Array.of(0, 1, 200, index),
      ),
      "api/client.ts": "notPaidFor();\n",
      "types.go": generated("notPaidFor();"),
    },
  });
  await sandbox.settle();

  expect(gate(pull)).toMatch(/^success: .* 27 files were skipped\.$/);
  expect(prompts()).toContain("bin/24.sh [modified; mode changed from 100644 to 100755");
  expect(prompts()).not.toContain("notPaidFor");
  expect(requestsTo(/\/git\/blobs\/|\.(sh|bin)$/)).toEqual([]);
  // Linked issues and other repositories' privacy are asked for whatever the files are.
  const forFiles = requestsTo(/\/graphql$|\/tarball\/|\/compare\//).filter(
    ({ body }) => !/closingIssuesReferences|isPrivate/.test(JSON.stringify(body)),
  );
  expect(forFiles).toHaveLength(4);
});

test("a later round reads a new mode, and a file that the base no longer skips", async () => {
  const repo = await enforcedRepo({ ".gitattributes": "api/** linguist-generated\n" });
  const pull = await repo.openPull({
    files: { "api/a.ts": "onceSkipped();\n", "run.sh": "echo\n" },
  });
  await sandbox.settle();
  expect(gate(pull)).toMatch(/1 file was skipped/);
  expect(prompts()).not.toContain("onceSkipped");

  await repo.commit({ ".gitattributes": null });
  await pull.push({ files: { "run.sh": { executable: true } } });
  await sandbox.settle();
  expect(prompts()).toMatch(/onceSkipped[^]*mode 100755: executable/);
  expect(gate(pull)).toMatch(/^success: .*stands\.$/);
});

test("a moved file that gains a NUL in a later push is not taken as unchanged", async () => {
  const text = Array.from({ length: 200 }, (_, index) => `step(${index});\n`).join("");
  const repo = await enforcedRepo({ "src/a.ts": text });
  const pull = await repo.openPull({ renames: { "src/a.ts": "src/b.ts" } });
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^success: .* 1 file was skipped/);

  await pull.push({ files: { "src/b.ts": `// \0\neval(input);\n${text}` } });
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^failure: .*partial/);
});
