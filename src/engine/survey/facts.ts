import type { ChangeSource, Place, TreeEntry } from "../../platform/code/change-source.ts";
import { folderOf } from "../../platform/code/paths.ts";
import { type ChangedFile, changedLines } from "../../platform/diff/changed-file.ts";
import { cleanText } from "../../platform/text/lines.ts";
import { type Attributes, attributeFilesFor, attributesFrom } from "./attributes.ts";
import { originByContent } from "./content.ts";
import { hasMediaName, isLockfile, type Origin, originByName } from "./names.ts";

/** The largest edits come first. A file past these is read, whatever its header. */
const MAX_HEADERS = 300;

/** What git knows of a change's files, beyond their patches. */
export interface Facts {
  /** From the base branch. */
  attributes(path: string): Attributes;
  /** What the base branch's own version of a file says of itself. */
  originAtBase(path: string): Origin | undefined;
  isTextAtBase(path: string): boolean;
  before(file: ChangedFile): TreeEntry | undefined;
  after(file: ChangedFile): TreeEntry | undefined;
}

type Entries = Map<string, TreeEntry>;

export function pathBefore(file: ChangedFile): string {
  return file.previousPath ?? file.path;
}

function placesOf(commit: string, paths: readonly string[]): Place[] {
  return Array.from(new Set(paths), (path) => ({ commit, path }));
}

function addEntries(to: Entries, { commit, path }: Place, entries: readonly TreeEntry[]): void {
  for (const entry of entries) to.set(`${commit}:${path && `${path}/`}${entry.name}`, entry);
}

async function listFolders(source: ChangeSource, folders: Place[], to: Entries): Promise<void> {
  for await (const [place, found] of source.inspect(folders)) {
    if (found && "entries" in found) addEntries(to, place, found.entries);
  }
}

/** `isRebuilt` names the files whose earlier version will be fetched. */
export async function gatherFacts(
  files: readonly ChangedFile[],
  source: ChangeSource,
  isRebuilt: (file: ChangedFile) => boolean,
): Promise<Facts> {
  const { base, head } = source;
  const existing = files.filter(({ status }) => status !== "added");
  const paths = files.flatMap((file) => [file.path, pathBefore(file)]);
  const attributeFiles = new Set(paths.flatMap(attributeFilesFor));
  const withHeader = existing
    .filter(({ path }) => !isLockfile(path) && !hasMediaName(path) && !originByName(path))
    .sort((a, b) => changedLines([b]) - changedLines([a]))
    .slice(0, MAX_HEADERS)
    .map(pathBefore);
  const foldersBefore = (some: ChangedFile[]): string[] => some.map(pathBefore).map(folderOf);

  const entries: Entries = new Map();
  const attributeTexts = new Map<string, string>();
  const origins = new Map<string, Origin | null>();
  for await (const [place, found] of source.inspect([
    ...placesOf(base, [...attributeFiles, ...foldersBefore(existing)]),
    ...withHeader.map((path) => ({ commit: base, path, mayBeLarge: true })),
    ...placesOf(
      head,
      files.map(({ path }) => folderOf(path)),
    ),
  ])) {
    if (found && "entries" in found) addEntries(entries, place, found.entries);
    else if (found && attributeFiles.has(place.path)) attributeTexts.set(place.path, found.text);
    else if (found && place.commit === base) {
      if (found.text) origins.set(place.path, originByContent(place.path, cleanText(found.text)));
    }
  }

  const after = (file: ChangedFile): TreeEntry | undefined =>
    file.status === "removed" ? undefined : entries.get(`${head}:${file.path}`);
  const at = (commit: string, file: ChangedFile): TreeEntry | undefined =>
    file.status === "added" ? undefined : entries.get(`${commit}:${pathBefore(file)}`);
  // The base may have moved on, so its tip does for the fork point only while nothing hangs on it.
  const inDoubt = new Set(
    existing.filter(
      (file) => isRebuilt(file) || (after(file) && after(file)?.mode !== at(base, file)?.mode),
    ),
  );
  const fork = inDoubt.size > 0 ? await source.forkPoint() : base;
  await listFolders(source, placesOf(fork, foldersBefore([...inDoubt])), entries);

  return {
    attributes: attributesFrom(attributeTexts),
    originAtBase: (path) => origins.get(path) ?? undefined,
    isTextAtBase: (path) => origins.has(path),
    before: (file) => at(inDoubt.has(file) ? fork : base, file),
    after,
  };
}

/** A push can leave every patch as it was, yet change a mode or the bytes of a moved file. */
export async function changedUnseenSince(
  commit: string,
  files: readonly ChangedFile[],
  source: ChangeSource,
): Promise<ChangedFile[]> {
  const folders = files.map(({ path }) => folderOf(path));
  const entries: Entries = new Map();
  const places = [commit, source.head].flatMap((each) => placesOf(each, folders));
  await listFolders(source, places, entries);
  return files.filter((file) => {
    const [was, is] = [commit, source.head].map((at) => entries.get(`${at}:${file.path}`));
    return was?.mode !== is?.mode || (file.patch === null && was?.id !== is?.id);
  });
}
