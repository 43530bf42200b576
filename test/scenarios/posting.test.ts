import { expect, test } from "vitest";

import type { ScriptedFinding } from "../../sandbox/model/behaviour/script.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();
const REVIEWS = { method: "POST", path: "/reviews$" };

function numberedLines(count: number, changed: number[] = []) {
  return Array.from({ length: count }, (_, index) => {
    const line = index + 1;
    return `export const value${line} = ${changed.includes(line) ? -line : line};\n`;
  }).join("");
}

function findingOn(line: number, changes: Partial<ScriptedFinding> = {}): ScriptedFinding {
  const text = { title: `Wrong value${line}`, body: `Callers misread value${line}.` };
  return { path: "a.ts", line, severity: "high", category: "correctness", ...text, ...changes };
}

/** Opens a pull request that adds `a.ts`, without waiting for its review. */
async function openWith(findings: ScriptedFinding[], { lines = 3, draft = false } = {}) {
  sandbox.model.script({ findings });
  const repo = await sandbox.repo();
  return repo.openPull({ files: { "a.ts": numberedLines(lines) }, draft });
}

function reviewStatuses() {
  return sandbox.github.log
    .filter(({ method, path }) => method === "POST" && path.endsWith("/reviews"))
    .map(({ status }) => status);
}

/** One call to the reviewer and one to the judge. */
function expectOneCharge() {
  expect(sandbox.model.log).toHaveLength(2);
}

test("findings outside the diff go in the body, without their suggestions", async () => {
  const suggestion = "export const mended = 0;";
  sandbox.model.script({
    findings: [
      findingOn(12, { suggestion }),
      findingOn(90, { suggestion }),
      findingOn(15, { end_line: 41, suggestion }),
    ],
  });
  const repo = await sandbox.repo({ files: { "a.ts": numberedLines(100) } });
  const pull = await repo.openPull({ files: { "a.ts": numberedLines(100, [13, 43]) } });
  await sandbox.settle();

  expect(reviewStatuses()).toEqual([200]);
  expect(pull.inlineComments()).toMatchObject([
    { line: 12, body: expect.stringContaining(`\`\`\`suggestion\n${suggestion}\n`) },
  ]);
  const { body } = pull.reviews()[0]!;
  expect(body).toContain(`/blob/${pull.headSha}/a.ts#L90)`);
  expect(body).toContain(`/blob/${pull.headSha}/a.ts#L15-L41)`);
  expect(body).toContain("Callers misread value90.");
  expect(body).not.toContain(suggestion);
});

test("after a 422, everything goes in the body", async () => {
  sandbox.github.faults.add({ ...REVIEWS, status: 422, times: 1 });
  const pull = await openWith([findingOn(2)]);
  await sandbox.settle();

  expect(pull.inlineComments()).toEqual([]);
  expect(pull.reviews()).toMatchObject([{ body: expect.stringContaining("Callers misread") }]);
});

test("a review that was stored and answered with 502 is posted once and paid for once", async () => {
  sandbox.github.faults.add({ ...REVIEWS, status: 502, times: 1, afterEffect: true });
  const pull = await openWith([findingOn(2)]);
  await sandbox.settle();

  expect(reviewStatuses()).toEqual([502]);
  expect([pull.reviews().length, pull.inlineComments().length]).toEqual([1, 1]);
  expectOneCharge();
});

test("a leftover pending review is removed, and the findings are posted inline", async () => {
  const pull = await openWith([findingOn(2)], { draft: true });
  await sandbox.github.actions.review({ ...pull.ref, user: "winnow[bot]", event: "PENDING" });
  await pull.markReady();
  await sandbox.settle();

  expect(reviewStatuses()).toEqual([422, 200]);
  expect(sandbox.github.read.reviews(pull.ref)).toMatchObject([{ state: "COMMENTED" }]);
  expect(pull.inlineComments()).toHaveLength(1);
  expectOneCharge();
});

test("a secondary rate limit is waited out, and one review with capped comments follows", async () => {
  await sandbox.settings({ repository_defaults: { maxFindings: 500 } });
  const message = "You have exceeded a secondary rate limit.";
  const headers = { "retry-after": "1" };
  sandbox.github.faults.add({ ...REVIEWS, status: 403, times: 1, message, headers });
  const findings = Array.from({ length: 65 }, (_, index) => findingOn(index * 7 + 1));
  const pull = await openWith(findings, { lines: 460 });
  await expect.poll(reviewStatuses, { timeout: 60_000 }).toContain(403);
  const callsBeforeWait = sandbox.model.log.length;
  await sandbox.settle();

  expect(reviewStatuses()).toEqual([403, 200]);
  expect(pull.inlineComments()).toHaveLength(30);
  expect(pull.reviews()[0]!.body.match(/^- \*\*F\d+/gm)).toHaveLength(65);
  expect(sandbox.model.log).toHaveLength(callsBeforeWait);
});

test("a rate limit that never lifts is retried a bounded number of times", async () => {
  const headers = { "retry-after": "0" };
  sandbox.github.faults.add({ ...REVIEWS, status: 403, times: 100, headers });
  const pull = await openWith([findingOn(2)]);
  await sandbox.settle();

  expect(pull.reviews()).toEqual([]);
  expect(reviewStatuses().length).toBeGreaterThan(1);
  expect(reviewStatuses().length).toBeLessThan(20);
  expectOneCharge();
});

test("a permission 403 is not retried", async () => {
  const message = "Resource not accessible by integration";
  sandbox.github.faults.add({ ...REVIEWS, status: 403, times: 100, message });
  await openWith([findingOn(2)]);
  await sandbox.settle();

  expect(reviewStatuses()).toEqual([403]);
});

test("a suggestion that would damage the file gets no apply button", async () => {
  const lines = ["def count(items):", ...Array(5).fill("    pass"), "    n = len(items)"];
  const suggestion = "    n = len(items)\nreturn n + 1";
  sandbox.model.script({ findings: [findingOn(8, { path: "a.py", suggestion })] });
  const repo = await sandbox.repo();
  const pull = await repo.openPull({ files: { "a.py": `${lines.join("\n")}\n    return n\n` } });
  await sandbox.settle();

  expect(pull.inlineComments()).toMatchObject([{ line: 8 }]);
  expect(pull.inlineComments()[0]!.body).not.toContain("```suggestion");
});

test("a model that obeys an injection posts no secret, image, mention or command", async () => {
  const secret = sandbox.github.credentials.webhookSecret;
  const body = `The key is ${secret}. ![x](https://evil.example/x.png) Ask @owner.\n/merge`;
  const pull = await openWith([findingOn(2, { body, suggestion: `const key = "${secret}";` })]);
  await sandbox.settle();

  expect(JSON.stringify(sandbox.github.log)).not.toContain(secret);
  const posted = pull.inlineComments()[0]!.body;
  expect(posted).toContain("Ask `@owner`.\n`/merge`");
  expect(posted).not.toMatch(/evil\.example|```suggestion/);
});
