import manifest from "../../../package.json" with { type: "json" };
import type { Effort } from "../../contract/vocabulary.ts";
import { reviewChange } from "../../engine/engine.ts";
import { Fault, messageOf } from "../../platform/fault.ts";
import { utcDay } from "../../platform/time.ts";
import { readLocalChange } from "../checkout/local-change.ts";
import { reportOf } from "../local/report.ts";
import { type PreparedRun, planRun, runPrepared, surveyRun } from "../local/run.ts";
import { findTeam } from "../local/team.ts";
import { type AnswerStore, answerStore } from "./answer-store.ts";
import { TrialStopped } from "./budget.ts";
import { caseModel, type Funds } from "./case-model.ts";
import { type Case, caseId, isBlamed } from "./cases.ts";
import { gradeFindings } from "./grade.ts";
import { type CaseResult, type ReviewResult, TrialFinding } from "./result.ts";
import { tokenFigures } from "./summary.ts";

/** What a team may vary from one trial to the next. */
export interface Reviewer {
  model: string;
  effort?: Effort;
  /** In place of the built-in skill. */
  skill?: string;
  reviewBudget: number;
  /** So that a stand-in's answers are never taken for the model's. */
  baseUrl: string | undefined;
}

export interface PreparedCase {
  trialCase: Case;
  run: PreparedRun;
  stores: { review: AnswerStore; grade: AnswerStore };
}

/** An install is never asked: what it remembers was learned later, perhaps from this very bug. */
export async function prepareCase(trialCase: Case, reviewer: Reviewer): Promise<PreparedCase> {
  const { repository, commit, base } = trialCase;
  if (!base) throw new Fault("invalid", "It has no parent here to be compared with.");
  const local = await readLocalChange(repository.git, { base, head: commit.sha });
  const verb = "review";
  const team = await findTeam([], { verb, change: local.change, install: false });
  const { skill = team.guidance.skill.markdown, model, effort, reviewBudget: budget } = reviewer;
  team.guidance.skill = { ...team.guidance.skill, markdown: skill };
  const run = planRun(await surveyRun(verb, local, team, {}), { model, effort, budget });
  const address = reviewer.baseUrl ?? "";
  const identity = [manifest.version, address, model, run.effort, skill, caseId(trialCase)];
  const stores = { review: answerStore(...identity), grade: answerStore(...identity, "grade") };
  return { trialCase, run, stores };
}

async function review(prepared: PreparedCase, funds: Funds): Promise<ReviewResult> {
  const spending = caseModel(funds, prepared.stores.review);
  const today = utcDay(prepared.trialCase.commit.time);
  const { apiKey } = funds.provider;
  const run = await runPrepared(reviewChange, prepared.run, { spending, apiKey, today });
  const { effort, shortfall, findings, hidden, usage, costUsd } = await reportOf(run);
  return {
    effort,
    shortfall,
    findings: findings.map((finding) => TrialFinding.parse(finding)),
    hidden: hidden.length,
    calls: spending.calls(),
    callsInARow: spending.callsInARow(),
    usage,
    ...tokenFigures(usage),
    costUsd,
  };
}

/** Reviews the change and then grades the findings. A failure is part of the result. */
export async function tryCase(prepared: PreparedCase, funds: Funds): Promise<CaseResult> {
  const { trialCase, stores } = prepared;
  const { repo, commit, base = null, fix, bug, evidence, inferred } = trialCase;
  const result: CaseResult = {
    repo,
    commit: commit.sha,
    base,
    fix: fix?.sha ?? null,
    bug,
    evidence,
    inferred,
    title: commit.title,
    review: null,
    grade: null,
    unfinished: null,
  };
  try {
    result.review = await review(prepared, funds);
    if (!isBlamed(trialCase)) return result;
    const { model } = caseModel(funds, stores.grade);
    result.grade = await gradeFindings(model, trialCase, result.review.findings);
    if (result.grade) return result;
    // Left in the store, the same bad answer would come back on every attempt.
    stores.grade.clear();
    return { ...result, unfinished: "The grader gave no valid answer." };
  } catch (error) {
    const isStopped = error instanceof TrialStopped;
    return { ...result, unfinished: isStopped ? "The trial stopped first." : messageOf(error) };
  }
}
