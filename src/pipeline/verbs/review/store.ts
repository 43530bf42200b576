import type { ReviewOutput } from "../../../contract/run-output.ts";
import type { Review } from "../../../engine/outcome.ts";
import { type Entry, isOffer, reconcile } from "../../../findings/reconcile.ts";
import { recordRound } from "../../../findings/record-round.ts";
import { findingsOfPull } from "../../../findings/store.ts";
import { trackFindings } from "../../../findings/track.ts";
import { firstAgentFilesNotice } from "../../../guidance/agent-files-notice.ts";
import { withCitations } from "../../../guidance/citations.ts";
import { pathsInReview } from "../../../guidance/policy/policy.ts";
import { about, type NewDecision } from "../../../learning/decisions/decision.ts";
import { showAudits } from "../../../learning/distil/show-audits.ts";
import { creditMemory } from "../../../learning/recall/recall.ts";
import type { CodeSource } from "../../../platform/code/source.ts";
import type { Statement } from "../../../platform/database.ts";
import { addBaseline, readingOf } from "../../../pulls/baseline.ts";
import { assignRound } from "../../../pulls/runs/store.ts";
import type { Plan, RunJob } from "../../job.ts";
import type { Storable } from "../verb.ts";
import { filterFindings, sparingUnhidden } from "./filter.ts";
import { settleWaiting } from "./waiting.ts";

/** The filter sees only what would be said, so that a repeat takes no room under a cap. */
async function filtered(
  job: RunJob,
  plan: Plan,
  { coverage }: Review,
  entries: Entry[],
): Promise<{ entries: Entry[]; statements: Statement[] }> {
  const offers = entries.filter((entry) => isOffer(entry) && entry.raised);
  const { hidings, statements } = await filterFindings(
    job,
    {
      policy: plan.guidance.policy,
      authorId: plan.pull.author.id,
      inReview: pathsInReview(plan.input.change.files, coverage),
    },
    offers,
  );
  const sifted = entries.map((entry): Entry => {
    const hidden = hidings[offers.indexOf(entry)];
    return hidden ? { ...entry, role: "hidden", hidden } : entry;
  });
  return { statements, entries: await sparingUnhidden(job.install.db, sifted) };
}

function fixesOf(runId: string, entries: readonly Entry[]): NewDecision[] {
  return entries.flatMap(({ role, earlier, fixedBecause: note }) => {
    if (role !== "fixed" || !earlier) return [];
    // Only a dry run leaves a finding open that was never posted.
    const isDry = earlier.postedAt === null;
    const at = Date.now();
    return { ...about(earlier), kind: "fixed", key: runId, at, reason: "judge", note, isDry };
  });
}

/** A review's output, with the statements that store its round, findings and baseline. */
export async function storeReview(
  job: RunJob,
  plan: Plan,
  review: Review,
  code: CodeSource,
): Promise<Storable<ReviewOutput>> {
  const { db, variables } = job.install;
  const { repositoryId, number, ask } = job;
  const { runId } = ask;
  const { isStaged, guidance } = plan;
  const { headSha, baseRef } = plan.pull;
  const { files } = plan.input.change;
  const { rulings, summary, coverage, shortfall } = review;
  const proposed = withCitations(review.findings, guidance);

  // Read again, since people may have ruled on findings while the model worked.
  const earlier = await trackFindings(await findingsOfPull(db, job), files, code);
  const isDry = variables.DRY_RUN;
  const reconciled = reconcile({ runId, proposed, rulings, earlier, isStaged, isDry });
  const audits = await showAudits(job, reconciled);
  const { entries, statements: filtering } = await filtered(job, plan, review, audits.entries);
  const heeded = proposed.filter(({ hidden }) => !hidden || !audits.overruled.includes(hidden));
  const credit = creditMemory(job, plan.recalled, heeded);

  const at = Date.now();
  const reading = readingOf(files, review, plan.baseline);
  const baseline = addBaseline(db, {
    ...reading,
    repositoryId,
    number,
    runId,
    headSha,
    baseRef,
    stage: isStaged ? "staged" : "pending",
    createdAt: at,
  });

  // Memory had no bearing on a change of which nothing was read, such as a lockfile.
  const footnotes = coverage.reviewedFiles > 0 ? [...audits.footnotes, ...credit.footnotes] : [];
  const notice = await firstAgentFilesNotice(
    job.install,
    { repositoryId, runId },
    guidance.unreadAgentFiles,
  );
  const banners = [...guidance.banners, ...notice];
  return {
    kind: "storable",
    output: { verb: "review", summary, coverage, shortfall, banners, footnotes },
    decisions: fixesOf(runId, entries),
    statements: [
      assignRound(
        db,
        { repositoryId, number, id: runId },
        ask.cause === "request" ? headSha : null,
      ),
      ...recordRound(db, { pull: job, runId, headSha, files, entries, earlier, rulings, at }),
      ...(plan.wasFullyReviewed && !reading.isComplete ? [] : [baseline]),
      ...filtering,
      ...audits.statements,
      ...credit.statements,
      ...settleWaiting(job, plan, review, entries),
    ],
  };
}
