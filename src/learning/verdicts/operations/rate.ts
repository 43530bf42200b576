import type { RatedFinding } from "../../../contract/api/findings.ts";
import * as api from "../../../contract/api/verdicts.ts";
import { type Rating, REASONS, type VerdictReason } from "../../../contract/verdict.ts";
import type { Context } from "../../../install/operations/context.ts";
import { operation } from "../../../install/operations/operation.ts";
import { Fault } from "../../../platform/fault.ts";
import { applyVerdict } from "../apply.ts";
import { authorityOn } from "../authority.ts";
import { isReasonFor, reasonNamed } from "../reasons.ts";
import { type FindingInput, onFinding } from "./subject.ts";

interface RatingInput extends FindingInput {
  rating: Rating;
  reason?: string | null;
  note?: string | null;
}

function reasonOf({ rating, reason: typed }: RatingInput): VerdictReason | null {
  if (!typed) return null;
  const reason = reasonNamed(typed);
  if (reason && isReasonFor(rating, reason)) return reason;
  const known = REASONS[rating].join(", ");
  throw new Fault(
    "invalid",
    `reason: for ${rating}, must be one of ${known}. Other words go in note.`,
  );
}

function rate(input: RatingInput, context: Context): Promise<{ finding: RatedFinding }> {
  const { actor } = context;
  const reason = reasonOf(input);
  return onFinding(context, input, async (scope, finding) =>
    applyVerdict(scope, finding, {
      kind: input.rating,
      reason,
      note: input.note || null,
      account: actor.account,
      authority: await authorityOn(scope, finding, actor),
      key: `request:${crypto.randomUUID()}`,
      at: Date.now(),
    }),
  );
}

export const rateFinding = operation(api.rateFinding, { scope: "reviews:write" }, rate);

export const dismissFinding = operation(
  api.dismissFinding,
  { scope: "reviews:write" },
  (input, context) => rate({ ...input, rating: "down" }, context),
);
