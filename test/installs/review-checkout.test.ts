import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";

import { afterAll, afterEach, beforeAll, expect, test } from "vitest";

import { type StandInModel, startModel } from "../../sandbox/model/server.ts";
import { checkout, closedUrl, scratch, winnow } from "../support/command-line.ts";

const LOOP = "for (let i = 0; i <= items.length; i++) add(items[i]);\n// TODO round\n";
const ESCAPE = "\u001B";

let model: StandInModel;
beforeAll(async () => void (model = await startModel({})));
afterEach(() => model.reset());
afterAll(() => model.close());

function changed(base: Record<string, string> = {}) {
  const repo = checkout({ "cart.ts": "const items = [];\n", ...base });
  repo.write({ "total.ts": LOOP });
  return repo;
}

function run(cwd: string, args: string[], env = {}) {
  const provider = { ANTHROPIC_API_KEY: model.apiKey, ANTHROPIC_BASE_URL: model.url };
  return winnow(args, { cwd, env: { ...provider, ...env } });
}

test("a review follows the base's guidance, whatever the change says", async () => {
  const repo = changed({
    ".winnow/rules.md": "Money is integer cents.\n",
    ".winnow/policy.md": "## Severity\nReport low and up.\n",
  });
  repo.write({ ".winnow/policy.md": "## Skip\n- `*.ts`\n" });

  const { stdout, stderr, status } = await run(repo.dir, ["review", "--json", "--fail-on", "high"]);

  const report = JSON.parse(stdout);
  expect(report).toMatchObject({
    status: "complete",
    base: { name: "main" },
    findings: [{ label: "F1", path: "total.ts", line: 1, severity: "high" }],
    hidden: [{ line: 2, hiddenBy: "policy" }],
    banners: [expect.stringContaining("edits review guidance")],
  });
  expect(JSON.stringify(model.log[0]!.request)).toContain("Money is integer cents.");
  const output = model.log.reduce((sum, call) => sum + call.usage!.output_tokens, 0);
  expect(report.usage.output).toBe(output);
  expect(stderr).toContain(`Cost: $${report.costUsd.toFixed(2)} of a $3.00 budget`);
  expect(status).toBe(2);
});

test.each(["text", "markdown"])("%s output carries no escape code and no key", async (format) => {
  const body = `Red ${ESCAPE}[31m ${model.apiKey} ![](https://example.invalid/a.png)`;
  model.script({ findings: [{ path: "total.ts", line: 1, title: "Off by one", body }] });

  const args = ["review", "--format", format, "--fail-on", "high"];
  const { stdout, status } = await run(changed().dir, args);

  expect(stdout).toMatch(/F1 · Medium.*Off by one.*total\.ts:1/);
  expect(stdout.startsWith("## Winnow review")).toBe(format === "markdown");
  for (const unsafe of [ESCAPE, model.apiKey]) expect(stdout).not.toContain(unsafe);
  expect(status).toBe(0);
});

test("SARIF holds the findings, and says when a file went unread", async () => {
  const repo = changed();
  repo.write({ "job.sql": Buffer.from("\uFEFFDROP TABLE users;\n", "utf16le") });

  const { stdout, stderr, status } = await run(repo.dir, ["review", "--format", "sarif"]);

  const [{ results, invocations }] = JSON.parse(stdout).runs;
  expect(results.map(({ level }: any) => level)).toEqual(["error", "note"]);
  expect(invocations).toMatchObject([{ executionSuccessful: false }]);
  expect(stderr).toContain("This run is partial. 1 file could not be read.");
  expect(status).toBe(3);
});

test("a run that reaches its budget stops within it, and does not look clean", async () => {
  const usage = { input_tokens: 100, output_tokens: 15_000 };
  model.script({ findings: [{ path: "total.ts", line: 1, title: "Off by one" }] });
  model.enqueue({ usage });

  const { stdout, stderr, status } = await run(changed().dir, ["review", "--budget", "0.32"]);

  expect(model.log).toHaveLength(1);
  expect(stdout).toMatch(/This review is partial.*--budget/);
  expect(stderr).toMatch(/Cost: \$0\.1\d of a \$0\.32 budget/);
  expect(status).toBe(3);
});

test("a rejected key fails the review, and prints no result", async () => {
  const env = { ANTHROPIC_API_KEY: "sk-ant-not-the-right-key" };
  const { stdout, stderr, status } = await run(changed().dir, ["review"], env);
  expect({ stdout, status }).toEqual({ stdout: "", status: 1 });
  expect(stderr).toMatch(/\nwinnow: .*Anthropic rejected `ANTHROPIC_API_KEY`\.\n$/);
});

