import { z } from "zod";

import * as api from "../../../contract/api/transfer.ts";
import { operation } from "../../../install/operations/operation.ts";
import { cursorAfter, readCursor } from "../../../install/operations/paging.ts";
import { maskCredentials } from "../../../platform/text/credentials.ts";
import { isoTime } from "../../../platform/time.ts";
import { readPart } from "../parts.ts";

export const describeExport = operation(
  api.describeExport,
  { scope: "read" },
  async (_input, context) =>
    ({
      format: api.EXPORT_FORMAT,
      version: api.EXPORT_VERSION,
      exportedAt: isoTime(Date.now()),
      exportedBy: context.actor.account,
      repositories: await context.visibleRepositories(),
    }) as const,
);

export const exportRecords = operation(
  api.exportRecords,
  { scope: "read" },
  async ({ part, cursor }, { install, actor, visibleRepositories }) => {
    const visible = new Set((await visibleRepositories()).map(({ id }) => id));
    const sees = (id: number): boolean => visible.has(id);
    const source = { db: install.db, env: install.env, userId: actor.account.id, sees };
    const { records, next } = await readPart(source, part, readCursor(z.int(), cursor) ?? 0);
    return {
      records: await maskCredentials(records),
      nextCursor: next === null ? null : cursorAfter(next),
    };
  },
);
