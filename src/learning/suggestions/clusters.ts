import type { ClusterOutcome } from "../../contract/api/suggestions.ts";
import { digest } from "../../platform/text/digest.ts";
import type { Decision } from "../decisions/decision.ts";
import { areOneComplaint, type Complaint } from "./complaint.ts";

export const FEWEST_PULL_REQUESTS = 2;

/** A finding as evidence for a rule. */
export interface Evidence
  extends Complaint, Pick<Decision, "repositoryId" | "pullNumber" | "path" | "gist" | "at"> {
  findingId: string;
}

export interface Cluster<Member extends Evidence = Evidence> {
  outcome: ClusterOutcome;
  /** That of its oldest member, so it stays as the cluster grows. */
  signature: string;
  /** One for each member. It answers to all, so that a merge with an older cluster loses nothing. */
  signatures: string[];
  /** Oldest first. */
  members: Member[];
  /** The member that resembles most others. */
  typical: Member;
}

export function signatureOf(kind: string, findingId: string): string {
  return `${kind}-${digest(findingId)}`;
}

function byAge(a: Evidence, b: Evidence): number {
  return a.at - b.at || (a.findingId < b.findingId ? -1 : 1);
}

/** Any two findings that make one complaint end in one cluster, whatever their order. */
export function clustersOf<Member extends Evidence>(
  outcome: ClusterOutcome,
  findings: readonly Member[],
): Cluster<Member>[] {
  const inOrder = findings.toSorted(byAge);
  const placed = new Set<Member>();
  const clusters: Cluster<Member>[] = [];
  for (const oldest of inOrder) {
    if (placed.has(oldest)) continue;
    const reached = new Set([oldest]);
    let best = { typical: oldest, neighbours: 0 };
    // A set's iterator also visits what is added on the way.
    for (const member of reached) {
      placed.add(member);
      const alike = inOrder.filter((other) => areOneComplaint(member, other));
      for (const other of alike) reached.add(other);
      if (alike.length > best.neighbours) best = { typical: member, neighbours: alike.length };
    }
    const members = [...reached].sort(byAge);
    clusters.push({
      outcome,
      signature: signatureOf(outcome, oldest.findingId),
      signatures: members.map(({ findingId }) => signatureOf(outcome, findingId)),
      members,
      typical: best.typical,
    });
  }
  return clusters;
}

export function repositoriesOf(findings: readonly Pick<Evidence, "repositoryId">[]): number[] {
  return [...new Set(findings.map(({ repositoryId }) => repositoryId))].sort((a, b) => a - b);
}

export function countPullRequests({ members }: Cluster): number {
  return new Set(members.map(({ repositoryId, pullNumber }) => `${repositoryId}#${pullNumber}`))
    .size;
}

export function hasEnoughEvidence(cluster: Cluster, fewestFindings: number): boolean {
  return (
    cluster.members.length >= fewestFindings && countPullRequests(cluster) >= FEWEST_PULL_REQUESTS
  );
}
