import { faultsOnlyTheComment } from "../../src/contract/verdict.ts";
import type { HiddenBy } from "../../src/contract/vocabulary.ts";

export const HIDERS: Record<HiddenBy, string> = {
  evidence: "Hidden by the evidence check",
  judge: "Hidden by the judge",
  duplicate: "Hidden as a duplicate",
  learning: "Hidden by a learning",
  verdict: "Hidden by an earlier verdict",
  policy: "Hidden by policy",
  suppression: "Hidden because a person rejected it before",
  preference: "Hidden by the preference filter",
  outdated: "Hidden as outdated",
};

/** What a person's dismissal does, which depends on the finding and on their reason. */
export function reachOfDismissal(
  { isProtected, repo }: { isProtected: boolean; repo: string },
  reason: string | undefined,
): string {
  if (isProtected)
    return "It is critical or about security, so it closes on this pull request only.";
  return faultsOnlyTheComment(reason ?? null)
    ? "It closes on this pull request only. This reason faults the comment, so a later review may raise the complaint again."
    : `It closes, and later reviews of ${repo} leave the same finding out until you reopen it.`;
}
