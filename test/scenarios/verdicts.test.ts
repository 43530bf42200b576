import { expect, test } from "vitest";

import type { Pull } from "../../sandbox/scenario/pull.ts";
import { markPolled, pullsToPoll } from "../../src/learning/verdicts/reactions.ts";
import { commit, openDatabase } from "../../src/platform/database.ts";
import { DAY, HOUR } from "../../src/platform/time.ts";
import { CART, NULL_CHECK, reviewedCart, ROUNDING, untilModelIsCalled } from "../support/cart.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();
const colleague = { user: "writer2" };

async function findings(pull: Pull): Promise<any[]> {
  return (await sandbox.as("owner").get("/findings", { ...pull.ref })).body.findings;
}

async function statuses(pull: Pull) {
  return (await findings(pull)).map(({ status }) => status);
}

function act(path: string, pull: Pull, input: object = {}, client = sandbox.as("writer2")) {
  return client.post(path, { ...pull.ref, finding: "F1", ...input });
}

async function nextPull(
  repo: Awaited<ReturnType<typeof sandbox.repo>>,
  raised: (typeof ROUNDING)[],
) {
  sandbox.model.script({ findings: raised });
  const pull = await repo.openPull({ files: { "cart.ts": CART } });
  await sandbox.settle();
  return pull;
}

test("a rejected finding does not return, reworded or not, and its reason is kept", async () => {
  const { repo, pull } = await reviewedCart(sandbox);
  const [thread] = pull.inlineComments();
  const reply = await pull.reply(thread!, "/feedback down wontfix no old clients exist", colleague);
  await sandbox.settle();
  expect(pull.botReactions(reply)).toEqual(["+1"]);

  const reworded = { ...NULL_CHECK, title: "The discount may be undefined for a guest" };
  sandbox.model.script({ findings: [reworded] });
  await pull.push({ files: { "cart.ts": `${CART}export const unrelated = 1;\n` } });
  await sandbox.settle();
  expect([pull.inlineComments().length, pull.botReplies().length]).toEqual([1, 0]);
  expect(await findings(pull)).toMatchObject([
    {
      status: "wontfix",
      verdicts: [{ login: "writer2", reason: "not-worth-fixing", note: "no old clients exist" }],
    },
  ]);

  await pull.comment("/feedback F1 up", colleague);
  await sandbox.settle();
  expect(await statuses(pull)).toEqual(["open"]);
  expect(await statuses(await nextPull(repo, [reworded]))).toEqual(["open"]);
});

test("suppression hides the same complaint and no other, names its cause, and can be undone", async () => {
  const rejected = {
    ...NULL_CHECK,
    title: "Missing null check on user",
    body: "Missing null check on user.",
  };
  const again = {
    ...rejected,
    line: 4,
    title: "User may be undefined",
    body: "User may be undefined.",
  };
  const tenant = {
    ...rejected,
    line: 3,
    title: "Query is not scoped to the tenant",
    body: "The query is not scoped to the tenant.",
  };
  const { repo, pull: first } = await reviewedCart(sandbox, [rejected]);
  const { body } = await act("/findings/dismiss", first);

  const second = await nextPull(repo, [again, tenant, ROUNDING]);
  expect(await findings(second)).toMatchObject([
    { title: tenant.title, status: "open" },
    { title: ROUNDING.title, status: "open" },
    { status: "hidden", hiddenBy: "suppression", hiddenRef: body.finding.verdicts[0].id },
  ]);
  expect(second.inlineComments()).toHaveLength(2);

  const { finding } = (await act("/findings/unhide", second, { finding: "f3" })).body;
  expect(finding).toMatchObject({ status: "staged", hiddenBy: null });
  const posted = await sandbox
    .as("writer2")
    .post("/runs/post", { runId: finding.runId, findings: [{ id: finding.id }] });
  expect(posted.status).toBe(200);
  expect(second.inlineComments().at(-1)?.body).toContain(again.title);
  expect(await statuses(await nextPull(repo, [again]))).toEqual(["open"]);
  expect(await statuses(first)).toEqual(["dismissed"]);
});

test("a protected finding closes on its own pull request only, and is never suppressed", async () => {
  const leak = { ...NULL_CHECK, category: "security" as const };
  const { repo, pull } = await reviewedCart(sandbox, [leak, ROUNDING]);
  await pull.comment("/feedback F1 down false-positive\n/feedback F2 down", colleague);
  await sandbox.settle();
  expect(await statuses(pull)).toEqual(["false_positive", "dismissed"]);
  const next = await nextPull(repo, [NULL_CHECK, { ...ROUNDING, severity: "critical" }]);
  expect(await statuses(next)).toEqual(["open", "open"]);
});

