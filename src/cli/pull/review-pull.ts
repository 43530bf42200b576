import { reviewChange } from "../../engine/engine.ts";
import type { Review } from "../../engine/outcome.ts";
import { earlierFindingsOf, threadsOf } from "../../findings/background.ts";
import type { ReviewPost } from "../../findings/publish/posts.ts";
import { type Tracked, trackFindings } from "../../findings/track.ts";
import type { PullTarget } from "../../github/posts.ts";
import { type Head, headOfPull } from "../../github/pulls.ts";
import { isEmpty } from "../../platform/diff/increment.ts";
import { Fault } from "../../platform/fault.ts";
import { digest } from "../../platform/text/digest.ts";
import { readingOf } from "../../pulls/baseline.ts";
import { readSurroundings } from "../../pulls/surroundings.ts";
import { failingSeverities, type RunOptions } from "../local/options.ts";
import { hiddenCounts } from "../local/report.ts";
import { type LocalRun, planRun, runAndTell, runUnpaid, surveyRun } from "../local/run.ts";
import { findTeam } from "../local/team.ts";
import { openAccess, openPull } from "./access.ts";
import { changeOfPull, type Since, sinceLastRound } from "./change.ts";
import { deliver, type Delivery } from "./deliver.ts";
import { type History, readHistory } from "./history.ts";
import { keepFindings, restoreFindings } from "./kept-findings.ts";
import { type Round, settleRound } from "./round.ts";
import { encodeState } from "./state.ts";
import { applyThumbs } from "./thumbs.ts";

export interface PullOptions extends RunOptions {
  pr: number;
  post?: boolean;
}

interface Subject extends PullTarget, Head {
  repo: string;
  history: History;
  token: string;
}

interface Read {
  run: LocalRun<Review>;
  since: Since | null;
  /** False if nothing was new, so that no model was asked. */
  isNewRound: boolean;
  earlier: Tracked[];
  notes: string[];
}

export interface ReviewedPull extends Pick<Read, "run" | "isNewRound"> {
  kind: "reviewed";
  repo: string;
  number: number;
  round: Round;
  post: ReviewPost;
  /** Null if there was nothing to post, or nobody asked. */
  delivery: Delivery | null;
  webUrl: string;
  secrets: string[];
}

export type PullResult = ReviewedPull | { kind: "skipped"; reason: string };

async function read(subject: Subject, options: PullOptions): Promise<Read> {
  const { client, repo, pull, files, history } = subject;
  const local = await changeOfPull(client, subject);
  const question = { verb: "review", change: local.change, install: options.install } as const;
  const team = await findTeam([repo], { ...question, isPull: true });
  team.secrets.push(subject.token);
  const surveyed = await surveyRun("review", local, team, options);
  const since = await sinceLastRound(history.state, surveyed, options.focus);

  const failing = failingSeverities(options);
  const stakes = { authorId: pull.author.id, blockOn: failing };
  const restored = await restoreFindings(history, local.source);
  const { findings, notes } = await applyThumbs(subject, history, restored, stakes);
  const earlier = await trackFindings(findings, files, local.headCode);

  if (since && isEmpty(since.increment)) {
    // With nothing to read the engine calls no model, and still says which files nobody has read.
    const nothing = { increment: [], threads: [], earlier: [] };
    const run = await runUnpaid(reviewChange, planRun(surveyed, options, nothing));
    return { run, since, isNewRound: false, earlier, notes };
  }
  const increment = since?.increment.files ?? null;
  const blockOn = [...failing, ...surveyed.guidance.policy.blockOn];
  const { surroundings, warnings } = await readSurroundings(subject, null);
  surveyed.guidance.warnings.push(...warnings);
  const prepared = planRun(surveyed, options, {
    increment,
    surroundings,
    threads: threadsOf(history.comments),
    earlier: earlierFindingsOf(earlier, { files, headSha: pull.headSha, increment, blockOn }),
  });
  const run = await runAndTell("review", reviewChange, prepared, options);
  return { run, since, isNewRound: true, earlier, notes };
}

