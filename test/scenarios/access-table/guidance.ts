import {
  ADMINS,
  type Caller,
  EVERYONE_TRUSTED,
  MARK,
  PEOPLE,
  REPO_PEOPLE,
  REPO_READERS,
  REPO_WRITERS,
  type Row,
  type World,
} from "./row.ts";

const SKILL_FILE = { path: "a/SKILL.md", text: "---\nname: a\ndescription: A.\n---\nBody." };
const PROFILE = `## Summary\n\n${MARK}`;

const inRepo = ({ repo }: World) => ({ repo: repo.name });
const override = ({ repo }: World) => ({ target: `repo:${repo.name}` });
const admin = ({ sandbox }: World) => sandbox.as("owner");

async function newRule(world: World, scope: { repo?: string }) {
  const rule = { ...scope, name: crypto.randomUUID(), text: scope.repo ? MARK : "Be kind." };
  return { ...scope, id: (await admin(world).post("/rules", rule)).body.rule.id };
}

/** Saves name no revision, so most get 409, which only an allowed caller can. */
function skillWrites(
  when: string,
  target: (world: World) => { target: string },
  allowed: Caller[],
): Row[] {
  const inputs = {
    "POST /skills": { markdown: "Review." },
    "POST /skills/clear": {},
    "POST /skills/restore": { restore: 1 },
    "POST /skills/restore-built-in": { confirm: "restore built-in" },
    "POST /skills/rules": { text: "Be kind." },
  };
  return Object.entries(inputs).map(([operation, input]) => ({
    operation: operation as Row["operation"],
    when,
    input: (world) => ({ ...target(world), ...input }),
    allowed,
    alsoAccept: [409],
  }));
}

function ruleWrites(when: string, scope: (world: World) => object, allowed: Caller[]): Row[] {
  const existing = (world: World) => newRule(world, scope(world));
  const added = (world: World) => ({ ...scope(world), name: "Kind", text: "Be kind." });
  return [
    { operation: "POST /rules", when, input: added, allowed },
    { operation: "POST /rules/edit", when, input: existing, allowed },
    { operation: "POST /rules/delete", when, input: existing, allowed },
  ];
}

const repoReads = ["/rules", "/notes", "/knowledge", "/policy", "/guidance/install", "/profile"];

export const rows: Row[] = [
  {
    operation: "GET /skills",
    when: "it names an override",
    arrange: (world) => admin(world).post("/skills", { ...override(world), markdown: MARK }),
    input: override,
    allowed: REPO_READERS,
  },
  { operation: "GET /skills", input: () => ({ target: "team" }), allowed: EVERYONE_TRUSTED },
  { operation: "GET /skills/revisions", input: override, allowed: REPO_READERS },
  {
    operation: "GET /skills/revision",
    input: (world) => ({ ...override(world), revision: 1 }),
    allowed: REPO_READERS,
  },
  ...skillWrites("it names an override", override, REPO_PEOPLE),
  ...skillWrites("it names the team default", () => ({ target: "team" }), PEOPLE),
  { operation: "GET /skills/selector", allowed: EVERYONE_TRUSTED },
  { operation: "POST /skills/selector", input: () => ({ selector: "team" }), allowed: PEOPLE },
  { operation: "GET /skills/resolved", input: inRepo, allowed: REPO_READERS },

  { operation: "GET /library", allowed: EVERYONE_TRUSTED },
  {
    operation: "GET /library/skill",
    input: () => ({ name: "ci-workflows" }),
    allowed: EVERYONE_TRUSTED,
  },
  { operation: "POST /library", input: () => ({ files: [SKILL_FILE] }), allowed: ADMINS },
  {
    operation: "POST /library/remove",
    input: async (world) => {
      await admin(world).post("/library", { files: [SKILL_FILE] });
      return { name: "a" };
    },
    allowed: ADMINS,
  },

  ...[...repoReads, "/profile/revisions"].map((path): Row => ({
    operation: `GET /${path.slice(1)}`,
    input: inRepo,
    allowed: REPO_READERS,
  })),
  {
    operation: "GET /rules",
    when: "it names no repository",
    arrange: (world) => newRule(world, inRepo(world)),
    allowed: EVERYONE_TRUSTED,
  },
  ...ruleWrites("it names a repository", inRepo, REPO_WRITERS),
  ...ruleWrites("it names no repository", () => ({}), ADMINS),
  {
    operation: "POST /notes",
    input: (world) => ({ ...inRepo(world), kind: "patterns", text: MARK }),
    allowed: REPO_WRITERS,
  },
  {
    operation: "POST /knowledge",
    input: (world) => ({ ...inRepo(world), markdown: "## Rules" }),
    allowed: REPO_WRITERS,
    alsoAccept: [409],
  },
  { operation: "GET /guidance", input: inRepo, allowed: REPO_READERS },
  { operation: "POST /guidance/preview", input: inRepo, allowed: REPO_READERS },

  {
    operation: "GET /profile/revision",
    arrange: (world) => admin(world).post("/profile", { ...inRepo(world), markdown: PROFILE }),
    input: (world) => ({ ...inRepo(world), revision: 1 }),
    allowed: REPO_READERS,
  },
  { operation: "POST /profile/build", input: inRepo, allowed: REPO_WRITERS },
  {
    operation: "POST /profile",
    input: (world) => ({ ...inRepo(world), markdown: PROFILE }),
    allowed: REPO_WRITERS,
    alsoAccept: [409],
  },
  {
    operation: "POST /profile/restore",
    input: (world) => ({ ...inRepo(world), restore: 1 }),
    allowed: REPO_WRITERS,
    alsoAccept: [409],
  },
];
