import { z } from "zod";

import * as api from "../../../contract/api/access.ts";
import { isoTime } from "../../../platform/time.ts";
import type { Context } from "../../operations/context.ts";
import { operation } from "../../operations/operation.ts";
import { pageOf, readCursor } from "../../operations/paging.ts";
import { auditedActions, type AuditView, readAuditLog, tokenNames } from "../audit.ts";

async function openView(
  { actor, visibleRepositories }: Context,
  repo: string | undefined,
): Promise<AuditView & { names: Map<number | null, string> }> {
  const repositories = await visibleRepositories(repo);
  const authors = actor.isAdmin ? "all" : { accountId: actor.account.id };
  return {
    repositoryIds: repositories.map(({ id }) => id),
    installWide: repo === undefined ? authors : "none",
    names: new Map(repositories.map(({ id, name }) => [id, name])),
  };
}

export const listAudit = operation(
  api.listAudit,
  { scope: "read" },
  async ({ repo, action, cursor, limit }, context) => {
    const { names, ...view } = await openView(context, repo);
    const found = await readAuditLog(context.db, {
      ...view,
      action,
      beforeId: readCursor(z.int(), cursor),
      limit: limit + 1,
    });
    const { rows, nextCursor } = pageOf(found, limit, (row) => row.id);
    const tokens = await tokenNames(
      context.db,
      rows.flatMap(({ tokenId }) => tokenId ?? []),
    );
    const entries = rows.map((row) => ({
      ...row,
      at: isoTime(row.at),
      account: { id: row.accountId, login: row.login },
      tokenName: tokens.get(row.tokenId) ?? null,
      repo: names.get(row.repositoryId) ?? null,
    }));
    return { entries, nextCursor };
  },
);

export const listAuditActions = operation(
  api.listAuditActions,
  { scope: "read" },
  async ({ repo }, context) => ({
    actions: await auditedActions(context.db, await openView(context, repo)),
  }),
);
