// Three weeks of a made-up team. Everything goes through webhooks and the API, as it would for a real one.
import { createToken } from "../../../src/contract/api/access.ts";
import { addLearning, listLearnings } from "../../../src/contract/api/learnings.ts";
import { updateRepoSettings } from "../../../src/contract/api/repositories.ts";
import { startRun } from "../../../src/contract/api/runs.ts";
import { updateSettings } from "../../../src/contract/api/settings.ts";
import {
  acceptSuggestion,
  dismissSuggestion,
  listSuggestions,
} from "../../../src/contract/api/suggestions.ts";
import { createClient } from "../../../src/contract/client.ts";
import type { Pull } from "../../scenario/pull.ts";
import { type Change, findingsIn, type Member } from "./change.ts";
import { invoiceSearch, partialRefunds, signedWebhooks } from "./changes/payments-api.ts";
import { dunning, proration, receipts, salesTax } from "./changes/payments-billing.ts";
import { ALREADY_VALIDATED, payouts } from "./changes/payouts.ts";
import { emptyCart, newsletter, productCard, searchBox } from "./changes/storefront.ts";
import { carrierLabels, quantityCheck, reservations, stockCounts } from "./changes/warehouse.ts";
import { addTeamRule, overrideSkill, writeKnowledge, writeProfile } from "./guidance.ts";
import { FIRST_COMMITS, PAYMENTS, STOREFRONT, WAREHOUSE } from "./repositories.ts";
import { type Team, threadAbout } from "./team.ts";

const GATEWAY_FACT =
  "The gateway checks every body and query against its schema before a handler runs";
const SLOW_RESPONSE =
  "When the search for `ca` takes longer than the one for `cart`: its answer comes last, and replaces the newer matches. (Sample data: a stand-in model was scripted to say this.)";
const SECOND_MODEL = "claude-opus-5-6";

async function setUp(team: Team): Promise<void> {
  for (const [name, files] of Object.entries(FIRST_COMMITS)) {
    await team.sandbox.repo({ name, files, private: true });
  }
  await team.wait(9);
  const owner = team.as("owner");
  await owner(updateRepoSettings, { repo: PAYMENTS, mode: "staged", learningAttribution: true });
  await owner(updateRepoSettings, { repo: WAREHOUSE, mode: "staged" });
  await writeKnowledge(team);
  await writeProfile(team);
  await addTeamRule(team);
}

async function signatureOf(team: Team, repo: string, words: string): Promise<string> {
  const { suggestions } = await team.as("owner")(listSuggestions, { repo });
  const suggestion = suggestions.find(({ gist }) => gist.includes(words));
  if (!suggestion) throw new Error(`No rule about "${words}" was suggested for ${repo}.`);
  return suggestion.signature;
}

async function shipProductCard(team: Team): Promise<void> {
  const pull = await team.open(productCard);
  await pull.react(threadAbout(pull, "Inline onClick"), "-1");
  await pull.react(threadAbout(pull, "stray 0"), "+1");
  await team.pushFixes(pull, productCard);
  await team.merge(pull);
}

async function shipInvoiceSearch(team: Team): Promise<void> {
  const pull = await team.ship(invoiceSearch, "owner");
  await pull.comment(`/remember ${GATEWAY_FACT} --scope src/api`, { user: "owner" });
  await team.wait(5);
}

async function promoteRule(team: Team): Promise<void> {
  const signature = await signatureOf(team, PAYMENTS, "JSDoc");
  const text = "Do not ask for a JSDoc comment on an exported handler: its schema documents it";
  await team.as("owner")(acceptSuggestion, { signature, text });
}

async function shipSearchBox(team: Team): Promise<void> {
  const pull = await team.open(searchBox);
  await pull.reply(
    threadAbout(pull, "Inline onChange"),
    "This is intentional. A plain input gains nothing from a stable handler",
  );
  await pull.reply(threadAbout(pull, "keyed by position"), "False positive: Match keeps no state");
  team.script({ reply: { text: SLOW_RESPONSE } });
  await pull.reply(threadAbout(pull, "slow response"), "When would that happen?");
  await team.wait(4);
  await pull.reply(threadAbout(pull, "slow response"), "Good catch", { user: "writer2" });
  await pull.comment("@claude describe");
  await team.wait(26);
  await team.pushFixes(pull, searchBox);
  await team.merge(pull);
}

async function shipNewsletter(team: Team): Promise<void> {
  const pull = await team.open(newsletter);
  await pull.react(threadAbout(pull, "Inline onSubmit"), "-1", { user: "writer" });
  await team.pushFixes(pull, newsletter);
  await team.merge(pull);
  const signature = await signatureOf(team, STOREFRONT, "Inline");
  await team.as("owner")(dismissSuggestion, {
    signature,
    text: "It matters in long lists, so no blanket rule.",
  });
}

async function agentLearns(team: Team): Promise<void> {
  const { token } = await team.as("writer")(createToken, {
    name: "Coding agent",
    scopes: ["reviews:write", "repos:write"],
  });
  const agent = createClient(team.sandbox.url, { authorization: `Bearer ${token}` });
  const text = "`percentOf` already rounds to whole cents, so its result needs no further rounding";
  await agent(addLearning, { repo: PAYMENTS, text, scope: "src/billing" });
}

async function askSecondOpinion(team: Team): Promise<void> {
  const pull = await team.open(carrierLabels);
  await team.stage(pull, carrierLabels, "writer2");
  team.script({ findings: findingsIn(carrierLabels).slice(0, 2) });
  await team.as("writer2")(startRun, { ...pull.ref, model: SECOND_MODEL });
  await team.wait(8);
  await team.stage(pull, carrierLabels, "writer2");
}

/** By now the team's reasons are distilled into a learning, which hides this change's nit. */
async function mendMiss(team: Team): Promise<void> {
  const pull = await team.open(quantityCheck, { heedsLearnings: true });
  await team.stage(pull, quantityCheck, "writer");
  await team.merge(pull);
}

async function meetCap(team: Team): Promise<void> {
  const owner = team.as("owner");
  await owner(updateSettings, { budget: { daily_usd: 0 } });
  await team.open(emptyCart);
  await owner(updateSettings, { budget: { daily_usd: 10, monthly_usd: 50 } });
}

type Step = (team: Team) => Promise<unknown>;

function ship(change: Change, reviewer: Member): Step {
  return (team) => team.ship(change, reviewer);
}

/** By weekdays before today. The last week is busy, since a charted rate needs 20 findings in 7 days. */
export const DAYS: [daysAgo: number, ...steps: Step[]][] = [
  [15, setUp],
  [13, shipProductCard],
  [11, ship(partialRefunds, "owner")],
  [9, ship(receipts, "owner")],
  [8, agentLearns, ship(stockCounts, "writer2")],
  [6, shipInvoiceSearch, promoteRule],
  [5, ship(reservations, "writer"), shipSearchBox],
  [4, ship(signedWebhooks, "writer2"), ship(proration, "owner")],
  [3, overrideSkill, ship(dunning, "writer2"), shipNewsletter],
  [2, askSecondOpinion],
  [1, mendMiss, meetCap, ship(salesTax, "writer")],
];

/** Opens the pull request whose review waits for the visitor. What the team taught hides one finding. */
export async function leaveReviewWaiting(team: Team): Promise<Pull> {
  const { learnings } = await team.as("owner")(listLearnings, { repo: PAYMENTS });
  const ref = learnings.find(({ text }) => text === GATEWAY_FACT)?.id;
  return team.open(payouts, { verdicts: [{ title: ALREADY_VALIDATED, verdict: "untrue", ref }] });
}
