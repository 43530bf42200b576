import { eq } from "drizzle-orm";

import type { Settings } from "../../contract/settings.ts";
import type { GitHubApp } from "../../github/app.ts";
import { readWritePermissions } from "../../github/permissions.ts";
import { commit, type Database } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { MINUTE } from "../../platform/time.ts";
import { listRepositories, type Repository } from "../repositories/store.ts";
import type { Actor } from "./actor.ts";
import { writePermissions } from "./tables.ts";

/** How old GitHub's answer may be. A list is about every repository, so it waits longest. */
const MAX_AGE = { list: 10 * MINUTE, read: MINUTE, write: 0 };
type Purpose = keyof typeof MAX_AGE;

/** Which repositories one actor may see. Open one for each request. */
export interface Visibility {
  allows(repository: Repository, purpose: Purpose): Promise<boolean>;
  list(): Promise<Repository[]>;
  requireTrustedSomewhere(): Promise<void>;
}

interface Services {
  db: Database;
  github: GitHubApp;
}

function trustedNowhere(login: string): Fault {
  return new Fault(
    "forbidden",
    `${login} is not trusted on any repository of this install. ` +
      "It takes write permission on one, or a place on access.allowlist.",
  );
}

function byWritePermission({ db, github }: Services, { account }: Actor): Visibility {
  type Answer = typeof writePermissions.$inferSelect;
  const openedAt = Date.now();
  let loading: Promise<Map<number, Answer>> | undefined;

  function knownAnswers(): Promise<Map<number, Answer>> {
    loading ??= db
      .select()
      .from(writePermissions)
      .where(eq(writePermissions.accountId, account.id))
      .then((rows) => new Map(rows.map((row) => [row.repositoryId, row])));
    return loading;
  }

  async function refresh(repositories: Repository[]): Promise<Answer[]> {
    const permissions = await readWritePermissions(github, repositories, account);
    const [accountId, checkedAt] = [account.id, Date.now()];
    const answers = [...permissions].map(([repositoryId, canWrite]) => ({
      accountId,
      repositoryId,
      canWrite,
      checkedAt,
    }));
    const target = [writePermissions.accountId, writePermissions.repositoryId];
    const upserts = answers.map((answer) =>
      db.insert(writePermissions).values(answer).onConflictDoUpdate({ target, set: answer }),
    );
    await commit(db, upserts);
    return answers;
  }

  async function writable(candidates: Repository[], purpose: Purpose): Promise<Repository[]> {
    const known = await knownAnswers();
    // Once the App has lost a repository, GitHub no longer says who may write to it.
    const reachable = candidates.filter(({ removedAt }) => removedAt === null);
    const isStale = ({ id }: Repository): boolean =>
      (known.get(id)?.checkedAt ?? 0) < openedAt - MAX_AGE[purpose];
    // All at once, which costs about as much as one, or each would go stale at a time of its own.
    if (reachable.some(isStale)) {
      for (const answer of await refresh(reachable)) known.set(answer.repositoryId, answer);
    }
    return reachable.filter(({ id }) => known.get(id)?.canWrite);
  }

  async function requireTrustedSomewhere(): Promise<void> {
    const [all, known] = await Promise.all([listRepositories(db), knownAnswers()]);
    // One repository settles it, and one that did so before usually does again.
    const likely = all.find(({ id, removedAt }) => removedAt === null && known.get(id)?.canWrite);
    if (likely && (await writable([likely], "list")).length > 0) return;
    if ((await writable(all, "list")).length === 0) throw trustedNowhere(account.login);
  }

  return {
    allows: async (repository, purpose) => (await writable([repository], purpose)).length > 0,
    list: async () => writable(await listRepositories(db), "list"),
    requireTrustedSomewhere,
  };
}

export function openVisibility(
  services: Services,
  access: Settings["access"],
  actor: Actor,
): Visibility {
  if (actor.isAdmin || access.allowlist.includes(actor.account.id)) {
    return {
      allows: async () => true,
      list: () => listRepositories(services.db),
      requireTrustedSomewhere: async () => {},
    };
  }
  if (access.writers) return byWritePermission(services, actor);
  return {
    allows: async () => false,
    list: async () => [],
    requireTrustedSomewhere: () => Promise.reject(trustedNowhere(actor.account.login)),
  };
}

/** Signing in again is how a person picks up a change of permission without waiting. */
export async function forgetPermissions(db: Database, accountId: number): Promise<void> {
  await db.delete(writePermissions).where(eq(writePermissions.accountId, accountId));
}
