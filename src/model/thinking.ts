import type { ModelRequest } from "./model.ts";

/** How long the model thinks before it answers. The API calls this its effort. */
export type Thinking = "low" | "medium" | "high";

/** These answer 400 to any effort. */
const TAKES_NO_EFFORT = /^claude-(?:3|haiku-4|sonnet-4-[05]|opus-4-[01])\b/;

export function withThinking(request: ModelRequest, effort: Thinking): ModelRequest {
  if (TAKES_NO_EFFORT.test(request.model)) return request;
  return { ...request, output_config: { ...request.output_config, effort } };
}

/** Thinking counts against `max_tokens`, so less of it leaves more room for the answer. */
export function withLessThinking(request: ModelRequest): ModelRequest {
  return withThinking(request, request.output_config?.effort === "high" ? "medium" : "low");
}