function postOf(subject: Subject, reading: Read, round: Round, options: PullOptions): ReviewPost {
  const { client, number, history } = subject;
  const { run, since, isNewRound, notes } = reading;
  const { summary, coverage, shortfall } = run.result;
  const lastRound = history.state?.round ?? 0;
  const assessment = `The change is as round ${lastRound} read it, so no model was asked.`;
  return {
    runId: history.runId,
    round: lastRound + Number(isNewRound),
    headSha: run.facts.headSha,
    reviewedSince: since?.headSha ?? null,
    // The last review says that it is incomplete, and must not have the last word.
    answersPerson: history.state?.isComplete === false,
    files: run.files,
    summary: isNewRound ? summary : { ...summary, assessment },
    findings: round.findings,
    fixed: round.fixed,
    stillOpen: round.stillOpen,
    gate: options.failOn ? { mode: "enforce", blockOn: failingSeverities(options) } : null,
    pull: { url: `${client.webUrl}/pull/${number}`, handle: null },
    hidden: hiddenCounts(round.hidden),
    coverage,
    shortfall,
    banners: [...run.guidance.banners, ...history.warnings, ...notes],
    footnotes: [],
    postedBy: null,
  };
}

async function stateAfter(
  { pull, files, history }: Subject,
  { run, since }: Read,
  { all }: Round,
  options: PullOptions,
): Promise<string> {
  const { focus } = options;
  const { skipped, ...reading } = readingOf(files, run.result, since?.reading ?? null);
  return encodeState({
    ...reading,
    version: 1,
    round: (history.state?.round ?? 0) + 1,
    headSha: pull.headSha,
    baseRef: pull.baseRef,
    focus: focus ? digest(focus) : (history.state?.focus ?? null),
    blockOn: failingSeverities(options),
    skipped: skipped ?? [],
    lastNumber: Math.max(history.lastNumber, ...all.map(({ number }) => number)),
    findings: await keepFindings(all, run.team.secrets),
  });
}

/** One round on a pull request, with no checkout and no install. */
export async function reviewPull(options: PullOptions): Promise<PullResult> {
  const { pr: number } = options;
  const access = await openAccess(options.repo);
  const { client, repo, token } = access;
  const pull = await openPull(access, number);
  const history = await readHistory({ client, number }, await client.botLogin());
  const leftToApp =
    history.byApp &&
    `An install's App, ${history.byApp.user?.login}, has already reviewed this pull request, so nothing is posted: ${history.byApp.html_url}`;
  // With `--fail-on` the exit code vouches for this head, which only reading it can do.
  if (options.post && leftToApp && !options.failOn) return { kind: "skipped", reason: leftToApp };
  if (options.post && history.isBlockedByDraft) {
    const message = "You have a pending review on this pull request. Submit or discard it first.";
    throw new Fault("conflict", message);
  }

  const subject = { client, number, repo, token, history, ...(await headOfPull(client, pull)) };
  const reading = await read(subject, options);
  const { run, isNewRound, earlier } = reading;
  const blockOn = [...failingSeverities(options), ...run.guidance.policy.blockOn];
  const round = await settleRound(run, history, earlier, { authorId: pull.author.id, blockOn });
  const post = postOf(subject, reading, round, options);
  const { secrets } = run.team;

  let delivery: Delivery | null = null;
  if (options.post && leftToApp) delivery = { kind: "withheld", reason: leftToApp };
  else if (options.post && isNewRound) {
    const state = await stateAfter(subject, reading, round, options);
    delivery = await deliver({ client, number, secrets }, { ...post, state }, subject);
  }
  const { webUrl } = client;
  return {
    kind: "reviewed",
    repo,
    number,
    run,
    isNewRound,
    round,
    post,
    delivery,
    webUrl,
    secrets,
  };
}
