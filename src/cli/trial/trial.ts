import { setTimeout as sleep } from "node:timers/promises";

import pLimit from "p-limit";

import type { Effort } from "../../contract/vocabulary.ts";
import { splitFrontmatter } from "../../guidance/formats/frontmatter.ts";
import { Fault, messageOf } from "../../platform/fault.ts";
import { countOf } from "../../platform/text/lines.ts";
import { SECOND } from "../../platform/time.ts";
import { formatUsd, toMicros, toUsd } from "../../spend/money.ts";
import { fileText } from "../file-chunks.ts";
import { priceOf, providerFromEnvironment } from "../local/spending.ts";
import { tell } from "../terminal.ts";
import { type TrialBudget, trialBudget } from "./budget.ts";
import { type Case, isBlamed, type LeftOut, shortId } from "./cases.ts";
import type { CaseResult } from "./result.ts";
import { type PreparedCase, prepareCase, type Reviewer, tryCase } from "./try-case.ts";
import { caseHeading } from "./wording.ts";

export interface TrialOptions {
  budget: number;
  reviewBudget: number;
  jobs: number;
  model: string;
  effort?: Effort;
  skill?: string;
  fresh?: boolean;
}

interface TrialRun {
  results: CaseResult[];
  leftOut: LeftOut[];
  stopReason: string | null;
  /** Reviews and grading, earlier attempts included. */
  costUsd: number;
}

const MAX_SKILL_BYTES = 200_000;
/** An assumption: some 8,000 tokens in and 1,000 out. */
const GRADING_MICROS = 30_000;
const WAIT_AFTER_INTERRUPT = 30 * SECOND;

async function readSkill(path: string): Promise<string> {
  const text = await fileText(path, MAX_SKILL_BYTES);
  const markdown = splitFrontmatter(text)?.body.trim() ?? text;
  if (markdown.trim() === "") throw new Fault("invalid", `The skill ${path} is empty.`);
  return markdown;
}

async function prepareAll(
  cases: Case[],
  reviewer: Reviewer,
): Promise<{ prepared: PreparedCase[]; leftOut: LeftOut[] }> {
  const prepared: PreparedCase[] = [];
  const leftOut: LeftOut[] = [];
  for (const each of cases) {
    try {
      prepared.push(await prepareCase(each, reviewer));
    } catch (error) {
      const reason = messageOf(error).replace("--budget", "--review-budget");
      leftOut.push({ commit: each.commit.sha, reason });
      tell(`Left out ${shortId(each.commit.sha)}. ${reason}`);
    }
  }
  if (prepared.length === 0) throw new Fault("invalid", "None of the changes can be reviewed.");
  return { prepared, leftOut };
}

function tellEstimate(prepared: PreparedCase[], budgetUsd: number, paidEarlier: number): void {
  const blamed = prepared.filter(({ trialCase }) => isBlamed(trialCase)).length;
  const estimate = prepared.reduce((sum, { run }) => sum + run.estimate, blamed * GRADING_MICROS);
  const cap = toMicros(budgetUsd);
  const changes = `${countOf(blamed, "blamed change")} and ${prepared.length - blamed} unblamed`;
  tell(`Estimate: ${formatUsd(estimate)} for ${changes}. The budget is ${formatUsd(cap)}.`);
  if (estimate > cap)
    tell("The trial will stop when the budget is used, and can go on from there.");
  if (paidEarlier > 0)
    tell(`Reusing answers for which ${formatUsd(paidEarlier)} was paid earlier.`);
}

/** An answer under way is billed either way, so Ctrl-C waits a little for it to be stored. */
function stopOnInterrupt(budget: TrialBudget): void {
  let interruptedAt: number | undefined;
  process.on("SIGINT", () => {
    // The launcher passes on a signal that the terminal has sent here too.
    if (interruptedAt !== undefined && Date.now() - interruptedAt > SECOND) process.exit(130);
    if (interruptedAt !== undefined) return;
    interruptedAt = Date.now();
    budget.stop("It was interrupted.");
    tell("Stopping after the calls under way, or at another Ctrl-C. Run it again to resume.");
    // The last answer is stored in the turn of the event loop that settles it.
    void Promise.race([budget.idle(), sleep(WAIT_AFTER_INTERRUPT)]).then(() =>
      setImmediate(() => process.exit(130)),
    );
  });
}

export async function runTrial(cases: Case[], options: TrialOptions): Promise<TrialRun> {
  const { model, effort, reviewBudget } = options;
  priceOf(model);
  const provider = providerFromEnvironment();
  const skill = options.skill === undefined ? undefined : await readSkill(options.skill);
  const reviewer = { model, effort, skill, reviewBudget, baseUrl: provider.baseUrl };
  const { prepared, leftOut } = await prepareAll(cases, reviewer);

  const stores = prepared.flatMap((each) => Object.values(each.stores));
  if (options.fresh) for (const store of stores) store.clear();
  const paidEarlier = stores.reduce((sum, store) => sum + store.paid(), 0);
  tellEstimate(prepared, options.budget, paidEarlier);
  const budget = trialBudget(options.budget, paidEarlier);
  stopOnInterrupt(budget);

  let done = 0;
  const results = await pLimit(options.jobs).map(prepared, async (each) => {
    const result = await tryCase(each, { provider, budget, reviewBudgetUsd: reviewBudget });
    done += 1;
    if (result.unfinished === null || budget.stopReason() === null) {
      const progress = `${done}/${prepared.length}, ${formatUsd(budget.spent())} so far`;
      tell(`[${progress}] ${caseHeading(result)}`);
    }
    return result;
  });
  // A case that failed may have left other calls under way, and they count too.
  await budget.idle();
  return { results, leftOut, stopReason: budget.stopReason(), costUsd: toUsd(budget.spent()) };
}
