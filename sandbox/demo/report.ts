import { styleText } from "node:util";

import { markdownForTerminal } from "../../src/cli/terminal-markdown.ts";
import { indent, printable } from "../../src/cli/terminal.ts";
import type { ReviewComment } from "../github/records.ts";
import type { Sandbox } from "../sandbox.ts";
import type { Pull } from "../scenario/pull.ts";

const CODE_LINES_SHOWN = 3;
const RULE = "─".repeat(80);

function inlineComment({ path, line, diffHunk, body }: ReviewComment): string {
  // GitHub ends a comment's hunk at the line that it is about.
  const code = diffHunk.split("\n").slice(1).slice(-CODE_LINES_SHOWN).join("\n");
  return [
    styleText("cyan", printable(line === null ? path : `${path}:${line}`)),
    styleText("dim", indent(printable(code), "  ")),
    "",
    indent(markdownForTerminal(body), "  "),
  ].join("\n");
}

/** What the App posted, as read back from the stand-in GitHub. */
export function postedReview({ github }: Sandbox, pull: Pull): string | undefined {
  const reviews = pull.reviews();
  if (reviews.length === 0) return undefined;
  const { title, size } = github.read.pull(pull.ref);
  const files = `${size.changedFiles} ${size.changedFiles === 1 ? "file" : "files"}`;
  const heading = [
    styleText("bold", printable(title)),
    `${pull.repo}#${pull.number}: ${files}, +${size.additions} −${size.deletions}`,
  ].join("\n");
  return [
    heading,
    ...reviews.map(({ body }) => markdownForTerminal(body)),
    ...pull.inlineComments().map(inlineComment),
  ].join(`\n\n${styleText("dim", RULE)}\n\n`);
}

/** One line: what the App said on the pull request, or else the last thing that it logged. */
export function whyNoReview({ worker, github }: Sandbox, pull: Pull): string {
  const notice = pull.botComments().at(-1);
  if (notice) return markdownForTerminal(notice.body).replace(/\s+/g, " ");
  const { lines } = worker.log;
  const logged =
    lines.findLast(({ level }) => level === "error" || level === "warn") ?? lines.at(-1);
  if (logged) return `the Worker logged ${printable(logged.message).split("\n")[0]}`;
  const status = github.read.deliveries().at(-1)?.statusCode;
  return `the Worker answered the webhook with status ${status} and logged nothing.`;
}

export function whereToGo({ github }: Sandbox, reviewed: Pull, waiting: Pull): string {
  const signIn = `${github.url}/login/as/owner`;
  return [
    "",
    `Dashboard         ${styleText("bold", signIn)}  (signs you in as owner)`,
    `A review to post  ${signIn}?next=/pulls/${waiting.repo}/${waiting.number}`,
    `The review above  ${reviewed.url}`,
    "",
    "Press Ctrl-C to stop.",
  ].join("\n");
}
