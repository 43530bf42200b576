import { codeSpan } from "../../platform/text/markdown.ts";

// No line opens with a command, or a bot that takes no notice of code spans would obey it.

export function helpText(handle: string, readsReplies: boolean): string {
  const say = (words: string): string => codeSpan(`@${handle} ${words}`);
  const replying =
    'Reply in a finding\'s thread in your own words. "This is intentional" dismisses it, "fixed" has the fix checked, and "why?" gets an answer. The author of a pull request needs a teammate to dismiss a blocking or security finding.';
  return [
    `**Winnow reviews this pull request.** ${readsReplies ? replying : ""}`.trim(),
    "",
    `- Ask for a review with ${say("review")}, or a summary of the change with ${say("describe")}.`,
    `- Ask about the code with ${say("ask <question>")}.`,
    `- Stop reviews here with ${say("pause")}, and catch up with ${say("resume")}.`,
    "- Dismiss a finding with `/feedback F3 down [reason] [note]`, or confirm it with `/feedback F3 up`.",
    "- Teach it a fact for later pull requests with `/remember <text> [--scope <path>]`.",
    "- Show this again with `/help`. A slash also works for `ask`, `pause` and `resume`.",
  ].join("\n");
}

export function pausedText(handle: string): string {
  return `**Reviews of this pull request are paused.** Comment ${codeSpan(`@${handle} resume`)} to have what was missed reviewed.`;
}

export const NO_QUESTION =
  "**There is no question to answer.** Put it after the verb, as in `/ask why is this retried?`.";
