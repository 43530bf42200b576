import type { DistilledSource, TrialRecord } from "../../contract/learning.ts";
import { faultsOnlyTheComment } from "../../contract/verdict.ts";
import { type Category, isProtected, type Severity } from "../../contract/vocabulary.ts";
import type { AnswerFormat } from "../../engine/answers/format.ts";
import { mayHide } from "../../engine/may-hide.ts";
import type { Wording } from "../learnings/lifecycle.ts";

/** A distillation is due after this many new rejections that carry a reason. */
export const REJECTIONS_PER_DISTILLATION = 5;
export const DECISIONS_READ = 1000;

const HOLD_OUT_EVERY = 5;
const MOST_SHOWN = { rejections: 200, kept: 200 };
const MOST_HELD_OUT = { rejections: 60, kept: 300 };

/** A finding, as far as both the decision log and a history file know it. */
export interface PastFinding extends DistilledSource {
  body: string;
  category?: Category;
}

export interface PastDecision extends PastFinding {
  isRejected: boolean;
  reason: string | null;
  note: string | null;
}

export interface KnownLearning extends Wording {
  id: number;
  state: "active" | "candidate" | "stopped";
  /** Distillation wrote it and nobody has voted on it since, so distillation may change it. */
  isManaged: boolean;
  sources: DistilledSource[];
  record: TrialRecord | null;
}

export interface Question<Answer> {
  instructions: string;
  material: string;
  format: AnswerFormat<Answer>;
}

/** One metered model call, whose answer the caller may have kept. Throws if there is none. */
export type Ask = <Answer>(question: Question<Answer>) => Promise<Answer>;

/** One repository as distillation sees it. */
export interface TeamHistory {
  /** Oldest first. */
  decisions: readonly PastDecision[];
  learnings: readonly KnownLearning[];
  /** The severities that hold its gate, which no learning hides. */
  blockOn: readonly Severity[];
  /** How many distillations it has had. */
  round: number;
}

export interface Evidence {
  /** What the writer of learnings reads. */
  shown: { rejections: PastDecision[]; kept: PastDecision[] };
  /** What it does not read, and what its learnings are tried on. */
  heldOut: PastDecision[];
  /** How many kept findings each one of those held out stands for. */
  keptWeight: number;
}

function showsTaste(decision: PastDecision): boolean {
  return !isProtected(decision) && !(decision.isRejected && faultsOnlyTheComment(decision.reason));
}

export function isReasonedRejection(decision: PastDecision): boolean {
  const { isRejected, reason, note } = decision;
  return isRejected && showsTaste(decision) && Boolean(reason || note?.trim());
}

/** At most `count` of the rows, evenly spaced. */
function spread<Row>(rows: Row[], count: number): Row[] {
  const step = Math.min(1, count / rows.length);
  return rows.filter((_, index) => Math.floor((index + 1) * step) > Math.floor(index * step));
}

/** One in every few. Like titles stand together, so each kind of finding is divided evenly. */
function oneIn(few: number, rows: readonly PastDecision[], round: number): Set<PastDecision> {
  const byTitle = rows.toSorted((a, b) => a.title.localeCompare(b.title, "en"));
  return new Set(byTitle.filter((_, index) => (index + round + 1) % few === 0));
}

/**
 * Divides decisions between writing and trying. The division moves on with each round, so that
 * what one distillation held out the next one reads.
 */
export function divideEvidence({ decisions, blockOn, round }: TeamHistory): Evidence {
  const usable = decisions.filter(showsTaste);
  const hideable = usable.filter((each) => mayHide(each, { kind: "memory", blockOn }));
  const withheld = oneIn(HOLD_OUT_EVERY, hideable.filter(isReasonedRejection), round);
  const rejections = usable
    .filter((each) => isReasonedRejection(each) && !withheld.has(each))
    .slice(-MOST_SHOWN.rejections);
  const allKept = hideable.filter(({ isRejected }) => !isRejected);
  const keptWithheld = oneIn(2, allKept, round + 1);
  const kept = spread(
    allKept.filter((each) => !keptWithheld.has(each)),
    MOST_SHOWN.kept,
  );

  const shown = new Set([...rejections, ...kept]);
  const unseen = hideable.filter((decision) => !shown.has(decision));
  const unseenRejections = unseen.filter(({ isRejected }) => isRejected);
  const unseenKept = unseen.filter(({ isRejected }) => !isRejected);
  const triedKept = spread(unseenKept, MOST_HELD_OUT.kept);
  const tried = new Set([...unseenRejections.slice(-MOST_HELD_OUT.rejections), ...triedKept]);
  return {
    shown: { rejections, kept },
    // In the order of history, so that a finding's place does not give its outcome away.
    heldOut: unseen.filter((decision) => tried.has(decision)),
    keptWeight: allKept.length / Math.max(1, triedKept.length),
  };
}
