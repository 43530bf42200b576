import { expect, test } from "vitest";

import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();

const get = async (path: string, query = {}, user = "owner") =>
  (await sandbox.as(user).get(path, query)).body;
const post = (path: string, body: object, user = "owner") => sandbox.as(user).post(path, body);

async function repository(files = {}) {
  const repo = await sandbox.repo({ files });
  await sandbox.settle();
  return repo;
}

test("ten people adding rules at once leave ten rules and ten revisions, each with its author", async () => {
  const people = Array.from({ length: 10 }, (_, n) => `person${n}`);
  for (const login of people) await sandbox.github.actions.addUser({ login });
  await repository();
  for (const login of people) await sandbox.cookie(login);

  const answers = await Promise.all(
    people.map((login) => post("/skills/rules", { target: "team", text: `ask ${login}` }, login)),
  );
  expect(answers.map(({ status }) => status)).toEqual(Array(10).fill(200));
  expect((await post("/skills/rules", { target: "team", text: "Ask PERSON1." })).body.added).toBe(
    false,
  );

  const { teamRules } = await get("/skills", { target: "team" });
  expect(teamRules.toSorted()).toEqual(people.map((login) => `Ask ${login}.`));
  const { revisions } = await get("/skills/revisions", { target: "team" });
  expect(revisions.pop()).toMatchObject({ revision: 1, author: null });
  expect(revisions.map(({ author }: any) => author.login).toSorted()).toEqual(people);
  for (const { author, message } of revisions)
    expect(message).toBe(`Add rule: Ask ${author.login}.`);
  expect((await sandbox.bucket.list({ prefix: "revisions/team/" })).objects).toHaveLength(11);
});

test("a skill is saved, compared, restored and cleared, and an outdated save loses nothing", async () => {
  const { name: repo } = await repository();
  const target = `repo:${repo}`;
  const team = await get("/skills", { target: "team" });
  const resolved = async () => (await get("/skills/resolved", { repo })).automatic.target;
  const status = async (path: string, body: object) =>
    (await post(path, { target, ...body })).status;

  expect(await status("/skills", { markdown: "One.\n" })).toBe(200);
  const racing = ["Two.\n", "Two!\n"].map((markdown) =>
    status("/skills", { markdown, revision: 1 }),
  );
  expect((await Promise.all(racing)).toSorted((a, b) => a - b)).toEqual([200, 409]);
  expect(await status("/skills", { markdown: "Blind." })).toBe(409);
  expect(await status("/skills", { markdown: " \n", revision: 2 })).toBe(400);
  expect(await status("/skills", { markdown: "x".repeat(40_001), revision: 2 })).toBe(400);
  expect(await status("/skills", { markdown: "x", target: "everyone" })).toBe(400);
  expect((await get("/skills/revision", { target, revision: 2 })).diff).toContain("-One.\n+Two");

  expect((await post("/skills/restore", { target, restore: 1, revision: 2 })).body).toMatchObject({
    markdown: "One.\n",
    revision: 3,
  });
  expect(await status("/skills/restore-built-in", { revision: 3, confirm: "yes" })).toBe(400);
  expect(
    await status("/skills/restore-built-in", { revision: 3, confirm: "restore built-in" }),
  ).toBe(200);
  expect(await resolved()).toBe(target);
  expect(await status("/skills/clear", { revision: 4 })).toBe(200);
  expect(await resolved()).toBe("team");
  expect(await get("/skills", { target: "team" })).toEqual(team);

  await post("/skills/clear", { target: "team", revision: team.revision });
  expect(await resolved()).toBe("built-in");
});

