import { z } from "zod";

import { Severity } from "../../contract/vocabulary.ts";

type JsonSchema = Record<string, unknown>;

/**
 * What the model is asked for, and what is accepted from it. They differ on purpose: the schema
 * keeps to the narrow subset that structured output allows, and the reader forgives drift.
 */
export interface AnswerFormat<Answer> {
  schema: JsonSchema;
  reader: z.ZodType<Answer>;
}

export const STRING = { type: "string" };
export const INTEGER = { type: "integer" };
export const BOOLEAN = { type: "boolean" };
export const STRING_OR_NULL = { type: ["string", "null"] };
export const INTEGER_OR_NULL = { type: ["integer", "null"] };

export function objectOf(properties: Record<string, JsonSchema>): JsonSchema {
  const required = Object.keys(properties);
  return { type: "object", properties, required, additionalProperties: false };
}

export function listOf(properties: Record<string, JsonSchema>): JsonSchema {
  return { type: "array", items: objectOf(properties) };
}

export function enumOf(words: readonly string[]): JsonSchema {
  return { type: "string", enum: words };
}

export const Prose = z.string().trim().catch("");
export const ProseOrNull = z.string().trim().min(1).nullable().catch(null);
export const PositiveOrNull = z.coerce.number().int().positive().nullable().catch(null);

/** `Should-Fix`, `should_fix` and `should fix` are one word. */
export const Word = Prose.transform((text) => text.toLowerCase().replace(/[\s_-]+/g, ""));

const FOREIGN_SEVERITIES = new Map<string, Severity>([
  ["blocker", "critical"],
  ["blocking", "high"],
  ["mustfix", "high"],
  ["major", "high"],
  ["error", "high"],
  ["shouldfix", "medium"],
  ["warning", "medium"],
  ["minor", "low"],
  ["question", "low"],
  ["suggestion", "low"],
  ["info", "nit"],
  ["nitpick", "nit"],
  ["trivial", "nit"],
]);

export const SeverityOrNull = Word.transform(
  (word) => Severity.safeParse(word).data ?? FOREIGN_SEVERITIES.get(word) ?? null,
);

/** Null unless the text holds one JSON object of the right shape. A fence around it is fine. */
export function readAnswer<Answer>(text: string, format: AnswerFormat<Answer>): Answer | null {
  let json: unknown;
  try {
    json = JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    return null;
  }
  return format.reader.safeParse(json).data ?? null;
}
