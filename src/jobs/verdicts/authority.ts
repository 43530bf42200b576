import { authorityOf, type Speaker } from "../../decisions/authority.ts";
import type { Finding } from "../../findings/store.ts";
import { storedPull } from "../../pull-request/store.ts";
import type { PullScope } from "../pull-scope.ts";
import { stakesOf } from "../stakes.ts";

/** Whose word a verdict counts as. Only an author's needs the base branch's policy. */
export async function authorityOn(
  scope: PullScope,
  finding: Finding,
  speaker: Speaker,
): Promise<Speaker["kind"]> {
  const pull = await storedPull(scope.install.db, scope);
  if (pull && pull.authorId !== speaker.account.id) return speaker.kind;
  return authorityOf(speaker, finding, await stakesOf(scope));
}
