import { describe, expect, test } from "vitest";

import type { Pull } from "../../sandbox/scenario/pull.ts";
import { CART, NULL_CHECK, reviewedCart, ROUNDING, untilModelIsCalled } from "../support/cart.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();

const lines = (count: number, name = "line") =>
  Array.from({ length: count }, (_, index) => `const ${name}${index} = ${index};\n`).join("");

async function statuses(pull: Pull) {
  const { body } = await sandbox.as("owner").get("/findings", { ...pull.ref });
  return body.findings.map(({ label, status }: any) => `${label} ${status}`);
}

async function runs(pull: Pull) {
  return (await sandbox.as("owner").get("/runs", { ...pull.ref })).body.runs;
}

/** The model requests that `work` causes. */
async function requestsFor(work: () => Promise<unknown>) {
  const before = sandbox.model.log.length;
  await work();
  await sandbox.settle();
  return sandbox.model.requests.slice(before);
}

describe("what a later round reads", () => {
  test("a rebase or a merge from the base calls no model", async () => {
    sandbox.model.script({ findings: [] });
    const repo = await sandbox.repo({ files: { "a.ts": lines(40) } });
    const pull = await repo.openPull({ files: { "a.ts": lines(40).replace("= 30", "= -30") } });
    await sandbox.settle();

    await repo.commit({ "a.ts": lines(5, "top") + lines(40), "z.ts": "eval(z);\n" });
    expect(await requestsFor(() => pull.push({ rebase: true }))).toEqual([]);
    await repo.commit({ "a.ts": lines(5, "top") + lines(40).replace("= 27", "= 270") });
    expect(await requestsFor(() => pull.push({ mergeBase: true }))).toEqual([]);
    expect(await runs(pull)).toMatchObject([
      { status: "skipped" },
      { status: "skipped" },
      { round: 1 },
    ]);
  });

  test("a one-file push to twenty files sends no other file's patch", async () => {
    sandbox.model.script({ findings: [] });
    const files = Array.from({ length: 20 }, (_, n) => [`f${n}.ts`, `const original${n} = 1;\n`]);
    const pull = await (await sandbox.repo()).openPull({ files: Object.fromEntries(files) });
    await sandbox.settle();

    const sent = JSON.stringify(
      await requestsFor(() => pull.push({ files: { "f7.ts": "const pushed = 1;\n" } })),
    );
    expect(sent).toContain("const pushed");
    expect(sent).toContain("f19.ts");
    expect(sent).not.toContain("const original");
    expect(pull.reviews()).toHaveLength(1);
  });

  test("an amended commit with the same author date is read", async () => {
    const repo = await sandbox.repo();
    const pull = await repo.openPull({ files: { "a.ts": "run(input);\n" } });
    await sandbox.settle();
    await pull.push({ files: { "a.ts": "eval(input);\n" }, amend: true });
    await sandbox.settle();
    expect(pull.inlineComments()).toMatchObject([{ path: "a.ts", line: 1 }]);
  });

  test("a new base gets a full review that repeats nothing", async () => {
    const { repo, pull } = await reviewedCart(sandbox);
    await sandbox.github.actions.commitToBranch({
      repo: repo.name,
      branch: "next",
      files: { "n.ts": "1;\n" },
    });
    const sent = await requestsFor(() =>
      sandbox.github.actions.retarget({ ...pull.ref, base: "next" }),
    );
    expect(JSON.stringify(sent[0])).toContain("user.discount.rate");
    expect((await runs(pull))[0]).toMatchObject({ round: 2, reviewedSince: null });
    expect(pull.inlineComments()).toHaveLength(1);
  });
});

