import { and, desc, eq, ne, sql } from "drizzle-orm";

import type { Database, Statement } from "../../platform/database.ts";
import { onPull } from "../../pulls/key.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import type { PullRow } from "../../pulls/store.ts";
import { pullRequests } from "../../pulls/tables.ts";
import { gateChecks, gateOverrides } from "./tables.ts";

export type GateCheck = typeof gateChecks.$inferSelect;
export type GateOverride = typeof gateOverrides.$inferSelect;
type PullHead = Pick<PullRow, "repositoryId" | "number" | "headSha" | "baseRef">;

const MAX_OPEN_PULLS_SWEPT = 2000;

const isOnPresentHead = and(
  eq(gateChecks.repositoryId, pullRequests.repositoryId),
  eq(gateChecks.number, pullRequests.number),
  eq(gateChecks.headSha, pullRequests.headSha),
);

export function gateCheckOf(
  db: Database,
  head: Omit<PullHead, "baseRef">,
): Promise<GateCheck | undefined> {
  return db
    .select()
    .from(gateChecks)
    .where(and(onPull(gateChecks, head), eq(gateChecks.headSha, head.headSha)))
    .get();
}

/** Two callers at once may each make a check run. GitHub goes by the later, so its id is kept. */
export async function saveGateCheck(db: Database, check: GateCheck): Promise<void> {
  const { repositoryId, number, headSha, checkRunId } = gateChecks;
  const isSuperseded = sql`coalesce(${checkRunId}, 0) > coalesce(excluded.check_run_id, 0)`;
  const set = {
    ...check,
    checkRunId: sql`iif(${isSuperseded}, ${checkRunId}, excluded.check_run_id)`,
    isShown: sql`iif(${isSuperseded}, 0, excluded.is_shown)`,
  };
  await db
    .insert(gateChecks)
    .values(check)
    .onConflictDoUpdate({ target: [repositoryId, number, headSha], set });
}

/** The checks of other open pull requests whose head is the same commit. */
export async function checksSharingHead(db: Database, head: PullHead): Promise<GateCheck[]> {
  const rows = await db
    .select({ check: gateChecks })
    .from(gateChecks)
    .innerJoin(pullRequests, isOnPresentHead)
    .where(
      and(
        eq(gateChecks.repositoryId, head.repositoryId),
        eq(gateChecks.headSha, head.headSha),
        ne(gateChecks.number, head.number),
        eq(pullRequests.state, "open"),
      ),
    );
  return rows.map(({ check }) => check);
}

export async function waitingChecks(db: Database, pull: PullKey): Promise<GateCheck[]> {
  const checks = await db.select().from(gateChecks).where(onPull(gateChecks, pull));
  return checks.filter(({ result }) => result.state === "waiting");
}

export function openPullsWithChecks(
  db: Database,
): Promise<{ pull: PullRow; check: GateCheck | null }[]> {
  return db
    .select({ pull: pullRequests, check: gateChecks })
    .from(pullRequests)
    .leftJoin(gateChecks, isOnPresentHead)
    .where(eq(pullRequests.state, "open"))
    .orderBy(desc(pullRequests.updatedAt))
    .limit(MAX_OPEN_PULLS_SWEPT);
}

export function overrideOf(db: Database, head: PullHead): Promise<GateOverride | undefined> {
  const { headSha, baseRef } = gateOverrides;
  return db
    .select()
    .from(gateOverrides)
    .where(and(onPull(gateOverrides, head), eq(headSha, head.headSha), eq(baseRef, head.baseRef)))
    .get();
}

export function addOverride(db: Database, override: GateOverride): Statement {
  return db.insert(gateOverrides).values(override).onConflictDoNothing();
}
