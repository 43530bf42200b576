import { MAX_NOTE_LENGTH, Rating, type VerdictReason } from "../../contract/verdict.ts";
import { isReasonFor, reasonNamed } from "../../learning/verdicts/reasons.ts";
import { countOf, shorten } from "../../platform/text/lines.ts";
import type { SlashLine } from "./slash-lines.ts";

export interface RateFinding {
  kind: "rate_finding";
  /** Null for the finding whose thread the comment is in. */
  number: number | null;
  rating: Rating;
  reason: VerdictReason | null;
  note: string | null;
  /** Its reason may have been meant as the first word of its note. */
  isAmbiguous: boolean;
}

export interface RateLearning {
  kind: "rate_learning";
  number: number;
  rating: Rating;
  reason: string | null;
}

export interface Remember {
  kind: "remember";
  text: string;
  scope: string | null;
}

export interface Unreadable {
  kind: "unreadable";
  command: "feedback" | "remember";
  /** A sentence that repeats none of the comment's own words. */
  problem: string;
}

export type FeedbackCommand = RateFinding | RateLearning | Remember | Unreadable;

const SUBJECT = /^#?([fl])(\d{1,9})[:,]?(?:\s+|$)/i;
const RATING = /^(up|down)(?:[\s:,;.!]+|$)/i;
const SEPARATOR = /^(?:[\s:,;.!]|[-–—](?=\s))+/;
// Three words at most, as in "not worth fixing".
const REASON_WORDS = /^(`?[\w'’-]+`?)( [\w'’]+)?( [\w'’]+)?/;
// Phones turn two hyphens into a dash. The first branch steps over code spans.
const SCOPE = /`[^`]*`|(?<=^|\s)(?:--|[–—])scope(?:[=\s]\s*("[^"]*"|'[^']*'|`[^`]*`|\S+)|=?$)/gi;

const ALSO_OPEN_SENTENCES: (VerdictReason | null)[] = [
  "wrong-location",
  "duplicate",
  "unclear",
  "other",
];

function unreadable(command: Unreadable["command"], problem: string): Unreadable {
  return { kind: "unreadable", command, problem };
}

/** Words that name no reason are all note. */
function reasonAndNote(text: string): Pick<RateFinding, "reason" | "note"> {
  let phrase = "";
  for (const word of REASON_WORDS.exec(text)?.slice(1) ?? []) {
    phrase += word ?? "";
    const reason = reasonNamed(phrase);
    if (reason) return { reason, note: text.slice(phrase.length).replace(SEPARATOR, "") || null };
  }
  return { reason: null, note: text || null };
}

/** The words that lead up to the command are its note, unless it has one. */
function readFeedback(text: string, lead: string): FeedbackCommand {
  const [subject = "", letter, digits] = SUBJECT.exec(text) ?? [];
  const [said = "", word = ""] = RATING.exec(text.slice(subject.length)) ?? [];
  const rating = Rating.safeParse(word.toLowerCase()).data;
  if (!rating) return unreadable("feedback", "The rating must be `up` or `down`.");

  const rest = text.slice(subject.length + said.length);
  if (rest.length > MAX_NOTE_LENGTH) {
    return unreadable("feedback", `A note has at most ${countOf(MAX_NOTE_LENGTH, "character")}.`);
  }
  if (letter?.toLowerCase() === "l") {
    return { kind: "rate_learning", number: Number(digits), rating, reason: rest || null };
  }
  const { reason, note } = reasonAndNote(rest);
  if (reason && !isReasonFor(rating, reason)) {
    return unreadable("feedback", `\`${reason}\` is not a reason for \`${rating}\`.`);
  }
  const number = digits ? Number(digits) : null;
  const kept = note ?? (shorten(lead, MAX_NOTE_LENGTH) || null);
  const isAmbiguous = note !== null && ALSO_OPEN_SENTENCES.includes(reason);
  return { kind: "rate_finding", number, rating, reason, note: kept, isAmbiguous };
}

function readRemember(typed: string): FeedbackCommand {
  const [option, second] = [...typed.matchAll(SCOPE)].filter(([match]) => !match.startsWith("`"));
  if (second) return unreadable("remember", "A learning has one `--scope`.");
  const scope = option ? (option[1] ?? "").replace(/^(["'`])(.*)\1$/, "$2").trim() : null;
  if (scope === "") return unreadable("remember", "`--scope` needs a path.");

  const parts = option
    ? [typed.slice(0, option.index), typed.slice(option.index + option[0].length)]
    : [typed];
  const text = parts
    .map((part) => part.trim())
    .join(" ")
    .trim();
  if (text === "") return unreadable("remember", "What to remember goes on the same line.");
  return { kind: "remember", text, scope };
}

/** A comment's `/feedback` and `/remember` commands, in order. */
export function readFeedbackCommands(lines: readonly SlashLine[]): FeedbackCommand[] {
  return lines.flatMap(({ name, text, lead, isMisplaced }) => {
    if (isMisplaced) return unreadable("feedback", "A command has to open a line or a sentence.");
    if (name === "remember") return readRemember(text);
    return name === "feedback" ? readFeedback(text, lead) : [];
  });
}
