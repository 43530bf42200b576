import type { RatedFinding } from "../../contract/api/findings.ts";
import type { Finding } from "../../findings/store.ts";
import type { PullScope } from "../../jobs/pull-scope.ts";
import { readCase } from "../../jobs/verdicts/settle.ts";
import { verdictViews } from "../../verdicts/view.ts";
import type { Context } from "../context.ts";
import { findingView } from "../findings/view.ts";
import { scopeOf } from "../runs/scope.ts";

export interface FindingInput {
  repo: string;
  number: number;
  /** `F3` */
  finding: string;
}

/** Does `work` on the named finding, and answers with the finding as that leaves it. */
export async function onFinding(
  context: Context,
  input: FindingInput,
  work: (scope: PullScope, finding: Finding) => Promise<unknown>,
): Promise<{ finding: RatedFinding }> {
  const scope = await scopeOf(context, input);
  const number = Number(input.finding.slice(1));
  await work(scope, (await readCase(scope, number)).finding);
  const { finding, log } = await readCase(scope, number);
  const view = findingView(context, scope.repository.name, finding);
  return { finding: { ...view, verdicts: verdictViews(finding, log) } };
}
