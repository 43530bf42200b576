import { z } from "zod";

import * as api from "../../../contract/api/history.ts";
import { operation } from "../../../install/operations/operation.ts";
import { pageOf, readCursor } from "../../../install/operations/paging.ts";
import { recordDecisions } from "../../decisions/record.ts";
import { standingsAfter } from "../../decisions/standings.ts";
import { type ImportedDecision, withoutKnown } from "../known.ts";
import { exportedRow, rowDecision } from "../rows.ts";

const Position = z.tuple([z.number(), z.number()]);

export const importRows = operation(
  api.importRows,
  { scope: "repos:write" },
  async ({ repo, rows }, context) => {
    const now = Date.now();
    const candidates: ImportedDecision[] = [];
    for (const row of rows) {
      const { id } = await context.repository(repo ?? row.repo.trim());
      candidates.push({ ...rowDecision(row, id, now), exportedAs: row.id?.toString() });
    }
    const fresh = await withoutKnown(context.db, candidates);
    const entries = [...Map.groupBy(fresh, ({ repositoryId }) => repositoryId)].map(
      ([repositoryId, { length }]) => {
        const change = { action: "history.import", subject: "file", before: null };
        return context.audit({ ...change, repositoryId, after: { rows: length } });
      },
    );
    const { length: imported } = await recordDecisions(context.install, fresh, entries);
    return { imported, known: rows.length - imported };
  },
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
    return { rows, nextCursor: page.nextCursor };
  },
);
