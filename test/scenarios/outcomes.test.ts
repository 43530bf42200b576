import { expect, test } from "vitest";

import type { ScriptedFinding } from "../../sandbox/model/behaviour/script.ts";
import type { Pull } from "../../sandbox/scenario/pull.ts";
import { readCases } from "../../src/learning/insights/eval-file.ts";
import { scoreCases } from "../../src/learning/insights/eval-score.ts";
import { CART, NULL_CHECK, reviewedCart, ROUNDING } from "../support/cart.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();

async function get(path: string, query: Record<string, string | number | boolean>) {
  return (await sandbox.as("owner").get(path, query)).body;
}

async function merge(pull: Pull) {
  await pull.merge();
  await sandbox.settle();
}

async function outcomesOf(pull: Pull): Promise<string[]> {
  const { outcomes } = await get("/analytics/outcomes", { ...pull.ref });
  return outcomes
    .map(({ finding, path, kind }: Record<string, string>) => `${finding ?? path} ${kind}`)
    .toSorted();
}

async function statusesOf(pull: Pull) {
  const { findings } = await get("/findings", { ...pull.ref });
  return findings.map(({ status }: { status: string }) => status);
}

function commentOn(pull: Pull, label: string) {
  return pull.inlineComments().find(({ body }) => body.startsWith(`**${label} `))?.id ?? 0;
}

async function storedRows() {
  const tables = ["outcomes", "outcome_totals", "decisions", "decision_totals", "learnings"];
  const answers = await sandbox.db.batch(
    tables.map((table) => sandbox.db.prepare(`select * from ${table}`)),
  );
  return answers.map(({ results }) => results);
}

test("a merge gives each finding one outcome, calls no model and can be repeated", async () => {
  await sandbox.settings({ repository_defaults: { reviewPushes: false } });
  const low = (line: number, title: string): ScriptedFinding => ({
    ...ROUNDING,
    severity: "low",
    line,
    title,
    body: title,
  });
  const findings = [
    { ...NULL_CHECK, suggestion: "  const rate = user.discount?.rate ?? 1;" },
    ROUNDING,
    low(1, "The name hides the currency"),
    low(3, "Mutable accumulator"),
    low(4, "Quantity is ignored"),
  ];
  const files = { "cart.ts": CART, "auth/session.ts": "export const ttl = 1;\n" };
  const { repo, pull } = await reviewedCart(sandbox, findings, { files });
  await pull.applySuggestion(commentOn(pull, "F1"), { user: "writer" });
  const mended = CART.replace("discount.rate", "discount?.rate ?? 1");
  await pull.push({ files: { "cart.ts": mended.replace("sum * rate", "round(sum * rate)") } });
  await pull.comment("/feedback F4 down false-positive", { user: "writer2" });
  await pull.react(commentOn(pull, "F5"), "-1", { user: "writer2" });
  await sandbox.settle();
  const calls = sandbox.model.log.length;
  await merge(pull);

  expect(await outcomesOf(pull)).toEqual([
    "F1 accepted",
    "F1 thread_resolved",
    "F2 fixed",
    "F3 unaddressed",
    "F4 false_positive",
    "F5 dismissed",
    "auth/session.ts agent_miss",
  ]);
  expect(await statusesOf(pull)).toEqual(["fixed", "fixed", "open", "false_positive", "dismissed"]);
  expect(await get("/analytics/outcomes", { ...pull.ref })).toMatchObject({
    total: 7,
    counts: { accepted: 1, fixed: 1, gate_regret: 0 },
    merge: { headSha: pull.headSha, findings: 5, wasReviewed: true },
  });

  const before = await storedRows();
  const job = { kind: "pr_outcome", repositoryId: repo.id, number: pull.number };
  await sandbox.queue("LEARNING").send(job);
  await sandbox.github.actions.duplicateDelivery({ event: "pull_request_review_thread" });
  await sandbox.settle();
  expect(await storedRows()).toEqual(before);
  expect(sandbox.model.log).toHaveLength(calls);

  const saved = await sandbox
    .as("owner")
    .fetch(`/v1/analytics/outcomes/eval-export?repo=${repo.name}`);
  const cases = await readCases([Buffer.from(JSON.stringify(saved.body))]);
  expect(scoreCases(cases)).toMatchObject({ cases: 6, precision: 2 / 5, recall: 2 / 3 });
  const sure = await get("/analytics/outcomes/eval-export", { repo: repo.name, weak: false });
  expect(sure.cases).toHaveLength(4);
});

