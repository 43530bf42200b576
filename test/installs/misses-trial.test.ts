import { join } from "node:path";

import { expect, onTestFinished, test } from "vitest";

import { startSandbox } from "../../sandbox/sandbox.ts";
import { CART, ROUNDING } from "../support/cart.ts";
import { checkout, scratch, winnow } from "../support/command-line.ts";

test("the cases that an install exports are tried as they are, in a clone", async () => {
  const { dir: stateDir } = scratch();
  const sandbox = await startSandbox({ stateDir });
  onTestFinished(() => sandbox.close());
  const repo = await sandbox.repo();
  async function merged(cart: string, body: string) {
    const pull = await repo.openPull({ files: { "cart.ts": cart }, body });
    await sandbox.settle();
    const { sha } = await pull.merge();
    await sandbox.settle();
    return { head: pull.headSha, sha };
  }
  sandbox.model.script({ findings: [] });
  const faulty = await merged(CART, "Add the cart");
  const rounded = CART.replace("sum * rate", "Math.round(sum * rate)");
  const fix = await merged(rounded, "Round the total. A regression from #1.");
  const exported = (await sandbox.as("owner").get("/misses/cases", { repo: repo.name })).body;

  const clone = checkout({ "README.md": "Replaced by the fetch\n" });
  clone.git("fetch", "--quiet", join(stateDir, "github/git", `${repo.id}.git`), fix.sha);
  clone.git("reset", "--quiet", "--hard", fix.sha);
  sandbox.model.script({ findings: [ROUNDING] });
  const { stdout, stderr, status } = await winnow(
    ["trial", "--cases", "-", "--budget", "5", "--json"],
    {
      cwd: clone.dir,
      env: { ANTHROPIC_API_KEY: sandbox.model.apiKey, ANTHROPIC_BASE_URL: sandbox.model.url },
      input: JSON.stringify(exported),
    },
  );

  expect(status, stderr).toBe(0);
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({ leftOut: [], summary: { bugs: 1, caught: 1 } });
  expect(report.cases[0]).toMatchObject({ repo: repo.name, commit: faulty.head, fix: fix.head });
});
