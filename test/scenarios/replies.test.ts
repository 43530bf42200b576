import { describe, expect, onTestFinished, test } from "vitest";

import type { Pull } from "../../sandbox/scenario/pull.ts";
import { CART, NULL_CHECK, reviewedCart, ROUNDING } from "../support/cart.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();
const colleague = { user: "writer2" };
const GUARD = {
  "guard.ts": "export const withDiscount = (user) => ({ discount: { rate: 1 }, ...user });\n",
};

const detail = async (pull: Pull) =>
  (await sandbox.as("owner").get("/pulls", { ...pull.ref })).body;
const first = async (pull: Pull) => (await detail(pull)).findings[0];
const answers = (pull: Pull) => pull.botReplies().map(({ body }) => body);
const comments = (pull: Pull) => pull.botComments().map(({ body }) => body);
const conclusion = (pull: Pull) => pull.checks().at(-1)?.conclusion;
const isResolved = (pull: Pull) =>
  pull.inlineComments().map(({ resolvedBy }) => resolvedBy !== null);
const enforce = (more = {}) =>
  sandbox.settings({ repository_defaults: { gate: "enforce", ...more } });

/** Replies to the first finding. Returns the model's requests that it led to, and the reactions. */
async function reply(pull: Pull, body: string, by = {}) {
  const before = sandbox.model.log.length;
  const comment = await pull.reply(pull.inlineComments()[0]!, body, by);
  await sandbox.settle();
  return { calls: sandbox.model.requests.slice(before), reactions: pull.botReactions(comment) };
}

async function comment(pull: Pull, body: string, by = {}) {
  const before = sandbox.model.log.length;
  const { id } = await pull.comment(body, by);
  await sandbox.settle();
  return { calls: sandbox.model.requests.slice(before), reactions: pull.botReactions(id) };
}

async function redeliver() {
  await sandbox.github.actions.duplicateDelivery({});
  await sandbox.settle();
}

