import { collapseSpace } from "../../platform/text/lines.ts";
import { outlineOf } from "../outline.ts";
import type { Piece } from "./piece.ts";

/** A shorter paragraph, such as "For example:", may mean something else each time. */
const MIN_PARAGRAPH_CHARS = 40;

function covers(said: Piece, piece: Piece): boolean {
  return !said.scope || (piece.scope?.paths.isSubsetOf(said.scope.paths) ?? false);
}

/** Runs of lines between blank lines and headings. A block of code is never split. */
function paragraphsIn(text: string): string[] {
  const paragraphs = [""];
  for (const line of outlineOf(text, 0).sections.flatMap(({ lines }) => lines)) {
    const isBreak = line.kind === "text" && /^\s*$|^#/.test(line.text);
    if (isBreak) paragraphs.push(`${line.text}\n`, "");
    else paragraphs.push(`${paragraphs.pop()}${line.text}\n`);
  }
  return paragraphs;
}

/** Gives one text once, with the scopes of all its copies. Returns each dropped copy's original. */
export function mergeCopies(pieces: readonly Piece[]): Map<Piece, Piece> {
  const firsts = new Map<string, Piece>();
  const originals = new Map<Piece, Piece>();
  for (const piece of pieces.filter(({ section }) => !section.isLibrary)) {
    const key = collapseSpace(piece.text);
    const first = firsts.get(key);
    if (!first) firsts.set(key, piece);
    else originals.set(piece, first);
    if (!first?.scope) continue;
    const { paths, label } = first.scope;
    if (!piece.scope) delete first.scope;
    else if (!covers(first, piece)) {
      first.scope = {
        paths: paths.union(piece.scope.paths),
        label: `${label}; ${piece.scope.label}`,
      };
    }
  }
  return originals;
}

export interface Said {
  add(piece: Piece, text: string): void;
  /** Less the paragraphs that another source has said for every file that the piece applies to. */
  without(piece: Piece, text: string): { text: string; repeats?: string };
}

export function nothingSaid(): Said {
  const sayers = new Map<string, Piece[]>();
  return {
    add(piece, text) {
      if (piece.section.isLibrary) return;
      for (const key of paragraphsIn(text).map(collapseSpace)) {
        if (key.length < MIN_PARAGRAPH_CHARS || key.startsWith("#")) continue;
        sayers.set(key, [...(sayers.get(key) ?? []).slice(-20), piece]);
      }
    },
    without(piece, text) {
      if (sayers.size === 0 || piece.section.isLibrary) return { text };
      let repeats: string | undefined;
      const fresh = paragraphsIn(text).filter((paragraph) => {
        const sayer = sayers
          .get(collapseSpace(paragraph))
          ?.find((said) => said.source.name !== piece.source.name && covers(said, piece));
        repeats ??= sayer?.source.name;
        return !sayer;
      });
      if (!repeats) return { text };
      const hasWords = fresh.some((paragraph) => !/^\s*$|^#/.test(paragraph));
      return { text: hasWords ? fresh.join("").trim() : "", repeats };
    },
  };
}
