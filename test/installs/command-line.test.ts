import { existsSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "vitest";

import { CART, NULL_CHECK } from "../support/cart.ts";
import { checkout, closedUrl, scratch, winnow } from "../support/command-line.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();

async function loggedIn(more: Record<string, string> = {}) {
  const token = await sandbox.token("owner", ["admin"]);
  const env = { WINNOW_URL: sandbox.url, WINNOW_TOKEN: token, ...more };
  return (args: string[], options: { cwd?: string; input?: string } = {}) =>
    winnow(args, { env, ...options });
}

function skill(name: string) {
  return `---\nname: ${name}\ndescription: About ${name}.\n---\nCheck the ${name} code.\n`;
}

test("a login is checked, kept private, and sent only to its own install", async () => {
  const { name } = await sandbox.repo();
  await sandbox.settle();
  const env = { XDG_CONFIG_HOME: scratch().dir };
  const file = join(env.XDG_CONFIG_HOME, "winnow/login.json");
  const login = ["login", "--url", `${sandbox.url}/settings`, "--token", "-"];

  expect((await winnow(login, { env, input: "wrong" })).stderr).toMatch(
    /^winnow: .*refused the token.*\n$/,
  );
  expect(existsSync(file)).toBe(false);

  const input = `${await sandbox.token("owner", ["read"])}\r\n`;
  expect((await winnow(login, { env, input })).stdout).toContain("as owner (read)");
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await winnow(["repos", "list"], { env })).stdout).toContain(name);

  const elsewhere = { ...env, WINNOW_URL: await closedUrl() };
  expect((await winnow(["repos", "list"], { env: elsewhere })).stderr).toBe(
    "winnow: WINNOW_URL is set, but WINNOW_TOKEN is not.\n",
  );
  await winnow(["logout"], { env });
  expect(existsSync(file)).toBe(false);
});

test("repos set changes the settings named, and no token can move the gate", async () => {
  const [{ name }, run] = [await sandbox.repo(), await loggedIn()];
  await sandbox.settle();
  const set = (flags: string) => run(["repos", "set", name, ...flags.split(" ")]);

  await set("--agent-files on --max-findings 5 --skip-labels wip,deps --mode staged");
  expect(JSON.parse((await set("--mode default --json")).stdout)).toMatchObject({
    agentFiles: true,
    maxFindings: 5,
    skipLabels: ["wip", "deps"],
    mode: "auto",
  });
  expect((await set("--agent-files maybe")).stderr).toMatch(
    /^winnow: .*--agent-files.*on or off\n$/,
  );
  expect(await set("--gate off")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("gate"),
  });
});

