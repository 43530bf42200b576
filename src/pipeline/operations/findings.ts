import { z } from "zod";

import * as api from "../../contract/api/findings.ts";
import { listFindings as queryFindings } from "../../findings/list.ts";
import { toSarif } from "../../findings/sarif.ts";
import { type Finding, findingsOfPull } from "../../findings/store.ts";
import type { Context } from "../../install/operations/context.ts";
import { operation, type Operation } from "../../install/operations/operation.ts";
import { pageOf, readCursor } from "../../install/operations/paging.ts";
import { ratedFindings } from "../../learning/verdicts/finding-view.ts";
import { Fault } from "../../platform/fault.ts";
import { maskCredentials } from "../../platform/text/credentials.ts";

const Position = z.object({ createdAt: z.number(), id: z.string(), number: z.number() });

// GitHub code scanning keeps no more of one upload.
const MAX_SARIF_RESULTS = 5000;

export const listFindings = operation(
  api.listFindings,
  { scope: "read" },
  async ({ repo, cursor, limit, ...filters }, context) => {
    if (filters.number !== undefined && repo === undefined) {
      throw new Fault("invalid", "number: needs repo");
    }
    const repositories = await context.visibleRepositories(repo);
    const found = await queryFindings(context.db, {
      ...filters,
      repositoryIds: repositories.map(({ id }) => id),
      after: readCursor(Position, cursor),
      limit: limit + 1,
    });
    const { rows, nextCursor } = pageOf(found, limit, (finding) => Position.parse(finding));
    return { findings: await ratedFindings(context, repositories, rows), nextCursor };
  },
);

async function openBacklog({ db }: Context, repositoryId: number): Promise<Finding[]> {
  const query = { repositoryIds: [repositoryId], limit: MAX_SARIF_RESULTS };
  const open = await queryFindings(db, { ...query, status: "open" });
  const staged = await queryFindings(db, { ...query, status: "staged" });
  return [...open, ...staged]
    .sort((a, b) => a.createdAt - b.createdAt || a.number - b.number)
    .slice(-MAX_SARIF_RESULTS);
}

const exportSarif = operation(
  api.exportSarif,
  { scope: "read" },
  async ({ repo, number }, context) => {
    const { id: repositoryId } = await context.repository(repo);
    const findings = await (number === undefined
      ? openBacklog(context, repositoryId)
      : findingsOfPull(context.db, { repositoryId, number }));
    const masked = await maskCredentials(findings);
    return { ...toSarif(masked, ({ status }) => status === "open" || status === "staged") };
  },
);

export const findingsOperations: Operation[] = [exportSarif, listFindings];
