import type { Stakes } from "../decisions/authority.ts";
import { storedPull } from "../pull-request/store.ts";
import { loadPolicy } from "./gather-guidance.ts";
import { type PullScope, readPull } from "./pull-scope.ts";

export async function stakesOf(scope: PullScope): Promise<Stakes> {
  const { install } = scope;
  const pull = (await storedPull(install.db, scope)) ?? (await readPull(scope));
  const { blockOn } = await loadPolicy(install, { ...scope, baseRef: pull.baseRef });
  return { authorId: "authorId" in pull ? pull.authorId : pull.author.id, blockOn };
}
