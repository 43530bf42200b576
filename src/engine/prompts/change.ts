import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { countOf, shorten } from "../../platform/text/lines.ts";
import type { Change, DescribeInput, Thread } from "../input.ts";
import type { Part } from "../parts.ts";
import type { LoadedDiffs } from "../reading.ts";
import {
  DIFF_LEGEND,
  fenced,
  fencedRecords,
  paragraphs,
  printablePath,
  section,
} from "./listing.ts";

const MAX_BODY_CHARS = 6000;
/** Above this, the list names each folder once. */
const MAX_FILES_WITH_FULL_PATHS = 300;
const MAX_THREADS = 60;
const MAX_COMMENT_CHARS = 600;
const LAST_REPLIES = 3;

export function pullRequestSection({ title, author, baseRef, body }: Change): string {
  const text = `Title: ${title}\nAuthor: ${author}\nInto: ${baseRef}\n\n${shorten(body, MAX_BODY_CHARS)}`;
  return section("Pull request", fenced("pull-request", text.trimEnd()));
}

function folderOf({ path }: ChangedFile): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

function fileRows(files: readonly ChangedFile[], loaded: LoadedDiffs): string[] {
  const notShown = new Map(
    [...loaded.skipped, ...loaded.unread].map(({ path, reason }) => [path, reason]),
  );
  function note(file: ChangedFile): string {
    const reason = notShown.get(file.path);
    return reason ? ` (not shown: ${reason.replaceAll("_", " ")})` : "";
  }
  if (files.length <= MAX_FILES_WITH_FULL_PATHS) {
    return files.map((file) => {
      const origin = file.previousPath ? ` from ${printablePath(file.previousPath)}` : "";
      return `${printablePath(file.path)} ${file.status}${origin} +${file.additions} -${file.deletions}${note(file)}`;
    });
  }
  return Array.from(Map.groupBy(files, folderOf), ([folder, inside]) => {
    const names = inside.map((file) => {
      const status = file.status === "modified" ? "" : ` ${file.status}`;
      return printablePath(file.path.slice(folder.length)) + status + note(file);
    });
    return `${printablePath(folder || "./")}: ${names.join(", ")}`;
  });
}

/** The same for every part and every reviewer of a run, so it is paid for once. */
export function changeOverview({ change, today }: DescribeInput, loaded: LoadedDiffs): string {
  const unlisted = change.totalFiles - change.files.length;
  return paragraphs(
    `Today is ${today}. Versions and APIs newer than you know of may exist.`,
    pullRequestSection(change),
    section("Changed files", fenced("files", fileRows(change.files, loaded).join("\n"))),
    unlisted > 0 ? `The list leaves out ${countOf(unlisted, "more changed file")}.` : "",
  );
}

export function threadsSection(threads: readonly Thread[]): string {
  if (threads.length === 0) return "";
  const records = threads.slice(-MAX_THREADS).map(({ id, path, line, comments }) => ({
    id,
    path,
    line,
    comments: comments
      .filter((_, index) => index === 0 || index >= comments.length - LAST_REPLIES)
      .map(({ author, body }) => ({ author, body: shorten(body, MAX_COMMENT_CHARS) })),
  }));
  return section("Review threads so far", fencedRecords("threads", records));
}

export function diffSection(part: Part, index: number, count: number): string {
  const heading = count > 1 ? `Diff, part ${index + 1} of ${count}` : "Diff";
  return section(heading, paragraphs(DIFF_LEGEND, fenced("diff", part.text)));
}

export function relatedSection(listing: string): string {
  if (listing === "") return "";
  const note =
    "Definitions that the changed lines use, and users of what they change, at the head. They were matched by name, so some may be namesakes and others missing.";
  return section("Related code", paragraphs(note, fenced("related", listing)));
}
