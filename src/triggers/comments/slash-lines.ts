import { typedLines } from "../../platform/text/comment-lines.ts";

/** A slash command, which runs to the end of its line. */
export interface SlashLine {
  /** In lower case, without the slash. */
  name: string;
  /** As typed. */
  text: string;
  /** The words before it on its line. */
  lead: string;
  /** A rating in the middle of a sentence, where it may be advice to a colleague. */
  isMisplaced: boolean;
}

// The first branch steps over code spans. `/feedback.ts` and `/remember/me` are paths.
const COMMAND =
  /`+[^`]*`+|(?<=^|[\s。！？])\/(feedback|remember|help|pause|stop|ignore|resume|ask)(?::|\s|[.!?]*$)/giu;
const RATING = /^(?:#?[fl]\d{1,9}[:,]?\s+)?(?:up|down)\b/i;
const SENTENCE_END = /(?<!\be\.g|\bi\.e)[.!?。！？…]$/i;
const CLAUSE_END = /(?:[,;)–—-]|\p{Extended_Pictographic}\uFE0F?)$/u;
const ONLY_MENTION = /^@([\w-]+)(?:\[bot\])?[,:]?$/;
/** Enough of the lead for each pattern above. */
const LOOK_BACK = 60;

function slashLineIn(line: string, handles: readonly string[]): SlashLine | null {
  for (const { 0: opening, 1: word, index } of line.matchAll(COMMAND)) {
    if (!word) continue;
    const name = word.toLowerCase();
    const lead = line.slice(0, index).trimEnd();
    const text = line.slice(index + opening.length).trim();
    const end = lead.slice(-LOOK_BACK);
    const mentioned = ONLY_MENTION.exec(end)?.[1]?.toLowerCase();
    if (lead === "" || handles.some((handle) => handle.toLowerCase() === mentioned)) {
      return { name, text, lead: "", isMisplaced: false };
    }
    const isRating = name === "feedback" && RATING.test(text);
    const opensClause = SENTENCE_END.test(end) || (isRating && CLAUSE_END.test(end));
    if (opensClause || isRating) return { name, text, lead, isMisplaced: !opensClause };
  }
  return null;
}

/** A comment's commands, in order, and its other lines of prose. A command opens a line or a sentence. */
export function readSlashLines(
  body: string,
  handles: readonly string[],
): { commands: SlashLine[]; prose: string[] } {
  const commands: SlashLine[] = [];
  const prose: string[] = [];
  for (const line of typedLines(body)) {
    const command = slashLineIn(line, handles);
    if (command) commands.push(command);
    else if (line !== "") prose.push(line);
  }
  return { commands, prose };
}
