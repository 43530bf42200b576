import type { GuidanceGiven } from "../../contract/guidance.ts";

/** Pieces of one section are given together, under its intro. */
export interface Section {
  intro: string;
  /** The library is a prompt text of its own, with a share of the budget. */
  isLibrary?: boolean;
  /** Its pieces are items of one list. */
  isList?: boolean;
  isFenced?: boolean;
  isLast?: boolean;
}

/** What every kind of guidance becomes for one change: a text with a scope and an origin. */
export interface Piece {
  source: GuidanceGiven;
  section: Section;
  text: string;
  /** Where in a file the text is, and how it is spelled there. */
  origin?: { path: string; line: number; written?: string };
  /** The changed files that it applies to, and how a prompt says so. Absent for all of them. */
  scope?: { paths: ReadonlySet<string>; label: string };
  /** Its place within its section. */
  position: number;
  /** Further reading takes only the room that is left, and is not missed with a warning. */
  isOptional?: boolean;
  /** The least room in which it is cut and not left out. */
  leastRoom?: number;
}

export interface Placement {
  piece: Piece;
  state: "read" | "cut" | "no_room" | "repeat";
  /** What the prompt has of it. */
  kept: string;
  /** The source that already said some or all of it. */
  repeats?: string;
}
