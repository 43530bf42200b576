import { z } from "zod";

const Block = z.object({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().optional(),
  name: z.string().optional(),
  input: z.record(z.string(), z.unknown()).optional(),
  tool_use_id: z.string().optional(),
  content: z.unknown().optional(),
  is_error: z.boolean().optional(),
});

const Content = z.union([
  z.string().transform((text): z.infer<typeof Block>[] => [{ type: "text", text }]),
  z.array(Block),
]);

const Format = z.object({ schema: z.object({ properties: z.looseObject({}).optional() }) });

const Request = z.object({
  system: Content.default([]),
  messages: z.array(z.object({ role: z.string(), content: Content })),
  tools: z.array(z.object({ name: z.string() })).default([]),
  output_config: z.object({ format: Format.nullish() }).optional(),
});

interface FinishedCall {
  name: string;
  input: Record<string, unknown>;
  result: string;
  isError: boolean;
}

/** A request as a model would take it in. Behaviours know nothing else about the run. */
export interface Transcript {
  system: string;
  /** The text of the first user turn. */
  prompt: string;
  /** The top-level properties of the output schema. */
  answerFields: string[];
  tools: string[];
  calls: FinishedCall[];
  toolTurns: number;
  /** True once it has been told to stop calling tools. */
  mustAnswer: boolean;
}

function textOf(blocks: readonly z.infer<typeof Block>[]): string {
  return blocks.flatMap((block) => block.text ?? []).join("\n\n");
}

export function readTranscript(request: unknown): Transcript {
  const { system, messages, tools, output_config } = Request.parse(request);
  const blocks = messages.flatMap((message) => message.content);
  const results = new Map(blocks.map((block) => [block.tool_use_id, block]));
  const calls = blocks
    .filter((block) => block.type === "tool_use")
    .map(({ id, name = "", input = {} }) => ({
      name,
      input,
      result: textOf(Content.catch([]).parse(results.get(id)?.content)),
      isError: results.get(id)?.is_error ?? false,
    }));
  return {
    system: textOf(system),
    prompt: textOf(messages[0]?.content ?? []),
    answerFields: Object.keys(output_config?.format?.schema.properties ?? {}),
    tools: tools.map((tool) => tool.name),
    calls,
    toolTurns: messages.filter(({ content }) => content.some(({ type }) => type === "tool_use"))
      .length,
    mustAnswer: messages
      .slice(1)
      .some(({ role, content }) => role === "user" && /no tool calls left/.test(textOf(content))),
  };
}

/** The lines inside the last `data:LABEL` fence. A fence within another is only text. */
export function fencedLines(text: string, label: string): string[] {
  let open: { fence: string; lines: string[] } | null = null;
  let found: string[] = [];
  for (const line of text.split("\n")) {
    if (open) {
      if (line === open.fence) open = null;
      else open.lines.push(line);
      continue;
    }
    const [, fence, name] = /^(`{3,})data:(\S+)$/.exec(line) ?? [];
    if (!fence) continue;
    open = { fence, lines: [] };
    if (name === label) found = open.lines;
  }
  return found;
}

export function fencedRecords<Row>(text: string, label: string, row: z.ZodType<Row>): Row[] {
  return fencedLines(text, label)
    .filter(Boolean)
    .map((line) => row.parse(JSON.parse(line)));
}
