import { and, eq, isNull } from "drizzle-orm";

import type { LearningReplay } from "../../contract/history.ts";
import type { Install } from "../../install/install.ts";
import { repositoryById } from "../../install/repositories/store.ts";
import { loadSettings } from "../../install/settings/store.ts";
import type { Model } from "../../model/model.ts";
import { Fault } from "../../platform/fault.ts";
import { MINUTE } from "../../platform/time.ts";
import { openJournal } from "../../pulls/runs/journal.ts";
import { draftModel } from "../../spend/draft-model.ts";
import { askingOnce } from "../distil/ask.ts";
import { blockingSeverities } from "../distil/team.ts";
import { latestHistory } from "./install-log.ts";
import { learningReplays as replays } from "./tables.ts";
import { replayWithLearning } from "./with-learning.ts";

export interface ReplayMessage {
  kind: "replay";
  repositoryId: number;
  replayId: string;
}

/** The learning queue takes one message at a time, so a replay makes way for the others. */
const TURN = MINUTE;

class TurnOver extends Error {}

/** The turn starts with its first call, so that each turn gets further than the last. */
function forOneTurn(model: Model): Model {
  let endsAt: number | undefined;
  return {
    async call(request, options) {
      endsAt ??= Date.now() + TURN;
      if (Date.now() > endsAt) throw new TurnOver();
      return model.call(request, options);
    },
  };
}

/** Each turn starts from the first row, and the journal answers the calls that were made before. */
async function takeTurn(
  install: Install,
  { id, repositoryId, userId, budgetUsd }: typeof replays.$inferSelect,
): Promise<LearningReplay> {
  const { db, env, variables } = install;
  const repository = await repositoryById(db, repositoryId);
  if (repository?.removedAt !== null)
    throw new Fault("not_found", "The App has lost the repository.");
  const own = await loadSettings(db, variables);
  const budget = { ...own.budget, run_usd: Math.min(budgetUsd, own.budget.run_usd) };
  const settings = { ...own, budget };
  const journal = await openJournal(env.BUCKET, id);
  const { rows, blockOn } = await journal.once("history", async () => ({
    rows: await latestHistory(db, repositoryId),
    blockOn: await blockingSeverities({ install, settings, repository }),
  }));
  const history = rows.map((row) => ({ ...row, repo: repository.name }));
  const { rows: _choices, ...result } = await draftModel(
    { env, settings, kind: "draft", userId, repositoryId, runId: id },
    (model) =>
      replayWithLearning(history, askingOnce(forOneTurn(model), settings.models, journal), {
        blockOn,
      }),
  );
  return result;
}

export async function continueReplay(install: Install, message: ReplayMessage): Promise<void> {
  const { db, env } = install;
  const isRunning = and(
    eq(replays.id, message.replayId),
    isNull(replays.result),
    isNull(replays.error),
  );
  const replay = await db.select().from(replays).where(isRunning).get();
  if (!replay) return;
  try {
    const result = await takeTurn(install, replay);
    await db.update(replays).set({ result }).where(isRunning);
  } catch (error) {
    if (error instanceof TurnOver) await env.LEARNING.send(message);
    else if (error instanceof Fault)
      await db.update(replays).set({ error: error.message }).where(isRunning);
    else throw error;
  }
}
