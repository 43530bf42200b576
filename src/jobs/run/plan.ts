import { FindingContent } from "../../contract/finding-content.ts";
import { type ChangedFile, changedLines } from "../../diff/changed-file.ts";
import { parseHunks } from "../../diff/hunks.ts";
import { areCloseBy } from "../../findings/identity.ts";
import { type Finding, findingsOfPull, isClosed } from "../../findings/store.ts";
import { type Tracked, trackFindings } from "../../findings/track.ts";
import { githubCode } from "../../github/code-source.ts";
import type { Pull } from "../../github/pulls.ts";
import { accountOf } from "../../github/user.ts";
import type { GatheredGuidance } from "../../guidance/gathered.ts";
import { utcDay } from "../../platform/time.ts";
import type { Baseline } from "../../pull-request/baseline.ts";
import { chooseEffort, reviewableFiles } from "../../review/effort.ts";
import type { EarlierFinding, ReviewInput } from "../../review/input.ts";
import { ledgerOf } from "../../spend/ledger-object.ts";
import type { Refusal } from "../../spend/ledger.ts";
import { countOf } from "../../text/lines.ts";
import { gatherGuidance } from "../gather-guidance.ts";
import { NOTHING_RECALLED, recallMemory, type Recalled } from "../recall-memory.ts";
import type { RunJob } from "./job.ts";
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

/** A fix often leaves the quoted line alone and adds a guard beside it. */
function wasTouched(finding: Tracked, increment: readonly ChangedFile[] | null): boolean {
  if (!finding.stands) return true;
  // A full review cannot tell what changed, so the judge looks at every open finding.
  if (increment === null) return true;
  const patch = increment.find(({ path }) => path === finding.path)?.patch ?? null;
  return parseHunks(patch)
    .flatMap((hunk) => hunk.lines)
    .some(({ kind, line }) => kind !== "context" && areCloseBy(finding, { line, endLine: null }));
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
  const increment = work.since?.increment.files ?? null;
  return tracked.map((finding, index) => {
    const hasMoved = !finding.stands || finding.blobSha !== said[index]?.blobSha;
    return {
      ...FindingContent.parse(finding),
      number: finding.number,
      state: stateOf(finding),
      needsRuling: finding.status === "open" && hasMoved && wasTouched(finding, increment),
    };
  });
}

function tooLarge(lines: number, limit: number): Refusal {
  const setting = "limits.max_changed_lines";
  const reason = `The change has ${countOf(lines, "line")} to read, and \`${setting}\` allows ${countOf(limit, "line")}.`;
  return { kind: "refused", setting, reason };
}

export async function makePlan(job: RunJob, work: Work): Promise<Plan | Refusal> {
  const { install, settings, ask } = job;
  const { pull, files, since } = work;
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

  const increment = since?.increment.files ?? null;
  const reviewable = reviewableFiles(increment ?? files, prompt.skippedPaths);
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
      change: { title, body, baseRef, author: author.login, files, totalFiles },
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
