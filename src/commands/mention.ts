import type { Verb } from "../contract/vocabulary.ts";
import { shownLines } from "./prose.ts";

// Not part of an address, a path, a longer login (`@claude-bot`) or a team (`@claude/core`).
const MENTION = /(?<![\p{L}\p{N}_@/.+-])@([\w-]+)(?![\w-]|[/.@][\p{L}\p{N}])/gu;
const DESCRIBE = /^(?:\[bot\])?[\s,:;.!/-]*describe(?![\p{L}\p{N}_-])/iu;

export function mentionsHandle(body: string, handles: readonly string[]): boolean {
  const lowered = body.toLowerCase();
  return handles.some((handle) => lowered.includes(`@${handle.toLowerCase()}`));
}

/** What a comment asks for. Only the word after the first mention is read. */
export function askedVerb(body: string, handles: readonly string[]): Verb | null {
  if (!mentionsHandle(body, handles)) return null;
  const names = new Set(handles.map((handle) => handle.toLowerCase()));
  for (const prose of shownLines(body)) {
    for (const match of prose.matchAll(MENTION)) {
      if (!names.has(match[1]?.toLowerCase() ?? "")) continue;
      return DESCRIBE.test(prose.slice(match.index + match[0].length)) ? "describe" : "review";
    }
  }
  return null;
}
