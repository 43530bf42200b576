import type { MessageParam } from "@anthropic-ai/sdk/resources/messages";

import { readTurn, type ReplyFault } from "../model/reply.ts";
import { type Thinking, withLessThinking } from "../model/thinking.ts";
import { type AnswerFormat, readAnswer } from "./answers/format.ts";
import type { EnginePorts, ModelChoice } from "./input.ts";
import type { EngineFailure } from "./outcome.ts";
import { firstRequest, type Prompt } from "./prompts/request.ts";
import { runTools, type ToolAccess } from "./tools/run.ts";
import type { ToolCall } from "./tools/tool.ts";

export interface Conversation<Answer> extends ToolAccess {
  prompt: Prompt;
  format: AnswerFormat<Answer>;
  model: string;
  models: Pick<ModelChoice, "fallback" | "maxTokens">;
  /** Default `medium`. */
  thinking?: Thinking;
  share?: number;
  /** Called with each reply. From the first on, other conversations can read what it cached. */
  onReply?: () => void;
}

export interface Answered<Answer> {
  kind: "answered";
  answer: Answer;
  calls: ToolCall[];
}

const FAILURE_REASONS: Record<ReplyFault, string> = {
  refusal: "The model declined to answer.",
  context: "The conversation outgrew the model's context window.",
  cut_off: "The model's answer was cut off at `models.max_tokens`.",
  invalid: "The model gave no valid answer.",
};

const ASK_AGAIN = {
  cut_off:
    "Your reply ran out of room and was discarded. Answer now, briefly: keep what matters most and use short sentences.",
  invalid: "That was not a valid answer. Reply now with only the JSON object that was asked for.",
};

/** A Worker may have six connections waiting for headers, and tools and the journal need some. */
export const CONVERSATIONS_AT_ONCE = 4;

/** Turns allowed beyond the tool allowance: for the answer, one retry, and a pause or two. */
const SPARE_TURNS = 4;

function say(text: string): MessageParam {
  return { role: "user", content: [{ type: "text", text }] };
}

/** One append-only history. A cut-off or invalid answer is asked for again within it. */
async function attempt<Answer>(
  conversation: Conversation<Answer>,
  ports: EnginePorts,
  mayRetry: boolean,
): Promise<
  Answered<Answer> | EngineFailure | { kind: "stopped"; cause: ReplyFault; retried: boolean }
> {
  const { key, prompt, format, tools, model, models, share, allowance } = conversation;
  let request = await ports.journal.once(`${key}/request`, async () =>
    firstRequest(prompt, {
      model,
      maxTokens: models.maxTokens,
      thinking: conversation.thinking ?? "medium",
      tools: tools.map((tool) => tool.definition),
      schema: format.schema,
    }),
  );
  const messages = [...request.messages];
  const calls: ToolCall[] = [];
  let retried = !mayRetry;
  let spareTurns = SPARE_TURNS;

  for (let number = 1; spareTurns > 0; number += 1) {
    const reply = await ports.journal.once(`${key}/reply-${number}`, () =>
      ports.model.call({ ...request, messages: [...messages] }, { share }),
    );
    if (reply.kind === "refused") return { ...reply, kind: "failed", refused: true };
    conversation.onReply?.();
    const turn = readTurn(reply.message);
    const uses = turn.kind === "unusable" ? [] : turn.toolUses;
    if (uses.length === 0 || calls.length >= allowance) spareTurns -= 1;
    if (turn.kind !== "unusable") messages.push(...turn.history);

    if (uses.length > 0) {
      const ran = await runTools(uses, calls, conversation, ports.journal);
      calls.push(...ran.calls);
      messages.push({ role: "user", content: ran.content });
      continue;
    }
    if (turn.kind === "paused") {
      // Current models reject a request that ends on their own turn.
      messages.push(say("Continue."));
      continue;
    }
    const answer = turn.kind === "finished" ? readAnswer(turn.text, format) : null;
    if (answer !== null) return { kind: "answered", answer, calls };

    const cause = turn.kind === "unusable" ? turn.cause : "invalid";
    if (retried || cause === "refusal" || cause === "context") {
      return { kind: "stopped", cause, retried };
    }
    retried = true;
    if (cause === "cut_off") request = withLessThinking(request);
    messages.push(say(ASK_AGAIN[cause]));
  }
  return { kind: "stopped", cause: "invalid", retried: true };
}

/** History cannot be trimmed or moved to another model, so these two retries start afresh. */
function restarted<Answer>(first: Conversation<Answer>, cause: ReplyFault): Conversation<Answer> {
  const key = `${first.key}/retry`;
  if (cause === "refusal") return { ...first, key, model: first.models.fallback };
  const allowance = Math.floor(first.allowance / 5);
  const task = `${first.prompt.task}\n\nRoom is short: make at most ${allowance} tool calls, and be brief.`;
  return { ...first, key, allowance, prompt: { ...first.prompt, task } };
}

/**
 * Runs the tool loop to a valid answer, with one retry. Every request, reply and tool result
 * passes through the journal, so a rerun sends the same bytes and pays only for what is missing.
 */
export async function converse<Answer>(
  conversation: Conversation<Answer>,
  ports: EnginePorts,
): Promise<Answered<Answer> | EngineFailure> {
  let outcome = await attempt(conversation, ports, true);
  if (outcome.kind === "stopped" && !outcome.retried) {
    outcome = await attempt(restarted(conversation, outcome.cause), ports, false);
  }
  if (outcome.kind !== "stopped") return outcome;
  return { kind: "failed", reason: FAILURE_REASONS[outcome.cause], refused: false };
}
