import { loadPolicy } from "../../guidance/gather.ts";
import { type PullScope, readPull } from "../../pulls/scope.ts";
import { storedPull } from "../../pulls/store.ts";
import type { Stakes } from "../decisions/authority.ts";

export async function stakesOf(scope: PullScope): Promise<Stakes> {
  const { install } = scope;
  const pull = (await storedPull(install.db, scope)) ?? (await readPull(scope));
  const { blockOn } = await loadPolicy(install, { ...scope, baseRef: pull.baseRef });
  return { authorId: "authorId" in pull ? pull.authorId : pull.author.id, blockOn };
}
