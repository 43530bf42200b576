import type { Policy } from "../contract/guidance.ts";
import type { Entry } from "../findings/reconcile.ts";
import { applyPolicy } from "../guidance/policy/policy.ts";
import type { Statement } from "../platform/database.ts";
import type { Hiding } from "../review/outcome.ts";
import type { PullScope } from "./pull-scope.ts";

/** For each offer, why it is hidden or null; and statements for the batch that stores the run. */
export async function filterFindings(
  _scope: PullScope,
  policy: Policy,
  offers: readonly Entry[],
): Promise<{ hidings: (Hiding | null)[]; statements: Statement[] }> {
  const contents = offers.map(({ content }) => content);
  return { hidings: applyPolicy(policy, contents), statements: [] };
}
