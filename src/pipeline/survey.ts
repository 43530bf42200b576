import { withinLineLimit } from "../engine/effort.ts";
import type { PromptGuidance } from "../engine/input.ts";
import { surveyChange } from "../engine/survey/survey.ts";
import { isShown, type Treatment } from "../engine/survey/treatment.ts";
import { githubChange } from "../github/change-source.ts";
import { incrementSince } from "../platform/diff/increment.ts";
import { type Baseline, withoutFiles } from "../pulls/baseline.ts";
import type { RunJob, Work } from "./job.ts";

/** Files that are to be read now and that the last round left out, although they are unchanged. */
function newlyReadable(
  { skipped, unreadable }: Baseline,
  treatments: readonly Treatment[],
): Treatment[] {
  const leftOut = new Set([...(skipped ?? []), ...unreadable].map(({ path }) => path));
  return treatments.filter((treatment) => {
    if (!isShown(treatment)) return false;
    // A review that kept no list took every file at its word, and looked at no move or mode.
    const isInDoubt = skipped === null && (treatment.isClaimed || treatment.notes?.length);
    return leftOut.has(treatment.path) || isInDoubt;
  });
}

/** How each file is treated, and what a later round has to read in that light. */
export async function surveyWork(
  job: RunJob,
  { pull, files, since }: Work,
  guidance: PromptGuidance,
): Promise<Pick<Work, "since"> & { treatments: Treatment[] }> {
  const surveyed = await surveyChange(files, guidance, githubChange(job.client, pull));
  const treatments = withinLineLimit(files, surveyed, job.settings.limits.max_changed_lines);
  if (!since) return { treatments, since };
  const baseline = withoutFiles(since.baseline, newlyReadable(since.baseline, treatments));
  return { treatments, since: { baseline, increment: incrementSince(baseline.digests, files) } };
}
