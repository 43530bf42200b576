import { type Authority, type DecisionKind, sourceOf } from "../../contract/decision.ts";
import type { Account } from "../../contract/vocabulary.ts";
import type { Finding } from "../../findings/store.ts";
import { digest } from "../../platform/text/digest.ts";
import type { decisions } from "./tables.ts";

const GIST_LENGTH = 160;

export type Decision = typeof decisions.$inferSelect;

/** What a decision is about. `about(finding)` gives it for a stored finding. */
export type Subject = Pick<Decision, "repositoryId" | "pullNumber" | "findingId"> &
  Partial<
    Pick<
      Decision,
      | "findingNumber"
      | "title"
      | "body"
      | "path"
      | "line"
      | "quote"
      | "fingerprint"
      | "severity"
      | "category"
      | "criticalPath"
      | "runId"
      | "skill"
    >
  >;

/** A decision on its way into the log. Its skill, if left out, is that of its run. */
export interface NewDecision
  extends
    Subject,
    Partial<
      Pick<Decision, "reason" | "note" | "editedBody" | "isDry" | "isImported" | "isInferred">
    > {
  kind: DecisionKind;
  /**
   * Names the event, such as a run, a comment or a reaction. With the repository, the finding and
   * the source it makes the id, so that recording one event twice changes nothing.
   */
  key: string;
  /** The id that it had in the install that exported it, which other records refer to. */
  restoredId?: string;
  at: number;
  /** Left out for what Winnow saw for itself. */
  by?: { account: Account | null; authority: Authority };
}

export function about(finding: Finding): Subject {
  const { repositoryId, pullNumber, runId, title, body, path, line, quote } = finding;
  const { fingerprint, severity, category, criticalPath } = finding;
  return {
    repositoryId,
    pullNumber,
    findingId: finding.id,
    findingNumber: finding.number,
    runId,
    title,
    body,
    path,
    line,
    quote,
    fingerprint,
    severity,
    category,
    criticalPath,
  };
}

export function decisionId(decision: NewDecision): string {
  const { restoredId, repositoryId, findingId, kind, key } = decision;
  return restoredId ?? digest(String(repositoryId), findingId ?? "", sourceOf(kind), key);
}

/** One sentence: the title, or else the body's first. */
export function gistOf(title: string, body: string): string {
  const text = (title.trim() || body).slice(0, 4 * GIST_LENGTH).replaceAll(/\s+/gu, " ");
  const [sentence = ""] = title.trim() ? [text.trim()] : text.trim().split(/(?<=[.!?。]) /u);
  if (sentence.length <= GIST_LENGTH) return sentence;
  return `${sentence.slice(0, GIST_LENGTH - 1).replace(/\p{Surrogate}$/u, "")}…`;
}

function snapshotOf(subject: Subject): Required<Subject> & { gist: string } {
  const { repositoryId, pullNumber, findingId, title = "", body = "", path = "" } = subject;
  return {
    repositoryId,
    pullNumber,
    findingId,
    findingNumber: subject.findingNumber ?? null,
    runId: subject.runId ?? null,
    skill: subject.skill ?? null,
    gist: gistOf(title, body),
    title,
    body,
    path,
    line: subject.line ?? null,
    quote: subject.quote ?? "",
    fingerprint: subject.fingerprint ?? null,
    severity: subject.severity ?? "medium",
    category: subject.category ?? "other",
    criticalPath: subject.criticalPath ?? null,
  };
}

export function asRow(decision: NewDecision, turn: number): Decision {
  const { kind, at, by } = decision;
  return {
    ...snapshotOf(decision),
    id: decisionId(decision),
    turn,
    source: sourceOf(kind),
    kind,
    at,
    authority: by?.authority ?? "system",
    actorId: by?.account?.id ?? null,
    actorLogin: by?.account?.login ?? null,
    reason: decision.reason ?? null,
    note: decision.note ?? null,
    editedBody: decision.editedBody ?? null,
    isDry: decision.isDry ?? false,
    isImported: decision.isImported ?? false,
    isInferred: decision.isInferred ?? false,
  };
}
