import { findingLabel } from "../../contract/finding-content.ts";
import { learningLabel } from "../../contract/learning.ts";
import type { PromptMemory } from "../../engine/input.ts";
import type { ProposedFinding } from "../../engine/outcome.ts";
import { countOf, shorten } from "../../platform/text/lines.ts";
import { codeSpan } from "../../platform/text/markdown.ts";
import { MAX_APPLIED } from "../learnings/applying.ts";
import type { Learning } from "../learnings/learning.ts";
import { activationNeeds } from "../learnings/lifecycle.ts";
import type { ReviewMemory } from "./prompt-memory.ts";

const MAX_TEXT_CHARS = 300;
const MAX_SCOPE_CHARS = 100;
const CANDIDATES_NAMED = 10;
const EVIDENCE_NAMED = 6;
const DISTILLED_QUOTED = 3;
const WITHHELD = "learned in another private repository, so its text is not shown here.";

function named({ id, scope }: Learning): string {
  const label = learningLabel(id);
  return scope ? `${label} for ${codeSpan(shorten(scope, MAX_SCOPE_CHARS))}` : label;
}

function provenance({ source, evidence, sources }: Learning): string {
  if (source === "distilled") return `, distilled from ${countOf(sources.length, "rejection")}`;
  if (source === "misses") return `, distilled from ${countOf(sources.length, "miss", "misses")}`;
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

function labelsOf(learnings: readonly Learning[]): string {
  return learnings.map(({ id }) => learningLabel(id)).join(", ");
}

function unquotedNote(learnings: readonly Learning[]): string[] {
  const [first] = learnings;
  if (!first) return [];
  const command = codeSpan(`/feedback ${learningLabel(first.id)} down <reason>`);
  return [
    `Also applied ${labelsOf(learnings)}, distilled from rejections (turn one off as in ${command}).`,
  ];
}

function crowdedNote(learnings: readonly Learning[]): string[] {
  if (learnings.length === 0) return [];
  const more = learnings.length > CANDIDATES_NAMED ? " and more" : "";
  const labels = labelsOf(learnings.slice(0, CANDIDATES_NAMED));
  return [`Left out, as a review has room for ${MAX_APPLIED} learnings: ${labels}${more}.`];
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
  { applied, crowdedOut = [], candidates }: ReviewMemory,
  memory: PromptMemory,
  confidential: readonly number[] = [],
): string[] {
  const textOf = ({ origins, text }: Learning): string =>
    origins.some((id) => confidential.includes(id)) ? WITHHELD : shorten(text, MAX_TEXT_CHARS);
  const unnamed = candidates.length - CANDIDATES_NAMED;
  const unquoted = applied.filter(({ source }) => source === "distilled").slice(DISTILLED_QUOTED);
  return [
    ...applied.flatMap((each) => (unquoted.includes(each) ? [] : appliedNote(each, textOf(each)))),
    ...unquotedNote(unquoted),
    ...crowdedNote(crowdedOut),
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