describe("a finding's identity", () => {
  const REWORDED = {
    ...NULL_CHECK,
    title: "The discount may be undefined",
    body: "This crashes for guests, whose discount is undefined.",
  };

  test("moved and reworded, it is not posted again; another complaint on its line is", async () => {
    const { pull } = await reviewedCart(sandbox);
    sandbox.model.script({ findings: [{ ...REWORDED, line: 7 }] });
    await pull.push({ files: { "cart.ts": lines(5) + CART } });
    await sandbox.settle();
    expect(pull.reviews()).toHaveLength(1);

    const another = {
      ...NULL_CHECK,
      line: 8,
      title: "Expired offers still apply",
      body: "Nothing compares the end date with today.",
    };
    sandbox.model.script({ findings: [another, { ...REWORDED, line: 8 }] });
    await pull.push({ files: { "cart.ts": lines(6) + CART } });
    await sandbox.settle();
    expect(pull.inlineComments().map(({ body }) => /F\d+/.exec(body)?.[0])).toEqual(["F1", "F2"]);
    expect(await statuses(pull)).toEqual(["F1 open", "F2 open"]);
  });

  test("it follows its file through a rename", async () => {
    const { pull } = await reviewedCart(sandbox);
    sandbox.model.script({ findings: [{ ...REWORDED, path: "shop/basket.ts" }] });
    await pull.push({ renames: { "cart.ts": "shop/basket.ts" } });
    await sandbox.settle();
    const { body } = await sandbox.as("owner").get("/findings", { ...pull.ref });
    expect(body.findings).toMatchObject([{ label: "F1", path: "shop/basket.ts", status: "open" }]);
    expect(pull.inlineComments()).toHaveLength(1);
  });

  test("a fix gets a reply, a reformatting does not, and a fault that returns reopens", async () => {
    const { pull } = await reviewedCart(sandbox, [NULL_CHECK, ROUNDING]);
    const [first, second] = pull.inlineComments();
    sandbox.model.script({ findings: [] });
    const fixed = CART.replace("user.discount.rate", "user.discount?.rate ?? 1");
    await pull.push({ files: { "cart.ts": fixed.replace("sum * rate", "sum*rate") } });
    await sandbox.settle();
    expect(await statuses(pull)).toEqual(["F1 fixed", "F2 open"]);
    const { body } = await sandbox.as("owner").get("/runs", pull.ref);
    expect(body.runs).toMatchObject([{ fixedCount: 1 }, { fixedCount: 0 }]);
    expect([pull.botReplies(first).length, pull.botReplies(second).length]).toEqual([1, 0]);
    expect(pull.reviews()).toHaveLength(1);

    sandbox.model.script({ findings: [REWORDED] });
    await pull.push({ files: { "cart.ts": CART } });
    await sandbox.settle();
    expect(await statuses(pull)).toEqual(["F1 open", "F2 open"]);
    expect(pull.botReplies(first)).toHaveLength(2);
    expect(pull.inlineComments()).toHaveLength(2);
  });

  test("taking a file back out fixes its finding, and one on a caller outside the diff", async () => {
    const repo = await sandbox.repo({ files: { "page.ts": "show(total(guest));\n" } });
    const caller = { path: "page.ts", line: 1, title: "This caller passes a guest" };
    sandbox.model.script({ findings: [NULL_CHECK, caller] });
    const files = { "cart.ts": CART, "tax.ts": "export const tax = 1;\n" };
    const pull = await repo.openPull({ files });
    await sandbox.settle();
    sandbox.model.script({ findings: [], rulings: [{ number: 2, fixed: true }] });
    await pull.push({ files: { "cart.ts": null } });
    await sandbox.settle();
    expect(await statuses(pull)).toEqual(["F1 fixed", "F2 fixed"]);
  });
});

