import type { Settings } from "../../contract/settings.ts";
import type { Model } from "../../model/model.ts";
import { Fault } from "../../platform/fault.ts";
import { type AnswerFormat, readAnswer } from "./format.ts";

/** One call to the drafter, with no tools. The answer is null if it is cut short or malformed. */
export async function askOnce<Answer>(
  model: Model,
  models: Settings["models"],
  question: { instructions: string; material: string; format: AnswerFormat<Answer> },
): Promise<{ answer: Answer | null; stopReason: string | null }> {
  const { instructions, material, format } = question;
  const reply = await model.call({
    model: models.drafter,
    max_tokens: models.max_tokens,
    system: instructions,
    output_config: { format: { type: "json_schema", schema: format.schema } },
    messages: [{ role: "user", content: material }],
  });
  if (reply.kind === "refused") throw new Fault("over_budget", reply.reason);
  const { content, stop_reason: stopReason } = reply.message;
  const text = content.map((block) => (block.type === "text" ? block.text : "")).join("");
  return { answer: stopReason === "end_turn" ? readAnswer(text, format) : null, stopReason };
}
