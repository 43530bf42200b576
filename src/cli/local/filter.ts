import { checkSuppression, MAX_CHECKED_FINDINGS } from "../../contract/api/suppression.ts";
import { FindingContent } from "../../contract/finding-content.ts";
import type { Hiding } from "../../engine/outcome.ts";
import { applyPolicy, pathsInReview } from "../../guidance/policy/policy.ts";
import type { Stakes } from "../../learning/decisions/authority.ts";
import { messageOf } from "../../platform/fault.ts";
import type { LocalRun } from "./run.ts";

interface Filtered {
  /** For each offer, why it is hidden, or null. */
  hidings: (Hiding | null)[];
  warnings: string[];
}

/** An install that fails now hides nothing, and costs nobody a review that was paid for. */
async function suppressed(
  { team }: LocalRun<unknown>,
  offers: readonly FindingContent[],
  stakes: Stakes | null,
): Promise<Filtered> {
  const { install, call } = team;
  const hidings: Filtered["hidings"] = [];
  if (!install || !call) return { hidings, warnings: [] };
  const question = {
    repo: install.repo,
    authorId: stakes?.authorId,
    blockOn: [...(stakes?.blockOn ?? [])],
  };
  try {
    for (let start = 0; start < offers.length; start += MAX_CHECKED_FINDINGS) {
      const some = offers.slice(start, start + MAX_CHECKED_FINDINGS);
      const findings = some.map((offer) => FindingContent.parse(offer));
      hidings.push(...(await call(checkSuppression, { ...question, findings })).hidings);
    }
    return { hidings, warnings: [] };
  } catch (error) {
    return {
      hidings,
      warnings: [`Findings that the team rejected may be shown. ${messageOf(error)}`],
    };
  }
}

/** The policy, and then the install's record of the findings that a person rejected. */
export async function filterOffers(
  run: LocalRun<unknown>,
  offers: readonly FindingContent[],
  stakes: Stakes | null = null,
): Promise<Filtered> {
  const { hidings, warnings } = await suppressed(run, offers, stakes);
  const inReview = pathsInReview(run.files, run.facts.coverage);
  const byPolicy = applyPolicy(run.guidance.policy, offers, inReview);
  return { hidings: byPolicy.map((hiding, index) => hiding ?? hidings[index] ?? null), warnings };
}
