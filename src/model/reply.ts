import type {
  ContentBlock,
  Message,
  MessageParam,
  ToolUseBlock,
} from "@anthropic-ai/sdk/resources/messages";

/** Why a reply cannot be used. */
export type ReplyFault = "refusal" | "cut_off" | "context" | "invalid";

export type Turn =
  | { kind: "unusable"; cause: ReplyFault }
  | {
      /** `paused`: the model has more to say, and waits to be told to go on. */
      kind: "finished" | "paused";
      text: string;
      toolUses: ToolUseBlock[];
      /** The reply as the next request must repeat it. Empty if nothing in it may be repeated. */
      history: MessageParam[];
    };

const REPLY_FAULTS = new Map<Message["stop_reason"], ReplyFault | null>([
  ["end_turn", null],
  ["stop_sequence", null],
  ["tool_use", null],
  ["pause_turn", null],
  ["refusal", "refusal"],
  ["max_tokens", "cut_off"],
  ["model_context_window_exceeded", "context"],
]);

/**
 * Thinking blocks are signed, so they go back unchanged. The API answers 400 to a blank text block
 * and to a turn that ends in thinking, although the model itself produces both.
 */
function historyOf(content: readonly ContentBlock[]): MessageParam[] {
  const filled = content.filter((block) => block.type !== "text" || block.text.trim() !== "");
  const last = filled.findLastIndex(
    ({ type }) => type !== "thinking" && type !== "redacted_thinking",
  );
  return last === -1 ? [] : [{ role: "assistant", content: filled.slice(0, last + 1) }];
}

/** A reply that was stopped may end inside a block, so none of its content is given. */
export function readTurn({ stop_reason, content }: Message): Turn {
  const cause = REPLY_FAULTS.get(stop_reason);
  // What the table lacks is `schema_enforcement_failed`, or a reason newer than this code.
  if (cause !== null) return { kind: "unusable", cause: cause ?? "invalid" };
  return {
    kind: stop_reason === "pause_turn" ? "paused" : "finished",
    text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    toolUses: content.filter((block) => block.type === "tool_use"),
    history: historyOf(content),
  };
}

/** The provider's own word for why it stopped, to show to a person. */
export function describeStop({ stop_reason }: Message): string {
  return stop_reason ?? "no reason";
}
