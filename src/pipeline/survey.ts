import { withinLineLimit } from "../engine/effort.ts";
import type { PromptGuidance } from "../engine/input.ts";
import { surveyChange } from "../engine/survey/survey.ts";
import type { Treatment } from "../engine/survey/treatment.ts";
import { githubChange } from "../github/change-source.ts";
import { incrementSince } from "../platform/diff/increment.ts";
import { newlyReadable, withoutFiles } from "../pulls/baseline.ts";
import type { RunJob, Work } from "./job.ts";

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
