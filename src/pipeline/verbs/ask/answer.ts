import { z } from "zod";

import type { Coverage } from "../../../contract/run-output.ts";
import { type AnswerFormat, objectOf, STRING } from "../../../engine/answers/format.ts";
import { converse } from "../../../engine/conversation.ts";
import { coverageOf } from "../../../engine/coverage.ts";
import { TOOL_ALLOWANCE } from "../../../engine/effort.ts";
import type { EnginePorts, ReviewInput } from "../../../engine/input.ts";
import type { EngineFailure } from "../../../engine/outcome.ts";
import { splitIntoParts } from "../../../engine/parts.ts";
import { changeOverview, diffSection, threadsSection } from "../../../engine/prompts/change.ts";
import { fenced, fencedRecords, paragraphs, section } from "../../../engine/prompts/listing.ts";
import { GROUND_RULES } from "../../../engine/prompts/request.ts";
import { loadDiffs } from "../../../engine/reading.ts";
import { codeTools } from "../../../engine/tools/code.ts";

export interface Answered {
  answer: string;
  coverage: Coverage;
}

const INSTRUCTIONS = `You answer one question that a developer asked about a pull request. ${GROUND_RULES}

Answer from the diff and the code, and read whatever the answer depends on before you give it. Cite paths and lines. Say plainly what the code cannot tell you. Answer what was asked and do not review the change; you cannot approve it, change it or close a finding. Write \`answer\` as a short Markdown comment, the answer first, in the language of the question.`;

const FORMAT: AnswerFormat<{ answer: string }> = {
  schema: objectOf({ answer: STRING }),
  reader: z.object({ answer: z.string().trim().min(1) }),
};

function findingsSection({ earlier }: ReviewInput): string {
  const records = earlier.map(({ number, state, path, line, severity, title }) => {
    return { label: `F${number}`, state, path, line, severity, title };
  });
  return section("Findings so far", records.length > 0 ? fencedRecords("earlier", records) : "");
}

/** One conversation. Of a diff in several parts it is given the first, and reads on by tool. */
export async function answerQuestion(
  question: string,
  input: ReviewInput,
  ports: EnginePorts,
): Promise<{ kind: "done"; result: Answered } | EngineFailure> {
  const loaded = loadDiffs(input, null);
  const [first, ...rest] = splitIntoParts(loaded.diffs);
  const outcome = await converse(
    {
      key: "answer",
      prompt: {
        instructions: paragraphs(INSTRUCTIONS, input.guidance.context),
        material: [
          paragraphs(
            changeOverview(input, loaded),
            first ? diffSection(first, 0, rest.length + 1) : "",
            rest.length > 0
              ? "The other parts are not shown. Read their files if you need them."
              : "",
          ),
        ],
        task: paragraphs(
          findingsSection(input),
          threadsSection(input.threads),
          section("The question", fenced("question", question)),
        ),
      },
      format: FORMAT,
      tools: codeTools(ports.code, input.change.files),
      allowance: TOOL_ALLOWANCE.standard,
      model: input.models.reviewer,
      models: input.models,
    },
    ports,
  );
  if (outcome.kind === "failed") return outcome;
  const coverage = coverageOf(input.change, loaded, []);
  return { kind: "done", result: { ...outcome.answer, coverage } };
}
