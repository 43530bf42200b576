import { z } from "zod";

import * as api from "../../../contract/api/repositories.ts";
import { operation } from "../../operations/operation.ts";
import { pageOf, readCursor } from "../../operations/paging.ts";
import type { Repository } from "../store.ts";

/** A removed repository can share its name with the one that replaced it. */
function sortKey({ lowerName, id }: Repository): string {
  return `${lowerName} ${id}`;
}

export const listRepos = operation(
  api.listRepos,
  { scope: "read" },
  async ({ cursor, limit }, { install, visibleRepositories }) => {
    const after = readCursor(z.string(), cursor) ?? "";
    const remaining = (await visibleRepositories())
      .filter((repository) => sortKey(repository) > after)
      .toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
    const { rows, nextCursor } = pageOf(remaining, limit, sortKey);
    const repos = rows.map(({ id, name, isPrivate, removedAt }) => ({
      id,
      repo: name,
      url: `${install.variables.GITHUB_URL}/${name}`,
      isPrivate,
      isRemoved: removedAt !== null,
    }));
    return { repos, nextCursor };
  },
);
