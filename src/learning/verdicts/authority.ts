import type { Finding } from "../../findings/store.ts";
import type { PullScope } from "../../pulls/scope.ts";
import { storedPull } from "../../pulls/store.ts";
import { authorityOf, type Speaker } from "../decisions/authority.ts";
import { stakesOf } from "./stakes.ts";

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
