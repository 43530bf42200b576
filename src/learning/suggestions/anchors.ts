import type { ClusterOutcome } from "../../contract/api/suggestions.ts";
import type { Cluster, Evidence } from "./clusters.ts";
import { areOneComplaint, type Complaint, NEARLY_THE_SAME } from "./complaint.ts";

/** Several times the number of clustered findings, so that each of those finds its anchor. */
export const ANCHORS_READ = 3000;
/** An anchor has up to ten columns, and a D1 statement takes 100 parameters. */
const ROWS_PER_INSERT = 10;

/** A finding that was part of a dismissal or a promotion. */
export interface Anchor extends Complaint {
  findingId: string;
  repositoryId: number;
  /** Null for any. */
  outcome: ClusterOutcome | null;
}

type AnchorRow = Pick<Evidence, "findingId" | "repositoryId" | "severity" | "path" | "gist">;

/** The rows that anchor `shared` to these findings, in lists that each fit one insert. */
export function anchorRows<Shared extends object>(
  findings: readonly Evidence[],
  shared: Shared,
): (AnchorRow & Shared)[][] {
  const rows = findings.map(({ findingId, repositoryId, severity, path, gist }) => ({
    findingId,
    repositoryId,
    severity,
    path,
    gist,
    ...shared,
  }));
  return [...Map.groupBy(rows, (_, index) => Math.floor(index / ROWS_PER_INSERT)).values()];
}

/**
 * The anchors that keep a cluster dismissed: its own findings, or once those have left the window,
 * nearly the same words in the same place.
 */
export function dismissing<Held extends Anchor>(
  { outcome, members }: Cluster,
  anchors: readonly Held[],
): Held[] {
  return anchors.filter(
    (anchor) =>
      anchor.outcome === outcome &&
      members.some(
        (member) =>
          member.findingId === anchor.findingId ||
          (member.repositoryId === anchor.repositoryId &&
            areOneComplaint(member, anchor, NEARLY_THE_SAME)),
      ),
  );
}

/** The anchor of a rule that was made from one of these findings, or else from their complaint. */
export function promoting<Held extends Anchor & { overrideOf: number | null }>(
  findings: readonly Evidence[],
  outcome: ClusterOutcome | null,
  anchors: readonly Held[],
): Held | undefined {
  const ids = new Set(findings.map(({ findingId }) => findingId));
  const candidates = anchors.filter(
    (anchor) => !outcome || (anchor.outcome ?? outcome) === outcome,
  );
  return (
    candidates.find(({ findingId }) => ids.has(findingId)) ??
    candidates.find((anchor) =>
      findings.some(
        (finding) =>
          (anchor.overrideOf === null || anchor.overrideOf === finding.repositoryId) &&
          areOneComplaint(finding, anchor),
      ),
    )
  );
}
