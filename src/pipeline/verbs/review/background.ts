import { FindingContent } from "../../../contract/finding-content.ts";
import type { EarlierFinding } from "../../../engine/input.ts";
import { mayBeFixed } from "../../../findings/may-be-fixed.ts";
import { type Finding, findingsOfPull, isClosed } from "../../../findings/store.ts";
import { trackFindings } from "../../../findings/track.ts";
import { githubCode } from "../../../github/code-source.ts";
import { loadPolicy } from "../../../guidance/gather.ts";
import { recallMemory } from "../../../learning/recall/recall.ts";
import { tryPollPull } from "../../../learning/verdicts/poll-reactions.ts";
import type { RunJob, Work } from "../../job.ts";
import type { Background } from "../verb.ts";
import { readSurroundings } from "./surroundings.ts";
import { readThreads } from "./threads.ts";

export function stateOf({ status }: Finding): EarlierFinding["state"] {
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
  const hasOpen = said.some(({ status }) => status === "open");
  const blockOn = hasOpen ? (await loadPolicy(job.install, { ...job, ...pull })).blockOn : [];
  const increment = work.since?.increment.files ?? null;
  const round = { files, headSha: pull.headSha, increment, blockOn };
  return tracked.map((finding) => ({
    ...FindingContent.parse(finding),
    number: finding.number,
    state: stateOf(finding),
    needsRuling: finding.status === "open" && mayBeFixed(finding, round),
  }));
}

/** What the team taught, what people said, and what earlier rounds found. */
export async function reviewBackground(job: RunJob, work: Work): Promise<Background> {
  // Reactions have no webhook, and a 👎 given since the last tick of cron must count in this round.
  await tryPollPull(job);
  const [{ prompt: memory, ...recalled }, threads, around, earlier] = await Promise.all([
    recallMemory(job, work.pull, work.files),
    readThreads(job, work.pull),
    readSurroundings(job),
    earlierFindings(job, work),
  ]);
  return { memory, recalled, threads, ...around, earlier };
}
