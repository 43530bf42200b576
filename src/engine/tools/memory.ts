import { z } from "zod";

import { STRING } from "../answers/format.ts";
import type { PromptMemory } from "../input.ts";
import { withoutSpace } from "../locate.ts";
import { fenced } from "../prompts/listing.ts";
import { defineTool, failure, success, type Tool, type ToolCall } from "./tool.ts";

export type MemoryEntry = PromptMemory["entries"][number];

const OPEN_MEMORY = "open_memory";
const Input = z.object({ ref: z.string() });

export function findEntry(entries: readonly MemoryEntry[], ref: string): MemoryEntry | undefined {
  const wanted = withoutSpace(ref).toLowerCase();
  return entries.find((entry) => withoutSpace(entry.ref).toLowerCase() === wanted);
}

export function memoryTool(entries: readonly MemoryEntry[]): Tool {
  return defineTool({
    name: OPEN_MEMORY,
    description: "Show a memory entry whole, by its reference, such as `PR #12 F2`.",
    properties: { ref: STRING },
    required: ["ref"],
    input: Input,
    async run({ ref }) {
      const entry = findEntry(entries, ref);
      return entry ? success(fenced("memory", entry.text)) : failure("There is no such entry.");
    },
  });
}

/** The entries that a conversation saw whole. No other can justify a drop or a demotion. */
export function entriesSeenWhole(
  entries: readonly MemoryEntry[],
  calls: readonly ToolCall[],
): MemoryEntry[] {
  const opened = new Set(
    calls
      .filter((call) => call.name === OPEN_MEMORY && !call.result.isError)
      .map((call) => findEntry(entries, Input.parse(call.input).ref)),
  );
  return entries.filter((entry) => entry.shownWhole || opened.has(entry));
}
