import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "yaml";

import type { Pull } from "../../sandbox/scenario/pull.ts";
import { scratch } from "../support/command-line.ts";
import { useStandIns } from "../support/stand-ins.ts";

const workflowIn = (page: string) => /```yaml\n(.*?)```/s.exec(readFileSync(page, "utf8"))![1]!;
const workflow = parse(workflowIn("README.md"));
const action = parse(readFileSync("action.yml", "utf8"));

const world = useStandIns();
const actionPath = mkdtempSync(join(tmpdir(), "winnow-action-"));

// What a runner downloads for a git ref: the repository's files, with no dependency and no build.
beforeAll(() => {
  const listing = execFileSync("git", ["ls-files", "-z"], { encoding: "utf8" });
  for (const path of listing.split("\0").filter(existsSync)) cpSync(path, join(actionPath, path));
});
afterAll(() => rmSync(actionPath, { recursive: true, force: true }));

function evaluate(values: Record<string, string> = {}, context: Record<string, string>) {
  const fill = (value: string) =>
    value.replace(/\$\{\{ (\S+) \}\}/g, (_, name: string) => {
      if (!(name in context) && !name.startsWith("steps.")) throw new Error(`Unknown: ${name}`);
      return context[name] ?? "";
    });
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, fill(value)]));
}

const field = (entries: object, key: string) =>
  Object.fromEntries(Object.entries(entries).map(([name, each]) => [name, each[key] ?? ""]));

/** Runs the README's workflow as a runner would, with the permissions that it asks for. */
async function runJob(pull: Pull, { isFork = false, inputs = {} } = {}) {
  const { github, model } = world;
  const permissions = Object.fromEntries(
    Object.entries<any>(workflow.permissions).map(([name, level]) => [
      name.replace("-", "_"),
      level,
    ]),
  );
  const { token } = await github.actions.workflowToken({
    repo: pull.repo,
    readOnly: isFork,
    permissions,
  });
  const context: Record<string, string> = {
    "github.token": token,
    "github.action_path": actionPath,
    "github.event.pull_request.number": String(pull.number),
    "secrets.ANTHROPIC_API_KEY": isFork ? "" : model.apiKey,
  };
  const [only, ...others] = workflow.jobs.review.steps;
  expect(others).toEqual([]);
  const given = {
    ...evaluate({ ...field(action.inputs, "default"), ...only.with }, context),
    ...inputs,
  };
  for (const [name, value] of Object.entries<string>(given)) context[`inputs.${name}`] = value;

  const [workspace, temp] = [scratch().dir, scratch({ summary: "", output: "" }).dir];
  const inherited = Object.entries(process.env).filter(
    ([name]) =>
      !/^(?:npm_(?!config_)|npm_config_local_prefix$|ANTHROPIC_|WINNOW_|GITHUB_|GH_)/.test(name),
  );
  const runner = {
    ...Object.fromEntries(inherited),
    XDG_CONFIG_HOME: temp,
    GITHUB_ACTIONS: "true",
    GITHUB_REPOSITORY: pull.repo,
    GITHUB_SERVER_URL: github.url,
    GITHUB_API_URL: github.apiUrl,
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    GITHUB_OUTPUT: join(temp, "output"),
    RUNNER_TEMP: temp,
    ANTHROPIC_BASE_URL: model.url,
  };
  let [log, status] = ["", 0];
  for (const step of action.runs.steps) {
    if (status !== 0) break;
    const { cwd, script } = evaluate(
      { cwd: step["working-directory"] ?? workspace, script: step.run },
      context,
    );
    const env = { ...runner, ...evaluate(step.env, context) };
    const child = spawn(step.shell, ["--noprofile", "--norc", "-eo", "pipefail", "-c", script!], {
      cwd,
      env,
    });
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    [log, status] = [log + stderr + stdout, code];
    for (const [, name, value] of readFileSync(runner.GITHUB_OUTPUT, "utf8").matchAll(
      /^([\w-]+)=(.*)$/gm,
    )) {
      context[`steps.${step.id}.outputs.${name}`] = value!;
    }
  }
  expect(readdirSync(workspace)).toEqual([]);
  const outputs = evaluate(field(action.outputs, "value"), context);
  return { status, log, outputs, summary: readFileSync(runner.GITHUB_STEP_SUMMARY, "utf8") };
}

test("the README's one file and one secret give a first review", { timeout: 600_000 }, async () => {
  expect(workflowIn("docs/action.md")).toBe(workflowIn("README.md"));
  const pull = await world.openPull({ files: { "run.js": "eval(input);\n" } });
  const { status, log, outputs, summary } = await runJob(pull);
  expect(status, log).toBe(0);
  const { reviews, threads } = world.postsOn(pull);
  expect(threads).toMatchObject([{ path: "run.js", line: 1 }]);
  expect(outputs).toMatchObject({
    status: "complete",
    findings: "1",
    "new-findings": "1",
    blocking: "0",
    posted: "true",
    "review-url": expect.stringContaining(String(reviews[0]!.id)),
  });
  expect(Number(outputs["cost-usd"])).toBeGreaterThan(0);
  expect(JSON.parse(readFileSync(outputs["sarif-file"]!, "utf8")).runs[0].results).toHaveLength(1);
  expect(summary).toContain("Winnow review: 1 finding");
  expect(log).toMatch(/^::stop-commands::(\S+)\n.*F1.*\n::\1::\n$/ms);
  expect(existsSync(join(actionPath, "node_modules/typescript"))).toBe(false);

  const rerun = await world.watch(() => runJob(pull, { inputs: { "fail-on": "high" } }));
  expect(rerun).toMatchObject({ status: 2, asked: [], writes: [] });
  expect(rerun.outputs).toMatchObject({ blocking: "1", posted: "false", "cost-usd": "0" });
});

test("a fork's run, which gets no secret, fails and says why", async () => {
  const pull = await world.openPull({
    files: { "a.js": "eval(a);\n" },
    user: "reader",
    fork: true,
  });
  const { status, outputs, summary } = await runJob(pull, { isFork: true });
  expect([status, outputs.status]).toEqual([1, "failed"]);
  expect(summary).toMatch(/Failed.*no secret.*fork/s);
});

test("a wrong input fails the job by name, and a budget too small buys nothing", async () => {
  const pull = await world.openPull({ files: { "a.js": "eval(a);\n" } });
  const wrong = await runJob(pull, { inputs: { effort: "very deep" } });
  expect([wrong.status, wrong.log]).toEqual([1, expect.stringContaining("'very deep' is invalid")]);
  const poor = await world.watch(() => runJob(pull, { inputs: { budget: "0.001" } }));
  expect(poor).toMatchObject({ status: 1, asked: [], writes: [], outputs: { status: "failed" } });
});
