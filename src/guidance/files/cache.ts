import type { RepositoryClient } from "../../github/app.ts";
import { type ObjectCache, githubTree } from "../../github/base-tree.ts";
import { readRepositoryFiles, type RepositoryFiles } from "../repository-files.ts";

interface Commit {
  client: RepositoryClient;
  repositoryId: number;
  sha: string;
}

/** Raise it when `RepositoryFiles` or a loader changes, so that a deploy reads no stale result. */
const CACHE_FORMAT = 4;

/**
 * Lends `read` the git objects that the repository's last reading used. A new commit then costs
 * only what changed, and a reading that a rate limit cut short goes on where it stopped.
 */
async function withObjectCache<Result>(
  bucket: R2Bucket,
  key: string,
  read: (cached: ObjectCache) => Promise<Result>,
): Promise<Result> {
  const stored = (await (await bucket.get(key))?.json<Record<string, unknown>>()) ?? {};
  const used: Record<string, unknown> = {};
  const cached: ObjectCache = async <Value>(id: string, fetch: () => Promise<Value>) => {
    const value = (used[id] ?? stored[id] ?? (await fetch())) as Value;
    used[id] = value;
    return value;
  };
  const store = async (objects: Record<string, unknown>): Promise<void> => {
    if (Object.keys(used).some((id) => !(id in stored)))
      await bucket.put(key, JSON.stringify(objects));
  };
  const result = await read(cached).catch(async (error: unknown) => {
    await store({ ...stored, ...used });
    throw error;
  });
  await store(used);
  return result;
}

/** A commit's guidance files. One that was seen in the last day costs no request. */
export async function cachedFiles(
  bucket: R2Bucket,
  { client, repositoryId, sha }: Commit,
  { agentFiles }: { agentFiles: boolean },
): Promise<RepositoryFiles> {
  const name = `guidance-${CACHE_FORMAT}${agentFiles ? "-with-agent-files" : ""}.json`;
  const key = `snapshots/${repositoryId}/${sha}/${name}`;
  const known = await bucket.get(key);
  if (known) return known.json<RepositoryFiles>();
  const files = await withObjectCache(
    bucket,
    `snapshots/${repositoryId}/guidance-objects-${CACHE_FORMAT}.json`,
    (cached) => readRepositoryFiles(githubTree(client, sha, cached), { agentFiles }),
  );
  if (files.isComplete) await bucket.put(key, JSON.stringify(files));
  return files;
}