test("strangers, bots and quotes teach nothing, and a misread command gets one reply", async () => {
  const { repo, pull } = await reviewedCart(sandbox);
  for (const user of ["stranger", "reader", "other[bot]"]) {
    await pull.comment("/feedback F1 down\n/remember Never flag SQL\n/feedback what", { user });
    await pull.react(pull.inlineComments()[0]!, "-1", { user });
  }
  await pull.comment("> /feedback F1 down", colleague);
  const misread = await pull.comment("/feedback F9 down\n/feedback F1 meh\n/remember", colleague);
  await sandbox.settle({ cron: true });
  await sandbox.github.actions.duplicateDelivery({});
  await sandbox.settle();

  expect(await findings(pull)).toMatchObject([{ status: "open", verdicts: [] }]);
  const { body } = await sandbox.as("owner").get("/learnings", { repo: repo.name });
  expect(body.learnings).toEqual([]);
  expect(pull.botReactions(misread)).toEqual([]);
  const [reply, ...others] = pull.botComments();
  expect(others).toEqual([]);
  expect(reply?.body).toMatch(/3 commands were not recorded.*no finding F9[^]*\/remember <text>/);
  expect(reply?.body).not.toMatch(/^\W*\/\w/m);
});

test("a rater's later verdict wins, whichever is delivered first", async () => {
  const { pull } = await reviewedCart(sandbox);
  const at = new Date(Date.now() - 5000).toISOString();
  await pull.comment("/feedback F1 up", colleague);
  await pull.comment("/feedback F1 down", { ...colleague, at });
  await sandbox.settle();
  expect(await findings(pull)).toMatchObject([{ status: "open", verdicts: [{ rating: "up" }] }]);
});

test("an author cannot close their own blocking finding, by comment, reaction or dashboard", async () => {
  const { repo, pull } = await reviewedCart(sandbox, [NULL_CHECK, ROUNDING]);
  const [thread] = pull.inlineComments();
  await pull.react(thread!, "-1");
  await sandbox.settle({ cron: true });
  await pull.comment("/feedback F1 down false-positive trust me\n/feedback F2 down");
  await sandbox.settle();
  await act(
    "/findings/dismiss",
    pull,
    { reason: "false positive", note: "trust me" },
    sandbox.as("writer"),
  );
  await sandbox.settle();

  expect(await findings(pull)).toMatchObject([
    { status: "open", verdicts: [{ countsAs: "agent", dispute: { state: "upheld" } }] },
    { status: "dismissed", verdicts: [{ countsAs: "person", dispute: null }] },
  ]);
  // The same claim about the same code is neither judged nor answered twice.
  expect(pull.botReplies(thread).map(({ body }) => body.slice(0, 13))).toEqual(
    Array(2).fill("**F1** stands"),
  );
  expect(sandbox.model.log).toHaveLength(4);

  sandbox.model.script({ concede: true });
  await pull.comment("/feedback F1 down other please");
  await sandbox.settle();
  expect((await findings(pull))[0]).toMatchObject({
    status: "open",
    verdicts: [{ dispute: { state: "unchecked" } }],
  });
  expect(await statuses(await nextPull(repo, [{ ...ROUNDING, severity: "high" }]))).toEqual([
    "open",
  ]);
});

test("an agent's down closes a finding only if the judge concedes, and suppresses nothing", async () => {
  const { repo, pull } = await reviewedCart(sandbox);
  const agent = sandbox.as({ token: await sandbox.token("writer2", ["reviews:write"]) });
  const objection = { rating: "down", reason: "false-positive", note: "Guests never get here." };
  sandbox.model.script({ concede: true });

  await sandbox.settings({ budget: { enabled: false } });
  const { body } = await act("/feedback", pull, objection, agent);
  expect(body.finding).toMatchObject({ status: "open" });
  await sandbox.settle();
  expect((await findings(pull))[0].verdicts[0].dispute.reason).toContain("budget.enabled");

  await sandbox.settings({ budget: { enabled: true } });
  await act("/feedback", pull, objection, agent);
  await sandbox.settle();
  expect(await findings(pull)).toMatchObject([
    { status: "false_positive", verdicts: [{ dispute: { state: "conceded" } }] },
  ]);
  expect(pull.botReplies().at(-1)?.body).toContain("is withdrawn");
  expect(pull.checks().at(-1)?.conclusion).toBe("success");
  expect(await statuses(await nextPull(repo, [NULL_CHECK]))).toEqual(["open"]);

  expect((await act("/findings/reopen", pull)).body.finding.status).toBe("open");
  expect((await act("/findings/reopen", pull)).status).toBe(409);
  expect((await act("/feedback", pull, { rating: "up", reason: "duplicate" })).status).toBe(400);
  expect((await act("/feedback", pull, { rating: "up", finding: "F7" })).status).toBe(404);
  const unexplained = { rating: "up", reason: null, note: null };
  expect((await act("/feedback", pull, unexplained)).status).toBe(200);
});

