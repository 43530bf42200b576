import { Verb } from "../../contract/vocabulary.ts";
import { textAfterMention } from "../../platform/text/mention.ts";

const DESCRIBE = /^(?:\[bot\])?[\s,:;.!/-]*describe(?![\p{L}\p{N}_-])/iu;

/** What a comment asks for. Only the word after the first mention is read. */
export function askedVerb(body: string, handles: readonly string[]): Verb | null {
  const text = textAfterMention(body, handles);
  if (text === null) return null;
  return DESCRIBE.test(text) ? "describe" : "review";
}
