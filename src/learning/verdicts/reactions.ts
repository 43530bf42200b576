import { and, eq, gt, inArray, isNotNull, isNull, or, sql } from "drizzle-orm";

import { findings } from "../../findings/tables.ts";
import { repositories } from "../../install/repositories/tables.ts";
import type { Database, Statement } from "../../platform/database.ts";
import { DAY, SECOND } from "../../platform/time.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import { pullRequests } from "../../pulls/tables.ts";
import { reactionPolls, reactions } from "./tables.ts";

export type SeenReaction = typeof reactions.$inferSelect;

/** Counted from the last change that we saw. People also tidy up a review after the merge. */
const WATCHED_FOR = { open: 30 * DAY, ended: 2 * DAY };

export function seenReactions(db: Database, pull: PullKey): Promise<SeenReaction[]> {
  return db
    .select()
    .from(reactions)
    .where(
      and(eq(reactions.repositoryId, pull.repositoryId), eq(reactions.pullNumber, pull.number)),
    );
}

export function saveReaction(db: Database, reaction: SeenReaction): Statement {
  return db
    .insert(reactions)
    .values(reaction)
    .onConflictDoUpdate({
      target: [reactions.repositoryId, reactions.pullNumber, reactions.id],
      // A poll that ran beside this one may have made it a verdict.
      set: { decisionId: sql`coalesce(excluded.decision_id, ${reactions.decisionId})` },
    });
}

export function forgetReaction(db: Database, seen: SeenReaction): Statement {
  const { repositoryId, pullNumber, id } = reactions;
  return db
    .delete(reactions)
    .where(
      and(eq(repositoryId, seen.repositoryId), eq(pullNumber, seen.pullNumber), eq(id, seen.id)),
    );
}

/**
 * Recent pull requests on which a finding has a comment. People react to what is fresh, so first is
 * the one that has waited longest for its age: an idle one is visited less often, but is visited.
 */
export function pullsToPoll(db: Database, now: number, limit: number): Promise<PullKey[]> {
  const { repositoryId, number, state, updatedAt } = pullRequests;
  const isRecent = or(
    and(eq(state, "open"), gt(updatedAt, now - WATCHED_FOR.open)),
    and(inArray(state, ["closed", "merged"]), gt(updatedAt, now - WATCHED_FOR.ended)),
  );
  const waited = sql`${now} - coalesce(${reactionPolls.polledAt}, 0)`;
  const age = sql`max(${now} - ${updatedAt}, ${SECOND})`;
  const commented = and(
    eq(findings.repositoryId, repositoryId),
    eq(findings.pullNumber, number),
    isNotNull(findings.commentId),
  );
  return db
    .select({ repositoryId, number })
    .from(pullRequests)
    .leftJoin(
      reactionPolls,
      and(eq(reactionPolls.repositoryId, repositoryId), eq(reactionPolls.number, number)),
    )
    .leftJoin(repositories, eq(repositories.id, repositoryId))
    .where(
      and(
        isRecent,
        isNull(repositories.removedAt),
        sql`exists (select 1 from ${findings} where ${commented})`,
      ),
    )
    .orderBy(sql`1.0 * (${waited}) / ${age} desc`)
    .limit(limit);
}

export function markPolled(db: Database, { repositoryId, number }: PullKey): Statement {
  const polledAt = Date.now();
  return db
    .insert(reactionPolls)
    .values({ repositoryId, number, polledAt })
    .onConflictDoUpdate({
      target: [reactionPolls.repositoryId, reactionPolls.number],
      set: { polledAt },
    });
}
