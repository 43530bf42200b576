import { describe, expect, test } from "vitest";

import type { Repo } from "../../sandbox/scenario/repo.ts";
import { NULL_CHECK, reviewedCart, ROUNDING } from "../support/cart.ts";
import { decidePast, thrice } from "../support/past-decisions.ts";
import { useSandbox } from "../support/sandbox.ts";

// The team default is shared by these tests, so each has a complaint in words of its own.
const sandbox = useSandbox();

const get = async (path: string, query = {}, user = "owner") =>
  (await sandbox.as(user).get(path, query)).body;
const post = (path: string, body: object, user = "owner") => sandbox.as(user).post(path, body);

async function suggestionsOf(repo: Repo, query = {}, user = "owner") {
  return (await get("/suggestions", { repo: repo.name, ...query }, user)).suggestions;
}

async function suggested(gist: string, details: Parameters<typeof sandbox.repo>[0] = {}) {
  const repo = await sandbox.repo({ private: false, ...details });
  await decidePast(sandbox, repo, thrice(gist));
  const [suggestion] = await suggestionsOf(repo);
  return { repo, suggestion, signature: suggestion.signature };
}

describe("what is suggested", () => {
  test("nothing from one pull request, a protected finding or an agent's drops", async () => {
    const repo = await sandbox.repo();
    const by = { account: { id: 2, login: "writer" }, authority: "agent" as const };
    await decidePast(sandbox, repo, thrice("Prefer const here"), { pullNumber: 7 });
    await decidePast(sandbox, repo, thrice("SQL concatenation"), { category: "security" });
    await decidePast(sandbox, repo, thrice("Nested ternary"), { by });
    expect(await suggestionsOf(repo)).toEqual([]);
    expect((await get("/suggestions/clusters", { repo: repo.name })).clusters).toMatchObject([
      { gist: "Prefer const here", status: "rolling", suggested: false },
    ]);
  });

  test("edits cluster apart from drops, and a rule that only shares their words covers neither", async () => {
    const { repo } = await suggested("Wildcard import hides names");
    await decidePast(sandbox, repo, thrice("Wildcard import"), { kind: "edited" });
    const first = await get("/suggestions", { repo: repo.name, limit: 1 });
    const rest = await suggestionsOf(repo, { cursor: first.nextCursor });
    expect([...first.suggestions, ...rest].map(({ evidence }: any) => evidence)).toEqual([
      `Dropped 3 times on 3 pull requests in ${repo.name}.`,
      `Edited 3 times on 3 pull requests in ${repo.name}.`,
    ]);

    await post("/skills/rules", { target: "team", text: "Flag every wildcard import" });
    expect(await suggestionsOf(repo)).toHaveLength(2);
  });

  test("a repository with its own skill is still offered the rule that the others got", async () => {
    const { repo, signature } = await suggested("Trailing comma omitted");
    const own = await sandbox.repo({ private: false });
    const skill = { target: `repo:${own.name}`, markdown: "# Ours\n", revision: null };
    await sandbox.settle();
    expect((await post("/skills", skill)).status).toBe(200);
    await decidePast(sandbox, own, thrice("Trailing comma omitted"));
    const { body } = await post("/suggestions/accept", { signature, text: "Leave commas alone" });
    expect(body).toMatchObject({ target: "team", notReached: [own.name] });

    expect(await suggestionsOf(repo)).toEqual([]);
    expect((await get("/insights", { repo: own.name })).promotedRules).toBe(0);
    const [left] = await suggestionsOf(own);
    expect(left).toMatchObject({ status: "rolling", count: 3, target: `repo:${own.name}` });
    await post("/suggestions/accept", { signature: left.signature, text: "Leave commas alone" });
    expect(await suggestionsOf(own)).toEqual([]);
  });

  test("neither evidence nor a draft from a private repository reaches an outsider", async () => {
    const { repo, signature } = await suggested("Deprecated helper call");
    const secret = await sandbox.repo({ private: true });
    await secret.setRole("writer2", "none");
    await decidePast(sandbox, secret, ["Deprecated helper in payroll"]);
    const { body } = await post("/suggestions/draft", { signature, text: "Spare payroll" });
    expect(body).toMatchObject({ count: 4, draft: { text: "Spare payroll." } });

    const seen = await suggestionsOf(repo, {}, "writer2");
    expect(seen).toMatchObject([{ signature, count: 3, draft: null, warning: null }]);
    expect(JSON.stringify(seen)).not.toContain("payroll");
  });
});

