import { z } from "zod";

import * as api from "../../contract/api/recovery.ts";
import type { Change } from "../../install/access/audit.ts";
import { operation } from "../../install/operations/operation.ts";
import { pageOf, readCursor } from "../../install/operations/paging.ts";
import { commit, type Database } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { isoTime } from "../../platform/time.ts";
import { enqueue, type QueueMessage, type StoredMessage, withKind } from "../queues.ts";
import {
  type FailedJob,
  failedJobById,
  forgetFailedJob,
  listFailedJobs as queryFailedJobs,
} from "./store.ts";

function messageOfJob(job: FailedJob): QueueMessage {
  // Only our own queues' messages are ever recorded.
  return withKind(job.message as StoredMessage);
}

function summaryOf(message: QueueMessage): string {
  if (message.kind === "run") return `Run ${message.runId}`;
  if (message.kind === "mend_gates") return "Updating checks after a change of settings";
  if (message.kind !== "event") return `Learning job: ${message.kind}`;
  const { event, delivery } = message;
  const repository = "repository" in event ? ` in ${event.repository.name}` : "";
  const number = "number" in event ? `#${event.number}` : "";
  return `Delivery ${delivery}: ${event.kind} event${repository}${number}`;
}

async function requireJob(db: Database, id: string): Promise<FailedJob> {
  const job = await failedJobById(db, id);
  if (!job) throw new Fault("not_found", "No such failed job.");
  return job;
}

function auditedEnd(action: string, job: FailedJob): Change {
  return { action, subject: summaryOf(messageOfJob(job)), before: job.reason, after: null };
}

export const listFailedJobs = operation(
  api.listFailedJobs,
  { scope: "admin" },
  async ({ cursor, limit }, { db }) => {
    const after = readCursor(z.tuple([z.number(), z.string()]), cursor);
    const found = await queryFailedJobs(db, after, limit + 1);
    const { rows, nextCursor } = pageOf(found, limit, ({ failedAt, id }) => [failedAt, id]);
    const jobs = rows.map((job) => ({
      ...job,
      summary: summaryOf(messageOfJob(job)),
      failedAt: isoTime(job.failedAt),
    }));
    return { jobs, nextCursor };
  },
);

export const retryFailedJob = operation(
  api.retryFailedJob,
  { scope: "admin" },
  async ({ id }, { db, install, audit }) => {
    const job = await requireJob(db, id);
    await enqueue(install.env, messageOfJob(job));
    await commit(db, [forgetFailedJob(db, id), audit(auditedEnd("job.retry", job))]);
    return { id };
  },
);

export const discardFailedJob = operation(
  api.discardFailedJob,
  { scope: "admin" },
  async ({ id }, { db, audit }) => {
    const job = await requireJob(db, id);
    await commit(db, [forgetFailedJob(db, id), audit(auditedEnd("job.discard", job))]);
    return { id };
  },
);
