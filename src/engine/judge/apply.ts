import type { FindingContent } from "../../contract/finding-content.ts";
import { compareSeverity, isProtected, type Severity } from "../../contract/vocabulary.ts";
import { covers } from "../../platform/text/path-scope.ts";
import type { Judgement } from "../answers/judgement.ts";
import type { EarlierFinding } from "../input.ts";
import { mayHide } from "../may-hide.ts";
import type { ProposedFinding } from "../outcome.ts";
import { findEntry, type MemoryEntry } from "../tools/memory.ts";
import type { JudgeBatch } from "./batches.ts";

// The judge's answer is a request. What it may do to a finding is decided here.

function numbered(batch: JudgeBatch, wanted: number | null): EarlierFinding | undefined {
  return [...batch.earlier, ...batch.toRule].find(({ number }) => number === wanted);
}

function withNumber(
  finding: ProposedFinding,
  { same_as }: Judgement,
  batch: JudgeBatch,
): ProposedFinding {
  const earlier = numbered(batch, same_as);
  // Under an unprotected number a protected finding would share that finding's fate, and be lowered or closed.
  if (!earlier || (isProtected(finding) && !isProtected(earlier))) return finding;
  return { ...finding, sameAs: earlier.number };
}

/** What the judge may cite, and the severities that hold the gate. */
interface Citable {
  entries: readonly MemoryEntry[];
  blockOn: readonly Severity[];
}

function reaches(entry: MemoryEntry, finding: FindingContent, { blockOn }: Citable): boolean {
  if (entry.spares?.includes(finding.severity)) return false;
  return mayHide(finding, { kind: "memory", blockOn, worstRejected: entry.worstRejected });
}

function withJudgement(
  finding: ProposedFinding,
  { verdict: outcome, reason, ref, severity }: Judgement,
  batch: JudgeBatch,
  citable: Citable,
): ProposedFinding {
  if (outcome === "untrue" && ref === null) {
    return { ...finding, hidden: { by: "judge", reason, ref: null } };
  }
  const entry = ref === null ? undefined : findEntry(citable.entries, ref);
  if (!entry || !covers(entry.scope ?? null, finding.path)) return finding;
  // Repeating a finding in milder words does not put it within memory's reach.
  const earlierSelf = numbered(batch, finding.sameAs) ?? finding;
  if (!reaches(entry, finding, citable) || !reaches(entry, earlierSelf, citable)) return finding;
  if (outcome === "untrue" || outcome === "unwanted") {
    return { ...finding, hidden: { by: entry.kind, reason, ref: entry.ref } };
  }
  if (outcome === "demoted" && severity && compareSeverity(finding.severity, severity) < 0) {
    return { ...finding, severity, demotedBy: entry.ref };
  }
  return finding;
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
    if (!mayHide(duplicate, { kind: "merge", other: keeper })) continue;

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

/** The batch's candidates by id. One that the judge did not mention comes back unchanged. */
export function applyJudgements(
  batch: JudgeBatch,
  judgements: readonly Judgement[],
  citable: Citable,
): Map<number, ProposedFinding> {
  const byId = new Map(judgements.map((judgement) => [judgement.id, judgement]));
  const findings = new Map<number, ProposedFinding>();
  for (const { id, finding } of batch.candidates) {
    const judgement = byId.get(id);
    findings.set(
      id,
      judgement
        ? withJudgement(withNumber(finding, judgement, batch), judgement, batch, citable)
        : finding,
    );
  }
  // Merging comes after the drops, so that nothing is merged into a finding that is about to go.
  for (const { id } of batch.candidates) {
    const judgement = byId.get(id);
    if (judgement?.verdict === "duplicate" && judgement.duplicate_of !== null) {
      merge(findings, id, judgement.duplicate_of);
    }
  }
  return findings;
}
