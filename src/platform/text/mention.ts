import { shownLines } from "./comment-lines.ts";

// Not part of an address, a path, a longer login (`@claude-bot`) or a team (`@claude/core`).
const MENTION = /(?<![\p{L}\p{N}_@/.+-])@([\w-]+)(?![\w-]|[/.@][\p{L}\p{N}])/gu;

function mentionsHandle(body: string, handles: readonly string[]): boolean {
  const lowered = body.toLowerCase();
  return handles.some((handle) => lowered.includes(`@${handle.toLowerCase()}`));
}

/** The rest of the line after a comment's first mention of us. Null if its prose has none. */
export function textAfterMention(body: string, handles: readonly string[]): string | null {
  if (!mentionsHandle(body, handles)) return null;
  const names = new Set(handles.map((handle) => handle.toLowerCase()));
  for (const prose of shownLines(body)) {
    for (const match of prose.matchAll(MENTION)) {
      if (names.has(match[1]?.toLowerCase() ?? ""))
        return prose.slice(match.index + match[0].length);
    }
  }
  return null;
}

/** What `textAfterMention` gave, without the punctuation and the "please" before its first word. */
export function wordsAfterHandle(text: string): string {
  return text.replace(/^(?:\[bot\])?[\s,:;.!/-]*(?:please[\s,]+)?/i, "");
}

export function runVerbAfter(text: string): "review" | "describe" | null {
  const [word] = /^(?:review|describe)(?![\p{L}\p{N}_-])/iu.exec(wordsAfterHandle(text)) ?? [];
  if (!word) return null;
  return word.toLowerCase() === "review" ? "review" : "describe";
}

/** Nothing after `review` or `describe` may reach a model, so no prompt quotes such a comment. */
export function asksForRun(body: string, handles: readonly string[]): boolean {
  return runVerbAfter(textAfterMention(body, handles) ?? "") !== null;
}
