import type { z } from "zod";

import { describeIssues } from "../../src/contract/describe-issues.ts";
import { Rejection } from "./api-error.ts";
import { traitsOf } from "./catalogue.ts";
import { type Prefix, promptSize, readPrompt, signatureAfter } from "./prompt.ts";
import { MessageRequest, PromptRequest, type Turn } from "./request.ts";
import { checkSchemas } from "./schema-rules.ts";

const API_VERSION = "2026-10-21";
const MAX_BREAKPOINTS = 4;

function demand(holds: boolean, message: string, status?: number): void {
  if (!holds) throw new Rejection(message, status);
}

function parse<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  const result = schema.safeParse(body);
  if (!result.success) throw new Rejection(describeIssues(result.error));
  return result.data;
}

export function bearerKey(headers: Headers): string {
  return /^Bearer (.+)$/.exec(headers.get("authorization") ?? "")?.[1] ?? "";
}

export function checkHeaders(headers: Headers, keys: ReadonlySet<string> | null): void {
  const key = bearerKey(headers);
  demand(keys ? keys.has(key) : key !== "", "Invalid or missing bearer key", 401);
  const version = headers.get("anthropic-version");
  demand(version === API_VERSION, `anthropic-version: must be ${API_VERSION}`);
}

function checkAgainstModel(request: PromptRequest): void {
  const { isRecent, alwaysThinks, takesEffort } = traitsOf(request.model);
  const choice = request.tool_choice?.type;
  const thinking = request.thinking?.type ?? "adaptive";
  const unsupported = `is not supported by ${request.model}`;
  if (isRecent) {
    demand(choice !== "any" && choice !== "tool", `tool_choice: '${choice}' ${unsupported}`);
    demand(request.messages.at(-1)?.role === "user", `messages: prefill ${unsupported}`);
  }
  demand(!alwaysThinks || thinking === "adaptive", `thinking: '${thinking}' ${unsupported}`);
  demand(takesEffort || !request.output_config?.effort, `output_config.effort ${unsupported}`);
}

function checkToolResults(turn: Turn | undefined, previous: Turn | undefined, path: string): void {
  const asked = (previous?.content ?? []).flatMap((b) => (b.type === "tool_use" ? b.id : []));
  const blocks = turn?.content ?? [];
  const answered = blocks.flatMap((b) => (b.type === "tool_result" ? b.tool_use_id : []));
  const missing = asked.filter((id) => !answered.includes(id));
  demand(missing.length === 0, `${path}: tool_use without a tool_result: ${missing.join(", ")}`);
  demand(answered.length === asked.length, `${path}: a tool_result answers no tool_use`);
  const comeFirst = blocks.slice(0, asked.length).every((block) => block.type === "tool_result");
  demand(comeFirst, `${path}: tool_result blocks must come before any text`);
}

function checkTurns({ messages, model }: PromptRequest): void {
  for (const [index, turn] of [...messages, undefined].entries()) {
    const path = `messages.${index}`;
    checkToolResults(turn, messages[index - 1], path);
    if (!turn) continue;
    const types = turn.content.map((block) => block.type);
    const foreign = turn.role === "user" ? ["tool_use", "thinking"] : ["tool_result"];
    demand(!types.some((type) => foreign.includes(type)), `${path}: wrong block for ${turn.role}`);
    demand(
      types.at(-1) !== "thinking",
      `${path}: The final block in an assistant message cannot be \`thinking\`.`,
    );
    if (types.includes("tool_use") && traitsOf(model).alwaysThinks) {
      demand(types[0] === "thinking", `${path}: the thinking block of this turn was dropped`);
    }
  }
}

function checkPrefixes(prompt: Prefix[]): void {
  const ttls = prompt.flatMap(({ ttl }) => ttl ?? []);
  demand(
    ttls.length <= MAX_BREAKPOINTS,
    `A maximum of ${MAX_BREAKPOINTS} blocks with cache_control may be provided. Found ${ttls.length}.`,
  );
  demand(!ttls.join().includes("5m,1h"), "cache_control: a 1h block must not follow a 5m block");
  for (const [index, { signature }] of prompt.entries()) {
    const isIntact = signature === undefined || signature === signatureAfter(prompt[index - 1]);
    demand(isIntact, "Invalid signature in thinking block: what came before it was changed");
  }
}

function checkPrompt(request: PromptRequest): Prefix[] {
  const names = new Set(request.tools.map((tool) => tool.name));
  demand(names.size === request.tools.length, "tools: names must be unique");
  checkAgainstModel(request);
  checkTurns(request);
  checkSchemas(request);
  const prompt = readPrompt(request);
  checkPrefixes(prompt);
  return prompt;
}

export function acceptCountRequest(body: unknown): Prefix[] {
  return checkPrompt(parse(PromptRequest, body));
}

export function acceptMessageRequest(body: unknown): { request: MessageRequest; prompt: Prefix[] } {
  const request = parse(MessageRequest, body);
  const prompt = checkPrompt(request);
  const { contextTokens, outputTokens } = traitsOf(request.model);
  const size = promptSize(prompt);
  demand(request.max_tokens <= outputTokens, `max_tokens: ${request.max_tokens} > ${outputTokens}`);
  demand(size <= contextTokens, `prompt is too long: ${size} tokens > ${contextTokens} maximum`);
  return { request, prompt };
}
