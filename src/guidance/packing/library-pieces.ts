import type { LibraryEntry, LibrarySkill } from "../../contract/guidance.ts";
import type { Settings } from "../../contract/settings.ts";
import { inlineText, type Library, selectEntries } from "../library/library.ts";
import { byRelevance, type ChangeWords } from "../relevance.ts";
import { someOf } from "../some-of.ts";
import type { Piece, Section } from "./piece.ts";

export type LibrarySettings = Settings["skills"] & { pin?: string[]; exclude?: string[] };

export interface LibraryPieces {
  pieces: Piece[];
  /** By name: why a skill was not offered to the packer. */
  notes: Map<string, string>;
  /** All that the library has, whether chosen or not. */
  names: string[];
  warnings: string[];
}

export const CHARS_PER_TOKEN = 4;
/** A larger library gives only its relevant skills, if it has any. */
const SMALL_LIBRARY = 20;
const MAX_READ = 40;

const INLINE: Section = {
  intro: "## Library skills\n\nApply each of these where its description fits the change.",
  isLibrary: true,
};
const ON_DEMAND: Section = {
  intro:
    "## Library skills\n\nWhere a description fits the change, load that skill with the library tool.",
  isLibrary: true,
  isList: true,
};

function listed({ name, description }: LibraryEntry, position: number): Piece {
  const text = `- ${name}: ${description}`;
  const leastRoom = position === 0 ? 1 : Infinity;
  return { source: { kind: "library", name }, section: ON_DEMAND, text, position, leastRoom };
}

/** Whole skills first, then one that is too long for any review, cut, and then the references. */
function inline(skills: readonly LibrarySkill[], room: number): Piece[] {
  let position = 0;
  const pieces = skills.flatMap((skill) => {
    const shared = { source: { kind: "library", name: skill.name } as const, section: INLINE };
    const text = inlineText({ ...skill, references: [] });
    const [rank, leastRoom] =
      text.length > room ? [1, position === 0 ? 1 : undefined] : [0, Infinity];
    return [
      { rank, piece: { ...shared, text, leastRoom, position: position++ } },
      ...skill.references.map((reference) => ({
        rank: 2,
        piece: {
          ...shared,
          text: `#### ${skill.name}/${reference.path}\n\n${reference.text}`,
          position: position++,
        },
      })),
    ];
  });
  return pieces.sort((a, b) => a.rank - b.rank).map(({ piece }) => piece);
}

/** The library's skills for a change: the pinned ones, then the others by relevance. */
export async function libraryPieces(
  library: Library,
  settings: LibrarySettings,
  words: ChangeWords,
): Promise<LibraryPieces> {
  const { enabled, pin = [], exclude = [] } = settings;
  const result: LibraryPieces = { pieces: [], notes: new Map(), names: [], warnings: [] };
  if (!enabled && pin.length === 0) return result;
  const { selected, unmatched } = selectEntries(await library.list(), settings.paths);
  const { notes, warnings } = result;
  if (unmatched.length > 0) warnings.push(`skills.paths: no skill is under ${someOf(unmatched)}.`);

  const allowed = selected.filter(({ name }) => !exclude.includes(name));
  const pinned = [...new Set(pin)].flatMap((name) =>
    allowed.filter((entry) => entry.name === name),
  );
  const others = enabled
    ? byRelevance(
        allowed.filter((it) => !pinned.includes(it)),
        words,
      )
    : [];
  const onDemand = settings.loading === "on_demand";
  const isChoosy = !onDemand && others.length > SMALL_LIBRARY && others[0]?.fit === "relevant";
  const wanted = others.filter(({ fit }) => !isChoosy || fit === "relevant");
  const chosen = [...pinned, ...wanted.map(({ item }) => item)];
  for (const entry of enabled ? selected : []) {
    if (!allowed.includes(entry))
      notes.set(entry.name, "The config file's skills.exclude names it.");
    else if (!chosen.includes(entry)) notes.set(entry.name, "It is not relevant to this change.");
  }
  result.names = selected.map(({ name }) => name);
  if (onDemand) return { ...result, pieces: chosen.map(listed) };

  const names = chosen.map(({ name }) => name);
  const count = Math.max(MAX_READ, pinned.length);
  for (const name of names.slice(count)) notes.set(name, `${count} others come before it.`);
  const skills = names.length > 0 ? await library.read(names.slice(0, count)) : [];
  const oversized = skills.flatMap((skill) =>
    skill.oversized.map((path) => `${skill.name}/${path}`),
  );
  if (oversized.length > 0) warnings.push(`Left out, as over 256 KB: ${someOf(oversized)}.`);
  return { ...result, pieces: inline(skills, settings.max_skills_tokens * CHARS_PER_TOKEN) };
}
