import { isProtected } from "../../contract/vocabulary.ts";
import { collapseSpace, shorten } from "../../platform/text/lines.ts";
import { DAY } from "../../platform/time.ts";
import { isFix, type Outcome, PASSED_CRITICAL, wasUnwanted } from "./outcome.ts";

export const WINDOW = 90 * DAY;

const ENOUGH = 3;
const ENOUGH_IF_IMPORTANT = 2;
const VERY_CONFIDENT = 0.95;
const MAX_EXAMPLES = 3;
const EXAMPLE_LENGTH = 110;

/** What a run of like outcomes teaches. */
export interface OutcomePattern {
  /** Names the fingerprint or the path. */
  subject: string;
  kind: "avoid" | "prefer";
  level: "repository" | "install";
  scope: string | null;
  text: string;
  origins: number[];
  evidence: Outcome[];
}

export interface Sharing {
  /** The repositories whose memory may reach others. */
  shared: ReadonlySet<number>;
  /** Those of them that are public. */
  open: ReadonlySet<number>;
}

function directionOf(outcome: Outcome): OutcomePattern["kind"] | null {
  const { kind, detail, severity, category } = outcome;
  if (isFix(kind) || kind === "agent_miss" || kind === "security_advisory") return "prefer";
  if (detail === PASSED_CRITICAL) return "prefer";
  if (!wasUnwanted(outcome) || severity === null) return null;
  return isProtected({ severity, category: category ?? undefined }) ? null : "avoid";
}

function isImportant({ kind, severity, confidence }: Outcome): boolean {
  if (kind === "gate_regret" || severity === "critical" || severity === "high") return true;
  return (confidence ?? 0) >= VERY_CONFIDENT;
}

/** Each finding once: a thread event or a gate's regret is a second word on the same one. */
function countable(outcomes: readonly Outcome[]): Outcome[] {
  const regretted = new Set(
    outcomes.filter(({ detail }) => detail === PASSED_CRITICAL).map(({ findingId }) => findingId),
  );
  return outcomes.filter(({ kind, detail, findingId }) => {
    if (kind === "gate_regret") return detail === PASSED_CRITICAL;
    return !kind.startsWith("thread_") && !regretted.has(findingId);
  });
}

function wordingOf(kind: OutcomePattern["kind"], evidence: readonly Outcome[]): string {
  const titles = evidence
    .filter((outcome) => outcome.kind !== "agent_miss")
    .map(({ summary }) => `“${shorten(collapseSpace(summary), EXAMPLE_LENGTH)}”`);
  const examples = [...new Set(titles)].slice(0, MAX_EXAMPLES).join("; ");
  if (kind === "avoid") return `The team keeps rejecting findings like these here: ${examples}.`;
  if (evidence.every((outcome) => outcome.kind === "security_advisory")) {
    return `Look harder for faults like those in this repository's security advisories: ${examples}.`;
  }
  return examples === ""
    ? "Look harder here: this file is sensitive, and its changes keep merging with no finding."
    : `Look harder here. Faults like these keep turning up: ${examples}.`;
}

function isEnough(kind: OutcomePattern["kind"], like: readonly Outcome[]): boolean {
  if (kind === "prefer") return like.length >= ENOUGH;
  // One author on one pull request must not be able to silence a file.
  const pulls = new Set(
    like.map(({ repositoryId, pullNumber }) => `${repositoryId}#${pullNumber}`),
  );
  return like.length >= ENOUGH && pulls.size > 1;
}

function patternOf(
  subject: string,
  group: readonly Outcome[],
  mayTravel: boolean,
): OutcomePattern[] {
  return (["avoid", "prefer"] as const).flatMap((kind) => {
    const evidence = group.filter((outcome) => directionOf(outcome) === kind);
    const isUrgent =
      kind === "prefer" && evidence.filter(isImportant).length >= ENOUGH_IF_IMPORTANT;
    if (2 * evidence.length <= group.length || !(isUrgent || isEnough(kind, evidence))) return [];
    const origins = [...new Set(evidence.map(({ repositoryId }) => repositoryId))];
    const level = mayTravel && (isUrgent || origins.length > 1) ? "install" : "repository";
    const scope = evidence[0]?.path || null;
    return { subject, kind, level, scope, text: wordingOf(kind, evidence), origins, evidence };
  });
}

function patternsOfPath(
  path: string,
  group: readonly Outcome[],
  mayTravel: boolean,
): OutcomePattern[] {
  const ofCode = [...Map.groupBy(group, ({ fingerprint }) => fingerprint)].flatMap(
    ([fingerprint, same]) => (fingerprint ? patternOf(`code:${fingerprint}`, same, mayTravel) : []),
  );
  // What one piece of code has taught is not taught again for its whole file.
  const used = new Set(ofCode.flatMap(({ evidence }) => evidence));
  const rest = group.filter((outcome) => !used.has(outcome));
  return [...ofCode, ...patternOf(`path:${path}`, rest, mayTravel)];
}

/**
 * The widest circle comes first: public repositories, then all that share their memory, then each
 * alone. So a public repository learns from its own outcomes even where a private one has the same.
 */
function patternsBySharing(
  path: string,
  group: Outcome[],
  { shared, open }: Sharing,
): OutcomePattern[] {
  // An advisory has no path, and speaks of its own repository only.
  const pooled = path === "" ? [] : [open, shared];
  const candidates = [
    ...pooled.flatMap((circle) => {
      const inside = group.filter(({ repositoryId }) => circle.has(repositoryId));
      return patternsOfPath(path, inside, true);
    }),
    ...[...Map.groupBy(group, ({ repositoryId }) => repositoryId).values()].flatMap((own) =>
      patternsOfPath(path, own, false),
    ),
  ];
  const patterns: OutcomePattern[] = [];
  for (const pattern of candidates) {
    const taught = patterns
      .filter(({ kind }) => kind === pattern.kind)
      .flatMap(({ evidence }) => evidence);
    if (pattern.evidence.some((outcome) => !taught.includes(outcome))) patterns.push(pattern);
  }
  return patterns;
}

/** The same outcomes give the same patterns, in whatever order they come. */
export function patternsOf(outcomes: readonly Outcome[], sharing: Sharing): OutcomePattern[] {
  const newestFirst = countable(outcomes).toSorted((a, b) => b.at - a.at || (a.id < b.id ? -1 : 1));
  return [...Map.groupBy(newestFirst, ({ path }) => path)].flatMap(([path, group]) =>
    patternsBySharing(path, group, sharing),
  );
}
