import { updateFinding } from "../../findings/store.ts";
import type { Install } from "../../install/install.ts";
import { isKeyTaken } from "../../platform/contention.ts";
import { type Head, openInstalledPull, type PullScope, readHead } from "../../pulls/scope.ts";
import { recordMisses } from "../misses/record.ts";
import { pollPull } from "../verdicts/poll-reactions.ts";
import { consolidate } from "./consolidate.ts";
import { countLateReplies } from "./late-replies.ts";
import { isFix } from "./outcome.ts";
import { recordOutcomes } from "./record.ts";
import type { OutcomeMessage } from "./request.ts";
import { takeSnapshot } from "./snapshot.ts";
import { addMerge, listOutcomes, mergeOf } from "./store.ts";
import { suspendStale } from "./suspend-stale.ts";

const MAX_OUTCOMES_WEIGHED = 1000;

async function recordMerge(scope: PullScope, head: Head): Promise<void> {
  const { install } = scope;
  const { db } = install;
  // First, so that a thumbs-down since the last poll is not recorded as silence.
  await pollPull(scope);
  const { merge, results, outcomes } = await takeSnapshot(scope, head);
  const closings = results
    .filter(({ kind }) => isFix(kind))
    .map(({ finding }) => updateFinding(db, finding.id, { status: "fixed" }, "open"));
  const findings = results.map(({ finding }) => finding);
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
  const scope = await openInstalledPull(install, { repositoryId, number });
  if (!scope) return;
  const head = await readHead(scope);
  if (head.pull.state !== "merged") return;

  const recorded = await mergeOf(db, scope);
  if (!recorded) await recordMerge(scope, head);
  await suspendStale(scope, head, recorded?.at ?? Date.now());

  const query = { repositoryIds: [repositoryId], number, since: 0, limit: MAX_OUTCOMES_WEIGHED };
  const outcomes = await listOutcomes(db, query);
  await countLateReplies(scope, outcomes);
  const paths = outcomes.map(({ path }) => path);
  await consolidate(install, scope.settings, paths);
  await recordMisses(scope, head);
}
