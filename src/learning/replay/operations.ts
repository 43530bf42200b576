import { eq, isNotNull, lt, or } from "drizzle-orm";

import * as api from "../../contract/api/backtest.ts";
import { type Operation, operation } from "../../install/operations/operation.ts";
import { Fault } from "../../platform/fault.ts";
import { HOUR, isoTime } from "../../platform/time.ts";
import { formatUsd, toMicros } from "../../spend/money.ts";
import type { ReplayMessage } from "./job.ts";
import { learningReplays as replays } from "./tables.ts";

/** One that has run for longer has lost its message, and may be replaced. */
const LONGEST = HOUR;

function replayView(replay: typeof replays.$inferSelect): api.LearningReplayView {
  const { budgetUsd, startedAt, result } = replay;
  const isLost = result === null && startedAt < Date.now() - LONGEST;
  const error = replay.error ?? (isLost ? "It did not finish within an hour." : null);
  const unfinished = error === null ? "running" : "failed";
  const status = result ? "done" : unfinished;
  return { status, budgetUsd, startedAt: isoTime(startedAt), result, error };
}

const startLearningReplay = operation(
  api.startLearningReplay,
  { scope: "reviews:write" },
  async ({ repo, budgetUsd }, context) => {
    const { db, install, settings, actor } = context;
    const { id: repositoryId } = await context.repository(repo);
    if (budgetUsd > settings.budget.run_usd) {
      const cap = formatUsd(toMicros(settings.budget.run_usd));
      throw new Fault("invalid", `budgetUsd: \`budget.run_usd\` allows a run at most ${cap}.`);
    }
    const [id, startedAt] = [crypto.randomUUID(), Date.now()];
    const set = { id, userId: actor.account.id, budgetUsd, startedAt, result: null, error: null };
    const hasEnded = or(
      isNotNull(replays.result),
      isNotNull(replays.error),
      lt(replays.startedAt, startedAt - LONGEST),
    );
    const [replay] = await db
      .insert(replays)
      .values({ repositoryId, ...set })
      .onConflictDoUpdate({ target: replays.repositoryId, set, setWhere: hasEnded })
      .returning();
    if (!replay) throw new Fault("conflict", `A replay of ${repo} is under way.`);
    const message: ReplayMessage = { kind: "replay", repositoryId, replayId: id };
    await install.env.LEARNING.send(message);
    return { replay: replayView(replay) };
  },
);

const getLearningReplay = operation(
  api.getLearningReplay,
  { scope: "read" },
  async ({ repo }, context) => {
    const { id } = await context.repository(repo);
    const replay = await context.db
      .select()
      .from(replays)
      .where(eq(replays.repositoryId, id))
      .get();
    return { replay: replay ? replayView(replay) : null };
  },
);

export const replayOperations: Operation[] = [getLearningReplay, startLearningReplay];
