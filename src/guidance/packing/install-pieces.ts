import { type InstallGuidance, NoteKind } from "../../contract/guidance.ts";
import type { Piece, Section } from "./piece.ts";

const RULES: Section = {
  intro: "## Review Rules\n\nBreaking one of these is a finding too: quote the rule in it.",
  isList: true,
};

const FOCUS: Section = {
  intro: "## Focus\n\nThe team asks for particular attention to:",
  isLast: true,
};

const NOTE_TITLES: Record<NoteKind, string> = {
  conventions: "Conventions",
  patterns: "Patterns",
  architecture: "Architecture",
  custom_rules: "Custom rules",
};

export function rulePieces({ rules }: Pick<InstallGuidance, "rules">): Piece[] {
  return rules.map(({ name, text }, position) => ({
    source: { kind: "rule", name },
    section: RULES,
    text: `- ${name}: ${text.replaceAll("\n", "\n  ")}`,
    position,
    leastRoom: Infinity,
  }));
}

export function notePieces({ notes }: Pick<InstallGuidance, "notes">): Piece[] {
  return NoteKind.options.flatMap((kind): Piece[] => {
    const text = notes.find((note) => note.kind === kind)?.text;
    const section = { intro: `## Repository notes: ${NOTE_TITLES[kind]}` };
    return text ? [{ source: { kind: "note", name: kind }, section, text, position: 0 }] : [];
  });
}

/** `path` is the file that sets the focus. */
export function focusPieces(focus: readonly string[], path: string): Piece[] {
  const text = focus.map((item) => `- ${item}`).join("\n");
  return text
    ? [{ source: { kind: "policy", name: path }, section: FOCUS, text, position: 0 }]
    : [];
}
