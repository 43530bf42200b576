import { expect, test } from "vitest";

import { CART, NULL_CHECK, ROUNDING } from "../support/cart.ts";
import { checkout, winnow } from "../support/command-line.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();

/** A reviewed pull request, and a clone on its branch. */
async function reviewed() {
  sandbox.model.script({ findings: [NULL_CHECK, ROUNDING] });
  const repo = await sandbox.repo();
  const pull = await repo.openPull({ branch: "cart", files: { "cart.ts": CART } });
  await sandbox.settle();
  const clone = checkout({ "README.md": "Shop\n" });
  clone.git("remote", "add", "origin", `https://github.com/${repo.name}.git`);
  clone.git("switch", "--quiet", "--create", "cart");
  const env = {
    WINNOW_URL: sandbox.url,
    WINNOW_TOKEN: await sandbox.token("owner", ["admin"]),
    GITHUB_TOKEN: (await sandbox.github.actions.workflowToken({ repo: repo.name })).token,
    GITHUB_API_URL: sandbox.github.apiUrl,
    ANTHROPIC_API_KEY: sandbox.model.apiKey,
    ANTHROPIC_BASE_URL: sandbox.model.url,
  };
  const run = (...args: string[]) => winnow(args, { cwd: clone.dir, env });
  const json = async (...args: string[]) => {
    const { stdout, stderr } = await run(...args, "--json");
    expect(stdout, stderr).not.toBe("");
    return JSON.parse(stdout);
  };
  return { repo, pull, clone, run, json };
}

test("findings and feedback take the repository and the pull request from the checkout", async () => {
  const { pull, clone, run, json } = await reviewed();
  expect((await run("findings")).stdout).toMatch(/has 2 open findings.*F1 \(high\) cart.ts:2/s);
  const { finding } = await json("feedback", "F2", "up", "useful", "good", "catch");
  expect(finding.verdicts).toMatchObject([{ rating: "up", reason: "useful", note: "good catch" }]);

  await sandbox.as("owner").post("/findings/dismiss", { ...pull.ref, finding: "F1" });
  const prompt = (await run("findings", "--format", "prompt")).stdout;
  expect(prompt.match(/^F\d/gm)).toEqual(["F2"]);
  expect((await json("findings", "--all")).findings).toHaveLength(2);

  clone.git("switch", "--quiet", "--create", "other");
  expect((await run("findings")).stderr).toContain("no pull request from the branch other");
  expect(await json("findings", "--pr", String(pull.number))).toMatchObject({ caveat: null });
});

test("every command on a repository infers it, and still takes it by name", async () => {
  const { repo, clone, run, json } = await reviewed();
  const { learning } = await json("learn", "Amounts", "are", "in", "cents.");
  expect(learning.text).toBe("Amounts are in cents.");
  expect((await json("learn", repo.name, "Times are UTC.")).learning.text).toBe("Times are UTC.");
  expect((await json("learning", learning.id, "up")).learning.id).toBe(learning.id);
  expect((await json("repos", "set", "--max-findings", "7")).maxFindings).toBe(7);
  expect((await json("repos", "get")).maxFindings).toBe(7);
  clone.write({ "known.md": (await run("knowledge")).stdout });
  expect((await run("knowledge", "set", "known.md")).stdout).toContain(repo.name);
});

test("the install's suppression reaches a local review and one with a workflow's token", async () => {
  const { repo, pull, clone, run, json } = await reviewed();
  const dismissal = { ...pull.ref, finding: "F2", reason: "false-positive" };
  await sandbox.as("owner").post("/findings/dismiss", dismissal);
  const expected = { findings: [{ line: 2 }], hidden: [{ line: 5, hiddenBy: "suppression" }] };
  clone.write({ "cart.ts": CART });
  expect(await json("review")).toMatchObject(expected);

  const draft = await repo.openPull({ draft: true, files: { "cart.ts": CART } });
  expect(await json("review", "--pr", String(draft.number), "--post")).toMatchObject(expected);
  expect(sandbox.github.read.reviewComments(draft.ref)).toHaveLength(1);

  const calls = sandbox.model.log.length;
  const taken = await run("review", "--pr", String(pull.number), "--post");
  expect(taken).toMatchObject({ status: 0, stderr: expect.stringContaining("already reviewed") });
  expect([sandbox.model.log.length, sandbox.github.read.reviews(pull.ref).length]).toEqual([
    calls,
    1,
  ]);
});
