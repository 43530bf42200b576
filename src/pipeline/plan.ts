import { FindingContent } from "../contract/finding-content.ts";
import { chooseEffort, reviewableFiles } from "../engine/effort.ts";
import type { EarlierFinding, ReviewInput } from "../engine/input.ts";
import { mayBeFixed } from "../findings/may-be-fixed.ts";
import { type Finding, findingsOfPull, isClosed } from "../findings/store.ts";
import { trackFindings } from "../findings/track.ts";
import { githubCode } from "../github/code-source.ts";
import type { Pull } from "../github/pulls.ts";
import { accountOf } from "../github/user.ts";
import { gatherGuidance } from "../guidance/gather.ts";
import type { GatheredGuidance } from "../guidance/gathered.ts";
import { NOTHING_RECALLED, recallMemory, type Recalled } from "../learning/recall/recall.ts";
import { changedLines } from "../platform/diff/changed-file.ts";
import { countOf } from "../platform/text/lines.ts";
import { utcDay } from "../platform/time.ts";
import type { Baseline } from "../pulls/baseline.ts";
import { ledgerOf } from "../spend/ledger-object.ts";
import type { Refusal } from "../spend/ledger.ts";
import type { RunJob } from "./job.ts";
import { surveyWork } from "./survey.ts";
import { readThreads } from "./threads.ts";
import type { Work } from "./triage.ts";

/** All that a run was given. The journal stores it, so that a resumed run asks the same things. */
export interface Plan {
  kind: "plan";
  pull: Pull;
  isStaged: boolean;
  baseline: Baseline | null;
  wasFullyReviewed: boolean;
  guidance: Omit<GatheredGuidance, "prompt">;
  recalled: Omit<Recalled, "prompt">;
  input: ReviewInput;
}

function stateOf({ status }: Finding): EarlierFinding["state"] {
  if (isClosed(status)) return "closed";
  return status === "fixed" ? "fixed" : "open";
}

async function earlierFindings(job: RunJob, work: Work): Promise<EarlierFinding[]> {
  const { db, variables } = job.install;
  // Reviewers are told not to repeat these, so one that was never posted must not be among them.
  const said = (await findingsOfPull(db, job)).filter(
    ({ status, postedAt }) =>
      isClosed(status) ||
      ((status === "open" || status === "fixed") && (postedAt !== null || variables.DRY_RUN)),
  );
  const tracked = await trackFindings(said, work.files, githubCode(job.client, work.pull.headSha));
  const { files, pull } = work;
  const round = { files, headSha: pull.headSha, increment: work.since?.increment.files ?? null };
  return tracked.map((finding) => ({
    ...FindingContent.parse(finding),
    number: finding.number,
    state: stateOf(finding),
    needsRuling: finding.status === "open" && mayBeFixed(finding, round),
  }));
}

function tooLarge(lines: number, limit: number): Refusal {
  const setting = "limits.max_changed_lines";
  const reason = `The change has ${countOf(lines, "line")} to read, and \`${setting}\` allows ${countOf(limit, "line")}.`;
  return { kind: "refused", setting, reason };
}

export async function makePlan(job: RunJob, work: Work): Promise<Plan | Refusal> {
  const { install, settings, ask } = job;
  const { pull, files } = work;
  const { prompt, ...guidance } = await gatherGuidance(install, {
    ...job,
    baseRef: pull.baseRef,
    verb: ask.verb,
    changedPaths: files.flatMap(({ path, previousPath }) =>
      previousPath ? [path, previousPath] : path,
    ),
    askedBy: ask.by && accountOf(ask.by),
    authorId: pull.author.id,
  });

  const { treatments, since } = await surveyWork(job, work, prompt);
  const increment = since?.increment.files ?? null;
  const reviewable = reviewableFiles(increment ?? files, treatments);
  const reviewableLines = changedLines(reviewable);
  const { max_changed_lines } = settings.limits;
  if (reviewableLines > max_changed_lines) return tooLarge(reviewableLines, max_changed_lines);

  const isReview = ask.verb === "review";
  const [{ prompt: memory, ...recalled }, threads, earlier] = isReview
    ? await Promise.all([
        recallMemory(job, pull, files),
        readThreads(job, pull),
        earlierFindings(job, work),
      ])
    : [NOTHING_RECALLED, [], []];

  const { judge, fallback, max_tokens: maxTokens } = settings.models;
  const reviewer = ask.model ?? settings.models.reviewer;
  const admission = await ledgerOf(install.env).admit({
    runId: ask.runId,
    kind: ask.verb,
    repositoryId: job.repositoryId,
    pullNumber: job.number,
    askedByPerson: ask.by?.isAgent === false,
    models: isReview ? [reviewer, judge] : [reviewer],
    effort: ask.effort ?? chooseEffort(reviewable, prompt.profiledPaths),
    reviewableLines,
    reviewedSince: since?.baseline.headSha ?? null,
    settings: { budget: settings.budget, prices: settings.prices },
  });
  if (admission.kind === "refused") return admission;
  await job.report("admitted");

  const { title, body, baseRef, author, changedFiles: totalFiles } = pull;
  return {
    kind: "plan",
    pull,
    isStaged: work.isStaged,
    baseline: since?.baseline ?? null,
    wasFullyReviewed: work.wasFullyReviewed,
    guidance,
    recalled,
    input: {
      change: { title, body, baseRef, author: author.login, files, totalFiles, treatments },
      guidance: prompt,
      effort: admission.effort,
      models: { reviewer, judge, fallback, maxTokens },
      today: utcDay(Date.now()),
      increment,
      memory,
      threads,
      earlier,
    },
  };
}
