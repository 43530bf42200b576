import { findingLabel } from "../../contract/finding-content.ts";
import { learningLabel } from "../../contract/learning.ts";
import type { PromptMemory } from "../../engine/input.ts";
import type { ProposedFinding } from "../../engine/outcome.ts";
import { countOf, shorten } from "../../platform/text/lines.ts";
import { codeSpan } from "../../platform/text/markdown.ts";
import type { Learning } from "../learnings/learning.ts";
import { activationNeeds } from "../learnings/lifecycle.ts";
import type { ReviewMemory } from "./prompt-memory.ts";

const MAX_TEXT_CHARS = 300;
const MAX_SCOPE_CHARS = 100;
const CANDIDATES_NAMED = 10;
const EVIDENCE_NAMED = 6;
const WITHHELD = "learned in another private repository, so its text is not shown here.";

function named({ id, scope }: Learning): string {
  const label = learningLabel(id);
  return scope ? `${label} for ${codeSpan(shorten(scope, MAX_SCOPE_CHARS))}` : label;
}

function provenance({ source, evidence }: Learning): string {
  if (source === "outcome_aggregate") return ", learned from merged pull requests";
  if (source !== "drafted") return "";
  const refs = evidence.map(({ pullNumber, number }) =>
    codeSpan(`PR #${pullNumber} ${findingLabel(number)}`),
  );
  const more = refs.length > EVIDENCE_NAMED ? ` and ${refs.length - EVIDENCE_NAMED} more` : "";
  return `, drafted from ${refs.slice(0, EVIDENCE_NAMED).join(", ")}${more}`;
}

// A learning's own text comes last, where no markup in it can reach the command.

function appliedNote(learning: Learning, text: string): string {
  const command = codeSpan(`/feedback ${learningLabel(learning.id)} down <reason>`);
  return `Applied the team's note ${named(learning)}${provenance(learning)} (turn it off with ${command}): ${text}`;
}

function candidateNote(learning: Learning, text: string): string {
  const command = codeSpan(`/feedback ${learningLabel(learning.id)} up`);
  return `Proposed note ${named(learning)}, not applied. It needs ${activationNeeds(learning, Date.now())} (${command}): ${text}`;
}

function verdictsNote({ entries }: PromptMemory): string[] {
  const verdicts = entries.filter(({ kind }) => kind === "verdict");
  const whole = verdicts.filter(({ shownWhole }) => shownWhole).map(({ ref }) => codeSpan(ref));
  const others = verdicts.length - whole.length;
  const more = others > 0 ? `, and ${countOf(others, "other")}` : "";
  return whole.length > 0 ? [`Feedback on earlier findings: ${whole.join(", ")}${more}.`] : [];
}

/**
 * What a review says of its memory, as lines of Markdown that have yet to be sanitised. Its readers
 * may have no access to the `confidential` repositories, so what was learned there is not quoted.
 */
export function memoryFootnotes(
  { applied, candidates }: ReviewMemory,
  memory: PromptMemory,
  confidential: readonly number[] = [],
): string[] {
  const textOf = ({ origins, text }: Learning): string =>
    origins.some((id) => confidential.includes(id)) ? WITHHELD : shorten(text, MAX_TEXT_CHARS);
  const unnamed = candidates.length - CANDIDATES_NAMED;
  return [
    ...applied.map((each) => appliedNote(each, textOf(each))),
    ...verdictsNote(memory),
    ...candidates.slice(0, CANDIDATES_NAMED).map((each) => candidateNote(each, textOf(each))),
    ...(unnamed > 0 ? [`The dashboard lists ${countOf(unnamed, "more proposed note")}.`] : []),
  ];
}

/** What one learning did to a review's findings. Null if nothing. */
export function attribution(
  id: number,
  findings: readonly ProposedFinding[],
): { hits: number; footnote: string } | null {
  const label = learningLabel(id);
  const dropped = findings.filter(({ hidden }) => hidden?.ref === label).length;
  const demoted = findings.filter(({ hidden, demotedBy }) => !hidden && demotedBy === label).length;
  const effects = Object.entries({ dropped, demoted })
    .filter(([, count]) => count > 0)
    .map(([effect, count]) => `${effect} ${countOf(count, "finding")}`);
  if (effects.length === 0) return null;
  return { hits: dropped + demoted, footnote: `${label} ${effects.join(" and ")}.` };
}
