import { z } from "zod";

import type { FindingContent } from "../contract/finding-content.ts";
import { digest } from "../platform/text/digest.ts";
import { type AnswerFormat, BOOLEAN, objectOf, Prose, STRING } from "./answers/format.ts";
import { converse } from "./conversation.ts";
import { TOOL_ALLOWANCE } from "./effort.ts";
import type { EnginePorts, ModelChoice } from "./input.ts";
import type { EngineFailure } from "./outcome.ts";
import { disputePrompt } from "./prompts/judge.ts";
import { codeTools } from "./tools/code.ts";

export interface Dispute {
  finding: FindingContent;
  /** The objection, in the words of the agent or author who made it. */
  claim: string;
  models: ModelChoice;
}

export interface DisputeRuling {
  kind: "ruled";
  conceded: boolean;
  reason: string;
}

const DISPUTE_FORMAT: AnswerFormat<Omit<DisputeRuling, "kind">> = {
  schema: objectOf({ reason: STRING, conceded: BOOLEAN }),
  reader: z.object({ reason: Prose, conceded: z.boolean() }),
};

/** The judge checks an objection against the code, with no memory in view. */
export async function judgeDispute(
  { finding, claim, models }: Dispute,
  ports: EnginePorts,
): Promise<DisputeRuling | EngineFailure> {
  const outcome = await converse(
    {
      key: `dispute-${digest(finding.path, finding.title, claim)}`,
      prompt: disputePrompt(finding, claim),
      format: DISPUTE_FORMAT,
      tools: codeTools(ports.code),
      allowance: TOOL_ALLOWANCE.quick,
      model: models.judge,
      models,
    },
    ports,
  );
  return outcome.kind === "failed" ? outcome : { kind: "ruled", ...outcome.answer };
}
