import { findingLabel } from "../../contract/finding-content.ts";
import { collapseSpace } from "../../platform/text/lines.ts";
import { FIX_INSTRUCTIONS } from "./phrases.ts";
import { type NumberedFinding, placeOf, worstFirst } from "./posts.ts";

export type ToFix = Pick<
  NumberedFinding,
  "number" | "severity" | "path" | "line" | "endLine" | "title" | "body"
>;

function entryOf(finding: ToFix): string {
  const { number, severity, title, body } = finding;
  const head = `${findingLabel(number)} (${severity}) at ${placeOf(finding)}: ${title}`;
  // Indented, so that no text of a finding can pose as another finding or as the instructions.
  return [collapseSpace(head), ...body.trim().split(/\r\n?|\n/)].join("\n    ").trimEnd();
}

/** Plain text for a coding agent. Past `maxLength`, the least severe findings are only counted. */
export function fixPrompt(findings: readonly ToFix[], maxLength = Infinity): string {
  const parts = [FIX_INSTRUCTIONS];
  let length = FIX_INSTRUCTIONS.length;
  for (const finding of worstFirst(findings)) {
    const entry = entryOf(finding);
    length += entry.length + 2;
    if (length > maxLength) break;
    parts.push(entry);
  }
  const rest = findings.length - (parts.length - 1);
  return [...parts, ...(rest > 0 ? [`The review lists ${rest} more.`] : [])].join("\n\n");
}
