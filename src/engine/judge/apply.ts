import type { FindingContent } from "../../contract/finding-content.ts";
import { compareSeverity, isProtected, type Severity } from "../../contract/vocabulary.ts";
import { covers } from "../../platform/text/path-scope.ts";
import type { Judgement } from "../answers/judgement.ts";
import type { EarlierFinding } from "../input.ts";
import { type Grounds, mayHide } from "../may-hide.ts";
import type { ProposedFinding } from "../outcome.ts";
import { paragraphs } from "../prompts/listing.ts";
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

/** A lowering or a drop that rests on the code and the skill, and on no memory. */
function withOwnView(
  finding: ProposedFinding,
  earlierSelf: FindingContent,
  { verdict, reason, severity }: Judgement,
  blockOn: readonly Severity[],
): ProposedFinding {
  const grounds: Grounds =
    verdict === "overstated" ? { kind: verdict } : { kind: "limit", blockOn };
  if (reason === "" || !mayHide(finding, grounds) || !mayHide(earlierSelf, grounds)) return finding;
  if (verdict === "excluded") return { ...finding, hidden: { by: "judge", reason, ref: null } };
  if (!severity || compareSeverity(finding.severity, severity) >= 0) return finding;
  const note = `The judge lowered this from ${finding.severity} to ${severity}: ${reason}`;
  return { ...finding, severity, rationale: paragraphs(finding.rationale, note) };
}

function withJudgement(
  finding: ProposedFinding,
  judgement: Judgement,
  batch: JudgeBatch,
  citable: Citable,
): ProposedFinding {
  const { verdict: outcome, reason, ref, severity } = judgement;
  // Repeating a finding in milder words does not put it within reach.
  const earlierSelf = numbered(batch, finding.sameAs) ?? finding;
  if ((outcome === "overstated" || outcome === "excluded") && ref === null) {
    return withOwnView(finding, earlierSelf, judgement, citable.blockOn);
  }
  if (outcome === "untrue" && ref === null) {
    return { ...finding, hidden: { by: "judge", reason, ref: null } };
  }
  const entry = ref === null ? undefined : findEntry(citable.entries, ref);
  if (!entry || !covers(entry.scope ?? null, finding.path)) return finding;
  if (!reaches(entry, finding, citable) || !reaches(entry, earlierSelf, citable)) return finding;
  if (outcome === "untrue" || outcome === "unwanted" || outcome === "excluded") {
    return { ...finding, hidden: { by: entry.kind, reason, ref: entry.ref } };
  }
  const lowers = outcome === "demoted" || outcome === "overstated";
  if (lowers && severity && compareSeverity(finding.severity, severity) < 0) {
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

/** What the judge said of one batch. */
export interface JudgedBatch {
  batch: JudgeBatch;
  judgements: readonly Judgement[];
  citable: Citable;
}

/** The findings in their order. One that the judge did not mention comes back unchanged. */
export function applyJudgements(
  proposed: readonly ProposedFinding[],
  judgedBatches: readonly JudgedBatch[],
): ProposedFinding[] {
  const findings = new Map(proposed.map((finding, index) => [index + 1, finding]));
  const duplicates: [named: number, other: number][] = [];
  for (const { batch, judgements, citable } of judgedBatches) {
    const byId = new Map(judgements.map((judgement) => [judgement.id, judgement]));
    const inView = [...batch.candidates, ...batch.elsewhere];
    for (const { id, finding } of batch.candidates) {
      const judgement = byId.get(id);
      if (!judgement) continue;
      findings.set(
        id,
        withJudgement(withNumber(finding, judgement, batch), judgement, batch, citable),
      );
      const other = inView.find((each) => each.id === judgement.duplicate_of);
      if (judgement.verdict === "duplicate" && other) duplicates.push([id, other.id]);
    }
  }
  // Merging comes after the drops, so that nothing is merged into a finding that is about to go.
  for (const [named, other] of duplicates) merge(findings, named, other);
  return [...findings.values()];
}