test("a personal skill is its owner's alone, and a first rule starts it from a whole procedure", async () => {
  await repository();
  const { body } = await post("/skills/rules", { target: "own", text: "mine" }, "writer");
  expect(body.markdown).toMatch(/^# .{1000,}- Mine\.\n/s);
  expect(await get("/skills", { target: "own" })).toMatchObject({ markdown: null, revision: null });
});

test("the knowledge document replaces atomically, keeps rows, and refuses what is outdated", async () => {
  const { name: repo } = await repository();
  const replace = (markdown: string) => post("/knowledge", { repo, markdown });
  const rules = async () => (await get("/rules", { repo })).rules;

  const first = "## Rules\n### A\nOne.\n### B (disabled)\nTwo.\n## Notes\n### patterns\nThree.";
  expect((await replace(first)).status).toBe(200);
  expect((await replace(first)).status).toBe(409);
  await post("/rules", { repo, name: "Odd (disabled)", text: "## Notes\r\n```\0" });
  const before = await rules();
  const { markdown } = await get("/knowledge", { repo });

  const unchanged = await sandbox.databaseUse(() => replace(markdown));
  expect(unchanged.rowsWritten).toBe(0);
  expect(
    (await replace(markdown.replace("## Notes\n\n###", "## Notez\n\n###"))).body.error,
  ).toMatchObject({
    message: expect.stringMatching(/^Line \d+: "Notez"/),
  });
  expect(await rules()).toEqual(before);

  const edits = ["C", "D"].map((name) =>
    replace(markdown.replace("### A\n\nOne.", `### ${name}\nNew.`)),
  );
  const statuses = (await Promise.all(edits)).map(({ status }) => status);
  expect(statuses.toSorted((a, b) => a - b)).toEqual([200, 409]);
  expect(await rules()).toMatchObject([{ text: "New." }, ...before.slice(1)]);
  const { entries } = await get("/audit", { repo });
  expect(entries.slice(0, 2)).toMatchObject([
    { action: "rule.add", before: null },
    { action: "rule.delete", subject: "A", before: { text: "One." } },
  ]);
});

test("rules added at once are all kept", async () => {
  const { name: repo } = await repository();
  await Promise.all(
    "abcdef".split("").map((name) => post("/rules", { repo, name, text: "Rule." })),
  );
  expect((await get("/rules", { repo })).rules).toHaveLength(6);
});

test("an upload may pass the usual body limit, replaces by name, and reports what it skipped", async () => {
  const skill = (name: string) =>
    `---\nname: ${name}\ndescription: Ours.\n---\n${"x".repeat(1_100_000)}`;
  const files = [
    { path: "a/SKILL.md", text: skill("ci-workflows") },
    { path: "b/SKILL.md", text: skill("b") },
    { path: "c/SKILL.md", text: "No frontmatter." },
  ];
  expect((await post("/library", { files })).body).toMatchObject({
    skills: [
      { name: "ci-workflows", replaced: true },
      { name: "b", replaced: false },
    ],
    skipped: [{ path: "c/SKILL.md" }],
  });
  await post("/library/remove", { name: "ci-workflows" });
  expect((await get("/library/skill", { name: "ci-workflows" })).skill.origin).toBe("shipped");
});

test("a profile is built with one metered call, checked against the tree, and shows stale paths", async () => {
  const files = {
    "src/billing/a.ts": "a",
    "db/migrations/1.sql": "b",
    "package.json": "{}",
    "b.ts": "",
  };
  const repo = await repository(files);
  await repo.commit({ "b.ts": "changed" });
  const inRepo = { repo: repo.name };

  const { body: built } = await post("/profile/build", inRepo);
  expect(built).toMatchObject({
    revision: 1,
    profile: { critical_paths: [{ glob: "db/migrations/**" }, { glob: "src/billing/**" }] },
    dropped: [{ reason: "matches no file" }],
  });
  expect(sandbox.model.log).toHaveLength(1);
  expect(sandbox.model.requests[0]?.messages[0]?.content).toContain('{"path":"b.ts","commits":1}');
  expect((await get("/budget")).spentUsd).toBeGreaterThan(0);

  sandbox.model.enqueue({ stopReason: "max_tokens" });
  expect((await post("/profile/build", inRepo)).body.error.message).toContain("no valid profile");
  expect((await post("/profile", { ...inRepo, markdown: "## Oops", revision: 1 })).status).toBe(
    400,
  );

  await repo.commit({ "src/billing/a.ts": null });
  expect(await get("/profile", inRepo)).toMatchObject({
    markdown: built.markdown,
    stale: [{ glob: "src/billing/**", reason: "matches no file" }],
  });
});
