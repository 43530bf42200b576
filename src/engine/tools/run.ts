import type { ContentBlockParam, ToolUseBlock } from "@anthropic-ai/sdk/resources/messages";

import { sideBySide } from "../../platform/side-by-side.ts";
import type { Journal } from "../input.ts";
import { failure, type Tool, type ToolCall } from "./tool.ts";

const ALLOWANCE_USED =
  "You have no tool calls left. Give your final answer now, from what you have read.";

export interface ToolAccess {
  /** Names the conversation's entries in the journal. The same on every attempt at a run. */
  key: string;
  tools: Tool[];
  /** How many tool calls the conversation may make. */
  allowance: number;
}

/**
 * Runs the calls of one turn together, so that its searches share a pass over the repository.
 * Returns them in the order asked, and the blocks that answer them.
 */
export async function runTools(
  uses: readonly ToolUseBlock[],
  earlier: readonly ToolCall[],
  { key, tools, allowance }: ToolAccess,
  journal: Journal,
): Promise<{ calls: ToolCall[]; content: ContentBlockParam[] }> {
  const asked = uses.map((use, index) => ({
    ...use,
    number: earlier.length + index + 1,
    tool: tools.find(({ definition }) => definition.name === use.name),
  }));

  // Calls of a tool that looks at its earlier results form one line. Any other stands alone.
  const lines = Map.groupBy(asked, ({ tool, number }) => (tool?.isOrdered ? tool : number));
  const finished = await sideBySide([...lines.values()], Infinity, async (line) => {
    const done: (ToolCall & { id: string; number: number })[] = [];
    for (const { id, name, input, number, tool } of line) {
      const result = await journal.once(`${key}/tool-${number}`, async () => {
        if (number > allowance) return failure("Not run: no tool calls are left.");
        return tool ? tool.run(input, [...earlier, ...done]) : failure("There is no such tool.");
      });
      done.push({ id, number, name, input, result });
    }
    return done;
  });

  const calls = finished.flat().sort((a, b) => a.number - b.number);
  const content = calls.map(({ id, result }): ContentBlockParam => {
    const outcome = result.isError ? { is_error: true } : {};
    return { type: "tool_result", tool_use_id: id, content: result.text, ...outcome };
  });
  // The end of the allowance is said in words: changing `tools` or `tool_choice` would forfeit the cache.
  if (earlier.length + calls.length >= allowance)
    content.push({ type: "text", text: ALLOWANCE_USED });
  return { calls, content };
}
