import { z } from "zod";

/** Most severe first. */
export const SEVERITIES = ["critical", "high", "medium", "low", "nit"] as const;
export const Severity = z.enum(SEVERITIES);
export type Severity = z.infer<typeof Severity>;

/** What holds the gate where no policy says otherwise. */
export const DEFAULT_BLOCK_ON: readonly Severity[] = ["critical", "high"];

export const Category = z.enum([
  "correctness",
  "security",
  "performance",
  "reliability",
  "testing",
  "maintainability",
  "style",
  "docs",
  "rules",
  "other",
]);
export type Category = z.infer<typeof Category>;

export const Verb = z.enum(["review", "describe", "ask"]);
export type Verb = z.infer<typeof Verb>;

/** The verbs that have a skill of their own, and that the API and the command line can start. */
export const SkillVerb = Verb.extract(["review", "describe"]);
export type SkillVerb = z.infer<typeof SkillVerb>;

/**
 * What started a run, weakest first: when triggers fold, the strongest decides what the run does.
 * A `request` comes from the dashboard or the API, and is always staged.
 */
export const Cause = z.enum(["push", "opened", "retarget", "mention", "request"]);
export type Cause = z.infer<typeof Cause>;

/** Cheapest first. */
export const Effort = z.enum(["quick", "standard", "deep"]);
export type Effort = z.infer<typeof Effort>;

export const RunStatus = z.enum([
  "queued",
  "running",
  "staged",
  "posted",
  "skipped",
  "refused",
  "failed",
]);
export type RunStatus = z.infer<typeof RunStatus>;

export const FindingStatus = z.enum([
  "staged",
  "open",
  "fixed",
  "dismissed",
  "false_positive",
  "wontfix",
  "hidden",
]);
export type FindingStatus = z.infer<typeof FindingStatus>;

/** The step that removed a finding, in the order in which the steps run. */
export const HiddenBy = z.enum([
  "evidence",
  "judge",
  "duplicate",
  "learning",
  "verdict",
  "policy",
  "suppression",
  "preference",
  "outdated",
]);
export type HiddenBy = z.infer<typeof HiddenBy>;

/** The causes that rest on what a team taught. */
export const LearnedHiding = HiddenBy.extract(["learning", "verdict", "suppression", "preference"]);

/** A GitHub account. The id identifies it; the login is for display and can change. */
export const Account = z.object({ id: z.number().int(), login: z.string() });
export type Account = z.infer<typeof Account>;

/** Negative when `a` is the more severe, so that sorting puts the worst first. */
export function compareSeverity(a: Severity, b: Severity): number {
  return SEVERITIES.indexOf(a) - SEVERITIES.indexOf(b);
}

/** Nothing that was learned may hide or lower such a finding. */
export function isProtected(finding: { severity: Severity; category?: Category }): boolean {
  return finding.severity === "critical" || finding.category === "security";
}

/** What a run waits for. */
export const Outage = z.object({
  service: z.enum(["github", "model"]),
  since: z.iso.datetime(),
  reason: z.string(),
  detail: z.string().describe("How the last try failed"),
});
export type Outage = z.infer<typeof Outage>;
