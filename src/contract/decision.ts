import { z } from "zod";

/** What a person does with a staged finding, and what all the decisions about one come to. */
export const Standing = z.enum(["kept", "edited", "dropped"]);
export type Standing = z.infer<typeof Standing>;

/**
 * `retracted` takes back one rater's verdict, as when a reaction is removed. `withdrawn` is an
 * unhiding or a reopening: a person's lifts every earlier rejection. `conceded` and `upheld` are
 * the judge's answers to an agent's `down`, and name that agent as their actor.
 */
export const VerdictKind = z.enum(["up", "down", "retracted", "withdrawn", "conceded", "upheld"]);

/** The last three need not concern a finding. */
export const OutcomeKind = z.enum([
  "accepted",
  "fixed",
  "unaddressed",
  "false_positive",
  "dismissed",
  "thread_resolved",
  "thread_unresolved",
  "agent_miss",
  "gate_regret",
  "security_advisory",
]);
export type OutcomeKind = z.infer<typeof OutcomeKind>;

/** `posted` is nobody's decision: it enters a finding in the rates, and no list shows it. */
export const DecisionKind = z.enum([
  ...Standing.options,
  ...VerdictKind.options,
  ...OutcomeKind.options,
  "posted",
]);
export type DecisionKind = z.infer<typeof DecisionKind>;

export const DecisionSource = z.enum(["stage", "verdict", "outcome", "post"]);
export type DecisionSource = z.infer<typeof DecisionSource>;

/** Whose word a decision counts as. `system` is what Winnow saw or ruled for itself. */
export const Authority = z.enum(["person", "agent", "system"]);
export type Authority = z.infer<typeof Authority>;

export function sourceOf(kind: DecisionKind): DecisionSource {
  if (Standing.safeParse(kind).success) return "stage";
  if (VerdictKind.safeParse(kind).success) return "verdict";
  return kind === "posted" ? "post" : "outcome";
}
