import type { Coverage, ReviewSummary } from "../contract/run-output.ts";
import { compareSeverity } from "../contract/vocabulary.ts";
import { shorten } from "../platform/text/lines.ts";
import type { ReviewAnswer } from "./answers/review.ts";
import type { ProposedFinding } from "./outcome.ts";
import { paragraphs } from "./prompts/listing.ts";

const MAX_ANALYSIS_CHARS = 6000;

/** `findings` are the answers' comments, in the same order, as the judge left them. */
export function summaryOf(
  answers: readonly ReviewAnswer[],
  findings: readonly ProposedFinding[],
  coverage: Coverage,
): ReviewSummary {
  const [first] = answers;
  if (!first) {
    const assessment =
      coverage.unread.length > 0
        ? "No changed file could be read."
        : "No changed file needed reading.";
    return { assessment, explainer: "", analysis: "" };
  }
  // One reviewer's "looks safe" must not head a review in which another found the worst fault.
  const authors = answers.flatMap((answer) => answer.comments.map(() => answer));
  const [worst] = findings
    .flatMap((finding, index) => (finding.hidden ? [] : [{ finding, author: authors[index] }]))
    .sort((a, b) => compareSeverity(a.finding.severity, b.finding.severity));
  const analyses = new Set(answers.map((answer) => answer.analysis));
  return {
    assessment: (worst?.author ?? first).assessment,
    explainer: first.explainer,
    analysis: shorten(paragraphs(...analyses), MAX_ANALYSIS_CHARS),
  };
}
