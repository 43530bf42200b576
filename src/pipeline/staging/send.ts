import type { StagingResult } from "../../contract/api/staging.ts";
import { type Finding, findingsOfRun, onOffer } from "../../findings/store.ts";
import type { Choice } from "../../learning/decisions/choice.ts";
import type { Run } from "../../pulls/runs/store.ts";
import type { LeasedScope } from "../../pulls/scope.ts";
import { postRun } from "../post-run.ts";
import type { Posted, PostOptions } from "../verbs/verb.ts";
import { openStaging, recordStaging, type Staging } from "./record.ts";

export function tickedOf({ chosen }: Staging): Finding[] {
  return chosen.flatMap(({ finding, kind, wording }) =>
    kind === "dropped" ? [] : { ...finding, ...wording },
  );
}

export function postOptionsOf(staging: Staging): PostOptions {
  return { head: staging.head, chosen: { findings: tickedOf(staging), by: staging.by.login } };
}

export function send(scope: LeasedScope, staging: Staging): Promise<Posted> {
  return postRun(scope, staging.run, postOptionsOf(staging));
}

/** What is recorded must be what GitHub has, whatever is asked for now. */
export async function finishLanded(
  scope: LeasedScope,
  run: Run,
  landed: Choice,
): Promise<StagingResult> {
  const offered = onOffer(await findingsOfRun(scope.install.db, run.id));
  const staging = await openStaging(scope, run, offered, landed);
  return recordStaging(scope, staging, await send(scope, staging));
}