describe("drafts", () => {
  test("cost one call however often they are asked for, and one more to redraft", async () => {
    const { repo, signature } = await suggested("Boolean parameter obscures intent");
    expect(sandbox.model.log).toHaveLength(0);
    await Promise.all([1, 2, 3].map(() => post("/suggestions/draft", { signature })));
    await decidePast(sandbox, repo, ["Boolean parameter"]);
    const { draft } = (await post("/suggestions/draft", { signature })).body;
    expect(await suggestionsOf(repo)).toMatchObject([{ signature, draft }]);
    expect(sandbox.model.log).toHaveLength(1);
    const { rows } = await get("/budget/ledger", { repo: repo.name });
    expect(rows).toMatchObject([{ kind: "draft" }]);

    const again = await post("/suggestions/draft", { signature, redraft: true });
    expect(again.body.draft.text).not.toBe(draft.text);
    expect(sandbox.model.log).toHaveLength(2);
  });

  test("cache a failure and show it, until a redraft mends it", async () => {
    const { repo, signature } = await suggested("Shadowed loop counter");
    sandbox.model.faults.add({ status: 400, times: 1 });
    await post("/suggestions/draft", { signature });
    await post("/suggestions/draft", { signature });
    const failed = { draft: null, draftFailure: expect.stringContaining("refused the request") };
    expect(await suggestionsOf(repo)).toMatchObject([failed]);
    expect(sandbox.model.log).toHaveLength(1);

    const { body } = await post("/suggestions/draft", { signature, redraft: true });
    expect(body).toMatchObject({ draft: { text: expect.any(String) }, draftFailure: null });
  });

  test("without a key, the evidence shows and the answer says where to connect one", async () => {
    await sandbox.settings({ budget: { shared_drafts: false } });
    const { repo, suggestion, signature } = await suggested("Redundant else branch");
    expect(suggestion.findings).toHaveLength(3);
    expect((await get("/suggestions")).missingKey).toContain("under Settings");
    const refused = await post("/suggestions/draft", { signature });
    expect([refused.status, sandbox.model.log.length]).toEqual([403, 0]);
    expect(await suggestionsOf(repo)).toMatchObject([{ draftFailure: null, drafting: false }]);
    expect((await post("/suggestions/accept", { signature })).status).toBe(409);
  });
});

describe("accepting", () => {
  test("private evidence needs its warning acknowledged, and a repeat adds nothing", async () => {
    const { repo, suggestion, signature } = await suggested("Stale todo marker", { private: true });
    expect(suggestion.warning).toContain(`${repo.name}, which is private`);
    const input = { signature, text: "Let reminders be" };
    const accept = (more = {}) => post("/suggestions/accept", { ...input, ...more });
    expect((await accept({ acknowledged: false })).status).toBe(409);
    expect((await accept({ target: `repo:${repo.name}` })).status).toBe(409);

    const { body } = await accept();
    expect(body).toMatchObject({ target: "team", added: true, warning: suggestion.warning });
    expect((await accept()).body).toMatchObject({ added: false, revision: body.revision });
    expect((await get("/skills", { target: `repo:${repo.name}` })).markdown).toBeNull();
    expect((await get("/suggestions/promoted", { repo: repo.name })).count).toBe(1);
  });

  test("a repository that shares no memory is warned about too", async () => {
    const { repo, suggestion } = await suggested("Chained optional access");
    expect(suggestion.warning).toBeNull();
    await post("/repos/settings", { repo: repo.name, shareMemory: false });
    expect((await suggestionsOf(repo))[0].warning).toContain("does not share its memory");
  });

  test("an override takes its repository's rule, and deleting the rule undoes it", async () => {
    const { repo, signature } = await suggested("Unsorted object keys", { private: true });
    const target = `repo:${repo.name}`;
    await post("/skills", { target, markdown: "# Ours\n" });
    const { body } = await post("/suggestions/accept", { signature, text: "Any order will do" });
    expect(body).toMatchObject({ target, warning: null });
    expect((await get("/skills", { target: "team" })).markdown).not.toContain("Any order");
    expect(await suggestionsOf(repo)).toEqual([]);

    await post("/skills/restore", { target, restore: 1, revision: body.revision });
    expect(await suggestionsOf(repo)).toMatchObject([{ signature }]);
    expect((await get("/suggestions/promoted", { repo: repo.name })).count).toBe(0);
  });

  test("evidence from two repositories goes to the team default, override or not", async () => {
    const { repo } = await suggested("Verbose debug logging");
    await post("/skills", { target: `repo:${repo.name}`, markdown: "# Ours\n" });
    await decidePast(sandbox, await sandbox.repo(), ["Verbose logging"]);
    expect(await suggestionsOf(repo)).toMatchObject([{ count: 4, target: "team" }]);
  });
});

