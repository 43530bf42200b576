import type { Root } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { toString } from "mdast-util-to-string";

import { collapseSpace, shorten } from "../../platform/text/lines.ts";
import { codeBlock, codeSpan, parseMarkdown } from "../../platform/text/markdown.ts";
import { redact } from "../../platform/text/redact.ts";
import { disarm, type SanitiseOptions } from "./disarm.ts";
import { scrub, scrubCode, WORD_JOINER } from "./scrub.ts";

export type { SanitiseOptions };

export const MAX_FIELD_LENGTH = 10_000;
/** A person may send 20,000 characters, and none is cut to make room for escapes. */
const MAX_OWN_LENGTH = 30_000;
const MAX_LINE_LENGTH = 1_000;
const MAX_PATH_LENGTH = 300;
const MAX_PASSES = 5;
/** The parser is quadratic in these three, so text with more is shown unparsed. */
const MAX_DELIMITERS = 600;
const MAX_LINES = 300;
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){16}/m;

/** What differs between a field of several blocks and a field of one line. */
interface Shape {
  limit: number;
  tidy(text: string): string;
  /** Put in front while parsing, and taken off again. */
  lead: string;
  /** Shows any text as code. Gives its own output back unchanged. */
  verbatim(text: string, options: SanitiseOptions): string;
}

const BLOCKS: Shape = {
  limit: MAX_FIELD_LENGTH,
  tidy: (text) => text.trimEnd(),
  lead: "",
  verbatim(text, { secrets }) {
    const inner = text.slice(text.indexOf("\n") + 1, text.lastIndexOf("\n"));
    return codeBlock(scrubCode(codeBlock(inner) === text ? inner : fit(text, this.limit), secrets));
  },
};

const LINE: Shape = {
  limit: MAX_LINE_LENGTH,
  tidy: collapseSpace,
  // After a word, nothing can open a list, a quote or a fence.
  lead: "x ",
  verbatim(text) {
    const inner = text.replace(/^`+ ?| ?`+$/g, "");
    return codeSpan(inner) === text ? text : codeSpan(fit(text, this.limit));
  },
};

/** Leaves room for the escapes and closing fences that sanitising adds. */
function fit(text: string, limit: number): string {
  return shorten(text, Math.floor(limit * 0.9));
}

function prepare(text: string, shape: Shape, { secrets }: SanitiseOptions): string {
  // Scrubbed before the cut, which could leave most of a secret, and after white space has moved.
  const clean = scrub(shape.tidy(scrub(text, secrets)), secrets);
  return clean.length > shape.limit ? fit(clean, shape.limit) : clean;
}

function isTangled(text: string): boolean {
  // An underscore inside a word, as in snake_case, delimits nothing.
  const delimiters = text.match(/[*~[\]<&\\]|`+|(?<![a-z\d])_|_(?![a-z\d])/gi)?.length ?? 0;
  const lines = text.split("\n").length;
  return delimiters > MAX_DELIMITERS || lines > MAX_LINES || DEEP_NESTING.test(text);
}

function serialise(tree: Root): string {
  return toMarkdown(tree, {
    bullet: "-",
    resourceLink: true,
    extensions: [gfmToMarkdown({ tablePipeAlign: false })],
  });
}

function rewrite(text: string, shape: Shape, options: SanitiseOptions): string {
  if (isTangled(text)) return shape.verbatim(text, options);
  const source = shape.lead + text;
  const tree = parseMarkdown(source);
  // Markup or entities can spell a secret that the source does not hold.
  const shown = toString(tree).slice(shape.lead.length);
  const redacted = redact(shown, options.secrets);
  if (redacted !== shown) return shape.verbatim(prepare(redacted, shape, options), options);
  return shape.tidy(serialise(disarm(tree, source, options)).slice(shape.lead.length));
}

/**
 * Rewrites until nothing changes. The result has then been parsed as it will be posted and found
 * inert, so safety does not rest on the serialiser's escaping.
 */
function settle(text: string, shape: Shape, options: SanitiseOptions): string {
  const original = prepare(text, shape, options);
  let current = original;
  for (let pass = 0; pass < MAX_PASSES; pass += 1) {
    const next = rewrite(current, shape, options);
    if (next === current) return next;
    current = prepare(next, shape, options);
  }
  return shape.verbatim(original, options);
}

/** Markdown that is safe to post under the App's name, whoever wrote `text`. Idempotent. */
export function sanitise(text: string, options: SanitiseOptions): string {
  return settle(text, options.isOwn ? { ...BLOCKS, limit: MAX_OWN_LENGTH } : BLOCKS, options);
}

/** The same for a title or a note, as one line with no block markup. */
export function sanitiseLine(text: string, options: SanitiseOptions): string {
  return settle(text, LINE, options);
}

export function pathSpan(path: string, { secrets }: SanitiseOptions): string {
  return codeSpan(shorten(scrub(collapseSpace(redact(path, secrets)), secrets), MAX_PATH_LENGTH));
}

/** A bar ends a cell even inside a code span, and parsers disagree on one after a backslash. */
export function tableCell(sanitised: string): string {
  return sanitised.replaceAll("\\|", `\\${WORD_JOINER}|`).replaceAll("|", "\\|");
}
