import { digest } from "../../src/platform/text/digest.ts";
import type { PromptRequest } from "./request.ts";

/** One block of the prompt, in the order in which the API reads them: tools, system, messages. */
export interface Prefix {
  /** Names this block and all before it. Cache markers are no part of it. */
  name: string;
  /** Of this block and all before it. */
  tokens: number;
  /** Set on a cache breakpoint. */
  ttl?: "5m" | "1h";
  /** Set on a thinking block. */
  signature?: string;
}

interface Markable {
  cache_control?: { ttl?: "5m" | "1h" } | null;
  signature?: string;
}

/** Not Claude's tokenizer: four ASCII characters make a token, and so does any other UTF-16 unit. */
export function countTokens(text: string): number {
  const ascii = text.replace(/[\u0080-\uffff]/g, "").length;
  return Math.ceil(ascii / 4) + text.length - ascii;
}

export function readPrompt(request: PromptRequest): Prefix[] {
  const prefixes: Prefix[] = [];
  let name = "";
  let tokens = countTokens(JSON.stringify(request.output_config?.format) ?? "");

  function add(place: string, { cache_control: marker, ...block }: Markable): void {
    const text = JSON.stringify(block);
    name = digest(name, place, text);
    tokens += countTokens(text);
    const ttl = marker ? (marker.ttl ?? "5m") : undefined;
    prefixes.push({ name, tokens, ttl, signature: block.signature });
  }

  for (const tool of request.tools) add("tool", tool);
  for (const block of request.system) add("system", block);
  for (const { role, content } of request.messages) for (const block of content) add(role, block);

  const last = prefixes.at(-1);
  if (last && request.cache_control) last.ttl ??= request.cache_control.ttl ?? "5m";
  return prefixes;
}

export function promptSize(prompt: Prefix[]): number {
  return prompt.at(-1)?.tokens ?? 0;
}

/** The signature of a thinking block that follows `history`. It needs no state, so it outlives a restart. */
export function signatureAfter(history: Prefix | undefined): string {
  return digest("stand-in thinking", history?.name ?? "");
}
