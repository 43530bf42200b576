import { beforeEach, expect, test } from "vitest";

import type { Pull } from "../../sandbox/scenario/pull.ts";
import type { Repo } from "../../sandbox/scenario/repo.ts";
import { CART, NULL_CHECK, reviewedCart, ROUNDING } from "../support/cart.ts";
import { recount } from "../support/recount.ts";
import { useSandbox } from "../support/sandbox.ts";
import { simulatedHistory } from "../support/simulated-team.ts";

const sandbox = useSandbox();

const REVIEWS = { method: "POST", path: "/reviews$" };
const NAMING = {
  path: "cart.ts",
  line: 3,
  severity: "low",
  title: "Vague name",
  body: "Call it subtotal.",
};

beforeEach(() => sandbox.settings({ repository_defaults: { mode: "staged", gate: "enforce" } }));

const get = async (path: string, query = {}) => (await sandbox.as("owner").get(path, query)).body;
const latestRun = async (pull: Pull) => (await get("/runs", pull.ref)).runs[0];
const statuses = async (pull: Pull) =>
  (await get("/findings", pull.ref)).findings.map(({ status }: any) => status);
const post = (run: any, findings: any[], user = "owner") =>
  sandbox.as(user).post("/runs/post", {
    runId: run.id,
    findings: findings.map(({ id, edit }) => ({ id, body: edit })),
  });

async function staged(findings = [NULL_CHECK, ROUNDING, NAMING]) {
  const { repo, pull } = await reviewedCart(sandbox, findings);
  return { repo, pull, run: await latestRun(pull), only: { repo: repo.name } };
}

test("a person ticks, edits and posts once, and what was dropped stays away", async () => {
  const { pull, run, only } = await staged();
  const [first, second] = run.findings;
  expect((await post(run, [])).status).toBe(400);
  expect((await post(run, [{ id: "nothing" }])).status).toBe(400);
  expect((await get("/decisions", only)).decisions).toEqual([]);

  const ticks = [
    { ...first, edit: ` ${first.body.toUpperCase().replace(" ", "\r\n")}` },
    { ...second, edit: "Round to cents first." },
  ];
  const answers = await Promise.all([post(run, ticks), post(run, ticks)]);
  expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409]);
  expect(pull.reviews()).toMatchObject([{ body: expect.stringContaining("owner") }]);
  expect(pull.inlineComments()[1]?.body).toContain("Round to cents first.");
  expect(await get("/insights", only)).toMatchObject({
    kept: 1,
    edited: 1,
    dropped: 1,
    open: 2,
    keepRate: null,
    bySkill: [{ skill: "team", kept: 1 }],
  });
  const page = await get("/decisions", { ...only, limit: 2 });
  const rest = await get("/decisions", { ...only, cursor: page.nextCursor });
  expect([...page.decisions, ...rest.decisions].map((d) => `${d.label} ${d.kind}`).sort()).toEqual([
    "F1 kept",
    "F2 edited",
    "F3 dropped",
  ]);

  sandbox.model.script({ findings: [NAMING], rulings: [{ number: 1, fixed: true }] });
  await pull.push({ files: { "cart.ts": CART.replace("discount.rate", "discount?.rate ?? 1") } });
  await sandbox.settle();
  expect(await statuses(pull)).toEqual(["fixed", "open", "dismissed"]);
  const { body } = await sandbox
    .as("owner")
    .fetch(`/v1/analytics/address-rate?repo=${only.repo}&windowDays=7`);
  expect(body).toMatchObject({ fixAccept: 1, noise: 0, open: 1, findingsFixed: 1 });
  expect(body.costPerFixedUsd).toBeCloseTo((await get("/pulls", pull.ref)).costUsd, 6);
  expect((await get("/insights", only)).spentUsd).toBe(body.spentUsd);
});

test("four retries through an outage leave one post and one set of decisions", async () => {
  const { pull, run, only } = await staged();
  const ticks = run.findings.slice(0, 1);
  sandbox.github.faults.add({ ...REVIEWS, status: 503, times: 3 });
  sandbox.github.faults.add({ ...REVIEWS, status: 502, times: 1, afterEffect: true });
  for (let tries = 0; tries < 4; tries += 1) expect((await post(run, ticks)).status).not.toBe(200);
  expect((await get("/decisions", only)).decisions).toEqual([]);

  expect((await post(run, ticks)).body).toMatchObject({ kept: 1, dropped: 2 });
  expect(pull.reviews()).toHaveLength(1);
  expect((await get("/decisions", only)).decisions).toHaveLength(3);
});

