import type { StagingResult } from "../../contract/api/staging.ts";
import { findingLabel } from "../../contract/finding-content.ts";
import type { Account } from "../../contract/vocabulary.ts";
import { endEmptiedRuns } from "../../findings/emptied-runs.ts";
import { refreshGate } from "../../findings/gate/refresh.ts";
import { OUTDATED } from "../../findings/reconcile.ts";
import { restage } from "../../findings/restage.ts";
import { hiddenAs } from "../../findings/round-changes.ts";
import { type Finding, updateFinding } from "../../findings/store.ts";
import { forgetAttempt } from "../../learning/decisions/attempts.ts";
import { authorityOf, type Stakes } from "../../learning/decisions/authority.ts";
import { type Choice, type Chosen, chosenOf } from "../../learning/decisions/choice.ts";
import { about, type NewDecision } from "../../learning/decisions/decision.ts";
import { recordDecisions } from "../../learning/decisions/record.ts";
import { followVerdicts } from "../../learning/verdicts/follow.ts";
import { stakesOf } from "../../learning/verdicts/stakes.ts";
import { commit } from "../../platform/database.ts";
import type { Run } from "../../pulls/runs/store.ts";
import { type Head, type PullScope, readHead } from "../../pulls/scope.ts";
import { trackToHead } from "../verbs/review/compose.ts";
import type { Posted } from "../verbs/verb.ts";

/** A person's choice, held against the pull request as it is now. */
export interface Staging {
  run: Run;
  by: Account;
  head: Head;
  stakes: Stakes;
  chosen: Chosen[];
  /** Their code has changed. Leaving one out says nothing of the team's taste. */
  outdated: Finding[];
}

const AUTHORS_CLAIM = "The author left it out of the staged review.";

export async function openStaging(
  scope: PullScope,
  run: Run,
  offered: readonly Finding[],
  choice: Choice,
): Promise<Staging> {
  const head = await readHead(scope);
  const hasMoved = head.pull.headSha !== run.headSha;
  const tracked = hasMoved ? await trackToHead(scope, offered, head) : [];
  const outdated = tracked.filter(({ stands }) => !stands);
  const chosen = offered
    .map((finding) => chosenOf(finding, choice))
    .filter(
      ({ finding, kind }) => kind !== "dropped" || !outdated.some(({ id }) => id === finding.id),
    );
  return { run, by: choice.by, head, stakes: await stakesOf(scope), chosen, outdated };
}

/** An author cannot clear the gate by unticking: the finding stays, and the judge hears the case. */
function isHeld({ by, stakes }: Staging, { finding, kind }: Chosen): boolean {
  const authority = authorityOf({ account: by, kind: "person" }, finding, stakes);
  return kind === "dropped" && authority === "agent";
}

function decisionsOf(staging: Staging, isDry: boolean): NewDecision[] {
  const { run, by: account } = staging;
  const at = Date.now();
  return staging.chosen.flatMap((chosen): NewDecision[] => {
    const { finding, kind, wording, why } = chosen;
    const shared = { ...about(finding), runId: run.id, key: run.id, at, isDry, ...why };
    if (!isHeld(staging, chosen)) {
      const editedBody = kind === "edited" ? wording.body : null;
      const by = { account, authority: "person" } as const;
      const choice = { ...shared, kind, editedBody, by };
      return why ? [choice, { ...shared, kind: "down", by }] : [choice];
    }
    const by = { account, authority: "agent" } as const;
    return [
      { ...shared, kind, by },
      { ...shared, kind: "down", by, note: why?.note || AUTHORS_CLAIM },
    ];
  });
}

async function followUp(
  scope: PullScope,
  held: readonly Finding[],
  rated: readonly Finding[],
): Promise<void> {
  const { db, variables } = scope.install;
  for (const finding of held) await commit(db, await restage(db, finding, variables.DRY_RUN));
  try {
    for (const { number } of new Set([...held, ...rated])) await followVerdicts(scope, number);
    await refreshGate(scope);
  } catch (error) {
    // The choice is recorded, and an error would invite a retry that can only be refused.
    scope.log.error("staging.setback", error);
  }
}

/** Commits the choice with `ending`, which is what became of the run and its ticked findings. */
export async function recordStaging(
  scope: PullScope,
  staging: Staging,
  ending: Posted,
): Promise<StagingResult> {
  const { db, variables } = scope.install;
  const { run, chosen, outdated } = staging;
  const held = chosen.filter((each) => isHeld(staging, each)).map(({ finding }) => finding);
  const closed = chosen.filter(
    ({ finding, kind }) => kind === "dropped" && !held.includes(finding),
  );
  await recordDecisions(
    scope.install,
    [...decisionsOf(staging, variables.DRY_RUN), ...ending.decisions],
    [
      ...ending.statements,
      ...chosen
        .filter(({ kind }) => kind === "edited")
        .map(({ finding: { id, body } }) => updateFinding(db, id, { uneditedBody: body })),
      ...closed.map(({ finding }) =>
        updateFinding(db, finding.id, { status: "dismissed" }, "staged"),
      ),
      ...outdated.map(({ id }) => updateFinding(db, id, hiddenAs(OUTDATED), "staged")),
      forgetAttempt(db, run.id),
      ...endEmptiedRuns(db, run),
    ],
  );
  const rated = chosen.filter(({ why }) => why !== null).map(({ finding }) => finding);
  await followUp(scope, held, rated);

  const count = (kind: Chosen["kind"]): number =>
    chosen.filter((each) => each.kind === kind).length;
  return {
    runId: run.id,
    url: ending.url,
    dry: variables.DRY_RUN,
    kept: count("kept"),
    edited: count("edited"),
    dropped: count("dropped"),
    held: held.map(({ number }) => findingLabel(number)),
  };
}
