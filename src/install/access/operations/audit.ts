import { z } from "zod";

import * as api from "../../../contract/api/access.ts";
import { isoTime } from "../../../platform/time.ts";
import { operation } from "../../operations/operation.ts";
import { pageOf, readCursor } from "../../operations/paging.ts";
import { readAuditLog } from "../audit.ts";

export const listAudit = operation(
  api.listAudit,
  { scope: "read" },
  async ({ repo, action, cursor, limit }, { db, actor, visibleRepositories }) => {
    const repositories = await visibleRepositories(repo);
    const names = new Map<number | null, string>(repositories.map(({ id, name }) => [id, name]));
    const authors = actor.isAdmin ? "all" : { accountId: actor.account.id };
    const found = await readAuditLog(db, {
      repositoryIds: repositories.map(({ id }) => id),
      installWide: repo === undefined ? authors : "none",
      action,
      beforeId: readCursor(z.int(), cursor),
      limit: limit + 1,
    });
    const { rows, nextCursor } = pageOf(found, limit, (row) => row.id);
    const entries = rows.map((row) => ({
      ...row,
      at: isoTime(row.at),
      account: { id: row.accountId, login: row.login },
      repo: names.get(row.repositoryId) ?? null,
    }));
    return { entries, nextCursor };
  },
);
