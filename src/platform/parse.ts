import type { z } from "zod";

import { describeIssues } from "../contract/describe-issues.ts";
import { Fault } from "./fault.ts";

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (!result.success) throw new Fault("invalid", describeIssues(result.error));
  return result.data;
}
