import { codeBlock } from "../../platform/text/markdown.ts";
import { outlineOf } from "../outline.ts";

export interface ContextSection {
  /** What "Left out for length" calls it. */
  name: string;
  /** Its heading and instructions, which are never cut. */
  intro: string;
  body: string;
  fenced?: boolean;
}

export interface Placement {
  state: "whole" | "trimmed" | "omitted";
  /** How much of the body is in the text. */
  keptChars: number;
}

const MIN_SPARE_CHARS = 800;
const SEPARATOR = "\n\n";
const TRIM_MARK = "\n[section trimmed for length]";

function render(section: ContextSection, body: string): string {
  return `${section.intro}${SEPARATOR}${section.fenced ? codeBlock(body, "markdown") : body}`;
}

function leftOutLine(sections: readonly ContextSection[]): string {
  if (sections.length === 0) return "";
  return `Left out for length: ${sections.map(({ name }) => name).join(", ")}.`;
}

/** The whole lines that fit. A code block that the cut would leave open goes entirely. */
function leadingLines(section: ContextSection, room: number): string {
  const frame = render(section, section.body).length - section.body.length + TRIM_MARK.length;
  if (room <= frame) return "";
  const kept = section.body.slice(0, Math.max(0, section.body.lastIndexOf("\n", room - frame)));
  const unclosed = section.fenced ? null : outlineOf(kept).unclosed;
  return (unclosed ? kept.split("\n", unclosed.line - 1).join("\n") : kept).trimEnd();
}

/** Fits sections into `budget` characters, earlier ones first. `placements` is parallel to them. */
export function packContext(
  sections: readonly ContextSection[],
  budget: number,
): { text: string; placements: Placement[] } {
  const wholes = sections.map((section) => render(section, section.body));
  const parts: string[] = [];
  const omitted: ContextSection[] = [];

  function spareBeside(others: string[]): number {
    return [...parts, ...others]
      .filter(Boolean)
      .reduce((spare, part) => spare - part.length - SEPARATOR.length, budget);
  }

  const placements = sections.map((section, index): Placement => {
    const whole = wholes[index] ?? "";
    // What follows needs room: either for itself, or to be named as left out.
    const spare = spareBeside([leftOutLine([...omitted, ...sections.slice(index + 1)])]);
    const spareIfAllFit = spareBeside([...wholes.slice(index + 1), leftOutLine(omitted)]);
    if (whole.length <= Math.max(spare, spareIfAllFit)) {
      parts.push(whole);
      return { state: "whole", keptChars: section.body.length };
    }
    const kept = spare >= MIN_SPARE_CHARS ? leadingLines(section, spare) : "";
    if (kept === "") {
      omitted.push(section);
      return { state: "omitted", keptChars: 0 };
    }
    parts.push(render(section, kept) + TRIM_MARK);
    return { state: "trimmed", keptChars: kept.length };
  });

  const notice = leftOutLine(omitted);
  if (notice && notice.length <= spareBeside([])) parts.push(notice);
  return { text: parts.join(SEPARATOR), placements };
}
