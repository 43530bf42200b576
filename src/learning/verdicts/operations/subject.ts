import type { RatedFinding } from "../../../contract/api/findings.ts";
import type { Finding } from "../../../findings/store.ts";
import type { Context } from "../../../install/operations/context.ts";
import { scopeOf } from "../../../pulls/lookup.ts";
import type { PullScope } from "../../../pulls/scope.ts";
import { findingView, verdictViews } from "../finding-view.ts";
import { readFindingLog } from "../settle.ts";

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
  await work(scope, (await readFindingLog(scope, number)).finding);
  const { finding, log } = await readFindingLog(scope, number);
  const view = findingView(context, scope.repository.name, finding);
  return { finding: { ...view, verdicts: verdictViews(finding, log) } };
}
