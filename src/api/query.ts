import { z } from "zod";

import { Fault } from "../platform/fault.ts";

/** Below the wrappers that say nothing about a value's type. */
function coreOf(schema: unknown): unknown {
  if (schema instanceof z.ZodPipe) return coreOf(schema.in);
  const isWrapper =
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodNullable ||
    schema instanceof z.ZodDefault;
  return isWrapper ? coreOf(schema.def.innerType) : schema;
}

/** Text that does not fit stays text, so that validation refuses it by name. */
function convert(text: string, schema: unknown): unknown {
  const core = coreOf(schema);
  if (core instanceof z.ZodNumber) return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
  if (core instanceof z.ZodBoolean) return z.stringbool().safeParse(text).data ?? text;
  if (core instanceof z.ZodLiteral) {
    return [...core.values].find((value) => String(value) === text) ?? text;
  }
  if (core instanceof z.ZodUnion) {
    const readings = core.options.map((option) => convert(text, option));
    return readings.find((reading) => core.safeParse(reading).success) ?? text;
  }
  return text;
}

/** Reads a query as the JSON that `input` expects. A blank value counts as absent, as in a form. */
export function readQuery(query: URLSearchParams, input: z.ZodObject): Record<string, unknown> {
  const given = Map.groupBy(
    [...query].filter(([, text]) => text !== ""),
    ([name]) => name,
  );
  const entries = [...given].map(([name, pairs]): [string, unknown] => {
    const field = coreOf(input.shape[name]);
    if (field instanceof z.ZodArray) {
      return [name, pairs.map(([, text]) => convert(text, field.element))];
    }
    if (pairs.length > 1) throw new Fault("invalid", `${name}: given more than once`);
    return [name, pairs.map(([, text]) => convert(text, field))[0]];
  });
  return Object.fromEntries(entries);
}
