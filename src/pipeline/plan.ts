import { chooseEffort, reviewableFiles } from "../engine/effort.ts";
import { boundFirstCall } from "../engine/first-call.ts";
import type { Pull } from "../github/pulls.ts";
import { accountOf } from "../github/user.ts";
import { gatherGuidance } from "../guidance/gather.ts";
import { enforcedSeverities } from "../guidance/policy/policy.ts";
import { NOTHING_RECALLED } from "../learning/recall/recall.ts";
import { changedLines } from "../platform/diff/changed-file.ts";
import { countOf } from "../platform/text/lines.ts";
import { utcDay } from "../platform/time.ts";
import type { RunJournal } from "../pulls/runs/journal.ts";
import { ledgerOf } from "../spend/ledger-object.ts";
import type { Refusal } from "../spend/ledger.ts";
import type { Plan, RunJob, Stop, Work } from "./job.ts";
import { surveyWork } from "./survey.ts";
import type { Background, VerbDefinition } from "./verbs/verb.ts";

export const PLAN_ENTRY = "plan";

function noBackground(): Background {
  const { prompt: memory, ...recalled } = NOTHING_RECALLED;
  return { memory, recalled, threads: [], earlier: [] };
}

function refuse({ headSha, baseRef }: Pull, { reason, setting: refusedBy }: Refusal): Stop {
  return { kind: "stop", ending: { status: "refused", reason, refusedBy, headSha, baseRef } };
}

function tooLarge(lines: number, limit: number): Refusal {
  const setting = "limits.max_changed_lines";
  const reason = `The change has ${countOf(lines, "line")} to read, and \`${setting}\` allows ${countOf(limit, "line")}.`;
  return { kind: "refused", setting, reason };
}

/** The plan that an earlier attempt made, if one got that far. */
export async function resumePlan(job: RunJob, journal: RunJournal): Promise<Plan | undefined> {
  const plan = await journal.read<Plan>(PLAN_ENTRY);
  // The earlier attempt may have died in the middle of a call.
  if (plan) await ledgerOf(job.install.env).abandon(job.ask.runId);
  return plan;
}

/** Gathers what the model will be given, and has the ledger admit the run. */
export async function makePlan(
  job: RunJob,
  verb: VerbDefinition,
  work: Work,
  journal: RunJournal,
): Promise<Plan | Stop> {
  const { install, settings, ask } = job;
  const { pull, files } = work;
  const { prompt, ...guidance } = await gatherGuidance(install, {
    ...job,
    baseRef: pull.baseRef,
    verb: verb.guidance,
    changed: files,
    askedBy: ask.by && accountOf(ask.by),
    authorId: pull.author.id,
  });

  const { treatments, since } = await surveyWork(job, work, prompt);
  const increment = since?.increment.files ?? null;
  const reviewable = reviewableFiles(increment ?? files, treatments);
  const reviewableLines = changedLines(reviewable);
  const { max_changed_lines } = settings.limits;
  if (reviewableLines > max_changed_lines) {
    return refuse(pull, tooLarge(reviewableLines, max_changed_lines));
  }

  const {
    recalled,
    warnings = [],
    ...background
  } = (await verb.background?.(job, { ...work, since })) ?? noBackground();

  const { judge, fallback, max_tokens: maxTokens } = settings.models;
  const reviewer = ask.model ?? settings.models.reviewer;
  const admission = await ledgerOf(install.env).admit({
    runId: ask.runId,
    kind: ask.verb,
    repositoryId: job.repositoryId,
    pullNumber: job.number,
    askedByPerson: ask.by?.isAgent === false,
    models: verb.models({ ...settings.models, reviewer }),
    effort: ask.effort ?? guidance.effort ?? chooseEffort(reviewable, prompt.profiledPaths),
    reviewableLines,
    firstCall: boundFirstCall(reviewable, { prompt, background, body: pull.body }),
    reviewedSince: since?.baseline.headSha ?? null,
    settings: { budget: settings.budget, prices: settings.prices },
  });
  if (admission.kind === "refused") return refuse(pull, admission);
  await job.report("admitted");

  const { title, body, baseRef, author, changedFiles: totalFiles } = pull;
  const plan: Plan = {
    kind: "plan",
    pull,
    isStaged: work.isStaged,
    baseline: since?.baseline ?? null,
    wasFullyReviewed: work.wasFullyReviewed,
    guidance: { ...guidance, warnings: [...guidance.warnings, ...warnings] },
    recalled,
    question: ask.question,
    input: {
      change: { title, body, baseRef, author: author.login, files, totalFiles, treatments },
      guidance: { ...prompt, blockOn: enforcedSeverities(job.repositorySettings, guidance.policy) },
      effort: admission.effort,
      models: { reviewer, judge, fallback, maxTokens },
      today: utcDay(Date.now()),
      increment,
      ...background,
    },
  };
  return journal.once(PLAN_ENTRY, () => Promise.resolve(plan));
}
