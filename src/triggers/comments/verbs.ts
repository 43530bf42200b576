import { cleanText } from "../../platform/text/lines.ts";
import { runVerbAfter, textAfterMention, wordsAfterHandle } from "../../platform/text/mention.ts";
import type { SlashLine } from "./slash-lines.ts";

export type Request =
  | { verb: "review" | "describe" | "help" | "pause" | "resume" }
  | { verb: "ask"; question: string };

/** `other` is a mention in words that are no verb. */
export type Mention = Request | { verb: "other" };

const WORD = /^([a-z]+)(?![\p{L}\p{N}_'’-])[\s,:]*/iu;
/** "Stop flagging this" and "help me understand" are sentences, so these verbs take only filler. */
const FILLER =
  /^(?:[\s,.!?]|(?:please|pls|thanks|now|for now|here|on|me|reviews|reviewing|commenting|(?:this|the) (?:pr|pull request))(?![\p{L}\p{N}]))*$/iu;
const MAX_FILLER_LENGTH = 80;
const ONLY_HANDLE = /^[\s*_~(]*(?:\[[ x]\]\s*)?@[\w-]+(?:\[bot\])?[\s*_~).,:;!?]*$/i;
const ASK = /(?:@[\w-]+(?:\[bot\])?[\s,:/]{1,9}(?:please )?|(?<!\S)\/)ask\b[,:]? */i;

function requestOf(word: string, rest: string, isInThread: boolean): Request | null {
  const isFiller = rest.length <= MAX_FILLER_LENGTH && FILLER.test(rest);
  // In a finding's thread, "ignore this" is about the finding.
  const meansPull = !isInThread && /^this(?: one)?[.!]*$/i.test(rest);
  switch (word) {
    case "pause":
    case "resume":
      return { verb: word };
    case "stop":
    case "ignore":
      return isFiller || meansPull ? { verb: "pause" } : null;
    case "help":
      return isFiller ? { verb: "help" } : null;
    case "ask":
      return { verb: "ask", question: rest };
    default:
      return null;
  }
}

export function slashRequests(commands: readonly SlashLine[], isInThread: boolean): Request[] {
  return commands.flatMap(({ name, text }) => requestOf(name, text, isInThread) ?? []);
}

/** What the first mention in a comment's `prose`, its lines that hold no command, asks for. */
export function readMention(
  { body, prose }: { body: string; prose: readonly string[] },
  handles: readonly string[],
  isInThread: boolean,
): Mention | null {
  const text = textAfterMention(body, handles);
  if (text === null) return null;
  const runVerb = runVerbAfter(text);
  if (runVerb) return { verb: runVerb };
  if (prose.length === 1 && ONLY_HANDLE.test(prose[0] ?? "")) return { verb: "review" };
  const words = wordsAfterHandle(text);
  const [opening = "", word = ""] = WORD.exec(words) ?? [];
  const request = requestOf(word.toLowerCase(), words.slice(opening.length).trim(), isInThread);
  return request ?? (prose.length > 0 ? { verb: "other" } : null);
}

/** A question may go on for several lines, and quote code. So it is the comment, less its verb. */
export function wholeQuestion(body: string): string {
  return cleanText(body).replace(ASK, "").trim();
}
