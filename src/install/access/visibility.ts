import { eq } from "drizzle-orm";

import type { Settings } from "../../contract/settings.ts";
import type { GitHubApp } from "../../github/app.ts";
import { hasStatus } from "../../github/fault.ts";
import { commit, type Database } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { MINUTE } from "../../platform/time.ts";
import { listRepositories, type Repository } from "../repositories/store.ts";
import type { Actor } from "./actor.ts";
import { writePermissions } from "./tables.ts";
import { hasWritePermission } from "./trust.ts";

/** How old GitHub's answer may be. A list costs a request per repository, so it waits longest. */
const MAX_AGE = { list: 10 * MINUTE, read: MINUTE, write: 0 };
type Purpose = keyof typeof MAX_AGE;

/** A Worker holds this many connections open at once. */
const CONCURRENT_CHECKS = 6;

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

  async function ask(repository: Repository): Promise<Answer> {
    const canWrite = await hasWritePermission(github.repository(repository), account).catch(
      (error: unknown) => {
        // A suspended installation closes its own repositories, and no others.
        if (hasStatus(error, 403)) return false;
        throw error;
      },
    );
    return { accountId: account.id, repositoryId: repository.id, canWrite, checkedAt: Date.now() };
  }

  async function writable(candidates: Repository[], purpose: Purpose): Promise<Repository[]> {
    const known = await knownAnswers();
    // Once the App has lost a repository, GitHub no longer says who may write to it.
    const reachable = candidates.filter(({ removedAt }) => removedAt === null);
    const stale = reachable.filter(
      ({ id }) => (known.get(id)?.checkedAt ?? 0) < openedAt - MAX_AGE[purpose],
    );
    for (let start = 0; start < stale.length; start += CONCURRENT_CHECKS) {
      const answers = await Promise.all(stale.slice(start, start + CONCURRENT_CHECKS).map(ask));
      const target = [writePermissions.accountId, writePermissions.repositoryId];
      const upserts = answers.map((answer) =>
        db.insert(writePermissions).values(answer).onConflictDoUpdate({ target, set: answer }),
      );
      await commit(db, upserts);
      for (const answer of answers) known.set(answer.repositoryId, answer);
    }
    return reachable.filter(({ id }) => known.get(id)?.canWrite);
  }

  async function requireTrustedSomewhere(): Promise<void> {
    const [all, known] = await Promise.all([listRepositories(db), knownAnswers()]);
    // One repository settles it, and one that did so before usually does again.
    for (const repository of all.filter(({ id }) => known.get(id)?.canWrite)) {
      if ((await writable([repository], "list")).length > 0) return;
    }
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
