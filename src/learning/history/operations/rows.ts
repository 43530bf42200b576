import { z } from "zod";

import * as api from "../../../contract/api/history.ts";
import type { HistoryRow } from "../../../contract/history.ts";
import type { Context } from "../../../install/operations/context.ts";
import { operation } from "../../../install/operations/operation.ts";
import { pageOf, readCursor } from "../../../install/operations/paging.ts";
import type { Repository } from "../../../install/repositories/store.ts";
import type { Statement } from "../../../platform/database.ts";
import { Fault } from "../../../platform/fault.ts";
import { maskCredentials } from "../../../platform/text/credentials.ts";
import { recordDecisions } from "../../decisions/record.ts";
import { standingsAfter } from "../../decisions/standings.ts";
import { type ImportedDecision, withoutKnown } from "../known.ts";
import { removeImported } from "../remove.ts";
import { exportedRow, rowDecision } from "../rows.ts";

const Position = z.tuple([z.number(), z.number()]);

/** Refuses to move a row to where its own repository's memory may not go. */
async function checkMove(context: Context, names: Set<string>, target: Repository): Promise<void> {
  const named = (await context.visibleRepositories()).filter(({ name }) =>
    names.has(name.toLowerCase()),
  );
  const barred = named.find(({ isPrivate }) => isPrivate && !target.isPrivate);
  if (!barred) return;
  throw new Fault(
    "invalid",
    `repo: ${target.name} is public, so it cannot take rows of ${barred.name}, which is private.`,
  );
}

async function decisionsOf(
  context: Context,
  { repo, rows }: { repo?: string; rows: HistoryRow[] },
): Promise<ImportedDecision[]> {
  const now = Date.now();
  const decisions: ImportedDecision[] = [];
  for (const row of rows) {
    const { id } = await context.repository(repo ?? row.repo.trim());
    decisions.push(rowDecision(row, id, now));
  }
  return decisions;
}

function audited(context: Context, action: string, repositoryId: number, rows: number): Statement {
  return context.audit({ action, subject: "file", repositoryId, before: null, after: { rows } });
}

export const importRows = operation(
  api.importRows,
  { scope: "repos:write" },
  async (input, context) => {
    const { repo, rows } = input;
    if (repo !== undefined) {
      const names = new Set(rows.map((row) => row.repo.trim().toLowerCase()));
      await checkMove(context, names, await context.repository(repo));
    }
    const fresh = await withoutKnown(context.db, await decisionsOf(context, input));
    const entries = [...Map.groupBy(fresh, ({ repositoryId }) => repositoryId)].map(
      ([repositoryId, { length }]) => audited(context, "history.import", repositoryId, length),
    );
    const { length: imported } = await recordDecisions(context.install, fresh, entries);
    return { imported, known: rows.length - imported };
  },
);

export const removeRows = operation(
  api.removeRows,
  { scope: "repos:write" },
  async (input, context) => ({
    removed: await removeImported(context.install, await decisionsOf(context, input), (id, count) =>
      audited(context, "history.remove", id, count),
    ),
  }),
);

export const exportRows = operation(
  api.exportRows,
  { scope: "read" },
  async ({ repo, cursor, limit }, context) => {
    const repositories = await context.visibleRepositories(repo);
    const names = new Map(repositories.map(({ id, name }) => [id, name]));
    const after = readCursor(Position, cursor) ?? [0, 0];
    const found = await standingsAfter(context.db, [...names.keys()], after, limit + 1);
    const page = pageOf(found, limit, ({ position }) => position);
    const rows = page.rows.map(({ decision, standing }) =>
      exportedRow(names.get(decision.repositoryId) ?? "", decision, standing),
    );
    return { rows: await maskCredentials(rows), nextCursor: page.nextCursor };
  },
);
