// What the sample team writes down for its reviewer.
import { addRule, saveNote } from "../../../src/contract/api/knowledge.ts";
import { buildProfile, saveProfile } from "../../../src/contract/api/profile.ts";
import { addSkillRule, getSkill, saveSkill } from "../../../src/contract/api/skills.ts";
import { PAYMENTS, STOREFRONT, WAREHOUSE } from "./repositories.ts";
import type { Team } from "./team.ts";

const RULES = [
  { name: "No secrets in logs", text: "Never log tokens, keys or whole request bodies." },
  {
    repo: PAYMENTS,
    name: "Whole cents",
    text: "Amounts are integer cents. Round once, with `percentOf`.",
  },
  {
    repo: PAYMENTS,
    name: "Safe to retry",
    text: "Every call that moves money carries a stable idempotency key.",
  },
  {
    repo: STOREFRONT,
    name: "Labels",
    text: "Every control and image has a name that a screen reader can say.",
  },
  { repo: WAREHOUSE, name: "Timeouts", text: "Every outgoing request sets a timeout." },
];

const NOTES = [
  {
    repo: PAYMENTS,
    kind: "architecture",
    text: "Handlers in `src/api` are thin, and `gateway.ts` wraps each of them. Money moves only in `src/billing`.",
  },
  { repo: PAYMENTS, kind: "conventions", text: "Names of amounts end in `Cents`. Times are UTC." },
  {
    repo: STOREFRONT,
    kind: "patterns",
    text: "One function component a file, styled by its parent.",
  },
  { repo: WAREHOUSE, kind: "conventions", text: "Weights are stored in grams. Times are UTC." },
] as const;

const PROFILE = `## Summary
Takes card payments for merchants, and handles their refunds, invoices and payouts.

## Critical paths
### \`src/billing/**\`
A fault here moves the wrong amount of money.
- Refunds never add up to more than was captured.
- Running a job twice charges or pays once.

### \`src/webhooks/**\`
Anyone on the internet can call it.
- The signature is checked before the body is read.

## Risk paths
- Database schema: \`migrations/**\`

## Review rules
- A merchant reads and changes only its own rows.
`;

export async function writeKnowledge(team: Team): Promise<void> {
  for (const rule of RULES) await team.as("owner")(addRule, rule);
  for (const note of NOTES) await team.as("writer2")(saveNote, note);
}

/** The model drafts the profile, and a person rewrites it. */
export async function writeProfile(team: Team): Promise<void> {
  const owner = team.as("owner");
  const { revision } = await owner(buildProfile, { repo: PAYMENTS });
  await team.wait(18);
  const message = "Say what each critical path must hold to";
  await owner(saveProfile, { repo: PAYMENTS, markdown: PROFILE, revision, message });
}

export async function addTeamRule(team: Team): Promise<void> {
  const text = "Ask for a test when a change moves money or stock";
  await team.as("owner")(addSkillRule, { target: "team", text });
}

/** Gives the warehouse a skill of its own, starting from the team's. */
export async function overrideSkill(team: Team): Promise<void> {
  const owner = team.as("owner");
  const { markdown } = await owner(getSkill, { target: "team" });
  await owner(saveSkill, {
    target: `repo:${WAREHOUSE}`,
    markdown: `${markdown}\n## Python\n\nLook for shared default arguments, naive datetimes and requests with no timeout.\n`,
    revision: null,
    message: "Add what to look for in Python",
  });
}