test("a post that seemed to fail is recorded as GitHub has it, whatever is ticked next", async () => {
  const { pull, run } = await staged();
  sandbox.github.faults.add({ ...REVIEWS, status: 502, times: 1, afterEffect: true });
  await post(run, [run.findings[0]]);
  expect((await post(run, [run.findings[1]])).status).toBe(409);
  expect(await statuses(pull)).toEqual(["open", "dismissed", "dismissed"]);
});

test("a ticked finding whose code changed is refused, and leaving it out teaches nothing", async () => {
  await sandbox.settings({ repository_defaults: { reviewPushes: false } });
  const { pull, run } = await staged([NULL_CHECK, ROUNDING]);
  await pull.push({ files: { "cart.ts": CART.replace("discount.rate", "rate") } });
  await sandbox.settle();
  const refused = await post(run, run.findings);
  expect(refused).toMatchObject({
    status: 409,
    body: { error: { message: expect.stringContaining("F1") } },
  });
  expect((await post(run, [run.findings[1]])).body).toMatchObject({ kept: 1, dropped: 0 });
});

test("an author's drop of a blocking finding keeps the gate shut, and another person's opens it", async () => {
  const { pull, run } = await staged([NULL_CHECK, ROUNDING]);
  const rejected = await sandbox.as("writer").post("/runs/reject", { runId: run.id });
  expect(rejected.body).toMatchObject({ dropped: 2, held: ["F1"] });
  await sandbox.settle();
  expect(await statuses(pull)).toEqual(["staged", "dismissed"]);
  expect(pull.checks().at(-1)).toMatchObject({ conclusion: "failure" });

  await sandbox.as("owner").post("/runs/reject", { runId: (await latestRun(pull)).id });
  expect(pull.checks().at(-1)).toMatchObject({ conclusion: "success" });
  expect(pull.reviews()).toEqual([]);
});

test("a second opinion confirms findings, and a staged description can be posted", async () => {
  const { pull } = await staged([NULL_CHECK, ROUNDING]);
  sandbox.model.script({ findings: [NULL_CHECK] });
  await sandbox.as("owner").post("/runs", { ...pull.ref, effort: "deep" });
  const { body } = await sandbox.as("owner").post("/runs", { ...pull.ref, verb: "describe" });
  await sandbox.settle();
  const detail = await get("/pulls", pull.ref);
  expect(detail.findings.map(({ independent }: any) => independent)).toEqual([2, 1]);
  expect(detail.confirmedShare).toBeGreaterThan(0);

  expect((await post({ id: body.runId }, [])).status).toBe(200);
  expect(pull.botComments()).toMatchObject([{ body: expect.stringContaining("## Description") }]);

  const reviews = async () =>
    (await get("/runs", pull.ref)).runs.filter(({ verb }: any) => verb === "review");
  const [second, first] = await reviews();
  expect(first.status).toBe("skipped");
  await post(second, second.findings);
  expect(await reviews()).toMatchObject([{ status: "posted" }, { status: "skipped" }]);
});

test("an unhidden finding outlasts the next round, and an edit does not hide it from suppression", async () => {
  await sandbox.settings({ repository_defaults: { minSeverity: "medium" } });
  const { repo, pull } = await staged([NAMING]);
  const owner = sandbox.as("owner");
  await owner.post("/findings/unhide", { ...pull.ref, finding: "F1" });
  await pull.comment("@claude review");
  await sandbox.settle();
  expect(await statuses(pull)).toEqual(["staged"]);

  const run = await latestRun(pull);
  const edit = Array.from({ length: 150 }, (_, n) => `remark${n}`).join(" ");
  await post(run, [{ ...run.findings[0], edit }]);
  await owner.post("/findings/dismiss", { ...pull.ref, finding: "F1" });
  await sandbox.settings({ repository_defaults: { minSeverity: "nit" } });
  const next = await repo.openPull({ files: { "cart.ts": CART } });
  await sandbox.settle();
  expect((await get("/findings", next.ref)).findings).toMatchObject([{ hiddenBy: "suppression" }]);
});

