import type { Log, ReportingDescriptor, Result } from "sarif";

import type { FindingContent } from "../contract/finding-content.ts";
import type { Category, Severity } from "../contract/vocabulary.ts";
import { fingerprintOf } from "./identity.ts";

const LEVELS: Record<Severity, Result.level> = {
  critical: "error",
  high: "error",
  medium: "warning",
  low: "note",
  nit: "note",
};

// GitHub ranks a security alert by its rule's score, so each severity is a rule of its own.
const SECURITY_SCORES: Record<Severity, string> = {
  critical: "9.5",
  high: "8.0",
  medium: "5.5",
  low: "2.0",
  nit: "0.5",
};

const CONCERNS: Record<Category, string> = {
  correctness: "The code gives a wrong result",
  security: "The code can be abused",
  performance: "The code does needless work",
  reliability: "The code handles failure badly",
  testing: "A test is missing or proves too little",
  maintainability: "The code is hard to change safely",
  style: "The code departs from the project's style",
  docs: "The documentation is wrong or missing",
  rules: "The code breaks one of the team's rules",
  other: "The code needs a second look",
};

function ruleIdOf({ category, severity }: FindingContent): string {
  return category === "security" ? `winnow/security/${severity}` : `winnow/${category}`;
}

function ruleOf(finding: FindingContent): ReportingDescriptor {
  const { category, severity } = finding;
  const score = category === "security" ? { "security-severity": SECURITY_SCORES[severity] } : {};
  return {
    id: ruleIdOf(finding),
    shortDescription: { text: CONCERNS[category] },
    fullDescription: {
      text: `${CONCERNS[category]}, according to a model's review of the change.`,
    },
    help: { text: "Each result explains the failure. Check it against the code before acting." },
    properties: { tags: [category], ...score },
  };
}

/** In a SARIF message, square brackets make a link and braces a placeholder. */
function plainMessage(text: string): string {
  return text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}

function resultOf(finding: FindingContent, lineHash: string): Result {
  const { path, line, endLine, quote, title, body, severity, confidence } = finding;
  const lastLine = quote.slice(quote.lastIndexOf("\n") + 1);
  const uri = path.toWellFormed().split("/").map(encodeURIComponent).join("/");
  const region = {
    startLine: line ?? 1,
    startColumn: 1,
    endLine: endLine ?? line ?? 1,
    endColumn: Math.max(1, lastLine.length) + 1,
  };
  return {
    ruleId: ruleIdOf(finding),
    level: LEVELS[severity],
    message: { text: plainMessage(`${title}\n\n${body}`.trim() || CONCERNS[finding.category]) },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
    partialFingerprints: { primaryLocationLineHash: lineHash },
    properties: { severity, confidence },
  };
}

/**
 * Pass all findings, oldest first, and choose with `include`: two complaints about one line are
 * told apart by their order, which must not shift when the first is closed.
 */
export function toSarif<Finding extends FindingContent>(
  findings: readonly Finding[],
  include: (finding: Finding) => boolean = () => true,
): Log {
  const occurrences = new Map<string, number>();
  const rules = new Map<string, ReportingDescriptor>();
  const results = findings.flatMap((finding) => {
    const fingerprint = fingerprintOf(finding);
    const occurrence = (occurrences.get(fingerprint) ?? 0) + 1;
    occurrences.set(fingerprint, occurrence);
    if (!include(finding)) return [];
    rules.set(ruleIdOf(finding), ruleOf(finding));
    return resultOf(finding, `${fingerprint}:${occurrence}`);
  });
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "Winnow", rules: [...rules.values()] } }, results }],
  };
}
