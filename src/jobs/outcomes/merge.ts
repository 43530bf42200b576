import { updateFinding } from "../../findings/store.ts";
import { isKeyTaken } from "../../guidance/contention.ts";
import { isFix } from "../../outcomes/outcome.ts";
import { addMerge, listOutcomes, mergeOf } from "../../outcomes/store.ts";
import type { PullKey } from "../../pull-request/run-message.ts";
import { repositoryById } from "../../repositories/store.ts";
import { loadSettings } from "../../settings/store.ts";
import type { Install } from "../install.ts";
import { type Head, readHead } from "../post-run.ts";
import { openPullScope, type PullScope } from "../pull-scope.ts";
import { consolidate } from "./consolidate.ts";
import { recordOutcomes } from "./record.ts";
import { takeSnapshot } from "./snapshot.ts";
import { suspendStale } from "./suspend-stale.ts";

export interface OutcomeMessage extends PullKey {
  kind: "pr_outcome";
}

const MAX_OUTCOMES_WEIGHED = 1000;

async function recordMerge(scope: PullScope, head: Head): Promise<void> {
  const { install } = scope;
  const { db } = install;
  const { merge, fates, outcomes } = await takeSnapshot(scope, head);
  const closings = fates
    .filter(({ kind }) => isFix(kind))
    .map(({ finding }) => updateFinding(db, finding.id, { status: "fixed" }, "open"));
  const findings = fates.map(({ finding }) => finding);
  const alsoCommit = [addMerge(db, merge), ...closings];
  try {
    await recordOutcomes(install, { outcomes, findings, alsoCommit });
    scope.log.info("outcomes.recorded", { count: outcomes.length });
  } catch (error) {
    if (!isKeyTaken(error, "merges")) throw error;
  }
}

/** Calls no model. Each step holds its own key, so a retry finishes what is left. */
export async function recordMergeOutcomes(
  install: Install,
  { repositoryId, number }: OutcomeMessage,
): Promise<void> {
  const { db } = install;
  const repository = await repositoryById(db, repositoryId);
  if (!repository || repository.removedAt !== null) return;
  const settings = await loadSettings(db, install.variables);
  const scope = await openPullScope(install, settings, repository, number);
  const head = await readHead(scope);
  if (head.pull.state !== "merged") return;

  if (!(await mergeOf(db, scope))) await recordMerge(scope, head);
  await suspendStale(scope, head.pull.baseRef, head.files);

  const query = { repositoryIds: [repositoryId], number, since: 0, limit: MAX_OUTCOMES_WEIGHED };
  const paths = (await listOutcomes(db, query)).map(({ path }) => path);
  await consolidate(install, settings, paths);
}