test("a dismissal holds as the cluster grows, hides no other, and can be undone", async () => {
  const repo = await sandbox.repo();
  const gist = "Abbreviated variable spelling";
  await decidePast(
    sandbox,
    repo,
    [1, 2, 3, 4].flatMap(() => thrice(gist)),
  );
  await decidePast(sandbox, repo, thrice(gist), { severity: "nit" });
  const [{ signature }, other] = await suggestionsOf(repo);
  await post("/suggestions/dismiss", { signature, text: "Case by case" }, "writer");
  await decidePast(sandbox, repo, ["Abbreviated spelling again"]);
  expect(await suggestionsOf(repo)).toMatchObject([{ signature: other.signature }]);
  expect(await suggestionsOf(repo, { status: "dismissed" })).toMatchObject([
    { signature, count: 13, dismissed: { by: { login: "writer" }, note: "Case by case" } },
  ]);

  await post("/suggestions/restore", { signature });
  expect(await suggestionsOf(repo)).toHaveLength(2);
  const { entries } = await get("/audit", { repo: repo.name });
  expect(entries).toMatchObject([
    { action: "suggestion.restore" },
    { action: "suggestion.dismiss" },
  ]);
});

test("a taught finding is a rule on its card, and its complaint is never suggested", async () => {
  const critical = { ...NULL_CHECK, severity: "critical" };
  const { repo, pull } = await reviewedCart(sandbox, [critical, ROUNDING]);
  const lesson = { ...pull.ref, finding: "F2", direction: "avoid" };
  expect((await post("/teach/draft", { ...lesson, direction: undefined })).status).toBe(400);
  expect((await post("/teach", { ...lesson, finding: "F1", text: "Skip it" })).status).toBe(400);

  const [avoid, check] = [
    (await post("/teach/draft", lesson)).body,
    (await post("/teach/draft", { ...lesson, direction: "check" })).body,
  ];
  expect(avoid).toMatchObject({
    skillName: "Team default",
    draft: { text: expect.stringMatching(/^Do not raise/) },
  });
  expect(check.draft.text).toMatch(/^Always check/);

  await post("/teach", { ...lesson, text: "Billing rounds later" }, "writer");
  expect((await get("/teach", { ...pull.ref })).findings).toMatchObject([
    { label: "F1", rule: null, directions: ["check"] },
    { label: "F2", rule: "Billing rounds later." },
  ]);
  await decidePast(sandbox, repo, thrice("Invoice has fractional cents"), { path: "cart.ts" });
  expect(await suggestionsOf(repo)).toEqual([]);
  expect((await get("/suggestions/promoted", { repo: repo.name })).rules).toMatchObject([
    { source: "teach", findings: 1, by: { login: "writer" } },
  ]);
});

test("a backtest counts what a wording would have cost, and replay reads the same log", async () => {
  const { repo } = await suggested("Synchronous disk read");
  await decidePast(sandbox, repo, ["Synchronous read on startup", "Lost update"], { kind: "kept" });
  const fixed = { kind: "fixed", path: "src/apis/b.ts", severity: "critical" } as const;
  await decidePast(sandbox, repo, ["Synchronous disk access"], fixed);

  const input = { repo: repo.name, text: "Synchronous disk reads are fine" };
  const { body } = await post("/backtest", input);
  expect(body).toMatchObject({ estimate: true, searched: 6, rejected: 3, kept: 2, protected: 1 });
  expect((await post("/backtest", { ...input, scope: "src/api/" })).body.kept).toBe(1);
  expect((await suggestionsOf(repo))[0].backtest).toMatchObject({ rejected: 3, kept: 1 });

  expect(await get("/replay", { repo: repo.name })).toMatchObject({
    decisions: 6,
    truncated: false,
    dropped: { total: 3, hidden: 0 },
    kept: { total: 3, hidden: 0 },
  });
});
