import * as api from "../../../contract/api/history.ts";
import type { Context } from "../../../install/operations/context.ts";
import { operation } from "../../../install/operations/operation.ts";
import { commit } from "../../../platform/database.ts";
import { Fault } from "../../../platform/fault.ts";
import { DAY, isoTime } from "../../../platform/time.ts";
import { toMicros, toUsd } from "../../../spend/money.ts";
import { requestImportStep } from "../import.ts";
import {
  advanceProgress,
  newProgress,
  type Progress,
  progressOf,
  saveProgress,
} from "../progress.ts";

function importView(repo: string, progress: Progress): api.ImportView {
  const { since, resumesAt, startedAt, updatedAt } = progress;
  return {
    ...progress,
    repo,
    budgetUsd: toUsd(progress.budgetMicros),
    since: isoTime(since),
    resumesAt: resumesAt === null ? null : isoTime(resumesAt),
    startedAt: isoTime(startedAt),
    updatedAt: isoTime(updatedAt),
  };
}

async function begin(
  context: Context,
  repositoryId: number,
  wanted: { days: number; budgetUsd: number },
): Promise<Progress> {
  const { db } = context;
  const [earlier] = await progressOf(db, [repositoryId]);
  if (earlier?.status === "failed") {
    const resumed = { status: "running", error: null } as const;
    await commit(db, [advanceProgress(db, earlier, resumed)]);
    return { ...earlier, ...resumed };
  }
  if (earlier && earlier.status !== "done") return earlier;
  const now = Date.now();
  const progress = {
    ...newProgress(repositoryId, now - wanted.days * DAY, now),
    budgetMicros: toMicros(wanted.budgetUsd),
  };
  const change = { action: "history.import", subject: "GitHub", before: null, after: wanted };
  await commit(db, [saveProgress(db, progress), context.audit({ ...change, repositoryId })]);
  return progress;
}

export const startImport = operation(
  api.startImport,
  { scope: "repos:write" },
  async ({ repo, ...wanted }, context) => {
    const { id, name, removedAt } = await context.repository(repo);
    if (removedAt !== null) throw new Fault("conflict", `The App can no longer reach ${name}.`);
    const progress = await begin(context, id, wanted);
    await requestImportStep(context.install.env, id);
    return { import: importView(name, progress) };
  },
);

export const listImports = operation(
  api.listImports,
  { scope: "read" },
  async ({ repo }, context) => {
    const repositories = await context.visibleRepositories(repo);
    const names = new Map(repositories.map(({ id, name }) => [id, name]));
    const all = await progressOf(context.db, [...names.keys()]);
    return { imports: all.map((each) => importView(names.get(each.repositoryId) ?? "", each)) };
  },
);
