import type { LibraryEntry, LibrarySkill } from "../../contract/guidance.ts";

/** Listing is cheap, so that a review reads only the skills that fit its budget. */
export interface Library {
  /** In order of priority. */
  list(): Promise<LibraryEntry[]>;
  /** In the order asked for. A name that is not in the library is left out. */
  read(names: readonly string[]): Promise<LibrarySkill[]>;
}

export function libraryOf(skills: readonly LibrarySkill[]): Library {
  const byName = new Map(skills.map((skill) => [skill.name, skill]));
  return {
    list: () => Promise.resolve([...skills]),
    read: (names) => Promise.resolve(names.flatMap((name) => byName.get(name) ?? [])),
  };
}

export function inlineText(
  skill: Pick<LibrarySkill, "name" | "description" | "body" | "references">,
): string {
  const references = skill.references.map(({ path, text }) => `#### ${path}\n\n${text}`);
  return [`### Skill: ${skill.name}`, skill.description, skill.body, ...references]
    .filter(Boolean)
    .join("\n\n");
}

function isWithin(folder: string, path: string): boolean {
  const wanted = path
    .toLowerCase()
    .replace(/^\.?\/?(?:skills\/library(?:\/|$))?/, "")
    .replace(/(?:^|\/)(?:skill\.md)?$/, "");
  return wanted === "" || `${folder.toLowerCase()}/`.startsWith(`${wanted}/`);
}

/** The entries under the folders of `skills.paths`, in the order of those. None means all. */
export function selectEntries(
  entries: readonly LibraryEntry[],
  paths: readonly string[],
): { selected: LibraryEntry[]; unmatched: string[] } {
  if (paths.length === 0) return { selected: [...entries], unmatched: [] };
  const groups = paths.map((path) => entries.filter(({ folder }) => isWithin(folder, path)));
  return {
    selected: [...new Set(groups.flat())],
    unmatched: paths.filter((_, index) => groups[index]?.length === 0),
  };
}

/** What the model's tool returns: a skill's body, or one of its references. */
export async function readFromLibrary(
  library: Library,
  paths: readonly string[],
  request: { skill: string; reference: string | null },
  excluded: readonly string[] = [],
): Promise<string | null> {
  const [skill] = await library.read([request.skill.trim()]);
  if (!skill || excluded.includes(skill.name)) return null;
  if (selectEntries([skill], paths).selected.length === 0) return null;
  const wanted = request.reference?.trim().replace(/^\.\//, "");
  if (wanted && wanted !== "SKILL.md") {
    return skill.references.find(({ path }) => path === wanted)?.text ?? null;
  }
  const references = skill.references.map(({ path }) => path).join(", ");
  return references ? `${skill.body}\n\nReferences that you can load: ${references}` : skill.body;
}
