import type {
  ContentBlockParam,
  Message,
  MessageParam,
  ToolUseBlock,
} from "@anthropic-ai/sdk/resources/messages";

import { type AnswerFormat, readAnswer } from "./answers/format.ts";
import type { EnginePorts, ModelChoice } from "./input.ts";
import type { EngineFailure } from "./outcome.ts";
import { firstRequest, type Prompt } from "./prompts/request.ts";
import { failure, type Tool, type ToolCall } from "./tools/tool.ts";

export interface Conversation<Answer> {
  /** Names its entries in the journal. The same on every attempt at a run. */
  key: string;
  prompt: Prompt;
  format: AnswerFormat<Answer>;
  tools: Tool[];
  /** How many tool calls it may make. */
  allowance: number;
  model: string;
  models: Pick<ModelChoice, "fallback" | "maxTokens">;
  share?: number;
}

export interface Answered<Answer> {
  kind: "answered";
  answer: Answer;
  calls: ToolCall[];
}

type StopCause = keyof typeof FAILURE_REASONS;

const FAILURE_REASONS = {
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
const ALLOWANCE_USED =
  "You have no tool calls left. Give your final answer now, from what you have read.";

/** Turns allowed beyond the tool allowance: for the answer, one retry, and a pause or two. */
const SPARE_TURNS = 4;

function stopCauseOf({ stop_reason }: Message): StopCause | null {
  switch (stop_reason) {
    case "end_turn":
    case "stop_sequence":
    case "tool_use":
    case "pause_turn":
      return null;
    case "refusal":
      return "refusal";
    case "max_tokens":
      return "cut_off";
    case "model_context_window_exceeded":
      return "context";
    // `schema_enforcement_failed`, and any reason newer than this code.
    default:
      return "invalid";
  }
}

function textOf({ content }: Message): string {
  return content.map((block) => (block.type === "text" ? block.text : "")).join("");
}

/** The reply as history: unchanged, since thinking blocks are signed. The API rejects a turn with nothing in it. */
function echo(message: Message): MessageParam[] {
  const isBlank = message.content.every((block) => block.type === "text" && !block.text.trim());
  return isBlank ? [] : [{ role: "assistant", content: message.content }];
}

function say(text: string): MessageParam {
  return { role: "user", content: [{ type: "text", text }] };
}

/** Adds to `calls`, and returns the turn that answers every one of `uses`. */
async function runTools(
  uses: readonly ToolUseBlock[],
  calls: ToolCall[],
  { key, tools, allowance }: Conversation<unknown>,
  { journal }: EnginePorts,
): Promise<MessageParam> {
  const content: ContentBlockParam[] = [];
  for (const { id, name, input } of uses) {
    const result = await journal.once(`${key}/tool-${calls.length + 1}`, async () => {
      if (calls.length >= allowance) return failure("Not run: no tool calls are left.");
      const tool = tools.find(({ definition }) => definition.name === name);
      return tool ? tool.run(input, calls) : failure("There is no such tool.");
    });
    calls.push({ name, input, result });
    const outcome = result.isError ? { is_error: true } : {};
    content.push({ type: "tool_result", tool_use_id: id, content: result.text, ...outcome });
  }
  // The end of the allowance is said in words: changing `tools` or `tool_choice` would forfeit the cache.
  if (calls.length >= allowance) content.push({ type: "text", text: ALLOWANCE_USED });
  return { role: "user", content };
}

/** One append-only history. A cut-off or invalid answer is asked for again within it. */
async function attempt<Answer>(
  conversation: Conversation<Answer>,
  ports: EnginePorts,
  mayRetry: boolean,
): Promise<
  Answered<Answer> | EngineFailure | { kind: "stopped"; cause: StopCause; retried: boolean }
> {
  const { key, prompt, format, tools, model, models, share, allowance } = conversation;
  const request = await ports.journal.once(`${key}/request`, async () =>
    firstRequest(prompt, {
      model,
      maxTokens: models.maxTokens,
      tools: tools.map((tool) => tool.definition),
      schema: format.schema,
    }),
  );
  const messages = [...request.messages];
  const calls: ToolCall[] = [];
  let retried = !mayRetry;
  let spareTurns = SPARE_TURNS;

  for (let turn = 1; spareTurns > 0; turn += 1) {
    const reply = await ports.journal.once(`${key}/reply-${turn}`, () =>
      ports.model.call({ ...request, messages: [...messages] }, { share }),
    );
    if (reply.kind === "refused") return { kind: "failed", reason: reply.reason, refused: true };
    const { message } = reply;
    const stopped = stopCauseOf(message);
    const uses = stopped ? [] : message.content.filter((block) => block.type === "tool_use");
    if (uses.length === 0 || calls.length >= allowance) spareTurns -= 1;

    if (uses.length > 0) {
      messages.push(...echo(message), await runTools(uses, calls, conversation, ports));
      continue;
    }
    if (message.stop_reason === "pause_turn") {
      // Current models reject a request that ends on their own turn.
      messages.push(...echo(message), say("Continue."));
      continue;
    }
    const answer = stopped ? null : readAnswer(textOf(message), format);
    if (answer !== null) return { kind: "answered", answer, calls };

    const cause = stopped ?? "invalid";
    if (retried || cause === "refusal" || cause === "context") {
      return { kind: "stopped", cause, retried };
    }
    retried = true;
    // A reply that was stopped may end inside a block, so it never enters the history.
    messages.push(...(stopped ? [] : echo(message)), say(ASK_AGAIN[cause]));
  }
  return { kind: "stopped", cause: "invalid", retried: true };
}

/** History cannot be trimmed or moved to another model, so these two retries start afresh. */
function restarted<Answer>(first: Conversation<Answer>, cause: StopCause): Conversation<Answer> {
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