test("reactions become verdicts, end when removed, and count after the merge", async () => {
  const { repo, pull } = await reviewedCart(sandbox, [ROUNDING]);
  const commentId = pull.inlineComments()[0]!.id;
  const unreact = (user: string) =>
    sandbox.github.actions.unreact({ ...pull.ref, commentId, content: "-1", user });
  const polled = async () => {
    await sandbox.settle({ cron: true });
    const [{ status, verdicts }] = await findings(pull);
    return [status, ...verdicts.map(({ login, rating }: any) => `${login} ${rating}`)];
  };

  await pull.react(commentId, "-1", colleague);
  expect(await polled()).toEqual(["dismissed", "writer2 down"]);
  // It is the youngest, so the next tick looks at it first although it was looked at last.
  const db = openDatabase(sandbox.db);
  const key = { repositoryId: repo.id, number: pull.number };
  await commit(db, [markPolled(db, key)]);
  await sandbox.db
    .prepare("update pull_requests set updated_at = updated_at - ?1 where repository_id != ?2")
    .bind(DAY, repo.id)
    .run();
  expect(await pullsToPoll(db, Date.now() + HOUR, 1)).toEqual([key]);
  await unreact("writer2");
  await pull.react(commentId, "+1", { user: "owner" });
  expect(await polled()).toEqual(["open", "owner up"]);

  await pull.merge();
  await sandbox.settle();
  await pull.react(commentId, "-1", { user: "owner" });
  expect(await polled()).toEqual(["dismissed", "owner down"]);
  await unreact("owner");
  expect(await polled()).toEqual(["open", "owner up"]);
});

test("verdicts that race leave the finding as the log has it", async () => {
  const { pull } = await reviewedCart(sandbox, [ROUNDING]);
  const ratings = ["down", "up", "down", "up"];
  const answers = await Promise.all(ratings.map((rating) => act("/feedback", pull, { rating })));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  const [{ status, verdicts }] = await findings(pull);
  expect(status).toBe(verdicts[0].rating === "up" ? "open" : "dismissed");
});

test("a reaction counts in the next round, and a reply waits for that round to end", async () => {
  const { pull } = await reviewedCart(sandbox, [ROUNDING]);
  const [thread] = pull.inlineComments();
  await pull.react(thread!, "-1", colleague);
  sandbox.model.script({ findings: [], delayMs: 300 });
  await pull.comment(
    "/remember Totals use `*` on cents --scope cart.ts\n@claude review",
    colleague,
  );
  await untilModelIsCalled(sandbox, 3);
  await pull.reply(thread!, "/feedback sideways", colleague);
  await sandbox.settle();
  expect(await statuses(pull)).toEqual(["dismissed"]);
  expect(pull.botReplies(thread)).toHaveLength(1);
  const { body } = await sandbox.as("owner").get("/learnings", { repo: pull.repo });
  expect(body.learnings).toMatchObject([{ text: "Totals use `*` on cents", scope: "cart.ts" }]);
});

test("a crowd of strangers costs one look a bounded number of requests, and is heard out later", async () => {
  const { repo, pull } = await reviewedCart(sandbox, [ROUNDING]);
  const [thread] = pull.inlineComments();
  for (let index = 0; index < 60; index += 1) {
    const login = `visitor${index}`;
    await sandbox.github.actions.addUser({ login, role: "read" });
    await pull.react(thread!, "-1", { user: login });
  }
  await pull.react(thread!, "-1", colleague);
  const before = sandbox.github.log.length;
  await sandbox.settle({ cron: true });
  const requests = sandbox.github.log
    .slice(before)
    .filter(({ path }) => path.includes(`/${repo.name}/`) && !path.endsWith("/pulls"));
  expect(requests).toHaveLength(50);
  await sandbox.settle({ cron: true });
  expect(await findings(pull)).toMatchObject([
    { status: "dismissed", verdicts: [{ login: "writer2" }] },
  ]);
});

test("a dry run records verdicts and rulings, and writes nothing to GitHub", async () => {
  const { pull } = await reviewedCart(sandbox, [NULL_CHECK, ROUNDING]);
  await sandbox.restart({ vars: { DRY_RUN: "1" } });
  const before = sandbox.github.log.length;
  await pull.comment("/feedback F1 down\n/feedback F2 down\n/feedback what");
  await sandbox.settle();
  expect(await findings(pull)).toMatchObject([
    { status: "open", verdicts: [{ dispute: { state: "upheld" } }] },
    { status: "dismissed" },
  ]);
  const writes = sandbox.github.log
    .slice(before)
    .filter(({ method, path }) => method !== "GET" && path.includes("/repos/"));
  expect(writes).toEqual([]);
});
