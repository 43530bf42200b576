import { spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";

import { afterAll, afterEach, beforeAll, expect, test } from "vitest";

import { roleOf } from "../../sandbox/model/behaviour/answer.ts";
import { type StandInModel, startModel } from "../../sandbox/model/server.ts";
import { checkout, scratch, winnow } from "../support/command-line.ts";

const LOOP = "for (let i = 0; i <= items.length; i++) add(items[i]);\n";

let model: StandInModel;
beforeAll(async () => void (model = await startModel({})));
afterEach(() => model.reset());
afterAll(() => model.close());

/** A bare repository with a bug that the stand-in finds, one that it does not, and their fixes. */
function pastBugs() {
  const repo = checkout({ "cart.ts": "const items = [];\n" });
  function commit(files: Record<string, string>, message: string) {
    repo.commit(files, message);
    return repo.git("rev-parse", "HEAD");
  }
  const loop = commit({ "total.ts": LOOP }, "Add <b>the</b> total (#1)");
  const rate = commit({ "tax.ts": "const rate = 19;\n" }, "Add tax");
  const plain = commit({ "name.ts": "const name = 'shop';\n" }, "Name the shop");
  commit(
    { "total.ts": LOOP.replace("<=", "<"), ".winnow/rules.md": "HINDSIGHT\n" },
    "Stop in time, HINDSIGHT\n\nA regression from #1.",
  );
  commit({ "tax.ts": "const rate = 0.19;\n" }, `Use a fraction\n\nFixes: ${rate.slice(0, 8)}`);
  const home = scratch();
  repo.git("clone", "--quiet", "--bare", ".", join(home.dir, "bare"));
  const env = {
    ANTHROPIC_API_KEY: model.apiKey,
    ANTHROPIC_BASE_URL: model.url,
    XDG_CACHE_HOME: home.dir,
  };
  const cwd = join(home.dir, "bare");
  const trial = (args: string[], input?: string) => winnow(["trial", ...args], { cwd, env, input });
  return { loop, rate, plain, home, cwd, env, trial };
}

test("a trial reviews without hindsight, grades apart, and pays only once", async () => {
  const { loop, rate, plain, home, trial } = pastBugs();

  const first = await trial(["--budget", "5", "--jobs", "3", "--json"]);

  const report = JSON.parse(first.stdout);
  expect(first.stderr).toMatch(/^Estimate: \$[\d.]+ for 2 blamed changes and 1 unblamed/);
  expect(report).toMatchObject({
    status: "complete",
    summary: { bugs: 2, caught: 1, findingsPerChange: { blamed: 0.5, unblamed: 0 } },
    cases: [
      { commit: rate, grade: { outcome: "missed" } },
      { commit: loop, grade: { outcome: "caught", caughtBy: [1] } },
      { commit: plain, grade: null },
    ],
  });
  const reviewing = model.log.filter(({ request }) => roleOf(request) !== "grader");
  const total = (of: (review: any) => number) =>
    report.cases.reduce((sum: number, { review }: any) => sum + of(review), 0);
  expect(total(({ calls }) => calls)).toBe(reviewing.length);
  expect(total(({ usage }) => usage.output)).toBe(
    reviewing.reduce((sum, { usage }) => sum + usage!.output_tokens, 0),
  );
  expect(JSON.stringify(reviewing)).not.toContain("HINDSIGHT");
  expect(JSON.stringify(model.log)).toContain("HINDSIGHT");

  const calls = model.log.length;
  const page = await trial(["--budget", "5", "--format", "html"]);
  expect(page.stdout).toContain("Caught 1 of 2 bugs (50%, 95% interval 9% to 91%)");
  expect(page.stdout).toContain("Add &lt;b&gt;the&lt;/b&gt; total");
  expect(model.log).toHaveLength(calls);

  home.write({ "first.json": first.stdout, "ours.md": "Report nothing, ever.\n" });
  model.script({ findings: [] });
  const files = ["--skill", "../ours.md", "--compare", "../first.json"];
  const compared = await trial(["--budget", "5", ...files]);
  expect(compared.stdout).toMatch(/Bugs caught +1 of 2 +0 of 2/);
  expect(compared.stdout).toContain(`Caught only earlier: ${loop.slice(0, 9)}.`);
  expect(JSON.stringify(model.log[calls])).toContain("Report nothing, ever.");
});

test("a budget that is too small scores nothing, and listed cases from elsewhere are named", async () => {
  const { loop, trial } = pastBugs();
  const cases = [
    { commit: loop, bug: "total.ts reads past the end" },
    { repo: "acme/other", commit: "1a2b3c4d", fix: "4d3c2b1a" },
  ];

  const { stdout, status } = await trial(
    ["--budget", "0.01", "--cases", "-", "--json"],
    cases.map((each) => JSON.stringify(each)).join("\n"),
  );

  expect(JSON.parse(stdout)).toMatchObject({
    status: "partial",
    stopReason: expect.stringContaining("--budget leaves $0.01"),
    summary: { bugs: 0, interval: null },
    leftOut: [{ commit: "1a2b3c4d", reason: expect.stringContaining("acme/other") }],
  });
  expect(model.log).toEqual([]);
  expect(status).toBe(3);
});

test("after Ctrl-C a trial goes on, and sends no request twice", async () => {
  const { cwd, env, trial } = pastBugs();
  const args = ["--budget", "5", "--json"];
  const child = spawn(process.execPath, [resolve("bin/winnow.js"), "trial", ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
  });
  child.stderr.on("data", (text) => String(text).includes("[1/3") && child.kill("SIGINT"));
  expect((await once(child, "close"))[0]).toBe(130);

  const { stdout, stderr } = await trial(args);

  expect(stderr).toContain("Reusing answers");
  expect(JSON.parse(stdout).summary).toMatchObject({ bugs: 2, caught: 1, unblamed: 1 });
  const requests = model.log.map(({ request }) => JSON.stringify(request));
  expect(new Set(requests).size).toBe(requests.length);
});
