import { desc, eq, sql } from "drizzle-orm";

import type { Database, Statement } from "../../platform/database.ts";
import { digest } from "../../platform/text/digest.ts";
import { failedJobs } from "./tables.ts";

export type FailedJob = typeof failedJobs.$inferSelect;

/** A dead letter comes without its error, so the reason from its last attempt is kept. */
export async function recordFailedJob(
  db: Database,
  job: Pick<FailedJob, "queue" | "message" | "reason">,
): Promise<void> {
  const failedAt = Date.now();
  await db
    .insert(failedJobs)
    .values({ ...job, id: digest(JSON.stringify(job.message)), failedAt })
    .onConflictDoUpdate({
      target: failedJobs.id,
      set: { reason: job.reason ?? undefined, failedAt },
    });
}

export function listFailedJobs(
  db: Database,
  before: readonly [number, string] | undefined,
  limit: number,
): Promise<FailedJob[]> {
  const { failedAt, id } = failedJobs;
  return db
    .select()
    .from(failedJobs)
    .where(before && sql`(${failedAt}, ${id}) < (${before[0]}, ${before[1]})`)
    .orderBy(desc(failedAt), desc(id))
    .limit(limit);
}

export function failedJobById(db: Database, id: string): Promise<FailedJob | undefined> {
  return db.select().from(failedJobs).where(eq(failedJobs.id, id)).get();
}

export function forgetFailedJob(db: Database, id: string): Statement {
  return db.delete(failedJobs).where(eq(failedJobs.id, id));
}
