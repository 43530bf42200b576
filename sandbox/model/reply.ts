import type { RefusalStopDetails, StopReason } from "@anthropic-ai/sdk/resources/messages";

import type { PromptUsage } from "./cache.ts";
import { traitsOf } from "./catalogue.ts";
import { countTokens, type Prefix, signatureAfter } from "./prompt.ts";
import type { Block, MessageRequest } from "./request.ts";

/** Billed, though the block comes back empty, as it does from the real API by default. */
const THINKING_TOKENS = 32;

type AnswerBlock =
  | { type: "text"; text: string }
  | { type: "tool_use"; name: string; input: unknown };

export interface Answer {
  content: AnswerBlock[];
  stopReason: StopReason;
  refusalCategory?: RefusalStopDetails["category"];
}

export type Usage = PromptUsage & { output_tokens: number };

export type ReplyBlock =
  | Extract<Block, { type: "text" | "thinking" }>
  | { type: "tool_use"; id: string; name: string; input: unknown; caller: { type: "direct" } };

export interface Reply {
  id: string;
  type: "message";
  role: "assistant";
  model: string;
  content: ReplyBlock[];
  stop_reason: StopReason;
  stop_sequence: null;
  stop_details: RefusalStopDetails | null;
  usage: Usage;
}

function newId(prefix: string): string {
  return `${prefix}_standin${crypto.randomUUID().replaceAll("-", "").slice(0, 16)}`;
}

function tokensIn(block: AnswerBlock): number {
  return countTokens(block.type === "text" ? block.text : JSON.stringify(block));
}

/** An answer longer than `room` tokens breaks off there, as a real one would. */
function fitAnswer(answer: Answer, room: number): Answer & { tokens: number } {
  const content: AnswerBlock[] = [];
  let tokens = 0;
  for (const block of answer.content) {
    const share = (room - tokens) / tokensIn(block);
    if (share < 1) {
      const text = block.type === "text" ? block.text.slice(0, block.text.length * share) : "";
      if (text) content.push({ type: "text", text: text.toWellFormed() });
      return { content, stopReason: "max_tokens", tokens: room };
    }
    content.push(block);
    tokens += tokensIn(block);
  }
  return { ...answer, tokens: answer.stopReason === "max_tokens" ? room : tokens };
}

function toReplyBlock(block: AnswerBlock): ReplyBlock {
  if (block.type === "text") return { ...block, citations: null };
  return { ...block, id: newId("toolu"), caller: { type: "direct" } };
}

function thinks(request: MessageRequest, answer: Answer): boolean {
  if (answer.stopReason === "refusal" && answer.content.length === 0) return false;
  if (request.thinking) return request.thinking.type !== "disabled";
  return traitsOf(request.model).alwaysThinks;
}

export function buildReply(
  request: MessageRequest,
  prompt: Prefix[],
  answer: Answer,
  usage: PromptUsage,
): Reply {
  const thinkingTokens = thinks(request, answer)
    ? Math.min(THINKING_TOKENS, request.max_tokens)
    : 0;
  const { content, stopReason, tokens } = fitAnswer(answer, request.max_tokens - thinkingTokens);
  const signature = signatureAfter(prompt.at(-1));
  const thinking: ReplyBlock[] = thinkingTokens
    ? [{ type: "thinking", thinking: "", signature }]
    : [];
  const category = answer.refusalCategory ?? null;
  return {
    id: newId("msg"),
    type: "message",
    role: "assistant",
    model: request.model,
    content: [...thinking, ...content.map(toReplyBlock)],
    stop_reason: stopReason,
    stop_sequence: null,
    stop_details:
      stopReason === "refusal" ? { type: "refusal", category, explanation: null } : null,
    usage: { ...usage, output_tokens: thinkingTokens + tokens },
  };
}
