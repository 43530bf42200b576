import type { Standing } from "../../contract/decision.ts";
import type { Decision } from "./decision.ts";

/** What still holds of one finding's decisions. */
export interface Tally {
  /** Each rater's latest `up` or `down`, oldest first. */
  verdicts: Decision[];
  /** Those agents' downs that the judge conceded. */
  conceded: Decision[];
  /** The latest staging decision that counts. */
  staged: Decision | null;
  fix: Decision | null;
  firstPost: Decision | null;
}

/** A token and its owner are two raters, so that an agent never overwrites a person. */
function raterOf({ authority, actorId }: Decision): string {
  return `${authority} ${actorId}`;
}

/** A verdict that was read from a reply only adds a reason to an explicit one that has none. */
export function yieldsTo(
  verdict: Pick<Decision, "kind" | "isInferred">,
  own: Decision | undefined,
): boolean {
  if (!verdict.isInferred || !own || own.isInferred) return false;
  return own.kind !== verdict.kind || own.reason !== null || own.note !== null;
}

function withVerdict(tally: Tally, decision: Decision): Tally {
  const { kind, authority } = decision;
  const isOwn = (other: Decision): boolean => raterOf(other) === raterOf(decision);
  const others = tally.verdicts.filter((other) => !isOwn(other));
  const unlessDropped = tally.staged?.kind === "dropped" ? null : tally.staged;

  if (kind === "conceded" || kind === "upheld") {
    const down = tally.verdicts.find((other) => isOwn(other) && other.kind === "down");
    const conceded = tally.conceded.filter((other) => other !== down);
    return { ...tally, conceded: down && kind === "conceded" ? [...conceded, down] : conceded };
  }
  if (kind === "withdrawn" && authority === "person") {
    const verdicts = tally.verdicts.filter((other) => other.kind === "up");
    return { ...tally, verdicts, staged: unlessDropped, fix: null };
  }
  if (kind !== "up" && kind !== "down") return { ...tally, verdicts: others };
  if (yieldsTo(decision, tally.verdicts.find(isOwn))) return tally;
  const recants = kind === "up" && tally.staged !== null && isOwn(tally.staged);
  const staged = recants ? unlessDropped : tally.staged;
  return { ...tally, verdicts: [...others, decision], staged };
}

function withDecision(tally: Tally, decision: Decision): Tally {
  const { source, kind } = decision;
  if (source === "verdict") return withVerdict(tally, decision);
  if (source === "stage") {
    const counts = kind !== "dropped" || decision.authority !== "agent";
    return counts ? { ...tally, staged: decision } : tally;
  }
  // A finding that is posted again after its fix has come back.
  if (kind === "posted") return { ...tally, firstPost: tally.firstPost ?? decision, fix: null };
  if (kind === "thread_unresolved") return { ...tally, fix: null };
  const isFix = kind === "fixed" || kind === "accepted";
  // The other outcomes are weak signals, or repeat a verdict that is in the log already.
  return isFix ? { ...tally, fix: tally.fix ?? decision } : tally;
}

/** Events arrive in any order, so they are read in the order in which they happened. */
export function byTime(a: Decision, b: Decision): number {
  return a.at - b.at || a.turn - b.turn;
}

export function tallyOf(ofFinding: readonly Decision[]): Tally {
  let tally: Tally = { verdicts: [], conceded: [], staged: null, fix: null, firstPost: null };
  for (const decision of ofFinding.toSorted(byTime)) {
    tally = withDecision(tally, decision);
  }
  return { ...tally, conceded: tally.conceded.filter((down) => tally.verdicts.includes(down)) };
}

function personsDown({ verdicts }: Tally): Decision | undefined {
  return verdicts.find(({ kind, authority }) => kind === "down" && authority === "person");
}

function firstUp({ verdicts }: Tally): Decision | undefined {
  return verdicts.find(({ kind }) => kind === "up");
}

/** The verdict that speaks for a finding. An agent's `down` does only once it is conceded. */
export function leadingVerdict(tally: Tally): Decision | undefined {
  return personsDown(tally) ?? tally.conceded[0] ?? firstUp(tally);
}

export function standingOf(tally: Tally): { standing: Standing; decision: Decision } | null {
  const { staged } = tally;
  // A verdict comes before an untick, because it may say why.
  const rejection = personsDown(tally) ?? (staged?.kind === "dropped" ? staged : null);
  if (rejection) return { standing: "dropped", decision: rejection };
  if (staged?.kind === "edited") return { standing: "edited", decision: staged };
  const approval = firstUp(tally) ?? staged ?? tally.fix;
  return approval ? { standing: "kept", decision: approval } : null;
}

/** A posted finding counts once: as noise, else as fixed, else as open. */
export function bucketOf(tally: Tally): "noise" | "fixed" | "open" | null {
  if (!tally.firstPost) return null;
  const verdict = leadingVerdict(tally);
  if (verdict?.kind === "down") return "noise";
  return verdict || tally.fix ? "fixed" : "open";
}
