import type { Settings } from "../../contract/settings.ts";
import type { Model, ModelRequest } from "../../model/model.ts";
import { describeStop, readTurn } from "../../model/reply.ts";
import { type Thinking, withThinking } from "../../model/thinking.ts";
import { Fault } from "../../platform/fault.ts";
import { type AnswerFormat, readAnswer } from "./format.ts";

/** One call to the drafter, with no tools. The answer is null if it is cut short or malformed. */
export async function askOnce<Answer>(
  model: Model,
  models: Settings["models"],
  question: {
    instructions: string;
    material: string;
    format: AnswerFormat<Answer>;
    thinking?: Thinking;
  },
): Promise<{ answer: Answer | null; stopReason: string }> {
  const { instructions, material, format, thinking = "medium" } = question;
  const request: ModelRequest = {
    model: models.drafter,
    max_tokens: models.max_tokens,
    system: instructions,
    output_config: { format: { type: "json_schema", schema: format.schema } },
    messages: [{ role: "user", content: material }],
  };
  const reply = await model.call(withThinking(request, thinking));
  if (reply.kind === "refused") throw new Fault("over_budget", reply.reason);
  const turn = readTurn(reply.message);
  const answer = turn.kind === "finished" ? readAnswer(turn.text, format) : null;
  return { answer, stopReason: describeStop(reply.message) };
}
