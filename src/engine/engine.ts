import { readWithContext } from "./context/gather.ts";
import { coverageOf, shortfallOf } from "./coverage.ts";
import { checkEvidence } from "./evidence/check.ts";
import { headOf } from "./evidence/head.ts";
import type { EnginePorts, ReviewInput } from "./input.ts";
import { runJudge } from "./judge/judge.ts";
import type { EngineFailure, Review } from "./outcome.ts";
import { loadDiffs } from "./reading.ts";
import { runReviewers } from "./reviewers.ts";
import { summaryOf } from "./summary.ts";

/** Reviewers propose, the evidence check holds that against the head, and the judge decides. */
export async function reviewChange(
  input: ReviewInput,
  ports: EnginePorts,
): Promise<Review | EngineFailure> {
  const loaded = loadDiffs(input, input.increment);
  const reading = await readWithContext(loaded, ports);

  const { answers, calls, missed, problems } = await runReviewers(input, loaded, reading, ports);
  const lastMissed = missed.at(-1);
  if (answers.length === 0 && lastMissed) return lastMissed.failure;

  const head = headOf(input.change.files, ports.code);
  const comments = answers.flatMap((answer) => answer.comments);
  const proposed = await checkEvidence(comments, input.threads, head, ports.code);

  const context = { input, seen: { diffs: reading.diffs, calls }, head };
  const { findings, rulings, failures } = await runJudge(proposed, context, ports);
  const unjudged = failures.flatMap(({ reason }) => [
    "The judge did not finish, so some findings are unchecked.",
    reason,
  ]);

  const coverage = coverageOf(input.change, loaded, missed);
  return {
    kind: "reviewed",
    summary: summaryOf(answers, findings, coverage),
    findings,
    rulings,
    coverage,
    shortfall: shortfallOf(coverage, [...problems, ...unjudged]),
  };
}
