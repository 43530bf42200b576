import { beforeEach, expect, test } from "vitest";

import type { Pull } from "../../sandbox/scenario/pull.ts";
import { CART, NULL_CHECK, reviewedCart, ROUNDING } from "../support/cart.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();
const TAX = { files: { "tax.ts": "export const tax = 1;\n" } };

/** What branch protection would see. */
function gate(pull: Pull) {
  const check = pull.checks().findLast(({ headSha }) => headSha === pull.headSha);
  return `${check?.conclusion ?? check?.status}: ${check?.output.summary}`;
}

beforeEach(() => sandbox.settings({ repository_defaults: { gate: "enforce" } }));

test("it follows a blocking finding and its fix, and passes a rebased head unread", async () => {
  const { repo, pull } = await reviewedCart(sandbox, [NULL_CHECK, ROUNDING]);
  expect(gate(pull)).toBe("failure: 1 blocking finding: F1.");

  sandbox.model.script({ findings: [] });
  await pull.push({ files: { "cart.ts": CART.replace("discount.rate", "discount?.rate") } });
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^success/);

  await repo.commit({ "z.ts": "1;\n" });
  await pull.push({ rebase: true });
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^success/);
});

test("it follows a dismissal with no new run, and a staged finding blocks", async () => {
  await sandbox.settings({ repository_defaults: { mode: "staged" } });
  const { pull } = await reviewedCart(sandbox);
  expect(gate(pull)).toMatch(/^failure/);
  await sandbox
    .as("writer2")
    .post("/feedback", { ...pull.ref, finding: "F1", rating: "down", reason: "false-positive" });
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^success/);
  expect(sandbox.model.log).toHaveLength(2);
});

test("the policy says what blocks", async () => {
  const repo = await sandbox.repo({ files: { "STEWARD.md": "## Gate\nBlock on critical.\n" } });
  sandbox.model.script({ findings: [NULL_CHECK] });
  const pull = await repo.openPull({ files: { "cart.ts": CART } });
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^success/);
});

test.each([
  ["a draft", { draft: true }],
  ["a stranger's pull request", { user: "stranger" }],
])("%s gets a failing check", async (_kind, details) => {
  const { pull } = await reviewedCart(sandbox, [], details);
  expect(gate(pull)).toMatch(/^failure: This head has not been reviewed/);
});

test("a refused, failed or unreviewed push does not inherit a pass", async () => {
  const { pull } = await reviewedCart(sandbox, []);
  await sandbox.settings({ budget: { enabled: false } });
  await pull.push(TAX);
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^failure: .*refused.*budget\.enabled/);

  await sandbox.settings({ budget: { enabled: true } });
  sandbox.model.script({ findings: [NULL_CHECK, { ...ROUNDING, path: "tax.ts", line: 1 }] });
  sandbox.github.faults.add({ method: "POST", path: "/reviews$", status: 403, times: 1 });
  await pull.comment("@claude review");
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^failure: .*failed/);

  await sandbox.settings({ repository_defaults: { reviewPushes: false } });
  await pull.push({ files: { "vat.ts": "1;\n" } });
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^failure: This head has not been reviewed/);
});

test("a file that cannot be read fails it in later rounds too, until the file goes", async () => {
  const files = {
    "cart.ts": CART,
    "huge.ts": `export const rows = [\n${"  [1234567890, 1234567890, 1234567890, 1234567890, 1234567890, 1234567890],\n".repeat(15_000)}];\n`,
  };
  const { pull } = await reviewedCart(sandbox, [], { files });
  expect(gate(pull)).toMatch(/^failure: .*partial/);
  await pull.push(TAX);
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^failure: .*partial/);
  await pull.push({ files: { "huge.ts": null } });
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^success/);
});

test("a pass is withdrawn as soon as the base changes", async () => {
  const { repo, pull } = await reviewedCart(sandbox, []);
  await sandbox.github.actions.commitToBranch({
    repo: repo.name,
    branch: "next",
    files: { "n.ts": "1;\n" },
  });
  await sandbox.settings({ budget: { enabled: false } });
  await sandbox.queue("REVIEWS").hold();
  await sandbox.github.actions.retarget({ ...pull.ref, base: "next" });
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^in_progress/);
  await sandbox.queue("REVIEWS").release();
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^failure/);
});

test("someone other than the author overrides it, for that head only", async () => {
  const { pull } = await reviewedCart(sandbox);
  const override = (user: string, reason: string) =>
    sandbox.as(user).post("/gate/override", { ...pull.ref, reason });
  expect((await override("writer", "Mine")).status).toBe(403);
  expect((await override("writer2", " ")).status).toBe(400);
  expect((await override("writer2", "Hotfix, @owner")).body.gate.state).toBe("overridden");
  expect(gate(pull)).toBe("success: writer2 overrode it: Hotfix, `@owner`");

  await pull.push(TAX);
  await sandbox.settle();
  expect(gate(pull)).toMatch(/^failure/);
});

test("exempt authors and merge-queue commits are skipped", async () => {
  await sandbox.settings({ access: { gate_exempt: [6] } });
  const { pull } = await reviewedCart(sandbox, [], { user: "other[bot]" });
  expect(gate(pull)).toMatch(/^skipped/);
  const { sha } = await sandbox.github.actions.enqueueMerge(pull.ref);
  await sandbox.settle();
  expect(sandbox.github.read.checkRuns({ repo: pull.repo, sha })).toMatchObject([
    { conclusion: "skipped" },
  ]);
});

test("cron mends a check that was lost, and one from before the gate was enforced", async () => {
  await sandbox.settings({ repository_defaults: { gate: "advisory" } });
  const { pull: advised } = await reviewedCart(sandbox);
  expect(gate(advised)).toMatch(/^neutral/);
  sandbox.github.faults.add({ path: "/check-runs", status: 403, times: 2 });
  const { pull: lost } = await reviewedCart(sandbox);
  expect([lost.checks().length, lost.reviews().length]).toEqual([0, 1]);

  await sandbox.settings({ repository_defaults: { gate: "enforce" } });
  await sandbox.settle({ cron: true });
  expect([gate(advised), gate(lost)]).toEqual(Array(2).fill("failure: 1 blocking finding: F1."));
});

test("a second opinion shares the round and its numbers, and confirms what it repeats", async () => {
  const { pull } = await reviewedCart(sandbox);
  const writer = sandbox.as("writer");
  sandbox.model.script({ findings: [NULL_CHECK, ROUNDING] });
  await writer.post("/runs", { ...pull.ref, effort: "standard", model: "claude-opus-5-5" });
  await sandbox.settle();
  const { body } = await writer.get("/pulls", { ...pull.ref });
  expect(body.runs).toMatchObject([
    { round: 1, status: "staged", model: "claude-opus-5-5", findings: [{ label: "F2" }] },
    { round: 1, status: "posted" },
  ]);
  expect(body.findings.map(({ independent }: any) => independent)).toEqual([2, 1]);
  expect(pull.reviews()).toHaveLength(1);

  const sarif = await writer.get("/findings.sarif", { ...pull.ref });
  expect(sarif.headers.get("content-type")).toContain("application/sarif+json");
  expect(sarif.body.runs[0].results).toHaveLength(2);
});
