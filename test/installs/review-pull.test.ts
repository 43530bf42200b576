import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { brotliDecompressSync } from "node:zlib";

import { afterAll, beforeAll, expect, test } from "vitest";

import type { Pull } from "../../sandbox/scenario/pull.ts";
import { buildCommandLine } from "../../scripts/build-command-line.ts";
import { readReview } from "../../src/findings/publish/markers.ts";
import { checkout, scratch, winnow } from "../support/command-line.ts";
import { useStandIns, WORKFLOW } from "../support/stand-ins.ts";

const LOOP = "for (let i = 0; i <= items.length; i++) add(items[i]);\n";
const CATCH = "try { save(); } catch {}\n";
const FILES = { "src/loop.ts": LOOP, "src/save.ts": CATCH };

const world = useStandIns();
const { openPull, postsOn, watch } = world;
const built = mkdtempSync(join(tmpdir(), "winnow-built-"));

// The command as the package holds it: the bundle, and no lock file.
beforeAll(async () => {
  for (const path of ["bin", "package.json"]) cpSync(path, join(built, path), { recursive: true });
  symlinkSync(resolve("node_modules"), join(built, "node_modules"));
  await buildCommandLine(join(built, "dist/cli"));
});
afterAll(() => rmSync(built, { recursive: true, force: true }));

async function run(pull: Pull, args: string[], { readOnly = false, env = {}, cwd = "" } = {}) {
  const { github, model } = world;
  const { token } = await github.actions.workflowToken({ repo: pull.repo, readOnly });
  const variables = {
    GITHUB_TOKEN: token,
    GITHUB_API_URL: github.apiUrl,
    ANTHROPIC_API_KEY: model.apiKey,
    ANTHROPIC_BASE_URL: model.url,
    ...env,
  };
  const bin = join(built, "bin/winnow.js");
  return watch(() => winnow(args, { bin, env: variables, cwd: cwd || undefined }));
}

async function review(pull: Pull, flags: string[] = [], options = {}) {
  const args = ["review", "--pr", String(pull.number), "--repo", pull.repo, "--post", "--json"];
  const result = await run(pull, [...args, ...flags], options);
  const report = JSON.parse(result.stdout || "{}");
  const open = report.findings?.map((each: any) => `${each.label} ${each.path}:${each.line}`);
  return { ...result, report, open };
}

test("numbers and threads hold through a rerun, a fix, a rebase and a fault that comes back", async () => {
  const pull = await openPull({ files: FILES }, { "src/loop.ts": "" });
  const opened = await review(pull);
  expect(opened, opened.stderr).toMatchObject({
    status: 0,
    open: ["F1 src/loop.ts:1", "F2 src/save.ts:1"],
    writes: ["POST /reviews"],
  });
  const [loop] = postsOn(pull).threads;
  expect(loop!.body).toMatch(/F1.*React 👎/s);
  expect(postsOn(pull).reviews[0]!.body).not.toContain("@");

  const rerun = await review(pull, ["--fail-on", "high"], { env: { ANTHROPIC_API_KEY: "" } });
  expect(rerun).toMatchObject({ status: 2, open: opened.open, asked: [], writes: [] });

  await pull.push({ files: { "src/loop.ts": LOOP.replace("<=", "<") } });
  const fix = await review(pull, ["--fail-on", "high"]);
  expect(fix).toMatchObject({ status: 0, open: ["F2 src/save.ts:1"] });
  expect(fix.asked[0]).toContain("i < items.length");
  expect(fix.asked[0]).not.toContain("save(); }");
  expect(postsOn(pull).reviews).toHaveLength(1);
  expect(postsOn(pull).replies).toMatchObject([
    { inReplyTo: loop!.id, body: expect.stringContaining("**F1** is fixed") },
  ]);
  expect(await review(pull)).toMatchObject({ asked: [], writes: [] });

  await world.github.actions.createRepo({ repo: pull.repo, files: { "docs/a.md": "New\n" } });
  await pull.push({ rebase: true });
  expect(await review(pull)).toMatchObject({ open: fix.open, asked: [], writes: [] });

  await pull.push({ files: { "src/loop.ts": LOOP, "src/run.ts": "eval(input);\n" } });
  const again = await review(pull);
  expect(again.open).toEqual(["F1 src/loop.ts:1", "F3 src/run.ts:1", "F2 src/save.ts:1"]);
  expect(postsOn(pull).threads).toHaveLength(3);
  expect(postsOn(pull).replies.at(-1)).toMatchObject({
    inReplyTo: loop!.id,
    body: expect.stringContaining("reopened"),
  });
  expect(postsOn(pull).reviews[1]!.body).toContain("Review round 3");
});

