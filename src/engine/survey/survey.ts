import {
  type ChangeSource,
  EXECUTABLE_MODE,
  FILE_MODE,
  LINK_MODE,
  SUBMODULE_MODE,
} from "../../platform/code/change-source.ts";
import { type ChangedFile, changedLines } from "../../platform/diff/changed-file.ts";
import { wholeHunks } from "../../platform/diff/hunks.ts";
import type { PromptGuidance } from "../input.ts";
import { riskiestFirst } from "../risk.ts";
import { kindOfBytes } from "./content.ts";
import { gatherFacts, pathBefore } from "./facts.ts";
import { cutLongLines, isLong } from "./long-lines.ts";
import { hasMediaName } from "./names.ts";
import { isNotebook } from "./notebook.ts";
import { diffTexts, OPENING_BYTES, rebuildDiff } from "./rebuild.ts";
import { changesRole, claimsOrigin, type Evidence, whySkipped } from "./skip.ts";
import { isShown, type Treatment, type Handling } from "./treatment.ts";

/** Each costs up to two requests. */
const MAX_REBUILT_FILES = 50;
const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";

const MODE_NAMES: Record<string, string> = {
  [FILE_MODE]: "not executable",
  [EXECUTABLE_MODE]: "executable",
  [LINK_MODE]: "a symbolic link, whose one line is its target",
  [SUBMODULE_MODE]: "a submodule",
};

/** git counts no lines in a binary file, a bare rename or a change of mode. */
function isLineless(file: ChangedFile): boolean {
  return file.patch === null && changedLines([file]) === 0;
}

function needsEarlierVersion(file: ChangedFile): boolean {
  if (isLineless(file) && hasMediaName(file.path) && file.status === "removed") return false;
  return isNotebook(file.path) || wholeHunks(file) === null;
}

function modeNotes(file: ChangedFile, evidence: Evidence): string[] {
  const before = evidence.before(file)?.mode;
  const after = evidence.after(file)?.mode;
  if (after === undefined) return [];
  const name = MODE_NAMES[after] ?? "unusual";
  if (before !== undefined && before !== after) {
    return [`mode changed from ${before} to ${after}: now ${name}`];
  }
  const isTelling = after !== FILE_MODE && (after !== EXECUTABLE_MODE || before === undefined);
  return isTelling ? [`mode ${after}: ${name}`] : [];
}

function hasSameContent(file: ChangedFile, evidence: Evidence): boolean {
  const id = evidence.after(file)?.id;
  return id !== undefined && id === evidence.before(file)?.id;
}

/** For a file without lines. Null if only its bytes can tell. */
function judgeLineless(file: ChangedFile, evidence: Evidence): Handling | null {
  if (evidence.after(file)?.mode === SUBMODULE_MODE) return { hunks: [] };
  const wasMedia = hasMediaName(file.path) && hasMediaName(pathBefore(file));
  if (wasMedia && file.status === "removed") return { skipped: "binary" };
  const isSame = hasSameContent(file, evidence);
  const isMovedToLife = file.status === "renamed" && !wasMedia && changesRole(file, evidence);
  const isEmptyFile = file.blobSha === EMPTY_BLOB && file.status !== "modified";
  if (!isEmptyFile && (!isSame || isMovedToLife)) return null;
  return modeNotes(file, evidence).length > 0 ? { hunks: [] } : { skipped: "no_content_change" };
}

/** Null if the file has to be fetched. */
function judgeUnfetched(file: ChangedFile, evidence: Evidence): Handling | null {
  const hunks = wholeHunks(file);
  const skipped = whySkipped(file, hunks ?? [], evidence);
  if (skipped) return { skipped };
  if (isLineless(file)) return judgeLineless(file, evidence);
  if (!hunks) return null;
  if (isCopy(file)) return null;
  if (isNotebookAsData(file, evidence)) {
    const text = hunks.flatMap(({ lines }) => lines.map((line) => line.text)).join("\n");
    return file.status === "added" ? diffTexts("", text, true) : null;
  }
  return isShownWhole(file, evidence) ? null : {};
}

/** GitHub gives a copy's patch against its source, although all of the file is new. */
function isCopy(file: ChangedFile): boolean {
  const lines = file.status === "added" ? wholeHunks(file)?.flatMap((hunk) => hunk.lines) : [];
  return lines?.some(({ kind }) => kind !== "added") ?? false;
}

/** A notebook that can be run as a script is read as one. */
function isNotebookAsData(file: ChangedFile, evidence: Evidence): boolean {
  return isNotebook(file.path) && (evidence.after(file)?.mode ?? FILE_MODE) === FILE_MODE;
}

