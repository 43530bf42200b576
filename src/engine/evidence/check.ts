import type { FindingContent } from "../../contract/finding-content.ts";
import type { CodeSource } from "../../platform/code/source.ts";
import type { Thread } from "../input.ts";
import { withoutSpace } from "../locate.ts";
import type { ProposedFinding } from "../outcome.ts";
import { isNotebook } from "../survey/notebook.ts";
import { refuteAbsence } from "./absence.ts";
import type { Head } from "./head.ts";
import { checkSuggestion, suggestionAsProse } from "./suggestion.ts";

interface Checked {
  finding: FindingContent;
  /** Why the head does not bear it out. */
  objection: string | null;
}

/** Models copy the `b/` of a git diff, or start with `./`. */
function resolvePath(path: string, head: Head): string {
  if (head.changedFile(path)) return path;
  const bare = path.replace(/^(?:[ab]|\.)?\//, "");
  return head.changedFile(bare) ? bare : path.replace(/^\.?\//, "");
}

function aboutWholeFile(finding: FindingContent): FindingContent {
  return suggestionAsProse({ ...finding, line: null, endLine: null, quote: "" });
}

async function checkUnquoted(finding: FindingContent, head: Head): Promise<Checked> {
  const { path, line, replyTo } = finding;
  if (line === null || replyTo !== null) {
    const exists = head.changedFile(path) !== undefined || (await head.read(path)) !== null;
    const objection = exists ? null : "The file does not exist at the head commit.";
    return { finding: aboutWholeFile(finding), objection };
  }
  const isBlankLine = (await head.read(path))?.lines[line - 1]?.trim() === "";
  return isBlankLine
    ? { finding: suggestionAsProse({ ...finding, endLine: null, quote: "" }), objection: null }
    : { finding, objection: "It names a line but quotes no code." };
}

async function check(claimed: FindingContent, head: Head, code: CodeSource): Promise<Checked> {
  // What a deletion breaks can only be said of the file as a whole.
  if (head.changedFile(claimed.path)?.status === "removed") {
    return { finding: aboutWholeFile(claimed), objection: null };
  }
  if (withoutSpace(claimed.quote) === "") return checkUnquoted(claimed, head);

  const found = await head.find(claimed.path, claimed.quote, claimed.line);
  if (!found) {
    return {
      finding: claimed,
      objection: "The quoted code is not in the file at the head commit.",
    };
  }
  // A cell's code, put in place of a line of the notebook's JSON, would break the file.
  const offered = isNotebook(claimed.path) ? suggestionAsProse(claimed) : claimed;
  const finding = checkSuggestion(offered, found.match, found.excerpt);
  return { finding, objection: await refuteAbsence(finding, head.files, code) };
}

/** Holds each finding against the head, with no model. Those that fail are hidden, not lost. */
export async function checkEvidence(
  findings: readonly FindingContent[],
  threads: readonly Thread[],
  head: Head,
  code: CodeSource,
): Promise<ProposedFinding[]> {
  const threadIds = new Set<number | null>(threads.map((thread) => thread.id));
  const checked: ProposedFinding[] = [];
  for (const raw of findings) {
    const path = resolvePath(raw.path, head);
    const replyTo = threadIds.has(raw.replyTo) ? raw.replyTo : null;
    const { finding, objection } = await check({ ...raw, path, replyTo }, head, code);
    checked.push({
      // A hidden finding can be unhidden, and its suggestion may never have been checked.
      ...(objection ? suggestionAsProse(finding) : finding),
      sameAs: null,
      demotedBy: null,
      hidden: objection ? { by: "evidence", reason: objection, ref: null } : null,
    });
  }
  return checked;
}