describe("a reply in a finding's thread", () => {
  test("that rejects it takes one small call, is answered once, and lasts past the merge", async () => {
    const { repo, pull } = await reviewedCart(sandbox, [ROUNDING]);
    const { calls } = await reply(pull, "false positive, prices are whole cents");
    await redeliver();
    expect(calls).toHaveLength(1);
    expect(JSON.stringify(calls[0]).length).toBeLessThan(4000);
    expect(answers(pull)).toEqual([expect.stringMatching(/^Dismissed \*\*F1.*`\/feedback up`/)]);
    expect(await first(pull)).toMatchObject({
      status: "false_positive",
      verdicts: [
        { rating: "down", inferred: true, note: "false positive, prices are whole cents" },
      ],
      conversation: [{ author: { login: "writer" }, intent: "reject" }, { author: null }],
    });

    await pull.resolve(pull.inlineComments()[0]!);
    await pull.merge();
    const next = await repo.openPull({ files: { "cart.ts": `${CART}\n// again\n` } });
    await sandbox.settle();
    const { outcomes } = (await sandbox.as("owner").get("/analytics/outcomes", { repo: repo.name }))
      .body;
    expect(outcomes.map(({ kind }: any) => kind).sort()).toEqual([
      "false_positive",
      "thread_resolved",
    ]);
    expect(await first(next)).toMatchObject({ hiddenBy: "suppression" });
  });

  test.each(["auto", "staged"] as const)(
    "counts before its review is recorded, when GitHub's answer to the %s post was lost",
    async (mode) => {
      await sandbox.settings({ repository_defaults: { mode } });
      sandbox.model.script({ findings: [ROUNDING] });
      const { faults } = sandbox.github;
      const path = "/pulls/\\d+/reviews$";
      faults.add({ method: "POST", path, status: 502, times: 1, afterEffect: true });
      faults.add({ method: "GET", path, status: 503, times: 1000 });
      const pull = await (await sandbox.repo()).openPull({ files: { "cart.ts": CART } });
      await sandbox.settle({ delayed: false });
      if (mode === "staged") {
        const { runId, id } = await first(pull);
        await sandbox.as("owner").post("/runs/post", { runId, findings: [{ id }] });
      }
      expect(await first(pull)).toMatchObject({ status: "staged" });

      await pull.reply(pull.inlineComments()[0]!, "false positive", colleague);
      await sandbox.settle({ delayed: false });
      faults.clear();
      await sandbox.settle();
      expect(answers(pull)).toEqual([expect.stringMatching(/^Dismissed \*\*F1/)]);
      expect(pull.reviews()).toHaveLength(1);
    },
  );

  test("yields to an explicit verdict, whichever came first", async () => {
    const { pull } = await reviewedCart(sandbox, [ROUNDING]);
    await reply(pull, "this is intentional");
    expect(await first(pull)).toMatchObject({ status: "wontfix" });
    expect((await reply(pull, "/feedback up")).calls).toEqual([]);
    await reply(pull, "false positive");
    expect(await first(pull)).toMatchObject({ status: "open", verdicts: [{ inferred: false }] });
    expect(answers(pull).at(-1)).toContain("`/feedback down`");
  });

  test("that accepts it gets only a reaction, and other talk gets nothing", async () => {
    const { pull } = await reviewedCart(sandbox);
    expect((await reply(pull, "good catch")).reactions).toEqual(["+1"]);
    for (const intent of ["other", "unsure", "review"] as const) {
      sandbox.model.script({ reply: { intent } });
      expect((await reply(pull, "@writer your call", colleague)).reactions).toEqual([]);
    }
    expect(answers(pull)).toEqual([]);
    expect(await detail(pull)).toMatchObject({
      runs: [{ round: 1 }],
      findings: [{ verdicts: [{ rating: "up", inferred: true }] }],
    });
  });

  test("from the author cannot close a blocking finding, and a colleague's can", async () => {
    await enforce();
    const { pull } = await reviewedCart(sandbox);
    await reply(pull, "false positive, trust me");
    expect(await first(pull)).toMatchObject({ verdicts: [{ dispute: { state: "upheld" } }] });
    expect([answers(pull).length, conclusion(pull)]).toEqual([1, "failure"]);
    await reply(pull, "false positive", colleague);
    expect(conclusion(pull)).toBe("success");
  });

  test("that says fixed has the head checked, and is answered either way", async () => {
    await enforce({ reviewPushes: false });
    const { pull } = await reviewedCart(sandbox);
    await reply(pull, "fixed");
    await pull.push({ files: { "cart.ts": CART.replace("discount.rate", "discount?.rate ?? 1") } });
    await reply(pull, "fixed");
    expect(answers(pull)).toEqual([
      expect.stringContaining("is still open at"),
      expect.stringContaining(`is fixed at \`${pull.headSha.slice(0, 7)}\``),
    ]);
    expect((await first(pull)).status).toBe("fixed");

    // No round saw the fix, so none would see it go.
    await pull.push({ files: { "cart.ts": CART } });
    await sandbox.settle();
    expect((await first(pull)).status).toBe("open");
  });

  test("that asks gets an answer from the code, three times unless it mentions Winnow", async () => {
    const { pull } = await reviewedCart(sandbox);
    sandbox.model.script({ reply: { text: "Guests have none. cc @owner" }, toolTurns: 1 });
    await reply(pull, "@claude review SECRET");
    const { calls } = await reply(pull, "why?");
    expect(JSON.stringify(calls.at(-1))).toContain("tool_result");
    expect(JSON.stringify(calls)).not.toContain("SECRET");
    for (const question of ["really?", "sure?"]) await reply(pull, question);
    expect((await reply(pull, "and?")).calls).toEqual([]);
    expect(answers(pull)).toHaveLength(3);
    expect(answers(pull)[0]).toMatch(/^Guests have none/);
    expect(answers(pull)[0]).not.toMatch(/ @owner/);

    sandbox.model.script({ concede: true });
    await reply(pull, "@claude are you sure now?");
    expect([answers(pull).length, (await first(pull)).status]).toEqual([4, "open"]);
  });

  test("that asks may have it conceded", async () => {
    const { pull } = await reviewedCart(sandbox);
    sandbox.model.script({ concede: true });
    expect((await reply(pull, "/ask is it not set upstream?")).calls).toHaveLength(1);
    expect(answers(pull)).toEqual([expect.stringContaining("**F1** is withdrawn")]);
    expect((await first(pull)).status).toBe("false_positive");
  });

  test("is not read from a bot or a stranger, or with replies off", async () => {
    const { pull } = await reviewedCart(sandbox, [ROUNDING]);
    for (const user of ["stranger", "reader", "other[bot]"]) {
      expect((await reply(pull, "@claude false positive", { user })).calls).toEqual([]);
    }
    await sandbox.settings({ repository_defaults: { replies: false } });
    expect((await reply(pull, "false positive")).calls).toEqual([]);
    await comment(pull, "thanks @claude!");
    expect(await detail(pull)).toMatchObject({
      runs: [{ round: 2 }, {}],
      findings: [{ status: "open" }],
    });
  });

  test("outlasts a cap and an outage", async () => {
    const { pull } = await reviewedCart(sandbox, [ROUNDING]);
    await sandbox.settings({ budget: { daily_usd: 0 } });
    await reply(pull, "by design");
    await comment(pull, "@claude why?");
    await sandbox.settle({ cron: true });
    expect([answers(pull), comments(pull)]).toEqual([[], [expect.stringContaining("daily_usd")]]);
    expect((await first(pull)).conversation[0].waitsBecause).toContain("daily_usd");

    await sandbox.settings({ budget: { daily_usd: 40 } });
    sandbox.model.faults.add({ status: 529, times: 3 });
    sandbox.github.faults.add({
      method: "POST",
      path: "/replies$",
      status: 502,
      times: 1,
      afterEffect: true,
    });
    await sandbox.settle({ cron: true });
    expect([answers(pull).length, (await first(pull)).status]).toEqual([1, "wontfix"]);
  });

  test("that is read after the merge sets the outcome, unless it was also written after", async () => {
    const { repo, pull } = await reviewedCart(sandbox, [NULL_CHECK, ROUNDING]);
    const outcomes = async () =>
      (await sandbox.as("owner").get("/analytics/outcomes", { repo: repo.name })).body;
    await sandbox.settings({ budget: { daily_usd: 0 } });
    await reply(pull, "false positive", colleague);
    await pull.merge();
    await sandbox.settle();
    expect((await outcomes()).counts).toMatchObject({ unaddressed: 2 });

    await sandbox.settings({ budget: { daily_usd: 40 } });
    await sandbox.setClock(new Date(Date.now() + 60_000));
    onTestFinished(() => sandbox.setClock(null));
    await pull.reply(pull.inlineComments()[1]!, "false positive", colleague);
    await sandbox.settle({ cron: true });
    const after = await outcomes();
    expect(after.counts).toMatchObject({ unaddressed: 1, false_positive: 1 });
    expect(after.outcomes.map(({ summary, kind }: any) => [kind, summary]).sort()).toEqual([
      ["false_positive", NULL_CHECK.title],
      ["unaddressed", ROUNDING.title],
    ]);
  });

  test("is recorded in a dry run, and answered after it", async () => {
    const { pull } = await reviewedCart(sandbox, [ROUNDING]);
    await sandbox.restart({ vars: { DRY_RUN: "1" } });
    await reply(pull, "by design");
    const { reactions } = await comment(pull, "/pause\n/help");
    await sandbox.settle({ cron: true });
    expect([answers(pull), comments(pull), reactions]).toEqual([[], [], []]);
    expect((await first(pull)).status).toBe("wontfix");

    await sandbox.restart({ vars: { DRY_RUN: "0" } });
    await sandbox.settle({ cron: true });
    expect([answers(pull).length, comments(pull)]).toEqual([1, []]);
  });
});

