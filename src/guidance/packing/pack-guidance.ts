import { type GuidanceSource, type InstallGuidance } from "../../contract/guidance.ts";
import { DEFAULT_SETTINGS } from "../../install/settings/defaults.ts";
import { type Citable, citablesOf } from "../citations.ts";
import type { Library } from "../library/library.ts";
import type { ChangeWords } from "../relevance.ts";
import { filesSetting, type RepositoryFiles } from "../repository-files.ts";
import { accountFor, type Candidate } from "./account.ts";
import { type FilePieces, filePieces } from "./file-pieces.ts";
import { focusPieces, notePieces, rulePieces } from "./install-pieces.ts";
import { CHARS_PER_TOKEN, libraryPieces, type LibrarySettings } from "./library-pieces.ts";
import { type Budget, pack } from "./packer.ts";
import type { Piece } from "./piece.ts";

export interface Packing {
  changedPaths: readonly string[];
  words: ChangeWords;
  files: RepositoryFiles;
  install: Pick<InstallGuidance, "rules" | "notes" | "librarySettings" | "budgetChars">;
  library: Library;
  /** A description is given only the library. */
  isReview: boolean;
}

export interface PackedGuidance {
  context: string;
  library: string;
  libraryOnDemand: boolean;
  /** What is left for the library tool. */
  libraryBudgetChars: number;
  sources: GuidanceSource[];
  citables: Citable[];
  warnings: string[];
}

const NO_PIECES: FilePieces = { pieces: [], extras: [], notes: new Map() };
const USUAL_LIBRARY_CHARS = DEFAULT_SETTINGS.skills.max_skills_tokens * CHARS_PER_TOKEN;

/** Whoever gives the library more than its usual share means that to come on top. */
function budgetOf(chars: number, settings: LibrarySettings, hasSkills: boolean): Budget {
  const share = settings.max_skills_tokens * CHARS_PER_TOKEN;
  return {
    chars: chars + (hasSkills ? Math.max(0, share - USUAL_LIBRARY_CHARS) : 0),
    // A list that took the whole share would leave none to load a skill with.
    libraryChars: settings.loading === "on_demand" ? Math.floor(share / 2) : share,
  };
}

/** The focus, then the nearest scope first. Among equals, rules come before conventions and notes. */
function contextPieces({ files, install }: Packing, fromFiles: FilePieces): Piece[] {
  const {
    near = [],
    rules = [],
    conventions = [],
  } = Object.groupBy(fromFiles.pieces, ({ nearness, source }) => {
    if (nearness > 0) return "near";
    return source.kind === "agent_file" ? "conventions" : "rules";
  });
  return [
    ...focusPieces(files.config.focus ?? [], filesSetting(files, "focus")[0] ?? ""),
    ...near.sort((a, b) => b.nearness - a.nearness),
    ...rules,
    ...rulePieces(install),
    ...conventions,
    ...notePieces(install),
  ];
}

function fileCandidates({ files }: RepositoryFiles, { notes }: FilePieces): Candidate[] {
  return files.map(({ kind, path, leftOut, config = {}, skip = [] }) => ({
    kind,
    name: path,
    note: leftOut ?? notes.get(path),
    isSetting: Object.keys(config).length + skip.length > 0,
  }));
}

/** Fills one budget from every source, and accounts for each. */
export async function packGuidance(packing: Packing): Promise<PackedGuidance> {
  const { files, install, words, isReview } = packing;
  const settings = { ...install.librarySettings, ...files.config.skills };
  const skills = await libraryPieces(packing.library, settings, words);
  const fromFiles = isReview ? filePieces(files, packing.changedPaths, words) : NO_PIECES;
  const budget = budgetOf(install.budgetChars, settings, skills.pieces.length > 0);
  const { context, library, placements } = pack(
    [...(isReview ? contextPieces(packing, fromFiles) : []), ...skills.pieces, ...fromFiles.extras],
    budget,
  );

  const candidates = [
    ...(isReview ? fileCandidates(files, fromFiles) : []),
    ...Array.from(skills.notes, ([name, note]): Candidate => ({ kind: "library", name, note })),
  ];
  const limit = `limits.guidance_chars (${install.budgetChars})`;
  const isCrowded = budget.chars - context.length < budget.libraryChars;
  const { sources, warnings } = accountFor(candidates, placements, {
    context: limit,
    library: isCrowded ? limit : `skills.max_skills_tokens (${settings.max_skills_tokens})`,
  });
  const known = new Set([...skills.names, ...files.files.map(({ topic }) => topic?.name)]);
  const unknown = settings.pin?.filter((name) => !known.has(name)) ?? [];
  const onDemand = settings.loading === "on_demand" && library !== "";
  const listed = sources.reduce(
    (sum, it) => sum + (it.kind === "library" && it.chars ? it.chars + 1 : 0),
    -1,
  );
  return {
    context,
    library,
    libraryOnDemand: onDemand,
    libraryBudgetChars: onDemand ? settings.max_skills_tokens * CHARS_PER_TOKEN - listed : 0,
    sources,
    citables: citablesOf(placements, files.commit, budget.chars),
    warnings: [
      ...skills.warnings,
      ...unknown.map((name) => `skills.pin: no skill that is read here is named "${name}".`),
      ...warnings,
    ],
  };
}