test("the filter earns the right to hide, audits, and spares protected findings", async () => {
  await sandbox.settings({ repository_defaults: { maxFindings: 500, gate: "off" } });
  const history = simulatedHistory(1000, () => false);
  const topics = new Map<string, string>();

  async function review(repo: Repo, count: number, isSecurity = (_line: number) => false) {
    const rows = Array.from({ length: count }, () => history.next().value!);
    const path = `src/f${rows[0]!.id}.ts`;
    const findings = rows.map(({ body, topic }, index) => {
      topics.set(body, topic);
      const category = isSecurity(index) ? "security" : "other";
      return { path, line: 10 * index + 1, severity: "medium", category, title: body, body };
    });
    sandbox.model.script({ findings });
    const code = Array.from({ length: 10 * count }, (_, n) => `const v${n} = ${n};\n`).join("");
    const pull = await repo.openPull({ files: { [path]: code } });
    await sandbox.settle();
    const run = await latestRun(pull);
    await post(
      run,
      run.findings.filter((finding: any) => !isStyle(finding)),
    );
    const all = (await get("/findings", { ...pull.ref, limit: 500 })).findings;
    return { all, hidden: all.filter(({ hiddenBy }: any) => hiddenBy === "preference") };
  }
  const isStyle = ({ body }: any) => topics.get(body) === "style";

  const repo = await sandbox.repo({ private: true });
  expect((await review(repo, 50)).hidden).toEqual([]);
  expect((await review(repo, 120)).hidden).toEqual([]);
  const { all, hidden } = await review(repo, 100, (index) => index < 10);
  const filterState = async () => (await get("/insights", { repo: repo.name })).filter;
  // Audits are drawn by the findings' ids, so now and then a review has none.
  for (let more = 5; more > 0 && (await filterState()).auditsDecided === 0; more -= 1) {
    const next = await review(repo, 100);
    all.push(...next.all);
    hidden.push(...next.hidden);
  }
  const style = all.filter((finding: any) => isStyle(finding) && !finding.isProtected);
  expect(hidden.length).toBeGreaterThan(style.length / 2);
  expect(style).toEqual(expect.arrayContaining(hidden));

  const filter = await filterState();
  expect(filter.auditsDecided).toBeGreaterThan(0);
  expect(filter).toMatchObject({ hidingIn: [repo.name], hidden: hidden.length, auditsKept: 0 });
  const { results } = await sandbox.db
    .prepare("select finding_id from preference_lessons where assessment ->> 'choice' = 'audit'")
    .all();
  const audits = style.filter(({ id }: any) => results.some((row: any) => row.finding_id === id));
  expect(audits.map(({ status }: any) => status)).toEqual(
    Array(filter.auditsDecided).fill("dismissed"),
  );

  expect((await review(await sandbox.repo({ private: false }), 20)).hidden).toEqual([]);
});

test("a dry-run pilot has dry decisions and outcomes, no rate, and writes nothing to GitHub", async () => {
  await sandbox.restart({ vars: { DRY_RUN: "1" } });
  const { pull, run, only } = await staged();
  expect((await post(run, [run.findings[0]])).body).toMatchObject({ dry: true, url: null });
  expect([...pull.reviews(), ...pull.checks()]).toEqual([]);
  expect(await get("/insights", only)).toMatchObject({
    dryDecisions: 3,
    kept: 0,
    dropped: 0,
    posted: 0,
    keepRate: null,
  });
  expect((await get("/decisions", only)).decisions.map(({ dry }: any) => dry)).toEqual([
    true,
    true,
    true,
  ]);

  const outcomesOfMerging = async (merged: Pull) => {
    await merged.merge();
    await sandbox.settle();
    return get("/analytics/outcomes", merged.ref);
  };
  const later = await staged();
  await post(later.run, [later.run.findings[0]]);
  expect(await outcomesOfMerging(pull)).toMatchObject({ total: 0, dryOutcomes: 3 });
  await sandbox.restart({ vars: { DRY_RUN: "0" } });
  expect(await outcomesOfMerging(later.pull)).toMatchObject({ total: 0, dryOutcomes: 3 });
  expect(await recount(sandbox.db)).toEqual([]);
});
