import { expect } from "vitest";

import type { Sandbox } from "../../sandbox/sandbox.ts";
import type { Repo } from "../../sandbox/scenario/repo.ts";

export const REJECTED = "Missing null check on the basket";
export const LIFTED = "Retry delay grows without bound";
const AWKWARD_REFERENCE = "references/Con: a?.md";

/** A pull request that draws one finding for each title, in a file named after it. */
export async function reviewOf(sandbox: Sandbox, repo: Repo, titles: string[]) {
  const findings = titles.map((title) => {
    const path = `src/${title.toLowerCase().replaceAll(" ", "-")}.ts`;
    return { path, line: 1, severity: "low", category: "style", title, body: `${title}.` };
  });
  sandbox.model.script({ findings });
  const files = findings.map(({ path }) => [path, `export const here = "${path}";\n`]);
  const pull = await repo.openPull({ files: Object.fromEntries(files) });
  await sandbox.settle();
  return pull;
}

function actingAs(sandbox: Sandbox, user: string) {
  return {
    get: async (path: string, query = {}) => (await sandbox.as(user).get(path, query)).body,
    post: async (path: string, input: object) => {
      const { status, body } = await sandbox.as(user).post(path, input);
      expect(status, `${path}: ${JSON.stringify(body)}`).toBe(200);
      return body;
    },
  };
}

/** Leaves a skill, a profile, knowledge, learnings and a setting of the repository's own. */
export async function teachGuidance(sandbox: Sandbox, { name: repo }: Repo) {
  const { post } = actingAs(sandbox, "owner");
  const target = `repo:${repo}`;
  await post("/skills", { target, markdown: `# Review ${repo}\n`, revision: null });
  await post("/skills/clear", { target, revision: 1 });
  await post("/profile/build", { repo });
  await post("/rules", { repo, name: "Money", text: `Cents in ${repo}, never floats 💶` });
  await post("/rules", { repo, name: "Dates", text: "Store UTC", enabled: false });
  await post("/notes", { repo, kind: "conventions", text: `${repo} names tests\n\nby behaviour` });
  await post("/repos/settings", { repo, gate: "advisory", skipLabels: ["wip"] });
  await post("/learnings", { repo, text: `The gateway of ${repo} validates input`, scope: "src" });
  const { learning } = await post("/learnings", { repo, text: "Said in error" });
  await post("/learnings/delete", { repo, id: learning.id });
}

/** Leaves what belongs to no repository: the team default, personal skills and the library. */
export async function teachInstall(sandbox: Sandbox) {
  const { post } = actingAs(sandbox, "owner");
  await post("/skills/rules", { target: "team", text: "Name each timeout" });
  await post("/rules", { name: "Logs", text: "No personal data in logs" });
  await post("/settings", { repository_defaults: { maxFindings: 17 } });
  for (const user of ["owner", "writer"]) {
    const skill = { target: "own", markdown: `# Private to ${user}\n`, revision: null };
    await actingAs(sandbox, user).post("/skills", skill);
  }
  await post("/skills/selector", { selector: "own" });
  const skill = "---\nname: sql\ndescription: Review queries\n---\nCheck each index.\n";
  await post("/library", {
    files: [
      { path: "sql/SKILL.md", text: skill },
      { path: `sql/${AWKWARD_REFERENCE}`, text: "Covering indexes\n" },
    ],
  });
}

/** Leaves verdicts, a suppression and a lifted one, outcomes, a promotion and a dismissal. */
export async function teachByReviewing(sandbox: Sandbox, repo: Repo) {
  const { get, post } = actingAs(sandbox, "owner");
  const doc = [
    "Missing JSDoc comment",
    "JSDoc comment is missing here",
    "Export missing its JSDoc",
  ];
  const magic = ["Magic string literal", "Another magic string", "String literals should be named"];
  const reviews = [
    [REJECTED, LIFTED, ...doc.slice(0, 2), ...magic.slice(0, 2)],
    [...doc.slice(2), ...magic.slice(2)],
  ];
  for (const titles of reviews) {
    const pull = await reviewOf(sandbox, repo, [...titles, "Total overflows for large carts"]);
    for (const { title, label: finding } of (await get("/findings", pull.ref)).findings) {
      const rating = titles.includes(title) ? "down" : "up";
      await post("/feedback", { ...pull.ref, finding, rating, note: 'Said twice\n"already"' });
    }
    await pull.comment(`/remember Round ${pull.ref.number} prices are in cents`, { user: "owner" });
    await pull.reply(pull.inlineComments()[0]!, "why?", { user: "owner" });
    await pull.comment("/pause", { user: "owner" });
    await sandbox.settle();
    if (!titles.includes(REJECTED)) await pull.merge();
  }
  const again = await reviewOf(sandbox, repo, [LIFTED]);
  const { finding } = await post("/findings/unhide", { ...again.ref, finding: "F1" });
  await post("/runs/reject", { runId: finding.runId });

  const [accepted, dismissed] = (await get("/suggestions")).suggestions;
  await post("/suggestions/accept", { signature: accepted.signature, text: "Leave wording alone" });
  await post("/suggestions/dismiss", { signature: dismissed.signature });
  await sandbox.settle();
}