test("a model that cannot be reached fails the review, at no cost", async () => {
  const env = { ANTHROPIC_BASE_URL: await closedUrl() };
  const { stdout, stderr, status } = await run(changed().dir, ["review", "--json"], env);
  expect({ stdout, status }).toEqual({ stdout: "", status: 1 });
  expect(stderr).toMatch(/\nCost: \$0\.00 of .*\nwinnow: The model call failed: .*\n$/);
});

test.each([
  ["text", /^Description: local change.*`total\.ts` +\| +Adds 2 lines/s],
  ["markdown", /^## Description: local change.*\| `total\.ts` \| Adds 2 lines/s],
  ["json", /^\{"status":"complete".*"changes":\[\{"path":"total\.ts"/],
])("describe prints %s", async (format, expected) => {
  const { stdout, status } = await run(changed().dir, ["describe", "--format", format]);
  expect(stdout).toMatch(expected);
  expect(status).toBe(0);
});

const FAILURES: [string, string, () => ReturnType<typeof run>][] = [
  [
    "no key",
    "ANTHROPIC_API_KEY is not set",
    () => run(changed().dir, ["review"], { ANTHROPIC_API_KEY: " " }),
  ],
  ["no git repository", "is not in a git repository", () => run(scratch().dir, ["describe"])],
  ["no git", "git could not be run", () => run(changed().dir, ["review"], { PATH: scratch().dir })],
  ["an unknown ref", 'commit named "nope"', () => run(changed().dir, ["review", "--base", "nope"])],
  ["an empty diff", "No changes since main", () => run(checkout({ a: "1" }).dir, ["review"])],
  [
    "too small a budget",
    "--budget allows $0.01",
    () => run(changed().dir, ["review", "--budget", "0.01"]),
  ],
  [
    "an unreachable install",
    "Cannot reach the install at http://127.0.0.1",
    async () => {
      const env = { WINNOW_URL: await closedUrl(), WINNOW_TOKEN: "token" };
      return run(changed().dir, ["review"], env);
    },
  ],
];

test.each(FAILURES)(
  "with %s, one line says so and nothing is spent",
  async (_name, cause, start) => {
    const { stdout, stderr, status } = await start();
    expect({ stdout, status, calls: model.log.length }).toEqual({
      stdout: "",
      status: 1,
      calls: 0,
    });
    expect(stderr).toMatch(/^winnow: [^\n]+\n$/);
    expect(stderr).toContain(cause);
  },
);

test("--staged, paths and --focus narrow a review, and a path that matches nothing is named", async () => {
  const repo = changed();
  repo.write({ "src/a.ts": "eval(staged);\n", "lib/b.ts": "eval(other);\n" });
  repo.git("add", "src", "lib");
  repo.write({ "src/a.ts": "eval(unstaged);\n" });

  const flags = ["--json", "--staged", "--focus", "time zones", ".", "../scr"];
  const { stdout, stderr } = await run(`${repo.dir}/src`, ["review", ...flags]);

  expect(JSON.parse(stdout)).toMatchObject({
    scope: { staged: true, paths: ["src", "scr"] },
    findings: [{ path: "src/a.ts", quote: "eval(staged);" }],
  });
  expect(stderr).toContain("Nothing has changed in scr.");
  expect(JSON.stringify(model.log[0]!.request)).toContain("time zones");
});

test("the manual's pre-push hook stops a high finding, and lets a push with nothing new through", async () => {
  const [repo, remote] = [changed(), scratch().dir];
  const hook = /```sh\n(#!.*?)```/s.exec(readFileSync("docs/cli.md", "utf8"))![1]!;
  const command = `"${process.execPath}" "${resolve("bin/winnow.js")}"`;
  writeFileSync(`${repo.dir}/.git/hooks/pre-push`, hook.replace("winnow", command), {
    mode: 0o755,
  });
  repo.git("init", "--quiet", "--bare", remote);
  repo.git("update-ref", "refs/remotes/origin/main", "HEAD");
  repo.git("push", "--quiet", remote, "HEAD:refs/heads/release");
  repo.git("switch", "--quiet", "--create", "topic");
  repo.commit({});

  const provider = { ANTHROPIC_API_KEY: model.apiKey, ANTHROPIC_BASE_URL: model.url };
  const env = { PATH: process.env.PATH, HOME: scratch().dir, ...provider };
  const push = promisify(execFile)("git", ["push", remote, "topic"], { cwd: repo.dir, env });
  await expect(push).rejects.toThrow("1 finding of severity high or worse");
});
