import type { Context } from "../../../install/operations/context.ts";
import type { Repository } from "../../../install/repositories/store.ts";
import { memorySources } from "../../decisions/memory-sources.ts";

/** One repository's memory, as far as the actor may see it. */
export interface Reach {
  repository: Repository;
  /** Those whose memory it may use and the actor may see, itself among them. */
  sources: Repository[];
  sourceIds: number[];
  /** Its reviews also draw on a repository that the actor may not see. */
  isPartial: boolean;
}

export async function reachOf(context: Context, repo: string): Promise<Reach> {
  const repository = await context.repository(repo);
  const usable = await memorySources(context.db, context.settings, repository);
  const visible = usable.length > 1 ? await context.visibleRepositories() : [];
  const seen = new Set([repository, ...visible].map(({ id }) => id));
  const sources = usable.filter(({ id }) => seen.has(id));
  const sourceIds = sources.map(({ id }) => id);
  return { repository, sources, sourceIds, isPartial: sources.length < usable.length };
}
