import type { Finding } from "../../findings/store.ts";
import type { Install } from "../../install/install.ts";
import type { Statement } from "../../platform/database.ts";
import { about, type NewDecision } from "../decisions/decision.ts";
import { recordDecisions } from "../decisions/record.ts";
import type { Outcome } from "./outcome.ts";
import { addOutcome } from "./store.ts";

interface Recording {
  outcomes: readonly Outcome[];
  /** Those that the outcomes are about. */
  findings?: readonly Finding[];
  by?: NewDecision["by"];
  alsoCommit?: readonly Statement[];
}

function asDecision(outcome: Outcome, finding: Finding | undefined): NewDecision {
  const { id: key, kind, at, isDry, detail: reason } = outcome;
  if (finding) return { ...about(finding), key, kind, at, isDry, reason };
  const { repositoryId, pullNumber, path, summary: title } = outcome;
  const traits = {
    severity: outcome.severity ?? undefined,
    category: outcome.category ?? undefined,
  };
  const subject = { repositoryId, pullNumber, findingId: null, path, title, ...traits };
  return { ...subject, key, kind, at, isDry, reason };
}

/** Commits the snapshots and their decisions together. Repeating it changes nothing. */
export async function recordOutcomes(
  install: Install,
  { outcomes, findings = [], by, alsoCommit = [] }: Recording,
): Promise<void> {
  const byId = new Map(findings.map((finding) => [finding.id, finding]));
  const decisions = outcomes.map((outcome) => ({
    ...asDecision(outcome, byId.get(outcome.findingId ?? "")),
    by,
  }));
  const snapshots = outcomes.flatMap((outcome) => addOutcome(install.db, outcome));
  await recordDecisions(install, decisions, [...snapshots, ...alsoCommit]);
}
