import type { EarlierFinding } from "../../../engine/input.ts";
import { earlierFindingsOf } from "../../../findings/background.ts";
import { findingsOfPull, isClosed } from "../../../findings/store.ts";
import { trackFindings } from "../../../findings/track.ts";
import { githubCode } from "../../../github/code-source.ts";
import { loadPolicy } from "../../../guidance/gather.ts";
import { mentionHandles } from "../../../install/handles.ts";
import { recallMemory } from "../../../learning/recall/recall.ts";
import { tryPollPull } from "../../../learning/verdicts/poll-reactions.ts";
import { requireSecret } from "../../../platform/variables.ts";
import { readSurroundings } from "../../../pulls/surroundings.ts";
import type { RunJob, Work } from "../../job.ts";
import type { Background } from "../verb.ts";
import { readThreads } from "./threads.ts";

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
  return earlierFindingsOf(tracked, round);
}

/** What the team taught, what people said, and what earlier rounds found. */
export async function reviewBackground(job: RunJob, work: Work): Promise<Background> {
  // Reactions have no webhook, and a 👎 given since the last tick of cron must count in this round.
  await tryPollPull(job);
  const { install } = job;
  const app = {
    id: Number(requireSecret(install.env, "GITHUB_APP_ID")),
    handles: () => mentionHandles(install),
  };
  const [{ prompt: memory, ...recalled }, threads, around, earlier] = await Promise.all([
    recallMemory(job, work.pull, work.files),
    readThreads(job, work.pull),
    readSurroundings(job, app),
    earlierFindings(job, work),
  ]);
  return { memory, recalled, threads, ...around, earlier };
}
