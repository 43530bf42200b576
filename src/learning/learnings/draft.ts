import type { Install } from "../../install/install.ts";
import { loadSettings } from "../../install/settings/store.ts";
import { commit, type Database } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { sharedFolder } from "../../platform/text/path-scope.ts";
import { draftModel } from "../../spend/draft-model.ts";
import type { Decision } from "../decisions/decision.ts";
import { latestVerdicts } from "../decisions/standings.ts";
import {
  alreadyDrafted,
  dueForDrafting,
  endTurn,
  markDrafted,
  setWaiting,
  takeTurn,
} from "./draft-turns.ts";
import { draftFrom, mayShareCause } from "./drafting.ts";
import { checkedText } from "./learning.ts";
import { createLearning } from "./store.ts";

const VERDICTS_READ = 300;

export interface DraftMessage {
  kind: "draft_learning";
  repositoryId: number;
  /** The same in each delivery of one message. */
  requestId: string;
}

/** Call it after a false-positive verdict that counts. The job decides whether there is enough. */
export async function requestDraft({ env }: Install, repositoryId: number): Promise<void> {
  const requestId = crypto.randomUUID();
  await env.LEARNING.send({
    kind: "draft_learning",
    repositoryId,
    requestId,
  } satisfies DraftMessage);
}

/** For cron: what came too soon after a drafting, or met a spending cap, is not forgotten. */
export async function resumeDrafting(install: Install, now: number): Promise<void> {
  for (const repositoryId of await dueForDrafting(install.db, now)) {
    await requestDraft(install, repositoryId);
  }
}

function findingIdsOf(verdicts: readonly Decision[]): string[] {
  return verdicts.flatMap(({ findingId }) => findingId ?? []);
}

async function readyToDraft(db: Database, repositoryId: number): Promise<Decision[]> {
  const falsePositives = (await latestVerdicts(db, repositoryId, VERDICTS_READ)).filter(
    ({ kind, reason, isImported }) => kind === "down" && reason === "false-positive" && !isImported,
  );
  const used = await alreadyDrafted(db, findingIdsOf(falsePositives));
  return mayShareCause(falsePositives.filter(({ findingId }) => !used.has(findingId ?? "")));
}

/** Whether a learning came of it. */
async function draft(
  { db, env, variables }: Install,
  { repositoryId, requestId }: DraftMessage,
  verdicts: readonly Decision[],
): Promise<boolean> {
  const settings = await loadSettings(db, variables);
  const drafted = await draftModel(
    { env, settings, kind: "draft", userId: null, repositoryId, runId: requestId },
    (model) => draftFrom(model, settings.models, verdicts),
  );
  if (!drafted) {
    await commit(db, [endTurn(db, repositoryId)]);
    return false;
  }
  const evidence = drafted.evidence
    .flatMap(({ pullNumber, findingNumber: number }) =>
      pullNumber === null || number === null ? [] : { pullNumber, number },
    )
    .sort((a, b) => a.pullNumber - b.pullNumber || a.number - b.number);
  await createLearning(
    db,
    {
      key: `draft:${requestId}`,
      level: "repository",
      origins: [repositoryId],
      source: "drafted",
      // Nobody has read it, so it is only ever a claim for the judge to check.
      kind: "fact",
      text: checkedText(drafted.text),
      scope: sharedFolder(drafted.evidence.map(({ path }) => path)),
      evidence,
    },
    { alongside: [markDrafted(db, findingIdsOf(drafted.evidence)), endTurn(db, repositoryId)] },
  );
  return true;
}

/** Whether to come back after the pause. */
async function tryDrafting(install: Install, message: DraftMessage): Promise<boolean> {
  const { db, log } = install;
  const { repositoryId, requestId } = message;
  const verdicts = await readyToDraft(db, repositoryId);
  if (verdicts.length === 0) return false;
  if (!(await takeTurn(db, repositoryId, requestId))) return true;
  try {
    const isDrafted = await draft(install, message, verdicts);
    log.info("learning.drafting", { repositoryId, isDrafted });
    return (await readyToDraft(db, repositoryId)).some(
      ({ id }) => isDrafted || !verdicts.some((shown) => shown.id === id),
    );
  } catch (error) {
    if (!(error instanceof Fault) || error.code !== "over_budget") throw error;
    log.warn("learning.drafting_refused", { repositoryId });
    return true;
  }
}

export async function draftLearning(install: Install, message: DraftMessage): Promise<void> {
  const isWaiting = await tryDrafting(install, message);
  await commit(install.db, [setWaiting(install.db, message.repositoryId, isWaiting)]);
}
