import type { Description } from "../../contract/run-output.ts";
import { TOOL_ALLOWANCE } from "../effort.ts";
import type { DescribeInput, PromptGuidance } from "../input.ts";
import { fencedRecords, paragraphs, section } from "./listing.ts";
import { GROUND_RULES } from "./request.ts";

/** No rules, notes or profile: a description says what changed, and does not judge it. */
export function describerInstructions({ skill, library, language = "" }: PromptGuidance): string {
  return paragraphs(
    `You describe a pull request for the people who will review and merge it. ${GROUND_RULES}`,
    library,
    language,
    skill,
  );
}

/** `soFar` is what was written for the earlier parts of a split change. */
export function describerTask({ effort }: DescribeInput, soFar: Description | undefined): string {
  const task = `Describe the change. You have at most ${TOOL_ALLOWANCE[effort]} tool calls.`;
  if (!soFar) return section("Your task", task);
  const { type, summary, howToTest } = soFar;
  return paragraphs(
    section("From the earlier parts", fencedRecords("so-far", [{ type, summary, howToTest }])),
    section(
      "Your task",
      `${task} Revise the type, summary and test plan so that they cover this part too. List changes only for this part's files.`,
    ),
  );
}
