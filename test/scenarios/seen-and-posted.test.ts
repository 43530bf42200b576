import { describe, expect, test } from "vitest";

import type { Pull } from "../../sandbox/scenario/pull.ts";
import { CART, NULL_CHECK, reviewedCart, ROUNDING, untilModelIsCalled } from "../support/cart.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();

const owner = () => sandbox.as("owner");
const runsOf = async (pull: Pull) => (await owner().get("/runs", pull.ref)).body.runs;
const findingsOf = async (pull: Pull) => (await owner().get("/findings", pull.ref)).body.findings;
const check = (pull: Pull) => pull.checks().at(-1)!;
const seen = ({ id, revision }: any) => ({ id, revision });
const use = (settings: object) => sandbox.settings({ repository_defaults: settings });

async function secondOpinion(pull: Pull, findings: (typeof NULL_CHECK)[]) {
  sandbox.model.script({ findings });
  await owner().post("/runs", pull.ref);
  await sandbox.settle();
}

describe("a blocking finding", () => {
  test("is not hidden by a dismissed nit on its line, or by a writer's limits", async () => {
    await use({ gate: "enforce" });
    const nit = {
      ...NULL_CHECK,
      severity: "nit",
      title: "Rename amount to refundAmount",
      body: "Refund amount.",
    };
    const { pull } = await reviewedCart(sandbox, [nit]);
    const writer = sandbox.as("writer");
    await writer.post("/findings/dismiss", { ...pull.ref, finding: "F1" });
    const change = (changes: object) =>
      writer.post("/repos/settings", { repo: pull.repo, ...changes });
    expect((await change({ minSeverity: "critical" })).status).toBe(200);
    expect((await change({ mode: "off" })).status).toBe(403);

    sandbox.model.script({
      findings: [{ ...nit, severity: "high", title: "Refund amount can be negative" }],
    });
    await pull.comment("@claude review");
    await sandbox.settle();
    expect(await findingsOf(pull)).toMatchObject([{ status: "dismissed" }, { status: "open" }]);
    expect(pull.reviews()[1]?.body).toContain("**F2 blocks merging.**");
    expect(check(pull)).toMatchObject({ conclusion: "failure" });
    expect(check(pull).output.text).toMatch(/\[F2\]\(.*#discussion_r\d+\): Refund amount can be/);
    expect(check(pull).output.text).toContain("can override this check");
    const saysTeammate = pull.inlineComments().map(({ body }) => body.includes("A teammate's"));
    expect(saysTeammate).toEqual([false, true]);
  });

  test("that is staged is linked from the check, and turning the gate off ends that check", async () => {
    await use({ gate: "enforce" });
    const { pull } = await reviewedCart(sandbox, []);
    await secondOpinion(pull, [NULL_CHECK]);
    const { output, detailsUrl } = check(pull);
    expect(detailsUrl).toBe(`${sandbox.worker.url}/pulls/${pull.repo}/${pull.number}`);
    expect(output.summary).toContain("F1 is not posted yet, and waits in Winnow's dashboard");
    expect(JSON.stringify(output)).not.toContain(NULL_CHECK.title);

    await owner().post("/settings", { repository_defaults: { gate: "off" } });
    await sandbox.settle();
    expect(check(pull).conclusion).toBe("skipped");
    for (const [mode, conclusion] of [
      ["auto", "failure"],
      ["off", "skipped"],
    ]) {
      await owner().post("/repos/settings", { repo: pull.repo, gate: "enforce", mode });
      await sandbox.settle();
      expect(check(pull).conclusion).toBe(conclusion);
    }
  });
});

test("a bot's check names the settings that would help, and only a check warns admins", async () => {
  const repo = await sandbox.repo({ files: { "STEWARD.md": "## Severity\nMax findings: many\n" } });
  sandbox.model.script({ findings: [] });
  const bots = await repo.openPull({ files: { "a.ts": "1;\n" }, user: "other[bot]" });
  const pull = await repo.openPull({ files: { "cart.ts": CART } });
  await sandbox.settle();
  expect(check(bots).output.summary).toMatch(/access\.review_authors.*access\.gate_exempt/);
  expect(check(pull).output.text).toContain("STEWARD.md");
  expect(pull.reviews()[0]?.body).not.toContain("STEWARD.md");
});

test("a committed key is in no post, check or export", async () => {
  const secret = "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7";
  const key = `sk_live_${secret}`;
  const leak = {
    ...NULL_CHECK,
    line: 1,
    title: `Key ${key}`,
    body: `Revoke \`${key}\`.`,
    suggestion: `// ${key}`,
  };
  const { pull } = await reviewedCart(sandbox, [leak], {
    files: { "cart.ts": `pay("${key}");\n` },
  });
  const checks = pull.checks();
  await owner().post("/feedback", { ...pull.ref, finding: "F1", rating: "up" });
  const exported = await Promise.all([
    owner().get("/findings.sarif", pull.ref),
    owner().get("/export/records", { part: "findings" }),
    owner().get("/export/records", { part: "decisions" }),
    owner().get("/history/rows"),
  ]);
  for (const each of [
    pull.reviews().map(({ body }) => body),
    pull.inlineComments().map(({ body }) => body),
    checks,
    ...exported.map(({ body }) => body),
  ]) {
    expect(JSON.stringify(each)).toContain("redacted");
    expect(JSON.stringify(each)).not.toContain(secret);
  }
  expect(pull.inlineComments()[0]?.body).not.toContain("```suggestion");
});

test("a post is refused unless it names what the run has now, and is what its preview showed", async () => {
  await use({ mode: "staged" });
  const { pull } = await reviewedCart(sandbox, [NULL_CHECK]);
  const [before] = await findingsOf(pull);
  const reworded = {
    ...NULL_CHECK,
    body: "A guest has no discount, so this throws.",
    suggestion: "  const rate = 1;",
  };
  await secondOpinion(pull, [reworded, ROUNDING]);
  const [run, first] = await runsOf(pull);
  expect([run.status, first.status]).toEqual(["staged", "skipped"]);

  const [now, added] = run.findings;
  const post = (input: object) => owner().post("/runs/post", { runId: run.id, ...input });
  for (const [input, cause] of [
    [{ findings: [seen(before)] }, "reworded F1"],
    [{ findings: [seen(now)], dropped: [] }, "offers F2"],
    [{ findings: [seen(now)], dry: true }, "dry run is over"],
  ] as const) {
    expect(await post(input)).toMatchObject({
      status: 409,
      body: { error: { message: expect.stringContaining(cause) } },
    });
  }

  const body = "@writer2, see [this](https://docs.example/guests).";
  const findings = [{ ...seen(now), title: "Guests crash", body, suggestion: null }];
  const { body: preview } = await owner().post("/runs/preview", { runId: run.id, findings });
  expect(pull.reviews()).toEqual([]);
  const dropped = [{ ...seen(added), reason: "not-worth-fixing", note: "Prices are integers." }];
  expect((await post({ findings, dropped, dry: false })).body).toMatchObject({
    edited: 1,
    dropped: 1,
  });
  expect(preview.comments[0].body).toContain(`Guests crash\n\n${body}\n\n<sub>`);
  expect(pull.inlineComments()[0]?.body).toContain(preview.comments[0].body);
  expect(pull.reviews()[0]?.body).toContain(preview.body);
  expect(await findingsOf(pull)).toMatchObject([
    { title: "Guests crash", body, suggestion: null },
    { status: "wontfix", verdicts: [{ note: "Prices are integers." }] },
  ]);
});

test("a review under way is held when the mode changes, and a second poster is told of the first", async () => {
  const { pull } = await reviewedCart(sandbox);
  const calls = sandbox.model.log.length;
  sandbox.model.script({ findings: [ROUNDING], delayMs: 500 });
  await pull.push({ files: { "cart.ts": CART.replace("discount.rate", "discount?.rate") } });
  await untilModelIsCalled(sandbox, calls + 1);
  await use({ mode: "staged" });
  await sandbox.settle();
  const [run] = await runsOf(pull);
  expect([run.status, pull.reviews().length]).toEqual(["staged", 1]);
  expect(check(pull).conclusion).toBe("success");

  // The pause between its reply and its review outlasts the second poster's wait.
  await sandbox.settings({ pacer: { write_seconds: 4 } });
  const post = () =>
    owner().post("/runs/post", { runId: run.id, findings: run.findings.map(seen) });
  const answers = await Promise.all([post(), post()]);
  expect(answers.find(({ status }) => status === 409)?.body.error.message).toContain(
    "owner is posting",
  );
  expect(pull.reviews()).toHaveLength(2);
});

test("a staged round with nothing new waits for nobody, and a rejected one still tells of its fix", async () => {
  const { pull } = await reviewedCart(sandbox);
  await use({ mode: "staged" });
  sandbox.model.script({ findings: [] });
  await pull.push({ files: { "tax.ts": "export const tax = 1;\n" } });
  await sandbox.settle();
  expect((await runsOf(pull))[0]).toMatchObject({ status: "skipped", round: 2 });

  await pull.push({ files: { "cart.ts": CART.replace("discount.rate", "discount?.rate") } });
  await sandbox.settle();
  await owner().post("/runs/reject", { runId: (await runsOf(pull))[0].id });
  expect(pull.botReplies()).toMatchObject([{ body: expect.stringContaining("is fixed") }]);
  expect(pull.reviews()).toHaveLength(1);
});
