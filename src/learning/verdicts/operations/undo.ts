import * as api from "../../../contract/api/verdicts.ts";
import { findingLabel } from "../../../contract/finding-content.ts";
import { restage } from "../../../findings/restage.ts";
import { type Finding, isClosed, updateFinding } from "../../../findings/store.ts";
import type { Context } from "../../../install/operations/context.ts";
import { operation } from "../../../install/operations/operation.ts";
import type { Statement } from "../../../platform/database.ts";
import { Fault } from "../../../platform/fault.ts";
import type { PullScope } from "../../../pulls/scope.ts";
import { applyVerdict } from "../apply.ts";
import { liftSuppression } from "../suppression.ts";
import { onFinding } from "./subject.ts";

const PERSON = { scope: "reviews:write", person: true } as const;

/** A withdrawal can only bring a finding back, so an author's counts like anyone's. */
function withdrawRejections(
  { actor }: Context,
  scope: PullScope,
  finding: Finding,
  alsoCommit: Statement[],
): Promise<string> {
  const key = `request:${crypto.randomUUID()}`;
  return applyVerdict(
    scope,
    finding,
    { kind: "withdrawn", account: actor.account, authority: "person", key, at: Date.now() },
    alsoCommit,
  );
}

function wrongStatus({ number, status }: Finding, expected: string): Fault {
  return new Fault("conflict", `${findingLabel(number)} is ${status}, not ${expected}.`);
}

export const reopenFinding = operation(api.reopenFinding, PERSON, (input, context) =>
  onFinding(context, input, (scope, finding) => {
    const { id, status } = finding;
    if (status !== "fixed" && !isClosed(status)) throw wrongStatus(finding, "closed or fixed");
    const unfix = updateFinding(context.db, id, { status: "open" }, "fixed");
    return withdrawRejections(context, scope, finding, [unfix]);
  }),
);

export const unhideFinding = operation(api.unhideFinding, PERSON, (input, context) =>
  onFinding(context, input, async (scope, finding) => {
    const { db, install } = context;
    if (finding.status !== "hidden") throw wrongStatus(finding, "hidden");
    await withdrawRejections(context, scope, finding, [
      ...(await restage(db, finding, install.variables.DRY_RUN)),
      ...(await liftSuppression(db, finding)),
    ]);
  }),
);