describe("a comment in the conversation", () => {
  test("help, pause and resume call no model, and resuming reviews what was missed", async () => {
    await enforce();
    const { pull } = await reviewedCart(sandbox, []);
    expect((await comment(pull, "@claude help")).calls).toEqual([]);
    expect(comments(pull)).toEqual([expect.stringContaining("ask <question>")]);

    expect((await comment(pull, "@claude stop", colleague)).calls).toEqual([]);
    expect(conclusion(pull)).toBe("failure");
    expect((await comment(pull, "/resume")).calls).toEqual([]);
    expect(conclusion(pull)).toBe("success");

    await comment(pull, "/pause", colleague);
    await pull.push({ files: GUARD });
    await sandbox.settle();
    await comment(pull, "/resume", { at: new Date(Date.now() - 60_000).toISOString() });
    expect(pull.checks().at(-1)?.output.summary).toContain("writer2 paused");
    expect(await detail(pull)).toMatchObject({ paused: { by: { login: "writer2" } }, runs: [{}] });
    await comment(pull, "@claude resume");
    expect(await detail(pull)).toMatchObject({ paused: null, runs: [{ round: 2 }, {}] });
    expect(conclusion(pull)).toBe("success");
  });

  test("each ask is answered once, from the diff, and creates no finding", async () => {
    const { pull } = await reviewedCart(sandbox);
    sandbox.model.script({ reply: { text: "It multiplies once." }, findings: [ROUNDING] });
    await pull.comment("/ask is the rate applied twice?");
    const { calls } = await comment(pull, "@claude ask what about an empty cart?");
    await redeliver();
    expect(JSON.stringify(calls.at(-1))).toMatch(/user\.discount\.rate.*what about an empty cart/);
    expect(comments(pull).sort()).toEqual([
      expect.stringMatching(/^> is the rate applied twice\?\s+It multiplies once/),
      expect.stringMatching(/^> what about an empty cart/),
    ]);
    expect(await detail(pull)).toMatchObject({
      runs: [{ verb: "ask", round: null }, { verb: "ask" }, { verb: "review" }],
      findings: [{ label: "F1" }],
    });
  });

  test("other wording is read on a reviewed head, and is a review on any other", async () => {
    await sandbox.settings({ repository_defaults: { reviewPushes: false } });
    const { pull } = await reviewedCart(sandbox, [ROUNDING]);
    const verbs = async () => (await detail(pull)).runs.map(({ verb }: any) => verb);
    sandbox.model.script({ reply: { intent: "accept" } });
    expect(await comment(pull, "thanks @claude!")).toMatchObject({ calls: [{}], reactions: [] });
    sandbox.model.script({ reply: { intent: "question" } });
    await comment(pull, "@claude can you explain the rounding");
    sandbox.model.script({ reply: { intent: "reject" } });
    await comment(pull, "@claude F1 is wrong");
    expect([await verbs(), comments(pull).length]).toEqual([["ask", "review"], 2]);
    expect((await first(pull)).status).toBe("false_positive");

    sandbox.model.script({ findings: [], reply: { intent: "unsure" } });
    expect((await comment(pull, "@claude hmm")).reactions).toEqual(["eyes"]);
    await pull.push({ files: GUARD });
    const { calls } = await comment(pull, "thanks @claude!");
    expect(JSON.stringify(calls)).not.toContain("thanks");
    expect(await verbs()).toEqual(["review", "review", "ask", "review"]);
  });

  test("each mention at the pull request's cap is told why", async () => {
    const { pull } = await reviewedCart(sandbox);
    await sandbox.settings({ budget: { max_reviews_per_pull_request: 1 } });
    await pull.push({ files: GUARD });
    await sandbox.settle();
    await comment(pull, "@claude review", { user: "owner" });
    expect(comments(pull)).toEqual(
      Array(2).fill(expect.stringContaining("max_reviews_per_pull_request")),
    );
  });

  test("a command says what it did where that may surprise", async () => {
    const { pull } = await reviewedCart(sandbox, [ROUNDING]);
    await reply(pull, "/feedback down duplicate closes are harmless here");
    expect(answers(pull)).toEqual([expect.stringMatching(/reason `duplicate`.*raised again/)]);
    await reply(pull, "Not a problem. /feedback down false-positive");
    expect(await first(pull)).toMatchObject({
      status: "false_positive",
      verdicts: [{ note: "Not a problem." }],
    });
    await comment(pull, "/remember Prices are whole cents");
    expect(comments(pull)).toEqual([expect.stringContaining("not to this one")]);
  });
});

