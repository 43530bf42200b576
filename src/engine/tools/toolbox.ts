import { z } from "zod";

import { shorten } from "../../platform/text/lines.ts";
import { ProseOrNull, STRING } from "../answers/format.ts";
import type { DescribeInput, EnginePorts } from "../input.ts";
import { codeTools } from "./code.ts";
import { defineTool, failure, success, type Tool } from "./tool.ts";

const LOAD_SKILL = "load_skill";
const CUT_MARK = "\n[truncated]";

function libraryTool(ports: EnginePorts): Tool {
  return defineTool({
    name: LOAD_SKILL,
    description: "Load a library skill by name, or one of the reference files that it mentions.",
    properties: { name: STRING, reference: STRING },
    required: ["name"],
    isOrdered: true,
    input: z.object({ name: z.string().trim().min(1), reference: ProseOrNull }),
    async run({ name, reference }, earlier) {
      const room = earlier
        .filter((call) => call.name === LOAD_SKILL && !call.result.isError)
        .reduce((left, call) => left - call.result.text.length, ports.libraryBudgetChars);
      if (room <= CUT_MARK.length + 1) return failure("The budget for library skills is used up.");
      const text = await ports.readLibrary(name, reference);
      if (!text) return failure("The library has no such skill or reference.");
      return success(text.length <= room ? text : shorten(text, room - CUT_MARK.length) + CUT_MARK);
    },
  });
}

/** What reviewers, the judge and the describer can all use. Every tool is read-only. */
export function toolsFor({ guidance, change }: DescribeInput, ports: EnginePorts): Tool[] {
  const hasLibrary = guidance.libraryOnDemand && guidance.library !== "";
  return [...codeTools(ports.code, change.files), ...(hasLibrary ? [libraryTool(ports)] : [])];
}
