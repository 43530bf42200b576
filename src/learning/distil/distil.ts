import {
  type DistilledSource,
  learningLabel,
  MAX_LEARNING_CHARS,
  type TrialRecord,
} from "../../contract/learning.ts";
import { Fault } from "../../platform/fault.ts";
import { collapseSpace, shorten } from "../../platform/text/lines.ts";
import { checkedScope, covers, sharedFolder } from "../../platform/text/path-scope.ts";
import type { Wording } from "../learnings/lifecycle.ts";
import {
  type Ask,
  divideEvidence,
  type Evidence,
  type KnownLearning,
  type PastDecision,
  type TeamHistory,
} from "./evidence.ts";
import { matchFindings } from "./match.ts";
import { MAX_DISTILLED, type Proposal, proposeLearnings } from "./propose.ts";

const FEWEST = { toTry: 2, toActivate: 3, pulls: 2, keptTried: 20 };
/** A good record has at least this many rejections behind each kept finding that it would hide. */
const REJECTIONS_PER_LOSS = 2;
const MAX_SOURCES = 30;
const MAX_KEPT_EXAMPLES = 5;
const MAX_REASON_CHARS = 300;

interface Draft extends Wording {
  sources: DistilledSource[];
  /** The first keeps its number and takes this wording. The others are merged into it. */
  replaces: KnownLearning[];
}

export interface Distilled extends Draft {
  record: TrialRecord;
  isActive: boolean;
}

export interface Distillation {
  /** New and rewritten learnings, and the standing ones with their new record. */
  learnings: Distilled[];
  /** Those that are merged into another are among them. */
  retired: { id: number; reason: string }[];
}

/** A model's words as a learning's text. Null if they are empty or too long. */
export function usableText(written: string): string | null {
  const text = collapseSpace(written.toWellFormed().replace(/\p{Cc}/gu, " "));
  return text !== "" && text.length <= MAX_LEARNING_CHARS ? text : null;
}

/** The scope that a model gave if it holds all the paths, and otherwise the folder that does. */
export function usableScope(written: string | null, paths: readonly string[]): string | null {
  try {
    const scope = checkedScope(written);
    if (paths.every((path) => covers(scope, path))) return scope;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
  }
  return sharedFolder(paths);
}

function sourceOf({
  id,
  pullNumber,
  number,
  path,
  severity,
  title,
}: PastDecision): DistilledSource {
  return { id, pullNumber, number, path, severity, title };
}

/** Takes the learnings that it replaces out of `open`, so that none is replaced twice. */
function draftOf(
  proposal: Proposal,
  shown: readonly PastDecision[],
  open: Map<string, KnownLearning>,
): Draft | null {
  const text = usableText(proposal.text);
  const cited = shown.filter((_, index) => proposal.rejections.includes(index + 1)).map(sourceOf);
  const replaces = [...new Set(proposal.replaces)].flatMap((ref) => open.get(ref) ?? []);
  const inherited = replaces.flatMap(({ sources }) => sources);
  const paths = (cited.length > 0 ? cited : inherited).map(({ path }) => path);
  const scope = usableScope(proposal.scope, paths);
  const all = [...inherited, ...cited].filter(({ path }) => covers(scope, path));
  const sources = [...new Map(all.map((each) => [each.id, each])).values()].slice(-MAX_SOURCES);
  if (text === null || sources.length < FEWEST.toTry) return null;
  for (const { id } of replaces) open.delete(learningLabel(id));
  return { kind: proposal.kind, text, scope, sources, replaces };
}

/** Null for a new learning that rests on one pull request, which is a one-off. */
function withRecord(
  draft: Draft,
  { heldOut, keptWeight }: Evidence,
  isMatch: (decision: PastDecision) => boolean,
): Distilled | null {
  const { sources, replaces, text } = draft;
  // A rewording was also written from the kept findings that the earlier wording matched.
  const corrections = replaces.flatMap((old) =>
    old.text === text ? [] : old.record?.keptExamples,
  );
  const writtenFrom = new Set([...sources, ...corrections].map((each) => each?.id));
  const tried = heldOut.filter(({ id }) => !writtenFrom.has(id));
  const triedKept = tried.filter(({ isRejected }) => !isRejected);
  const rejected = tried.filter((decision) => decision.isRejected && isMatch(decision));
  const kept = triedKept.filter(isMatch);

  const support = [...sources, ...rejected];
  const recurs = new Set(support.map(({ pullNumber }) => pullNumber)).size >= FEWEST.pulls;
  if (!recurs && replaces.length === 0) return null;
  const wasActive = replaces.some((old) => old.state === "active" && old.text === text);
  const isTested = wasActive || rejected.length > 0 || triedKept.length >= FEWEST.keptTried;
  const isSupported = wasActive || (recurs && support.length >= FEWEST.toActivate);
  const isSafe = REJECTIONS_PER_LOSS * kept.length * keptWeight <= support.length;
  const record = {
    rejected: { tried: tried.length - triedKept.length, matched: rejected.length },
    kept: { tried: triedKept.length, matched: kept.length },
    keptExamples: kept.slice(-MAX_KEPT_EXAMPLES).map(({ id, title }) => ({ id, title })),
  };
  return { ...draft, record, isActive: isTested && isSupported && isSafe };
}

