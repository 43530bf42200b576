import type { FindingContent } from "../contract/finding-content.ts";
import { REVIEW_FORMAT, type ReviewAnswer } from "./answers/review.ts";
import { type Answered, converse } from "./conversation.ts";
import type { MissedPart } from "./coverage.ts";
import { TOOL_ALLOWANCE } from "./effort.ts";
import type { EnginePorts, ReviewInput } from "./input.ts";
import type { EngineFailure } from "./outcome.ts";
import { splitIntoParts } from "./parts.ts";
import { diffSection } from "./prompts/change.ts";
import {
  reviewerInstructions,
  reviewerOverview,
  reviewerTask,
  rolesFor,
} from "./prompts/reviewer.ts";
import type { LoadedDiffs } from "./reading.ts";
import { toolsFor } from "./tools/toolbox.ts";

/** The rest of the run's cap is kept for the judge. */
const REVIEWERS_SHARE = 0.7;

interface Proposals {
  answers: ReviewAnswer[];
  /** The parts that no reviewer finished. */
  missed: MissedPart[];
  /** A sentence for each thing that went wrong. */
  problems: string[];
}

/** Reviewers run one after another, since a cache entry exists only once the call that writes it has begun. */
export async function runReviewers(
  input: ReviewInput,
  loaded: LoadedDiffs,
  ports: EnginePorts,
): Promise<Proposals> {
  const parts = splitIntoParts(loaded.diffs);
  const instructions = reviewerInstructions(input.guidance);
  const overview = reviewerOverview(input, loaded);
  const proposals: Proposals = { answers: [], missed: [], problems: [] };
  let refusal: EngineFailure | null = null;

  for (const [index, part] of parts.entries()) {
    const material = [overview, diffSection(part, index, parts.length)];
    const raised: FindingContent[] = [];
    const failures: { role: string; failure: EngineFailure }[] = [];
    const roles = rolesFor(input.effort);

    for (const [position, role] of roles.entries()) {
      const task = reviewerTask(input, { role, raised, isSplit: parts.length > 1 });
      const outcome: Answered<ReviewAnswer> | EngineFailure =
        refusal ??
        (await converse(
          {
            key: `part-${index + 1}/reviewer-${position + 1}`,
            prompt: { instructions, material, task },
            format: REVIEW_FORMAT,
            tools: toolsFor(input.guidance, ports),
            allowance: TOOL_ALLOWANCE[input.effort],
            model: input.models.reviewer,
            models: input.models,
            share: REVIEWERS_SHARE,
          },
          ports,
        ));
      if (outcome.kind === "answered") {
        proposals.answers.push(outcome.answer);
        raised.push(...outcome.answer.comments);
      } else {
        failures.push({ role: role?.name ?? "", failure: outcome });
        if (outcome.refused) refusal = outcome;
      }
    }

    const last = failures.at(-1);
    if (last && failures.length === roles.length) {
      proposals.missed.push({ part, failure: last.failure });
    } else {
      proposals.problems.push(...failures.map(({ role }) => `The ${role} review did not finish.`));
    }
    proposals.problems.push(...failures.map(({ failure }) => failure.reason));
  }
  return proposals;
}