test("knowledge is read and replaced, and a stale document is refused", async () => {
  const [{ name }, run] = [await sandbox.repo(), await loggedIn()];
  await sandbox.settle();
  const stale = (await run(["knowledge", name])).stdout;
  const edited = stale.replace(/^## Rules$/m, "## Rules\n\n### Money\n\nUse intéger cents.");
  const { dir } = scratch({
    "saved.md": Buffer.from(`\uFEFF${edited.replaceAll("\n", "\r\n")}`, "utf16le"),
  });

  const saved = await run(["knowledge", "set", name, "saved.md", "--json"], { cwd: dir });
  expect(JSON.parse(saved.stdout).markdown).toContain("Use intéger cents.");

  expect((await run(["knowledge", "set", name, "-"], { input: stale })).status).toBe(1);
  const { body } = await sandbox.as("owner").get("/rules", { repo: name });
  expect(body.rules).toMatchObject([{ name: "Money", text: "Use intéger cents." }]);
});

test("skills push takes folders and files, and sends only a skill's Markdown", async () => {
  const { dir } = scratch({
    "skills/db/sql/SKILL.md": skill("sql"),
    "skills/db/sql/references/joins.md": "Joins.",
    "skills/db/sql/key.txt": "private",
    "skills/broken/SKILL.md": "No frontmatter.",
    "one/SKILL.md": skill("one"),
    "one/inner/SKILL.md": skill("inner"),
    "loose.md": skill("loose"),
  });
  symlinkSync("key.txt", join(dir, "skills/db/sql/linked.md"));
  symlinkSync("..", join(dir, "skills/db/loop"));
  const run = await loggedIn({ HOME: dir, TEAM: dir });

  const unset = await run(["skills", "push", "~/loose.md", "$NOPE/skills"]);
  expect(unset.stderr).toBe("winnow: $NOPE/skills uses $NOPE, which is not set.\n");

  const paths = ["~/skills", "$TEAM/one/SKILL.md", "${TEAM}/loose.md"];
  const { stdout, stderr } = await run(["skills", "push", ...paths, "--json"]);
  expect(JSON.parse(stdout).skills).toMatchObject([
    { name: "sql", folder: "db/sql" },
    { name: "one", folder: "one" },
    { name: "loose", folder: "loose", replaced: false },
  ]);
  expect(stderr).toMatch(/^Skipped broken\/SKILL\.md: .*frontmatter/);
  const { body } = await sandbox.as("owner").get("/library/skill", { name: "sql" });
  expect(body.skill.references).toEqual([{ path: "references/joins.md", text: "Joins." }]);
});

test("a learning is added as a candidate, listed and rated", async () => {
  const [{ name }, run] = [await sandbox.repo(), await loggedIn()];
  await sandbox.settle();
  const text = "The gateway validates every amount.";

  const added = await run(["learn", name, text, "--scope", "src/api", "--json"]);
  const { id, status } = JSON.parse(added.stdout).learning;
  expect(status).toBe("candidate");
  expect((await run(["learnings", name])).stdout).toMatch(
    new RegExp(`\n${id} +candidate .*src/api.*${text}\n$`),
  );
  const rated = await run(["learning", name, id, "down", "no", "longer", "true", "--json"]);
  expect(JSON.parse(rated.stdout).learning).toMatchObject({
    id,
    status: "off",
    reason: "no longer true",
  });
});

test("a learning hides a high finding in a checkout, unless --fail-on would fail it", async () => {
  const { name: repo } = await sandbox.repo();
  await sandbox.settle();
  const lesson = { repo, text: "Every user has a discount.", kind: "avoid" };
  const { id: ref } = (await sandbox.as("owner").post("/learnings", lesson)).body.learning;
  const verdicts = [{ title: NULL_CHECK.title!, verdict: "unwanted" as const, ref }];
  sandbox.model.script({ findings: [NULL_CHECK], verdicts });
  const local = checkout({ "README.md": "Shop\n" });
  local.write({ "cart.ts": CART });
  const { apiKey, url } = sandbox.model;
  const run = await loggedIn({ ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: url });
  const review = (...flags: string[]) =>
    run(["review", "--json", "--repo", repo, ...flags], { cwd: local.dir });

  const [plain, gated] = await Promise.all([review(), review("--fail-on", "high")]);

  expect(JSON.parse(plain.stdout)).toMatchObject({ hidden: [{ hiddenBy: "learning" }] });
  expect(JSON.parse(gated.stdout)).toMatchObject({ findings: [{ severity: "high" }] });
  expect([plain.status, gated.status]).toEqual([0, 2]);
});

test("a local review is given the install's rules, library and memory", async () => {
  const { name: repo } = await sandbox.repo();
  await sandbox.settle();
  const owner = sandbox.as("owner");
  await sandbox.settings({ skills: { enabled: true } });
  await owner.post("/library", { files: [{ path: "a/SKILL.md", text: skill("billing") }] });
  await owner.post("/rules", { repo, name: "Money", text: "Use integer cents." });
  await owner.post("/learnings", {
    repo,
    text: "Carts are never empty.",
    scope: "src",
    number: null,
  });
  await owner.post("/learnings", { repo, text: "Docs are generated.", scope: "docs" });
  const local = checkout({ "README.md": "Shop\n" });
  local.git("remote", "add", "upstream", "git@git.example.invalid:nobody/knows.git");
  local.git("remote", "add", "origin", `git@git.example.invalid:${repo}.git`);
  local.write({ "src/total.ts": "if (total == 0) skip();\n" });
  const { apiKey, url } = sandbox.model;
  const run = await loggedIn({ ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: url });

  const { stdout } = await run(["review", "--json"], { cwd: local.dir });

  expect(JSON.parse(stdout)).toMatchObject({ install: { repo }, findings: [{ line: 1 }] });
  const sent = JSON.stringify(sandbox.model.requests);
  for (const text of ["Use integer cents.", "Check the billing code.", "Carts are never empty."]) {
    expect(sent).toContain(text);
  }
  expect(sent).not.toContain("Docs are generated.");
  expect((await run(["learnings"], { cwd: local.dir })).stdout).toContain("Carts are never empty.");
});
