import type { SkipReason } from "../../contract/run-output.ts";
import { FILE_MODE, LINK_MODE, SUBMODULE_MODE } from "../../platform/code/change-source.ts";
import { folderOf } from "../../platform/code/paths.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { type DiffLine, headLines, type Hunk } from "../../platform/diff/hunks.ts";
import { isAside, isSensitivePath } from "../risk.ts";
import { mentionsGenerator, originByContent } from "./content.ts";
import { type Facts, pathBefore } from "./facts.ts";
import { extensionOf, isLockfile, type Origin, originByName } from "./names.ts";

/** All that may get a file skipped. The change's author can supply none of it. */
export interface Evidence extends Facts {
  /** Paths that the base branch's policy skips. */
  byPolicy: ReadonlySet<string>;
  profiled: ReadonlySet<string>;
}

/** Tools run what lies in these by its place alone: the root, and folders such as `.github/`. */
const LIVE_PLACE = /^[^/]*$|(?:^|\/)\./;

function isProfiled(file: ChangedFile, { profiled }: Evidence): boolean {
  return profiled.has(file.path) || profiled.has(pathBefore(file));
}

/** What the base branch says of a path, whichever file is put there. */
function declared(path: string, evidence: Evidence): SkipReason | null {
  if (evidence.byPolicy.has(path)) return "policy";
  const { generated, vendored } = evidence.attributes(path);
  if (generated) return isLockfile(path) ? "lockfile" : "generated";
  return vendored ? "vendored" : null;
}

function isDenied(path: string, origin: Origin, evidence: Evidence): boolean {
  const { generated, vendored } = evidence.attributes(path);
  return generated === false || (origin === "vendored" && vendored === false);
}

function named(path: string, evidence: Evidence): SkipReason | null {
  const origin = isLockfile(path) ? "generated" : originByName(path)?.origin;
  if (!origin || isDenied(path, origin, evidence)) return null;
  return isLockfile(path) ? "lockfile" : origin;
}

function textOf(lines: readonly DiffLine[]): string {
  return lines.map(({ text }) => text).join("\n");
}

/** A change that takes the header out makes the file hand-written. */
function byOwnHeader(file: ChangedFile, hunks: readonly Hunk[], evidence: Evidence): Origin | null {
  const origin = evidence.originAtBase(pathBefore(file));
  if (!origin || isDenied(pathBefore(file), origin, evidence)) return null;
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const mentions = (kind: DiffLine["kind"]): boolean =>
    mentionsGenerator(textOf(lines.filter((line) => line.kind === kind)));
  return file.status !== "removed" && mentions("removed") && !mentions("added") ? null : origin;
}

/** A link or a submodule can bring in anything, and a mode can make a program of any file. */
function isOrdinary(file: ChangedFile, evidence: Evidence): boolean {
  const mode = evidence.after(file)?.mode;
  if (mode === LINK_MODE || mode === SUBMODULE_MODE) return false;
  return mode === undefined || mode === (evidence.before(file)?.mode ?? FILE_MODE);
}

/** The one rule for leaving a text file out on purpose. Null if it has to be read. */
export function whySkipped(
  file: ChangedFile,
  hunks: readonly Hunk[],
  evidence: Evidence,
): SkipReason | null {
  if (isProfiled(file, evidence)) return null;
  const { path } = file;
  const from = pathBefore(file);
  const isDeclared = declared(path, evidence);
  if (isDeclared && declared(from, evidence)) return isDeclared;
  if (!isOrdinary(file, evidence)) return null;

  const byName = named(path, evidence);
  if (file.status === "added") return byName === "lockfile" ? byName : null;
  const atBase =
    declared(from, evidence) ?? named(from, evidence) ?? byOwnHeader(file, hunks, evidence);
  if (from === path || atBase === null) return atBase;
  if (isDeclared) return isDeclared;
  const staysPut = isLockfile(path)
    ? isLockfile(from)
    : originByName(path)?.folder === originByName(from)?.folder;
  return staysPut ? byName : null;
}

/** What the file says of itself at the head, by its name or by the top of its diff. */
export function claimedOrigin({ path }: ChangedFile, [first]: readonly Hunk[]): Origin | null {
  const top = first?.newStart === 1 ? textOf(headLines(first)) : "";
  return originByName(path)?.origin ?? originByContent(path, top);
}

/** Whether the file says that nobody wrote it by hand, with nothing on the base to bear that out. */
export function claimsOrigin(
  file: ChangedFile,
  hunks: readonly Hunk[],
  evidence: Evidence,
): boolean {
  const origin = claimedOrigin(file, hunks);
  return origin !== null && !isDenied(file.path, origin, evidence) && !isProfiled(file, evidence);
}

/** Whether a move alone can bring a file's code to life, or take it out of later reviews. */
export function changesRole(file: ChangedFile, evidence: Evidence): boolean {
  const { path } = file;
  const from = pathBefore(file);
  const isLeftOut = (each: string): boolean =>
    (declared(each, evidence) ?? named(each, evidence)) !== null;
  return (
    isProfiled(file, evidence) ||
    extensionOf(path) !== extensionOf(from) ||
    [path, from].some((each) => isLeftOut(each) || LIVE_PLACE.test(each)) ||
    isAside(path) !== isAside(from) ||
    (isSensitivePath(path) && (!isSensitivePath(from) || folderOf(path) !== folderOf(from)))
  );
}
