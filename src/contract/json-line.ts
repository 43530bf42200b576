import type { z } from "zod";

import { describeIssues } from "./describe-issues.ts";

/** One line of a JSON Lines file. A blank line has no row, and a problem names its line. */
export function parseJsonLine<Schema extends z.ZodType>(
  line: string,
  number: number,
  schema: Schema,
): { rows: z.output<Schema>[] } | { problem: string } {
  const text = line.trim();
  if (text === "") return { rows: [] };
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { problem: `Line ${number} is not JSON in UTF-8: ${error.message}` };
  }
  const row = schema.safeParse(value);
  if (!row.success) return { problem: `Line ${number}: ${describeIssues(row.error)}` };
  return { rows: [row.data] };
}
