import type { ExportedRepository } from "../../contract/api/transfer.ts";
import { PartName, RECORDS, type Records } from "../../contract/export-records.ts";
import { digest } from "../../platform/text/digest.ts";

export const MANIFEST_FILE = "manifest.json";
export const HISTORY_FILE = "history.jsonl";

export function fileOf(part: PartName): string {
  return `${part}.jsonl`;
}

/** All that an export puts at the top of its folder. The manifest is last, as it is written. */
export const ENTRIES = [
  "skills",
  "library",
  "repositories",
  ...PartName.options.map(fileOf),
  HISTORY_FILE,
  MANIFEST_FILE,
];

const PLAIN_NAME = /^(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[a-z\d][a-z\d-]{0,63}$/u;

function slugOf(name: string): string {
  const words = name.toLowerCase().match(/[a-z\d]+/gu) ?? ["unnamed"];
  return words.join("-").slice(0, 64);
}

/** One step of a path, safe on any file system, and different for each name. */
export function stepFor(name: string): string {
  return PLAIN_NAME.test(name) ? name : `${slugOf(name)}_${digest(name).slice(0, 10)}`;
}

export interface Shelf {
  repositories: readonly ExportedRepository[];
  /** Writes a Markdown file, and gives what stands for its text in the record. */
  put(path: string, text: string): unknown;
}

function repositoryFolder({ repositories }: Shelf, id: number): string {
  const name = repositories.find((repository) => repository.id === id)?.name ?? "";
  return `repositories/${slugOf(name)}-${id}`;
}

function revisionFolder(shelf: Shelf, record: Records["revisions"]): string {
  if (record.document === "team") return "skills/team";
  if (record.document === "own") return `skills/own-${record.userId}`;
  const kind = record.document === "repo" ? "skill" : "profile";
  return `${repositoryFolder(shelf, record.repositoryId)}/${kind}`;
}

/** The line for a record, once its documents have gone to Markdown files of their own. */
export function shelve(shelf: Shelf, part: PartName, record: object): object {
  if (part === "revisions") {
    const revision = RECORDS.shape.revisions.parse(record);
    const name = String(revision.revision).padStart(4, "0");
    const path = `${revisionFolder(shelf, revision)}/${name}.md`;
    return { ...revision, markdown: revision.markdown && shelf.put(path, revision.markdown) };
  }
  if (part === "notes") {
    const note = RECORDS.shape.notes.parse(record);
    const path = `${repositoryFolder(shelf, note.repositoryId)}/notes/${note.kind}.md`;
    return { ...note, text: shelf.put(path, note.text) };
  }
  if (part !== "library") return record;
  const skill = RECORDS.shape.library.parse(record);
  const folder = `library/${stepFor(skill.name)}`;
  const references = skill.references.map(({ path, text }, index) => {
    const name = `${index + 1}-${slugOf(path.replace(/\.md$/iu, ""))}.md`;
    return { path, text: shelf.put(`${folder}/references/${name}`, text) };
  });
  return { ...skill, body: shelf.put(`${folder}/body.md`, skill.body), references };
}
