import {
  type Account,
  type Category,
  isProtected,
  type Severity,
} from "../../contract/vocabulary.ts";

export interface Speaker {
  account: Account;
  /** `agent` for anything that acts through an API token. */
  kind: "person" | "agent";
}

/** What an author could gain from on one pull request. */
export interface Stakes {
  authorId: number;
  /** The severities that hold the gate, from the base branch's policy. */
  blockOn: readonly Severity[];
}

/** An author's word on their own protected or blocking finding counts as an agent's. */
export function authorityOf(
  { account, kind }: Speaker,
  finding: { severity: Severity; category: Category },
  { authorId, blockOn }: Stakes,
): "person" | "agent" {
  const mattersToGate = isProtected(finding) || blockOn.includes(finding.severity);
  return account.id === authorId && mattersToGate ? "agent" : kind;
}
