import { Buffer } from "node:buffer";

import type { ModelRequest } from "../model/model.ts";
import { digest } from "../platform/text/digest.ts";
import type { CallBound } from "./prices.ts";

/** For what the API adds: its instructions on tools and structured output, and turn markers. */
const ADDED_TOKENS = 2000;

/** Prompt sizes that the provider reported, by the name of the prompt. */
export type KnownPrompts = ReadonlyMap<string, number>;

interface BoundedCall extends CallBound {
  /** The name under which to keep this prompt's reported size. */
  promptName: string;
}

interface Piece {
  text: string;
  usesHourCache: boolean;
}

/**
 * No token is shorter than a byte, which holds for CJK, emoji and base64 where "four characters a
 * token" does not. A tokenizer may normalise first, and that can lengthen a text.
 */
function mostTokensIn(text: string): number {
  return Math.max(Buffer.byteLength(text), Buffer.byteLength(text.normalize("NFKC")));
}

/** Cache markers are left out: they move from turn to turn, and are not tokens. */
function pieceOf(value: unknown): Piece {
  let usesHourCache = false;
  const text = JSON.stringify(value, (key, field: { type?: unknown; ttl?: unknown } | null) => {
    if (key !== "cache_control" || field?.type !== "ephemeral") return field;
    usesHourCache ||= field.ttl === "1h";
    return undefined;
  });
  return { text, usesHourCache };
}

/**
 * Bytes overstate code about threefold. So where a request extends a prompt whose size was
 * reported, as each turn of a conversation does, only what is new is counted in bytes.
 */
export function boundCall(request: ModelRequest, known: KnownPrompts): BoundedCall {
  const { messages, max_tokens: output, ...preamble } = request;
  const pieces = [preamble, ...messages].map(pieceOf);
  let promptName = "";
  let tokens = 0;
  for (const { text } of pieces) {
    promptName = digest(promptName, text);
    tokens = known.get(promptName) ?? tokens + mostTokensIn(text);
  }
  const usesHourCache = pieces.some((piece) => piece.usesHourCache);
  return { prompt: tokens + ADDED_TOKENS, output, usesHourCache, promptName };
}