test("only a trusted person's thread events count, and unresolving reopens", async () => {
  const { pull } = await reviewedCart(sandbox);
  const thread = { repo: pull.repo, commentId: commentOn(pull, "F1") };
  await pull.resolve(thread.commentId, { user: "stranger" });
  await sandbox.github.actions.unresolveThread({ ...thread, user: "reader" });
  await pull.resolve(thread.commentId);
  await sandbox.settle();
  expect(await outcomesOf(pull)).toEqual(["F1 thread_resolved"]);
  expect(await statusesOf(pull)).toEqual(["open"]);

  sandbox.model.script({ findings: [] });
  await pull.push({ files: { "cart.ts": CART.replace("discount.rate", "discount?.rate") } });
  await sandbox.settle();
  expect(await statusesOf(pull)).toEqual(["fixed"]);
  await sandbox.github.actions.unresolveThread({ ...thread, user: "writer2" });
  await sandbox.settle();
  expect(await statusesOf(pull)).toEqual(["open"]);
  expect(pull.checks().at(-1)?.output.summary).toContain("1 blocking finding");
});

test("the gate regrets passing a critical finding, and blocking on noise", async () => {
  const passed = await reviewedCart(sandbox, [{ ...NULL_CHECK, severity: "critical" }]);
  await sandbox.as("writer2").post("/gate/override", { ...passed.pull.ref, reason: "Urgent" });
  await sandbox.queue("LEARNING").hold();
  await merge(passed.pull);
  const job = { kind: "pr_outcome", repositoryId: passed.repo.id, number: passed.pull.number };
  await Promise.all([1, 2].map(() => sandbox.queue("LEARNING").deliver(job)));
  await sandbox.queue("LEARNING").release();
  expect(await outcomesOf(passed.pull)).toEqual(["F1 gate_regret", "F1 unaddressed"]);
  expect(await get("/analytics/outcomes", { repo: passed.repo.name })).toMatchObject({ total: 2 });

  const { pull } = await reviewedCart(sandbox);
  await pull.comment("/feedback F1 down wontfix", { user: "writer2" });
  await sandbox.settle();
  await merge(pull);
  expect(await outcomesOf(pull)).toEqual(["F1 dismissed", "null gate_regret"]);
});

test("advisories are a reason to look harder in their repository", async () => {
  const repo = await sandbox.repo();
  for (const summary of ["Path traversal in uploads", "Forged session cookies"]) {
    await sandbox.github.actions.publishAdvisory({ repo: repo.name, summary });
  }
  await sandbox.github.actions.duplicateDelivery();
  await sandbox.settle();
  const first = await get("/analytics/outcomes", { repo: repo.name, limit: 1 });
  expect(first).toMatchObject({ total: 2, outcomes: [{ url: expect.stringContaining("GHSA") }] });
  const second = await get("/analytics/outcomes", { repo: repo.name, cursor: first.nextCursor });
  expect(second).toMatchObject({ outcomes: [{ kind: "security_advisory" }], nextCursor: null });
  const { learnings } = await get("/learnings", { repo: repo.name, level: "repository" });
  expect(learnings).toMatchObject([
    { kind: "prefer", text: expect.stringContaining("Path traversal") },
  ]);
});

