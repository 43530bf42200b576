import { z } from "zod";

// The part of the Messages API that the stand-in speaks. Every object is strict, so the sampling
// parameters that this API version removed are refused along with any other unknown field.

const cache_control = z
  .strictObject({ type: z.literal("ephemeral"), ttl: z.enum(["5m", "1h"]).optional() })
  .nullish();
const jsonObject = z.record(z.string(), z.unknown());
const toolName = z.string().regex(/^[\w-]{1,64}$/);
const text = z.string().refine((value) => value.isWellFormed(), "has a lone surrogate");
const filledText = text.regex(/\S/, "text content blocks must contain non-whitespace text");

const TextBlock = z.strictObject({
  type: z.literal("text"),
  text: filledText,
  citations: z.null().optional(),
  cache_control,
});

const Block = z.discriminatedUnion("type", [
  TextBlock,
  z.strictObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() }),
  z.strictObject({
    type: z.literal("tool_use"),
    id: z.string(),
    name: toolName,
    input: jsonObject,
    caller: z.strictObject({ type: z.literal("direct") }).optional(),
    cache_control,
  }),
  z.strictObject({
    type: z.literal("tool_result"),
    tool_use_id: z.string(),
    content: z.union([text, z.array(TextBlock)]).optional(),
    is_error: z.boolean().optional(),
    cache_control,
  }),
]);
export type Block = z.infer<typeof Block>;

/** A plain string is short for one text block. */
function asBlocks(content: unknown): unknown {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

const Turn = z.strictObject({
  role: z.enum(["user", "assistant"]),
  content: z.preprocess(asBlocks, z.array(Block).min(1, "must have non-empty content")),
});
export type Turn = z.infer<typeof Turn>;

const Tool = z.strictObject({
  type: z.literal("custom").nullish(),
  name: toolName,
  description: z.string().optional(),
  input_schema: z.looseObject({ type: z.literal("object") }),
  strict: z.boolean().optional(),
  cache_control,
});

export const PromptRequest = z.strictObject({
  model: z.string(),
  messages: z.array(Turn).min(1),
  system: z.preprocess((value) => asBlocks(value || []), z.array(TextBlock)).default([]),
  tools: z.array(Tool).default([]),
  tool_choice: z
    .strictObject({
      type: z.enum(["auto", "none", "any", "tool"]),
      name: toolName.optional(),
      disable_parallel_tool_use: z.boolean().optional(),
    })
    .optional(),
  thinking: z.looseObject({ type: z.enum(["adaptive", "enabled", "disabled"]) }).optional(),
  output_config: z
    .strictObject({
      effort: z.enum(["low", "medium", "high", "xhigh", "max"]).nullish(),
      format: z.strictObject({ type: z.literal("json_schema"), schema: jsonObject }).nullish(),
    })
    .optional(),
  cache_control,
});
export type PromptRequest = z.infer<typeof PromptRequest>;

export const MessageRequest = PromptRequest.extend({
  max_tokens: z.int().min(1),
  stream: z.boolean().optional(),
  stop_sequences: z.array(z.string()).optional(),
  metadata: z.strictObject({ user_id: z.string().nullish() }).optional(),
});
export type MessageRequest = z.infer<typeof MessageRequest>;
