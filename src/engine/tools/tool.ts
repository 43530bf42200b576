import type { Tool as ToolDefinition } from "@anthropic-ai/sdk/resources/messages";
import type { z } from "zod";

import { describeIssues } from "../../contract/describe-issues.ts";

/** Plain data, so that the journal can store it. */
export interface ToolResult {
  text: string;
  isError: boolean;
}

export interface ToolCall {
  name: string;
  input: unknown;
  result: ToolResult;
}

/** Tools keep no state: a replayed call does not run, so `earlier` is all that they may know. */
export interface Tool {
  definition: ToolDefinition;
  /** Its calls in one turn run one after another, each with those before it in `earlier`. */
  isOrdered?: boolean;
  run(input: unknown, earlier: readonly ToolCall[]): Promise<ToolResult>;
}

export function success(text: string): ToolResult {
  return { text, isError: false };
}

export function failure(text: string): ToolResult {
  return { text, isError: true };
}

interface ToolSpecification<Input> {
  name: string;
  description: string;
  properties: Record<string, { type: string }>;
  required: string[];
  isOrdered?: boolean;
  input: z.ZodType<Input>;
  run: (input: Input, earlier: readonly ToolCall[]) => Promise<ToolResult>;
}

export function defineTool<Input>(tool: ToolSpecification<Input>): Tool {
  const { name, description, properties, required, isOrdered } = tool;
  return {
    isOrdered,
    definition: {
      name,
      description,
      input_schema: { type: "object", properties, required, additionalProperties: false },
    },
    async run(input, earlier) {
      const parsed = tool.input.safeParse(input);
      if (!parsed.success) return failure(`Invalid input. ${describeIssues(parsed.error)}`);
      return tool.run(parsed.data, earlier);
    },
  };
}