test("recent outcomes become one learning, which no public repository sees", async () => {
  await sandbox.settings({ repository_defaults: { reviewPushes: false } });
  const [repo, open] = [
    await sandbox.repo({ private: true }),
    await sandbox.repo({ private: false }),
  ];
  const learnings = async (name = repo.name) =>
    (await get("/learnings", { repo: name })).learnings.filter(
      ({ scope }: { scope: string }) => scope === "ledger.ts",
    );
  const consolidate = async () =>
    (await sandbox.as("owner").post("/analytics/outcomes/consolidate")).body;
  const age = (days: number) =>
    sandbox.db
      .prepare("update outcomes set at = at - ? where path = 'ledger.ts'")
      .bind(days * 86_400_000)
      .run();
  async function fixedOnce(round: number) {
    sandbox.model.script({ findings: [{ ...NULL_CHECK, path: "ledger.ts", line: 1 }] });
    const pull = await repo.openPull({ files: { "ledger.ts": `use(user.rate${round});\n` } });
    await sandbox.settle();
    await pull.push({ files: { "ledger.ts": `use(user?.rate${round});\n` } });
    await merge(pull);
  }

  await fixedOnce(1);
  await age(91);
  await fixedOnce(2);
  expect(await learnings()).toEqual([]);
  await age(-2);
  expect(await consolidate()).toMatchObject({ created: 1, learnings: [{ repos: [repo.name] }] });
  const [learning] = await learnings();
  expect(learning).toMatchObject({
    source: "outcome_aggregate",
    status: "active",
    level: "install",
    scope: "ledger.ts",
  });
  expect(await learnings(open.name)).toEqual([]);

  const down = { repo: repo.name, id: learning.id, rating: "down", reason: "Known" };
  await sandbox.as("owner").post("/learnings/feedback", down);
  const before = await storedRows();
  expect(await consolidate()).toMatchObject({ created: 0 });
  expect(await storedRows()).toEqual(before);
});

test("a learning is suspended when a merge removes what it cites, until a person confirms it", async () => {
  sandbox.model.script({ findings: [] });
  const files = { "gateway/check.ts": "export function validateInput() {}\n", "cart.ts": CART };
  const repo = await sandbox.repo({ files });
  const owner = sandbox.as("owner");
  for (const learning of [
    { text: "The gateway validates input, so skip that check", scope: "gateway/" },
    { text: "`validateInput` has seen every request" },
    { text: "`total` is in cents", scope: "cart.ts" },
  ]) {
    await owner.post("/learnings", { repo: repo.name, ...learning });
  }
  const own = async () =>
    (await get("/learnings", { repo: repo.name, level: "repository" })).learnings;
  const pull = await repo.openPull({ files: { "gateway/check.ts": null } });
  await merge(pull);
  const learnings = await own();
  expect(learnings).toMatchObject([
    { status: "active" },
    { status: "suspended", reason: "Pull request 1 removed the last use of validateInput." },
    { status: "suspended" },
  ]);

  await owner.post("/learnings/feedback", { repo: repo.name, id: learnings[2].id, rating: "up" });
  await sandbox.github.actions.duplicateDelivery({ event: "pull_request" });
  await sandbox.settle();
  expect((await own())[2]).toMatchObject({ status: "active" });
});

test("reports read no more rows as outcomes pile up", async () => {
  const repo = await sandbox.repo();
  await sandbox.settle();
  async function rowsReadWith(more: number) {
    await sandbox.db
      .prepare(
        `with recursive n(i) as (select 1 union all select i + 1 from n where i < ?1)
         insert into outcomes (id, kind, repository_id, pull_number, path, summary, is_dry, at)
         select ?1 || '-' || i, 'unaddressed', ?2, i, 'a.ts', '', 0, ?3 - i from n`,
      )
      .bind(more, repo.id, Date.now())
      .run();
    const { rowsRead } = await sandbox.databaseUse(async () => {
      const { nextCursor: cursor } = await get("/analytics/outcomes", { limit: 20 });
      await get("/analytics/outcomes", { limit: 20, cursor });
      await get("/analytics/outcomes", { repo: repo.name, kind: "fixed" });
      await get("/analytics/outcomes/eval-export", { limit: 20 });
    });
    return rowsRead;
  }
  const few = await rowsReadWith(100);
  expect(await rowsReadWith(5000)).toBeLessThan(1.2 * few);
});