test("a rebase that moves a finding's line costs nothing, and a push during a run is left to the next", async () => {
  const lines = Array.from({ length: 20 }, (_, index) => `const v${index} = ${index};\n`).join("");
  const pull = await openPull({ files: { "a.ts": lines + LOOP } }, { "a.ts": lines });
  world.github.faults.interrupt(/git\/trees/, () => pull.push({ files: { "b.ts": CATCH } }));
  const overtaken = await review(pull);
  expect(overtaken).toMatchObject({ writes: [], stderr: expect.stringContaining("New commits") });
  expect((await review(pull)).open).toEqual(["F1 a.ts:21", "F2 b.ts:1"]);

  await world.github.actions.createRepo({
    repo: pull.repo,
    files: { "a.ts": `// A\n// B\n${lines}` },
  });
  await pull.push({ rebase: true });
  expect(await review(pull)).toMatchObject({
    open: ["F1 a.ts:23", "F2 b.ts:1"],
    asked: [],
    writes: [],
  });
});

test("a review that its budget cut short is finished by the next run", async () => {
  const pull = await openPull({ files: FILES });
  world.model.script({ findings: [{ path: "src/loop.ts", line: 1, title: "Off by one" }] });
  world.model.enqueue({ usage: { input_tokens: 100, output_tokens: 15_000 } });
  const short = await review(pull, ["--budget", "0.32"]);
  expect(short).toMatchObject({ status: 3, open: ["F1 src/loop.ts:1"] });
  expect(short.report.costUsd).toBeLessThan(0.32);

  expect(await review(pull)).toMatchObject({ status: 0, open: short.open });
  const { reviews, threads } = postsOn(pull);
  expect(reviews.map(({ body }) => body.includes("Incomplete"))).toEqual([true, false]);
  expect(threads).toHaveLength(1);
});

test("a 👎 keeps a finding closed, unless it is a stranger's, or the author's on what blocks", async () => {
  const pull = await openPull({ files: FILES });
  await review(pull);
  const [loop, save] = postsOn(pull).threads;
  await pull.react(loop!, "-1");
  await pull.react(loop!, "-1", { user: "reader" });
  await pull.react(save!, "-1");
  const first = await review(pull, ["--fail-on", "high"]);
  expect(first).toMatchObject({ status: 2, open: ["F1 src/loop.ts:1"], asked: [] });
  expect(first.report.banners).toEqual([expect.stringContaining("F1 stays open")]);

  await pull.react(loop!, "-1", { user: "writer2" });
  await pull.push({ files: { "src/loop.ts": `// Sum\n${LOOP.replace("add", "sum")}` } });
  const later = await review(pull, ["--fail-on", "high"]);
  expect(later).toMatchObject({ status: 0, open: [], writes: ["PUT /reviews/N"] });
  expect(later.report.hidden).toMatchObject([{ hiddenBy: "suppression" }]);

  await world.github.actions.unreact({
    ...pull.ref,
    commentId: save!.id,
    content: "-1",
    user: "writer",
  });
  expect((await review(pull)).open).toEqual(["F2 src/save.ts:1"]);
});

test("a fork's read-only token gets the review in the job summary, and why", async () => {
  const pull = await openPull({ files: FILES, user: "reader", fork: true });
  const summary = join(scratch().dir, "summary.md");
  const options = { readOnly: true, env: { GITHUB_STEP_SUMMARY: summary } };
  const { status, stderr } = await review(pull, ["--fail-on", "high"], options);
  expect([status, postsOn(pull).reviews]).toEqual([2, []]);
  expect(stderr).toContain("read-only");
  expect(readFileSync(summary, "utf8")).toMatch(/^> .*read-only.*fork.*one past the end/s);
});

test("state counts only in the token's own review, and only where no model can write", async () => {
  const clean = await openPull({ files: FILES });
  world.model.script({ findings: [] });
  await review(clean);
  const { body: copied } = postsOn(clean).reviews[0]!;
  const ending = copied.slice(copied.indexOf("<!-- winnow:state"));

  const pull = await openPull({ files: FILES });
  for (const user of ["writer", "other[bot]"]) {
    await world.github.actions.review({ ...pull.ref, user, body: copied });
  }
  await pull.comment(copied, { user: WORKFLOW });
  const marker = "\n\n<!-- winnow:review:1234 -->";
  await pull.comment(`## Winnow review: No findings${marker}`);
  await pull.comment(`You wrote:${marker}`, { user: "other[bot]" });
  const finding = { path: "src/loop.ts", title: "Off by one", severity: "high", body: ending };
  world.model.script({ findings: [finding], notice: `\n\n${ending}` });
  expect(await review(pull)).toMatchObject({
    open: ["F1 src/loop.ts:null"],
    writes: ["POST /reviews"],
  });
  expect(postsOn(pull).reviews[0]!.body.match(/<!-- winnow:state/g)).toHaveLength(1);
  expect(await review(pull, ["--fail-on", "high"])).toMatchObject({ status: 2, asked: [] });
});

