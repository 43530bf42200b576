import { sideBySide } from "../platform/side-by-side.ts";
import { REVIEW_FORMAT, type ReviewAnswer } from "./answers/review.ts";
import type { ChangeInContext } from "./context/gather.ts";
import { type Answered, CONVERSATIONS_AT_ONCE, converse } from "./conversation.ts";
import type { MissedPart } from "./coverage.ts";
import { TOOL_ALLOWANCE } from "./effort.ts";
import type { EnginePorts, ReviewInput } from "./input.ts";
import type { EngineFailure } from "./outcome.ts";
import { diffSection, relatedSection } from "./prompts/change.ts";
import { paragraphs } from "./prompts/listing.ts";
import {
  reviewerInstructions,
  reviewerOverview,
  reviewerTask,
  rolesFor,
} from "./prompts/reviewer.ts";
import type { LoadedDiffs } from "./reading.ts";
import type { ToolCall } from "./tools/tool.ts";
import { toolsFor } from "./tools/toolbox.ts";

/** The rest of the run's cap is kept for the judge. */
export const REVIEWERS_SHARE = 0.7;

type Outcome = Answered<ReviewAnswer> | EngineFailure;

/** One part, and what came of each role's reading of it. */
interface Seat {
  index: number;
  part: ChangeInContext["parts"][number];
  outcomes: Outcome[];
}

interface Proposals {
  /** By part and then by role, however the calls were timed. */
  answers: ReviewAnswer[];
  /** What the reviewers who answered looked up. */
  calls: ToolCall[];
  /** The parts that no reviewer finished. */
  missed: MissedPart[];
  /** A sentence for each thing that went wrong. */
  problems: string[];
}

function proposalsOf(seats: readonly Seat[], roleNames: readonly string[]): Proposals {
  const proposals: Proposals = { answers: [], calls: [], missed: [], problems: [] };
  for (const { part, outcomes } of seats) {
    const isRead = outcomes.some(({ kind }) => kind === "answered");
    for (const [position, outcome] of outcomes.entries()) {
      if (outcome.kind === "answered") {
        proposals.answers.push(outcome.answer);
        proposals.calls.push(...outcome.calls);
        continue;
      }
      if (isRead) proposals.problems.push(`The ${roleNames[position]} review did not finish.`);
      else if (position === outcomes.length - 1) proposals.missed.push({ part, failure: outcome });
      proposals.problems.push(outcome.reason);
    }
  }
  return proposals;
}

/**
 * Every part gets its first reader, and then the rest of the panel. What a conversation is asked
 * depends only on the wave before it, never on timing, so a journal replays to the same result.
 */
export async function runReviewers(
  input: ReviewInput,
  loaded: LoadedDiffs,
  { parts }: ChangeInContext,
  ports: EnginePorts,
): Promise<Proposals> {
  const instructions = reviewerInstructions(input.guidance);
  const overview = reviewerOverview(input, loaded);
  const roles = rolesFor(input.effort);
  const seats = parts.map((part, index): Seat => ({ index, part, outcomes: [] }));

  function review(
    { index, part, outcomes }: Seat,
    position: number,
    onReply?: () => void,
  ): Promise<Outcome> {
    const [first] = outcomes;
    const raised = first?.kind === "answered" ? first.answer.comments : [];
    const role = roles[position] ?? null;
    const code = paragraphs(diffSection(part, index, parts.length), relatedSection(part.related));
    const task = reviewerTask(input, { role, raised, isSplit: parts.length > 1 });
    return converse(
      {
        key: `part-${index + 1}/reviewer-${position + 1}`,
        prompt: { instructions, material: [overview, code], task },
        format: REVIEW_FORMAT,
        tools: toolsFor(input, ports),
        allowance: TOOL_ALLOWANCE[input.effort],
        model: input.models.reviewer,
        models: input.models,
        thinking: input.effort === "deep" ? "high" : "medium",
        share: REVIEWERS_SHARE,
        onReply,
      },
      ports,
    );
  }

  // Calls that start together all pay to write the cache, so the others wait for one reply.
  const cacheWritten = Promise.withResolvers<boolean>();
  await sideBySide(seats, CONVERSATIONS_AT_ONCE, async (seat) => {
    if (seat.index > 0 && !(await cacheWritten.promise)) return;
    try {
      seat.outcomes[0] = await review(seat, 0, () => cacheWritten.resolve(true));
      cacheWritten.resolve(true);
    } finally {
      // This counts only if the first call threw, which ends the attempt at the run.
      cacheWritten.resolve(false);
    }
  });

  const refusal = seats
    .flatMap(({ outcomes }) => outcomes)
    .find((outcome) => outcome.kind === "failed" && outcome.refused);
  const panel = roles.flatMap((_, position) =>
    position === 0 ? [] : seats.map((seat) => ({ seat, position })),
  );
  await sideBySide(panel, CONVERSATIONS_AT_ONCE, async ({ seat, position }) => {
    seat.outcomes[position] = refusal ?? (await review(seat, position));
  });
  return proposalsOf(
    seats,
    roles.map((role) => role?.name ?? ""),
  );
}
