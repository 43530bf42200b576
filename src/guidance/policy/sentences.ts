import { type Line, listItem } from "../outline.ts";
import type { SentenceMeaning } from "./statements.ts";

export interface Sentence {
  text: string;
  line: number;
}

interface Passage extends Sentence {
  /** It opened with a line such as `Block on:`, and the bullets below are its values. */
  takesItems: boolean;
}

/** Past this a passage is prose, and reading it again for each line would take quadratic time. */
const MAX_JOINED_CHARS = 500;
const SENTENCE_END =
  /(?<!\bmax|\bmin)\.(?:\s|$)|;(?:\s|$)|(?:,\s|\(|\s(?:and|with)\s)(?=max|cap|at most|up to)|(?:,\s(?:and\s|but\s)?|\s(?:and|but)\s)(?=(?:only\s)?(?:report|block)\b)/i;
const OPENS_A_SETTING = /^\W*(?:report|min|max|cap\b|at most|block|only|never|do not|don.t)|[:=]/i;
const NEGATIVE = /\b(?:not|never|don.t|ignor\w*|skip\w*|hide|except\w*)\b/i;
const ONE_LEVEL = /^\W*(?:critical|high|medium|low|nits?)\W*$/i;

function leadsIn(text: string, read: (text: string) => SentenceMeaning): boolean {
  if (ONE_LEVEL.test(text)) return true;
  if (!/:[*_]*$/.test(text)) return false;
  const lead = text.split(SENTENCE_END).at(-1) ?? "";
  return NEGATIVE.test(lead) || "expected" in (read(lead) ?? {});
}

/** Settings are often written one a line with no full stop, so not every line end is a wrap. */
function wraps(before: string, text: string, read: (text: string) => SentenceMeaning): boolean {
  if (/[.;!?]$/.test(before) || OPENS_A_SETTING.test(text) || !/^[\p{Ll}\d`*]/u.test(text)) {
    return false;
  }
  const unfinished = before.split(SENTENCE_END).at(-1) ?? "";
  return (
    /^(?:and|or)\b/.test(text) || before.endsWith(",") || !("sets" in (read(unfinished) ?? {}))
  );
}

/**
 * A section's sentences, with wrapped lines and lists of values joined. Read by itself, the second
 * line of "Do not block on / low" would say the opposite of what was written.
 */
export function sentencesOf(
  lines: readonly Line[],
  read: (text: string) => SentenceMeaning,
): Sentence[] {
  const passages: Passage[] = [];
  let lastLine = 0;
  for (const { number, text: written, kind } of lines) {
    if (kind === "comment" || kind === "fence") continue;
    const item = listItem(written);
    const text = (item ?? written).split("<!--", 1)[0]?.trim() ?? "";
    if (text === "") continue;
    const last = passages.at(-1);
    const open = last && last.text.length <= MAX_JOINED_CHARS ? last : undefined;
    if (open?.takesItems && item !== null && (ONE_LEVEL.test(text) || open.text.includes(":"))) {
      open.text = `${open.text.replace(/[.;,]$/, "")}, ${text}`.replace(":,", ":");
    } else if (open && item === null && number === lastLine + 1 && wraps(open.text, text, read)) {
      open.text += ` ${text}`;
      open.takesItems ||= leadsIn(open.text, read);
    } else {
      passages.push({ text, line: number, takesItems: leadsIn(text, read) });
    }
    lastLine = number;
  }
  return passages.flatMap(({ text, line }) =>
    text.split(SENTENCE_END).map((sentence) => ({ text: sentence.trim(), line })),
  );
}
