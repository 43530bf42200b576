import { fingerprintOf } from "../../findings/identity.ts";
import type { FindingChange } from "../../findings/round-changes.ts";
import { type Finding, NOT_HIDDEN } from "../../findings/store.ts";
import type { ChangeSource } from "../../platform/code/change-source.ts";
import { decodeText } from "../../platform/code/file-content.ts";
import { MAX_FILE_BYTES } from "../../platform/code/source.ts";
import { maskCredentials } from "../../platform/text/credentials.ts";
import { REDACTED, redactStrings } from "../../platform/text/redact.ts";
import type { History } from "./history.ts";
import { KeptFinding } from "./state.ts";

// Findings between a review's state and the form in which an install stores them, which is the
// form that tracking and reconciling take.

/** The columns that a state does without. Every finding in it has been posted. */
const NOT_KEPT = {
  ...NOT_HIDDEN,
  repositoryId: 0,
  pullNumber: 0,
  runId: "",
  createdAt: 0,
  postedAt: 0,
  commentId: null,
  threadId: null,
  uneditedBody: null,
  suggestion: null,
  rationale: "",
  rule: null,
  ruleSource: null,
  criticalPath: null,
  replyTo: null,
};

/** Stands for a quote whose file cannot be had. No code matches it, so the judge is asked. */
const LOST_QUOTE = REDACTED;

async function quoteOf(kept: KeptFinding, source: ChangeSource): Promise<string> {
  const { quote, blobSha, line, endLine } = kept;
  if (quote !== null || blobSha === null || line === null) return quote ?? LOST_QUOTE;
  const bytes = await source.readBlob(blobSha, MAX_FILE_BYTES);
  const lines =
    bytes &&
    decodeText(bytes)
      .split(/\r?\n/)
      .slice(line - 1, endLine ?? line);
  return lines?.join("\n") || LOST_QUOTE;
}

export async function restoreFindings(
  { state, carriers }: History,
  source: ChangeSource,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const kept of state?.findings ?? []) {
    const quote = await quoteOf(kept, source);
    const carrier = carriers.get(kept.number);
    findings.push({
      ...NOT_KEPT,
      ...kept,
      ...(carrier && { commentId: carrier.id, threadId: carrier.threadId }),
      id: String(kept.number),
      quote,
      fingerprint: fingerprintOf({ path: kept.path, quote }),
    });
  }
  return findings;
}

/** The state is posted, so it holds no more of a credential than a comment does. */
export async function keepFindings(
  findings: readonly Finding[],
  secrets: readonly string[],
): Promise<KeptFinding[]> {
  const kept = findings.map((finding) =>
    KeptFinding.parse({
      ...finding,
      status: finding.status === "staged" ? "open" : finding.status,
    }),
  );
  return (await maskCredentials(redactStrings(kept, secrets))).map((finding) =>
    finding.blobSha && finding.quote?.includes(REDACTED) ? { ...finding, quote: null } : finding,
  );
}

/** What is hidden gets no number, since no install could show it later. New ones are `staged`. */
export function applyChanges(
  before: readonly Finding[],
  changes: readonly FindingChange[],
  lastNumber: number,
): Finding[] {
  const findings = new Map(before.map((finding) => [finding.id, finding]));
  let number = lastNumber;
  for (const change of changes) {
    const { id } = change;
    const known = findings.get(id);
    if (change.kind === "update" && known) findings.set(id, { ...known, ...change.values });
    if (change.kind === "add" && change.values.status !== "hidden") {
      number += 1;
      findings.set(id, { ...NOT_KEPT, ...change.values, id, number, postedAt: null });
    }
  }
  return [...findings.values()];
}
