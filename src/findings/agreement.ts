import { compareSeverity, type Effort, type Severity } from "../contract/vocabulary.ts";
import { shareWords } from "../platform/text/similarity.ts";
import { significantWords } from "../platform/text/tokenizer.ts";

const LINES_APART = 6;

export interface RaisedFinding {
  path: string;
  /** `null` for a finding about the whole file. */
  line: number | null;
  severity: Severity;
  title: string;
  body: string;
}

export interface RunFindings<Finding extends RaisedFinding> {
  headSha: string;
  skill: string;
  model: string;
  effort: Effort;
  findings: readonly Finding[];
}

export interface Agreement<Finding> {
  /** For each finding, the distinct configurations that raised it, its own included. */
  independent: Map<Finding, number>;
  /** The share of findings raised by two or more; `null` when there are no findings. */
  confirmedShare: number | null;
}

interface ComparedFinding<Finding extends RaisedFinding = RaisedFinding> {
  finding: Finding;
  headSha: string;
  configuration: string;
  words: Set<string>;
}

/** Matches findings across runs of one commit. Runs of other commits confirm nothing. */
export function measureAgreement<Finding extends RaisedFinding>(
  runs: readonly RunFindings<Finding>[],
): Agreement<Finding> {
  const claims = runs.flatMap(({ headSha, skill, model, effort, findings }) =>
    findings.map((finding): ComparedFinding<Finding> => ({
      finding,
      headSha,
      configuration: JSON.stringify([skill, model, effort]),
      words: significantWords(`${finding.title}\n${finding.body}`),
    })),
  );
  const independent = new Map<Finding, number>();
  for (const claim of claims) {
    const raisedBy = claims.filter((other) => other === claim || claimsMatch(claim, other));
    independent.set(claim.finding, new Set(raisedBy.map((other) => other.configuration)).size);
  }
  const confirmed = [...independent.values()].filter((count) => count > 1).length;
  return {
    independent,
    confirmedShare: independent.size > 0 ? confirmed / independent.size : null,
  };
}

function claimsMatch(a: ComparedFinding, b: ComparedFinding): boolean {
  return (
    a.headSha === b.headSha &&
    a.finding.path === b.finding.path &&
    areAlikeInPlace(a.finding, b.finding) &&
    shareWords(a.words, b.words, 0)
  );
}

function areAlikeInPlace(a: RaisedFinding, b: RaisedFinding): boolean {
  if (a.line === null || b.line === null) return a.line === b.line;
  if (a.severity === b.severity) return Math.abs(a.line - b.line) <= LINES_APART;
  return a.line === b.line && isMinor(a.severity) === isMinor(b.severity);
}

function isMinor(severity: Severity): boolean {
  return compareSeverity(severity, "medium") > 0;
}