describe("folding", () => {
  test("25 comments during a run get one more review and one description at most", async () => {
    const repo = await sandbox.repo();
    sandbox.model.script({ findings: [], delayMs: 2500 });
    const pull = await repo.openPull({ files: { "cart.ts": CART } });
    await untilModelIsCalled(sandbox);
    sandbox.model.script({ findings: [] });
    await sandbox.queue("REVIEWS").hold();
    for (let n = 0; n < 25; n += 1)
      await pull.comment(n % 5 === 0 ? "@claude describe" : "@claude review");
    await sandbox.settle();
    await sandbox.queue("REVIEWS").release();
    await sandbox.settle();
    expect(pull.botComments()).toHaveLength(1);
    expect(pull.reviews().length).toBeLessThanOrEqual(2);
  });

  test("a mention during a review of the same head is answered by that review", async () => {
    const repo = await sandbox.repo();
    sandbox.model.script({ findings: [], delayMs: 2000 });
    const pull = await repo.openPull({ files: { "cart.ts": CART } });
    await untilModelIsCalled(sandbox);
    await pull.comment("@claude review");
    await sandbox.settle();
    expect(await runs(pull)).toMatchObject([{ round: 1, status: "posted" }]);
  });

  test("a description is one comment, and no round", async () => {
    const { pull } = await reviewedCart(sandbox);
    sandbox.github.log.length = 0;
    const sent = await requestsFor(() => pull.comment("@Claude DESCRIBE this please"));
    const writes = sandbox.github.log.filter(
      ({ method, path }) => method !== "GET" && path !== "/graphql",
    );
    expect(writes).toMatchObject([{ path: `/repos/${pull.repo}/issues/${pull.number}/comments` }]);
    expect(Object.keys(writes[0]!.body as object)).toEqual(["body"]);
    expect(pull.botComments()[0]!.body).toMatch(/^## Description: PR #\d+ \(`\w{7}`, 1 commit\)/);
    expect(JSON.stringify(sent)).not.toContain(NULL_CHECK.title);

    await requestsFor(() => pull.comment("@claude"));
    expect(await runs(pull)).toMatchObject([
      { round: 2 },
      { verb: "describe", round: null },
      { round: 1 },
    ]);
    expect(pull.reviews()[1]!.body).toContain("round 2");
  });

  test("the pacer delays pushes, and they fold into one round", async () => {
    const { pull } = await reviewedCart(sandbox, []);
    await sandbox.settings({ pacer: { push_seconds: 3600, mention_seconds: 0 } });
    for (const n of [1, 2, 3]) await pull.push({ files: { [`p${n}.ts`]: `const p${n} = 1;\n` } });
    await sandbox.settle({ delayed: false });
    expect(await runs(pull)).toHaveLength(1);

    const sent = JSON.stringify(await requestsFor(() => pull.comment("@claude review")));
    expect(sent).toMatch(/const p1.*const p2.*const p3/);
    expect(await runs(pull)).toMatchObject([{ round: 2 }, { round: 1 }]);
  });
});

describe("a head that moves during a run", () => {
  async function pushDuringRun(files: Record<string, string>) {
    const repo = await sandbox.repo();
    sandbox.model.script({ findings: [NULL_CHECK, ROUNDING], delayMs: 1200 });
    const pull = await repo.openPull({ files: { "cart.ts": CART } });
    await untilModelIsCalled(sandbox);
    const head = await pull.push({ files });
    await sandbox.github.actions.duplicateDelivery({ event: "pull_request" });
    await untilModelIsCalled(sandbox, 2);
    sandbox.model.script({ findings: [ROUNDING] });
    await sandbox.settle();
    return { pull, head };
  }
  const FIXED = { "cart.ts": CART.replace("user.discount.rate", "user.discount?.rate ?? 1") };

  test("only the new head is posted, and the old run's spend is recorded", async () => {
    const { pull, head } = await pushDuringRun(FIXED);
    expect(pull.reviews().map(({ commitId }) => commitId)).toEqual([head]);
    expect(pull.inlineComments()).toMatchObject([{ line: 5 }]);
    const [posted, overtaken] = await runs(pull);
    expect([posted.round, overtaken.status]).toEqual([1, "skipped"]);
    expect(overtaken.costUsd).toBeGreaterThan(0);
    const oldHead = { repo: pull.ref.repo, sha: overtaken.headSha };
    expect(sandbox.github.read.checkRuns(oldHead)).toMatchObject([{ conclusion: "neutral" }]);
  });

  test("with no round to come, what still holds is posted on the new head", async () => {
    await sandbox.settings({ repository_defaults: { reviewPushes: false } });
    const { pull, head } = await pushDuringRun(FIXED);
    expect(pull.reviews()).toMatchObject([
      { commitId: head, body: expect.stringContaining("head has moved") },
    ]);
    expect(await statuses(pull)).toEqual(["F1 hidden", "F2 open"]);
  });
});
