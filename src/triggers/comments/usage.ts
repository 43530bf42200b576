import { REASONS } from "../../contract/verdict.ts";
import { countOf } from "../../platform/text/lines.ts";
import type { Teaching, Unreadable } from "./teaching.ts";

export interface Misread {
  teaching: Teaching;
  problem: string;
}

function spans(words: readonly string[]): string {
  return words.map((word) => `\`${word}\``).join(", ");
}

// No line opens with a command, or a bot that takes no notice of code spans would obey it.
const FORMS: Record<Unreadable["command"], string[]> = {
  feedback: [
    "- Rate a finding with `/feedback F3 up|down [reason] [note]`.",
    `- The reasons for down are ${spans(REASONS.down)}; for up, ${spans(REASONS.up)}.`,
    "- Rate a learning with `/feedback L3 up|down [reason]`.",
  ],
  remember: ["- Add a learning with `/remember <text> [--scope <path>]`."],
};

function commandOf(teaching: Teaching): Unreadable["command"] {
  if (teaching.kind === "unreadable") return teaching.command;
  return teaching.kind === "remember" ? "remember" : "feedback";
}

/** What went wrong and the right form. Empty when nothing did. */
export function usageReply(misread: readonly Misread[]): string {
  if (misread.length === 0) return "";
  const problems = new Set(misread.map(({ problem }) => problem));
  const commands = new Set(misread.map(({ teaching }) => commandOf(teaching)));
  return [
    `**${countOf(misread.length, "command was", "commands were")} not recorded.** ${[...problems].join(" ")}`,
    "",
    ...[...commands].flatMap((command) => FORMS[command]),
  ].join("\n");
}
