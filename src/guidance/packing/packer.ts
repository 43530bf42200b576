import { shorten } from "../../platform/text/lines.ts";
import { codeBlock } from "../../platform/text/markdown.ts";
import { outlineOf } from "../outline.ts";
import { someOf } from "../some-of.ts";
import type { Piece, Placement, Section } from "./piece.ts";
import { mergeCopies, nothingSaid } from "./repeats.ts";

export interface Budget {
  chars: number;
  /** How much of that the library's skills may take, apart from their intro. */
  libraryChars: number;
}

export interface Packed {
  context: string;
  library: string;
  /** In the order of the pieces. */
  placements: Placement[];
}

const LEAST_ROOM = 800;
/** So that long nearby files push out no other entirely, a third of the budget is kept for openings. */
const OPENING_CHARS = 4000;
const OPENINGS_SHARE = 1 / 3;
const NOTICE_CHARS = 200;
const MAX_LABEL_CHARS = 300;
const GAP = "\n\n";

function render({ section, scope }: Piece, text: string, isCut: boolean): string {
  const label = scope ? `Applies to ${shorten(scope.label, MAX_LABEL_CHARS)}:\n` : "";
  const mark = section.isLibrary ? "\n[truncated]" : "\n[section trimmed for length]";
  return label + (section.isFenced ? codeBlock(text, "markdown") : text) + (isCut ? mark : "");
}

/** The whole lines that fit, without a block of code that the cut would leave open. */
function openingOf(text: string, room: number): string {
  const lines = text.slice(0, Math.max(0, text.lastIndexOf("\n", room)));
  // A text of few, long lines is cut within one.
  const kept = lines.length >= room / 2 ? lines : shorten(text, room);
  const { unclosed } = outlineOf(kept, 0);
  return (unclosed ? kept.split("\n", unclosed.line - 1).join("\n") : kept).trimEnd();
}

/** The room kept for each piece's opening. What applies to every file has the first claim. */
function openings(pieces: readonly Piece[], budget: number): Map<Piece, number> {
  const kept = new Map<Piece, number>();
  let room = Math.floor(budget * OPENINGS_SHARE);
  const required = pieces.filter(({ isOptional }) => !isOptional);
  for (const piece of required.toSorted((a, b) => Number(!!a.scope) - Number(!!b.scope))) {
    const whole =
      piece.section.intro.length + render(piece, piece.text, false).length + 2 * GAP.length;
    const size = piece.leastRoom === Infinity ? whole : Math.min(whole, OPENING_CHARS);
    if (size > room) continue;
    kept.set(piece, size);
    room -= size;
  }
  return kept;
}

function textOf(placements: readonly Placement[]): string {
  const bySection = Map.groupBy(
    placements.filter(({ kept }) => kept),
    ({ piece }) => piece.section,
  );
  return [...bySection]
    .sort(([a], [b]) => Number(!!a.isLast) - Number(!!b.isLast))
    .map(([{ intro, isList }, placed]) => {
      const texts = placed
        .sort((a, b) => a.piece.position - b.piece.position)
        .map(({ piece, kept, state }) => render(piece, kept, state === "cut"));
      return intro + GAP + texts.join(isList ? "\n" : GAP);
    })
    .join(GAP);
}

/** Fits pieces into the budget, earlier ones first. One that does not fit keeps no later one out. */
export function pack(pieces: readonly Piece[], budget: Budget): Packed {
  const originals = mergeCopies(pieces);
  const reserved = openings(
    pieces.filter((piece) => !originals.has(piece)),
    budget.chars,
  );
  const said = nothingSaid();
  const opened = new Set<Section>();
  let left = budget.chars - NOTICE_CHARS - [...reserved.values()].reduce((a, b) => a + b, 0);
  let libraryLeft = budget.libraryChars + GAP.length;

  function place(piece: Piece): Placement {
    const { section, leastRoom = LEAST_ROOM } = piece;
    const original = originals.get(piece);
    if (original) return { piece, state: "repeat", kept: "", repeats: original.source.name };
    left += reserved.get(piece) ?? 0;
    const intro = opened.has(section) ? 0 : section.intro.length + GAP.length;
    const room = Math.min(left - intro, section.isLibrary ? libraryLeft : Infinity) - GAP.length;
    if (room < Math.min(leastRoom, piece.text.length)) return { piece, state: "no_room", kept: "" };

    // No more than the budget can be given, whatever is dropped as a repeat.
    const isEndless = piece.text.length > 2 * budget.chars;
    const { text, repeats } = said.without(piece, shorten(piece.text, 2 * budget.chars));
    if (text === "") return { piece, state: isEndless ? "no_room" : "repeat", kept: "", repeats };
    const isCut = isEndless || render(piece, text, false).length > room;
    const textRoom = room - (render(piece, text, true).length - text.length);
    if (isCut && (room < leastRoom || textRoom <= 0)) return { piece, state: "no_room", kept: "" };
    const kept = isCut ? openingOf(text, textRoom) : text;
    if (kept === "") return { piece, state: "no_room", kept };

    const size = render(piece, kept, isCut).length + GAP.length;
    left -= intro + size;
    if (section.isLibrary) libraryLeft -= size;
    opened.add(section);
    said.add(piece, kept);
    return { piece, state: isCut ? "cut" : "read", kept, repeats };
  }

  const placements = pieces.map(place);
  const { library = [], context = [] } = Object.groupBy(placements, ({ piece }) =>
    piece.section.isLibrary ? "library" : "context",
  );
  const missed = context.filter(({ state, piece }) => state === "no_room" && !piece.isOptional);
  const names = someOf([...new Set(missed.map(({ piece }) => piece.source.name))]);
  const notice = names && shorten(`Left out for length: ${names}.`, NOTICE_CHARS);
  return {
    context: [textOf(context), notice].filter(Boolean).join(GAP),
    library: textOf(library),
    placements,
  };
}