describe("a fix in another file", () => {
  const fixed = { findings: [], rulings: [{ number: 1, fixed: true }] };

  test("is ruled on by the round, which resolves the thread only with Contents write", async () => {
    await enforce();
    for (const contents of ["read", "write"] as const) {
      await sandbox.github.actions.setAppPermissions({ permissions: { contents } });
      const { pull } = await reviewedCart(sandbox, [NULL_CHECK, ROUNDING]);
      sandbox.model.script(fixed);
      await pull.push({ files: GUARD });
      await sandbox.settle();
      expect(JSON.stringify(sandbox.model.requests.at(-1))).toMatch(/withDiscount.*data:to-rule/);
      expect([conclusion(pull), isResolved(pull)]).toEqual([
        "success",
        [contents === "write", false],
      ]);
      expect(sandbox.worker.log.text()).not.toContain("threads.unresolved");
    }
  });

  test("that is undone brings the finding back, and unresolves its thread", async () => {
    await sandbox.github.actions.setAppPermissions({ permissions: { contents: "write" } });
    const { pull } = await reviewedCart(sandbox, [NULL_CHECK]);
    sandbox.model.script(fixed);
    await pull.push({ files: GUARD });
    await sandbox.settle();
    expect([(await first(pull)).status, isResolved(pull)]).toEqual(["fixed", [true]]);

    sandbox.model.script({ findings: [NULL_CHECK] });
    await pull.push({ files: { "guard.ts": null, "cart.ts": `${CART}// unguarded\n` } });
    await sandbox.settle();
    expect([(await first(pull)).status, isResolved(pull)]).toEqual(["open", [false]]);
  });

  test("that a round missed is checked on the author's up fixed, a limited number of times", async () => {
    await enforce();
    const { pull } = await reviewedCart(sandbox, [{ ...NULL_CHECK, severity: "critical" }]);
    sandbox.model.script({ findings: [] });
    for (const note of ["a", "b", "c"]) await reply(pull, `/feedback up fixed ${note}`);
    sandbox.model.script(fixed);
    expect((await reply(pull, "/feedback up fixed d")).calls).toEqual([]);
    sandbox.model.script({ findings: [] });
    await pull.push({ files: GUARD });
    await sandbox.settle();
    expect(conclusion(pull)).toBe("failure");

    sandbox.model.script(fixed);
    await reply(pull, "/feedback up fixed");
    expect([conclusion(pull), (await first(pull)).status]).toEqual(["success", "fixed"]);
  });
});
