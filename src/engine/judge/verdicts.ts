import type { FindingContent } from "../../contract/finding-content.ts";
import { compareSeverity, isProtected } from "../../contract/vocabulary.ts";
import { covers } from "../../platform/text/path-scope.ts";
import type { CandidateVerdict } from "../answers/judgement.ts";
import type { EarlierFinding } from "../input.ts";
import type { ProposedFinding } from "../outcome.ts";
import { findEntry, type MemoryEntry } from "../tools/memory.ts";
import type { Docket } from "./docket.ts";

// The judge's answer is a request. What it may do to a finding is decided here.

function numbered(docket: Docket, wanted: number | null): EarlierFinding | undefined {
  return [...docket.earlier, ...docket.toRule].find(({ number }) => number === wanted);
}

function withNumber(
  finding: ProposedFinding,
  { same_as }: CandidateVerdict,
  docket: Docket,
): ProposedFinding {
  const earlier = numbered(docket, same_as);
  // Under an unprotected number it would share that finding's fate, and be lowered or closed.
  if (!earlier || (isProtected(finding) && !isProtected(earlier))) return finding;
  return { ...finding, sameAs: earlier.number };
}

function isSpared(entry: MemoryEntry, finding: FindingContent): boolean {
  return isProtected(finding) || (entry.spares?.includes(finding.severity) ?? false);
}

function canTouch(entry: MemoryEntry, finding: FindingContent): boolean {
  return covers(entry.scope ?? null, finding.path) && !isSpared(entry, finding);
}

function withVerdict(
  finding: ProposedFinding,
  { verdict, reason, ref, severity }: CandidateVerdict,
  docket: Docket,
  citable: readonly MemoryEntry[],
): ProposedFinding {
  if (verdict === "untrue" && ref === null) {
    return { ...finding, hidden: { by: "judge", reason, ref: null } };
  }
  const entry = ref === null ? undefined : findEntry(citable, ref);
  // Repeating a protected finding in milder words does not put it within memory's reach.
  const earlierSelf = numbered(docket, finding.sameAs) ?? finding;
  if (!entry || !canTouch(entry, finding) || isSpared(entry, earlierSelf)) return finding;
  if (verdict === "untrue" || verdict === "unwanted") {
    return { ...finding, hidden: { by: entry.kind, reason, ref: entry.ref } };
  }
  if (verdict === "demoted" && severity && compareSeverity(finding.severity, severity) < 0) {
    return { ...finding, severity, demotedBy: entry.ref };
  }
  return finding;
}

function canAbsorb(keeper: ProposedFinding, duplicate: ProposedFinding): boolean {
  if (isProtected(duplicate) && !isProtected(keeper)) return false;
  return compareSeverity(keeper.severity, duplicate.severity) <= 0;
}

/** Whichever of the two the judge named, the one that survives is the stronger. */
function merge(findings: Map<number, ProposedFinding>, named: number, other: number): void {
  for (const [keeperId, duplicateId] of [
    [other, named],
    [named, other],
  ] as const) {
    const keeper = findings.get(keeperId);
    const duplicate = findings.get(duplicateId);
    if (!keeper || !duplicate || keeper === duplicate || keeper.hidden || duplicate.hidden) return;
    if (!canAbsorb(keeper, duplicate)) continue;

    const inherited = isProtected(keeper) === isProtected(duplicate) ? duplicate.sameAs : null;
    findings.set(keeperId, { ...keeper, sameAs: keeper.sameAs ?? inherited });
    const reason = `The same complaint as "${keeper.title}".`;
    findings.set(duplicateId, {
      ...duplicate,
      sameAs: null,
      hidden: { by: "duplicate", reason, ref: null },
    });
    return;
  }
}

/** The docket's candidates by id. One that the judge did not mention comes back unchanged. */
export function applyVerdicts(
  docket: Docket,
  verdicts: readonly CandidateVerdict[],
  citable: readonly MemoryEntry[],
): Map<number, ProposedFinding> {
  const byId = new Map(verdicts.map((verdict) => [verdict.id, verdict]));
  const findings = new Map<number, ProposedFinding>();
  for (const { id, finding } of docket.candidates) {
    const verdict = byId.get(id);
    findings.set(
      id,
      verdict
        ? withVerdict(withNumber(finding, verdict, docket), verdict, docket, citable)
        : finding,
    );
  }
  // After the drops, so that nothing is merged into a finding that is about to go.
  for (const { id } of docket.candidates) {
    const verdict = byId.get(id);
    if (verdict?.verdict === "duplicate" && verdict.duplicate_of !== null) {
      merge(findings, id, verdict.duplicate_of);
    }
  }
  return findings;
}