test("a credential stays out of the state, and its finding is still followed", async () => {
  const key = ["sk", "live", "a1B2c3".repeat(4)].join("_");
  const line = `const apiKey = "${key}";\n`;
  const pull = await openPull({ files: { "pay.ts": line } });
  await review(pull);
  const { state } = readReview(postsOn(pull).reviews[0]!.body)!;
  expect(brotliDecompressSync(Buffer.from(state!, "base64")).toString()).not.toContain(key);

  await pull.push({ files: { "pay.ts": `${line}export const currency = "EUR";\n` } });
  const later = await review(pull);
  expect(later.open).toEqual(["F1 pay.ts:1"]);
  const posts = Object.values(postsOn(pull)).flatMap((all) => all.map(({ body }) => body));
  expect(later.stdout + posts.join()).not.toContain(key);
});

test("a partial review stays partial on a rerun, and a failure is never clean", async () => {
  const pull = await openPull({ files: { "a.ts": "const a = 1;\n", "b.ts": "a\0;eval(b);\n" } });
  world.model.faults.add({ status: 400, times: 20 });
  expect(await review(pull)).toMatchObject({ status: 1, writes: [] });
  world.model.reset();
  expect(await review(pull)).toMatchObject({ status: 3, writes: ["POST /reviews"] });
  expect(await review(pull)).toMatchObject({ status: 3, asked: [], writes: [] });
});

test("a lost answer posts nothing twice, and a refused post fails with the review shown", async () => {
  const { faults } = world.github;
  const pull = await openPull({ files: FILES });
  faults.add({ method: "POST", path: "/reviews$", status: 404, times: 1 });
  expect(await review(pull)).toMatchObject({ status: 1, open: { length: 2 } });
  faults.add({ method: "POST", path: "/reviews$", status: 502, times: 1, afterEffect: true });
  expect((await review(pull)).status).toBe(0);
  expect(postsOn(pull)).toMatchObject({ reviews: { length: 1 }, threads: { length: 2 } });
});

test("the base's config and rules apply, with the pull request's own context and a focus", async () => {
  const base = {
    ".winnow/config.toml": 'language = "German"\n',
    ".winnow/rules.md": "Money is integer cents.\n",
  };
  const pull = await openPull(
    { files: { ...FILES, ".winnow/config.toml": 'skip = ["src"]\n' } },
    base,
  );
  await pull.comment("Does this hold for refunds?", { user: "writer2" });
  await world.github.actions.finishCheck({
    ...pull.ref,
    name: "unit-tests",
    conclusion: "failure",
  });
  const { asked, open } = await review(pull, ["--focus", "time zones"]);
  expect(open).toHaveLength(2);
  for (const text of ["German", "integer cents", "for refunds", "unit-tests", "time zones"]) {
    expect(asked[0]).toContain(text);
  }
});

test("with no install, findings and feedback work from the branch and the posts", async () => {
  const pull = await openPull({ files: FILES, branch: "fix/cart" });
  await review(pull);
  const clone = checkout({ "a.ts": "" });
  clone.git("remote", "add", "origin", `git@github.com:${pull.repo}.git`);
  clone.git("switch", "--quiet", "--create", "fix/cart");
  const cwd = clone.dir;
  const { stdout } = await run(pull, ["findings", "--format", "prompt"], { cwd });
  expect(stdout).toMatch(/^Fix these.*F1 \(high\) at src\/loop.ts:1.*F2 \(medium\)/s);
  await run(pull, ["feedback", "f2", "down"], { cwd });
  expect(postsOn(pull).threads[1]!.reactions).toMatchObject([{ content: "-1" }]);
});

test("a workflow's token knows itself only through GraphQL, and reaches one repository", async () => {
  const [pull, other] = [await openPull({ files: FILES }), await openPull({ files: FILES })];
  const { token } = await world.github.actions.workflowToken({ repo: pull.repo });
  const headers = { authorization: `Bearer ${token}` };
  const paths = ["/user", "/app", `/repos/${other.repo}`, `/repos/${pull.repo}`];
  const answers = await Promise.all(
    paths.map((path) => fetch(world.github.apiUrl + path, { headers })),
  );
  expect(answers.map(({ status }) => status)).toEqual([403, 401, 404, 200]);
});