/** Or one edited line would be all that is seen of a file that a move brings to life. */
function isShownWhole(file: ChangedFile, evidence: Evidence): boolean {
  return file.status === "renamed" && changesRole(file, evidence);
}

async function judgeByBytes(
  files: readonly ChangedFile[],
  evidence: Evidence,
  source: ChangeSource,
): Promise<Map<ChangedFile, Handling>> {
  const blobs = files.flatMap((file) => {
    const id = evidence.after(file)?.id;
    return id ? { path: file.path, id } : [];
  });
  const openings = await source.readOpenings(blobs, OPENING_BYTES);
  const verdicts = new Map<ChangedFile, Handling>();
  for (const file of files) {
    const opening = openings.get(file.path);
    const kind = opening ? kindOfBytes(file.path, opening) : "text";
    if (kind === "text") continue;
    // Source does not become media by a new name, or by gaining enough stray bytes.
    const from = pathBefore(file);
    const isMedia =
      opening && kindOfBytes(from, opening) === "binary" && !evidence.isTextAtBase(from);
    if (kind !== "binary") verdicts.set(file, { unread: kind });
    else verdicts.set(file, isMedia ? { skipped: "binary" } : { unread: "nul_byte" });
  }
  return verdicts;
}

async function judgeFetched(
  file: ChangedFile,
  evidence: Evidence,
  source: ChangeSource,
): Promise<Handling> {
  const [before, after] = [evidence.before(file), evidence.after(file)];
  if ((!before && file.status !== "added") || (!after && file.status !== "removed")) {
    return { unread: "no_patch" };
  }
  const sides = { path: file.path, before, after, asNotebook: isNotebookAsData(file, evidence) };
  if (!isShownWhole(file, evidence)) return rebuildDiff(sides, source);
  const whole = await rebuildDiff({ ...sides, before: undefined }, source);
  if (!isShown(whole)) return whole;
  const edits = (wholeHunks(file) ?? []).filter(({ lines }) =>
    lines.some(({ kind }) => kind === "removed"),
  );
  const note = `the move may change what it does, so it is shown whole${edits.length > 0 ? ", after its edits" : ""}`;
  return { hunks: [...edits, ...(whole.hunks ?? [])], notes: [...(whole.notes ?? []), note] };
}

function treatmentOf(file: ChangedFile, verdict: Handling, evidence: Evidence): Treatment {
  const { path } = file;
  if ("skipped" in verdict) return { path, ...verdict };
  const hunks = (isShown(verdict) ? verdict.hunks : undefined) ?? wholeHunks(file) ?? [];
  const isClaimed = claimsOrigin(file, hunks, evidence);
  if ("unread" in verdict) return { path, ...verdict, isClaimed };
  const modes = modeNotes(file, evidence);
  if (hunks.length + modes.length === 0) return { path, skipped: "no_content_change" };
  const notes = [...modes, ...(verdict.notes ?? [])];
  const hasLongLine = hunks.some(({ lines }) => lines.some(isLong));
  return { path, ...(hasLongLine ? cutLongLines(hunks, notes) : { ...verdict, notes }), isClaimed };
}

/** Decides once, before anything is paid for, how each file is shown or why it is not. */
export async function surveyChange(
  files: readonly ChangedFile[],
  guidance: Pick<PromptGuidance, "skippedPaths" | "profiledPaths">,
  source: ChangeSource,
): Promise<Treatment[]> {
  const evidence: Evidence = {
    ...(await gatherFacts(files, source, needsEarlierVersion)),
    byPolicy: new Set(guidance.skippedPaths),
    profiled: new Set(guidance.profiledPaths),
  };
  const ordered = riskiestFirst(files, guidance.profiledPaths);
  const unfetched = new Map(ordered.map((file) => [file, judgeUnfetched(file, evidence)]));
  const lineless = ordered.filter((file) => !unfetched.get(file) && isLineless(file));
  const byBytes = await judgeByBytes(lineless, evidence, source);

  const treatments: Treatment[] = [];
  let fetched = 0;
  for (const file of ordered) {
    let verdict = unfetched.get(file) ?? byBytes.get(file);
    if (!verdict && fetched < MAX_REBUILT_FILES) {
      fetched += 1;
      verdict = await judgeFetched(file, evidence, source);
    }
    treatments.push(treatmentOf(file, verdict ?? { unread: "no_patch" }, evidence));
  }
  return treatments;
}