/** The rejections behind a stopped learning teach nothing more, or it would be written again. */
function withoutStopped({ decisions, learnings }: TeamHistory): PastDecision[] {
  const idsOf = (isStopped: boolean): Set<string> =>
    new Set(
      learnings
        .filter(({ state }) => (state === "stopped") === isStopped)
        .flatMap(({ sources }) => sources.map(({ id }) => id)),
    );
  const barred = idsOf(true).difference(idsOf(false));
  return decisions.filter(({ id, isRejected }) => !(isRejected && barred.has(id)));
}

/** One that was merged lives on in another, so it must not be shown as stopped. */
function isWorthShowing(learning: KnownLearning, all: readonly KnownLearning[]): boolean {
  const livesOn = (other: KnownLearning): boolean =>
    other.state !== "stopped" &&
    other.sources.some(({ id }) => learning.sources.some((own) => own.id === id));
  return learning.text !== "" && !(learning.state === "stopped" && all.some(livesOn));
}

/**
 * One distillation of a repository's decisions: a model writes learnings from most of
 * them, and the learnings are then tried on the rest. It stores nothing, so the job and the replay
 * run the same code.
 */
export async function distil(ask: Ask, history: TeamHistory): Promise<Distillation> {
  const { learnings: known, blockOn } = history;
  const evidence = divideEvidence({ ...history, decisions: withoutStopped(history) });
  const { shown, heldOut } = evidence;
  if (shown.rejections.length < FEWEST.toTry) return { learnings: [], retired: [] };
  const proposals = await proposeLearnings(
    ask,
    shown,
    known.filter((each) => isWorthShowing(each, known)),
  );

  const managed = known.filter(({ isManaged }) => isManaged);
  const open = new Map(managed.map((learning) => [learningLabel(learning.id), learning]));
  const said = new Set(known.map(({ text }) => text.toLowerCase()));
  const drafts = proposals.distilled.flatMap((proposal) => {
    const text = usableText(proposal.text)?.toLowerCase() ?? "";
    const isOwnText = proposal.replaces.some((ref) => open.get(ref)?.text.toLowerCase() === text);
    if (said.has(text) && !isOwnText) return [];
    said.add(text);
    return draftOf(proposal, shown.rejections, open) ?? [];
  });
  const retired = proposals.retired.flatMap(({ ref, reason }) => {
    const learning = open.get(ref);
    open.delete(ref);
    const why = shorten(collapseSpace(reason), MAX_REASON_CHARS);
    return learning ? { id: learning.id, reason: `Distillation retired it. ${why}`.trim() } : [];
  });

  const standing = [...open.values()].map((learning): Draft => {
    const { kind, text, scope, sources } = learning;
    return { kind, text, scope, sources, replaces: [learning] };
  });
  // The trial is the dearer step, and active learnings alone have their audits.
  if (drafts.length === 0 && [...open.values()].every(({ state }) => state === "active")) {
    return { learnings: [], retired };
  }
  const onTrial = [...standing, ...drafts]
    .sort((a, b) => Number(b.replaces.length > 0) - Number(a.replaces.length > 0))
    .slice(0, MAX_DISTILLED);
  const matches = await matchFindings(ask, onTrial, heldOut, blockOn);
  const learnings = onTrial.flatMap(
    (draft) =>
      withRecord(draft, evidence, (each) => matches.get(each)?.includes(draft) ?? false) ?? [],
  );
  const merged = learnings.flatMap(({ replaces: [kept, ...others] }) =>
    others.map(({ id }) => ({ id, reason: `Merged into ${learningLabel(kept?.id ?? id)}.` })),
  );
  return { learnings, retired: [...retired, ...merged] };
}
