import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

import { expect, onTestFinished, test } from "vitest";

const PLANTED: [rule: string, from: string, to: string][] = [
  ["platform-imports-only-below", "src/platform/a.ts", "src/pulls/b.ts"],
  ["findings-imports-only-below", "src/findings/a.ts", "src/learning/b.ts"],
  ["github-imports-only-below", "src/github/a.ts", "src/model/b.ts"],
  ["every-folder-has-a-layer", "src/api/a.ts", "src/utils/b.ts"],
  ["contract-stands-alone", "src/contract/a.ts", "src/platform/b.ts"],
  ["engine-touches-no-binding", "src/engine/a.ts", "src/github/b.ts"],
  ["dashboard-sees-only-the-contract", "dashboard/a.ts", "src/pulls/b.ts"],
  ["worker-holds-no-stand-in", "src/worker.ts", "sandbox/b.ts"],
];

test("the import check catches a planted breach of each rule", () => {
  const root = mkdtempSync(join(tmpdir(), "winnow-imports-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  function write(path: string, text: string) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  for (const [, from, to] of PLANTED) {
    write(to, "export {};\n");
    write(from, `import "${"../".repeat(from.split("/").length - 1)}${to}";\n`);
  }

  const options = ["--config", resolve(".dependency-cruiser.cjs"), "src", "dashboard"];
  const { status, stdout } = spawnSync(resolve("node_modules/.bin/depcruise"), options, {
    cwd: root,
    encoding: "utf8",
  });
  expect(status).not.toBe(0);
  for (const [rule, from] of PLANTED) expect(stdout).toContain(`${rule}: ${from}`);
});
