import { findingLabel } from "../../contract/finding-content.ts";
import { faultsOnlyTheComment, REASONS } from "../../contract/verdict.ts";
import { countOf } from "../../platform/text/lines.ts";
import type { FeedbackCommand, RateFinding, Unreadable } from "./feedback-commands.ts";

export interface Misread {
  command: FeedbackCommand;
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

function commandOf(command: FeedbackCommand): Unreadable["command"] {
  if (command.kind === "unreadable") return command.command;
  return command.kind === "remember" ? "remember" : "feedback";
}

/** What went wrong and the right form. Empty when nothing did. */
export function usageReply(misread: readonly Misread[]): string {
  if (misread.length === 0) return "";
  const problems = new Set(misread.map(({ problem }) => problem));
  const commands = new Set(misread.map(({ command }) => commandOf(command)));
  return [
    `**${countOf(misread.length, "command was", "commands were")} not recorded.** ${[...problems].join(" ")}`,
    "",
    ...[...commands].flatMap((command) => FORMS[command]),
  ].join("\n");
}

/** As in "down duplicate closes are harmless", where the first word was taken for the reason. */
export function whatWasRecorded({ reason }: RateFinding, findingNumber: number): string {
  const label = findingLabel(findingNumber);
  const recorded = `Recorded a down on **${label}** with the reason \`${reason}\`, and the words after that as its note.`;
  if (!faultsOnlyTheComment(reason)) return recorded;
  return `${recorded} That reason faults only the comment, so the finding may be raised again. If the finding itself is unwanted, write \`/feedback ${label} down not-worth-fixing <note>\` or \`false-positive\`.`;
}
