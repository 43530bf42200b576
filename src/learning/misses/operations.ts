import { z } from "zod";

import * as api from "../../contract/api/misses.ts";
import { findingLabel } from "../../contract/finding-content.ts";
import type { Context } from "../../install/operations/context.ts";
import { type Operation, operation } from "../../install/operations/operation.ts";
import { pageOf, readCursor } from "../../install/operations/paging.ts";
import { isoTime } from "../../platform/time.ts";
import { pullUrl } from "../verdicts/finding-view.ts";
import * as store from "./store.ts";

const Position = z.tuple([z.number(), z.string()]);

async function readPage(
  context: Context,
  { repo, cursor, limit, ...filters }: z.infer<typeof api.listMisses.input>,
): Promise<{ rows: (store.Miss & { repo: string })[]; nextCursor: string | null }> {
  const repositories = await context.visibleRepositories(repo);
  const names = new Map(repositories.map(({ id, name }) => [id, name]));
  const found = await store.listMisses(context.db, {
    ...filters,
    repositoryIds: [...names.keys()],
    after: readCursor(Position, cursor),
    limit: limit + 1,
  });
  const named = found.map((miss) => ({ ...miss, repo: names.get(miss.repositoryId) ?? "" }));
  return pageOf(named, limit, ({ at, id }) => [at, id]);
}

const listMisses = operation(api.listMisses, { scope: "read" }, async (input, context) => {
  const { rows, nextCursor } = await readPage(context, input);
  const misses = rows.map((miss) => {
    const { repo, number, byNumber, commentId, findingNumber } = miss;
    const url = pullUrl(context, repo, number);
    return {
      ...miss,
      url,
      byUrl:
        byNumber === null ? `${url}#discussion_r${commentId}` : pullUrl(context, repo, byNumber),
      finding: findingNumber === null ? null : findingLabel(findingNumber),
      at: isoTime(miss.at),
    };
  });
  return { misses, nextCursor };
});

const exportCases = operation(api.exportCases, { scope: "read" }, async (input, context) => {
  const { rows, nextCursor } = await readPage(context, input);
  const cases = rows.map(({ repo, number, headSha, baseSha, fixSha, summary, evidence, paths }) => {
    const bug = `${summary}\n\nIn: ${paths.join(", ")}`;
    return { repo, number, commit: headSha, base: baseSha, fix: fixSha, bug, evidence };
  });
  return { cases, nextCursor };
});

export const missesOperations: Operation[] = [exportCases, listMisses];
