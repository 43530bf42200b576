import { FindingContent } from "../contract/finding-content.ts";
import type { FindingRole } from "../contract/run-output.ts";
import { compareSeverity } from "../contract/vocabulary.ts";
import { mayHide } from "../engine/may-hide.ts";
import type { Hiding, ProposedFinding, Ruling } from "../engine/outcome.ts";
import { digest } from "../platform/text/digest.ts";
import { areCloseBy, isSameFinding, linesApart } from "./identity.ts";
import { isClosed } from "./store.ts";
import type { Tracked } from "./track.ts";

/** What one round does with one finding. */
export interface Entry {
  id: string;
  role: FindingRole;
  /** The stored finding that it continues. */
  earlier: Tracked | null;
  content: FindingContent;
  /** False when no reviewer of this round raised it. */
  raised: boolean;
  hidden: Hiding | null;
  /** Why the judge ruled it fixed. */
  fixedBecause: string | null;
}

export interface Round {
  runId: string;
  proposed: readonly ProposedFinding[];
  rulings: readonly Ruling[];
  earlier: readonly Tracked[];
  /** The run waits for a person, so it can offer again what earlier staged runs left. */
  isStaged: boolean;
  isDry: boolean;
}

export const OUTDATED: Hiding = {
  by: "outdated",
  reason: "Its code changed before it was posted.",
  ref: null,
};

const ALREADY_CLOSED: Hiding = {
  by: "suppression",
  reason: "A person closed this finding in an earlier round.",
  ref: null,
};

export function isOffer({ role }: Pick<Entry, "role">): boolean {
  return role === "offered" || role === "reopened" || role === "carried";
}

/** Wording alone is weak evidence that a much milder finding on the same line was this one. */
function isPlainlyTheSame(proposed: ProposedFinding, earlier: Tracked): boolean {
  if (proposed.sameAs === earlier.number || proposed.title === earlier.title) return true;
  const stepsWorse = compareSeverity(earlier.severity, proposed.severity);
  return proposed.category === earlier.category && stepsWorse <= 1;
}

function continues(proposed: ProposedFinding, earlier: Tracked): boolean {
  if (proposed.sameAs !== earlier.number && !isSameFinding(proposed, earlier)) return false;
  // A staged finding would be hidden along with its milder repeat.
  const isAtRisk = proposed.hidden !== null && earlier.status === "staged";
  if (isAtRisk && !mayHide(earlier, { kind: "merge", other: proposed })) return false;
  if (mayHide(proposed, { kind: "merge", other: earlier })) return true;
  if (isClosed(earlier.status)) return false;
  // An open finding keeps its posted words, and only takes on the worse severity.
  return earlier.status !== "open" || isPlainlyTheSame(proposed, earlier);
}

/** A repeat rewords a staged finding, unless that would lower it. */
function contentOf(proposed: ProposedFinding, earlier: Tracked | null): FindingContent {
  if (earlier?.status !== "staged" || mayHide(earlier, { kind: "merge", other: proposed })) {
    return FindingContent.parse(proposed);
  }
  const isWorse = compareSeverity(proposed.severity, earlier.severity) < 0;
  return FindingContent.parse({
    ...(earlier.stands && !isWorse ? earlier : proposed),
    severity: isWorse ? proposed.severity : earlier.severity,
    category: proposed.category === "security" ? "security" : earlier.category,
  });
}

/** Each earlier finding is continued once: by the visible, the judge's choice, then the nearest. */
function pairUp({ proposed, earlier }: Round): Map<ProposedFinding, Tracked> {
  const candidates = proposed.flatMap((finding) =>
    earlier.filter((old) => continues(finding, old)).map((old) => ({ finding, old })),
  );
  candidates.sort(
    (a, b) =>
      Number(a.finding.hidden !== null) - Number(b.finding.hidden !== null) ||
      Number(a.old.status === "hidden") - Number(b.old.status === "hidden") ||
      Number(b.finding.sameAs === b.old.number) - Number(a.finding.sameAs === a.old.number) ||
      linesApart(a.finding, a.old) - linesApart(b.finding, b.old),
  );
  const pairs = new Map<ProposedFinding, Tracked>();
  const taken = new Set<Tracked>();
  for (const { finding, old } of candidates) {
    if (pairs.has(finding) || taken.has(old)) continue;
    pairs.set(finding, old);
    taken.add(old);
  }
  return pairs;
}

function roleOf(hidden: Hiding | null, earlier: Tracked | null, isDry: boolean): FindingRole {
  if (hidden) return "hidden";
  if (earlier === null) return "offered";
  // A dry run's "posts" count as said only for as long as the pilot lasts.
  const wasSaid = earlier.postedAt !== null || (isDry && earlier.status === "open");
  if (!wasSaid) return "offered";
  return earlier.status === "open" ? "repeated" : "reopened";
}

function raisedEntries(round: Round): Entry[] {
  const pairs = pairUp(round);

  function hidingOf(finding: ProposedFinding): Hiding | null {
    const earlier = pairs.get(finding);
    if (earlier) return isClosed(earlier.status) ? ALREADY_CLOSED : finding.hidden;
    if (finding.hidden) return finding.hidden;
    const twin = [...pairs].find(
      ([other, old]) =>
        !other.hidden &&
        // Wording is all that links the two, so it is held to the rule for another pull request.
        mayHide(finding, { kind: "rejection", rejected: other }) &&
        areCloseBy(finding, other) &&
        continues(finding, old),
    );
    return twin ? { by: "duplicate", reason: `It repeats F${twin[1].number}.`, ref: null } : null;
  }

  return round.proposed.map((finding, index) => {
    const earlier = pairs.get(finding) ?? null;
    const hidden = hidingOf(finding);
    return {
      id: earlier?.id ?? digest(round.runId, String(index)),
      role: roleOf(hidden, earlier, round.isDry),
      earlier,
      content: contentOf(finding, earlier),
      raised: true,
      hidden,
      fixedBecause: null,
    };
  });
}

function unraisedEntry(earlier: Tracked, round: Round): Entry[] {
  const content = FindingContent.parse(earlier);
  const entry = {
    id: earlier.id,
    earlier,
    content,
    raised: false,
    hidden: null,
    fixedBecause: null,
  };
  if (earlier.status === "open") {
    const ruling = round.rulings.find(({ number }) => number === earlier.number);
    return ruling?.fixed ? [{ ...entry, role: "fixed", fixedBecause: ruling.reason }] : [];
  }
  if (earlier.status !== "staged") return [];
  if (!earlier.stands) return [{ ...entry, role: "hidden", hidden: OUTDATED }];
  return round.isStaged ? [{ ...entry, role: "carried" }] : [];
}

/** Holds a round's findings against the pull request's earlier ones. */
export function reconcile(round: Round): Entry[] {
  const raised = raisedEntries(round);
  const visible = new Set(raised.filter((entry) => !entry.hidden).map(({ id }) => id));
  const unraised = round.earlier
    .filter(({ id }) => !visible.has(id))
    .flatMap((earlier) => unraisedEntry(earlier, round));
  // A repeat that the judge dropped says nothing against what became of the original.
  const settled = new Set(unraised.map(({ id }) => id));
  return [...raised.filter(({ id }) => !settled.has(id)), ...unraised];
}

/** New findings are numbered in this order: what readers will see first, worst first. */
export function byProminence(a: Entry, b: Entry): number {
  return (
    Number(a.hidden !== null) - Number(b.hidden !== null) ||
    compareSeverity(a.content.severity, b.content.severity)
  );
}
