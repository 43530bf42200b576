import { locateQuote, matchQuote } from "../engine/locate.ts";
import type { CodeSource } from "../platform/code/source.ts";
import type { ChangedFile } from "../platform/diff/changed-file.ts";
import { headLines, parseHunks } from "../platform/diff/hunks.ts";
import type { Finding } from "./store.ts";

export type Place = Pick<Finding, "path" | "line" | "endLine" | "quote" | "blobSha">;

/** A finding as it lies at some head. If its code no longer `stands`, its lines are the old ones. */
export type Tracked<Subject extends Place = Finding> = Subject & { stands: boolean };

function patchHolds(file: ChangedFile, quote: string): boolean {
  return parseHunks(file.patch).some((hunk) => {
    const lines = headLines(hunk).map(({ text }) => text);
    return matchQuote({ firstLine: hunk.newStart, lines }, quote, null, "whole_lines") !== null;
  });
}

/** GitHub reports renames against the base only, so a file added and then renamed looks new. */
function successorOf(place: Place, files: readonly ChangedFile[]): ChangedFile | undefined {
  const newPaths = files.filter(({ status }) => status === "added" || status === "renamed");
  return (
    newPaths.find((file) => file.previousPath === place.path || file.blobSha === place.blobSha) ??
    newPaths.find((file) => patchHolds(file, place.quote))
  );
}

/** Follows findings to the head that `files` and `code` describe. Unchanged files are not read. */
export async function trackFindings<Subject extends Place>(
  subjects: readonly Subject[],
  files: readonly ChangedFile[],
  code: CodeSource,
): Promise<Tracked<Subject>[]> {
  const present = new Map(
    files.filter((file) => file.status !== "removed").map((file) => [file.path, file]),
  );

  async function fileOf(subject: Subject): Promise<Pick<Place, "path" | "blobSha"> | undefined> {
    const { path } = subject;
    if (present.has(path)) return present.get(path);
    const isGone = (await code.readFile(path)).kind === "missing";
    return isGone ? successorOf(subject, files) : { path, blobSha: null };
  }

  async function track(subject: Subject): Promise<Tracked<Subject>> {
    const file = await fileOf(subject);
    if (!file) {
      // A complaint about deleting a file holds for as long as the change deletes it.
      const isDeleted = files.some(({ path }) => path === subject.path);
      return { ...subject, stands: isDeleted && subject.line === null && subject.quote === "" };
    }
    const { path, blobSha } = file;
    const isUnchanged = blobSha !== null && blobSha === subject.blobSha;
    if (isUnchanged || subject.quote === "") return { ...subject, path, blobSha, stands: true };
    const content = await code.readFile(path);
    const location =
      content.kind === "text" && locateQuote(content.text, subject.quote, subject.line);
    if (!location) return { ...subject, path, stands: false };
    return { ...subject, ...location, path, blobSha, stands: true };
  }

  // In turn, so that the source's cache serves the findings that share a file.
  const tracked: Tracked<Subject>[] = [];
  for (const subject of subjects) tracked.push(await track(subject));
  return tracked;
}
