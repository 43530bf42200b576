import type { Settings } from "../../contract/settings.ts";
import type { Account } from "../../contract/vocabulary.ts";
import type { RepositoryClient } from "../../github/app.ts";
import { hasStatus } from "../../github/fault.ts";

/** Asks GitHub, because a payload's `author_association` says nothing about write access. */
export async function hasWritePermission(
  { api, owner, repo }: RepositoryClient,
  account: Account,
): Promise<boolean> {
  try {
    const { data } = await api.request(
      "GET /repos/{owner}/{repo}/collaborators/{username}/permission",
      { owner, repo, username: account.login },
    );
    // A login can pass to someone else; an id cannot.
    return data.user?.id === account.id && ["admin", "write"].includes(data.permission);
  } catch (error) {
    if (hasStatus(error, 404)) return false;
    throw error;
  }
}

export async function isTrusted(
  client: RepositoryClient,
  access: Settings["access"],
  account: Account & { isBot?: boolean },
): Promise<boolean> {
  if (account.isBot === true || account.login.endsWith("[bot]")) return false;
  if (access.allowlist.includes(account.id)) return true;
  return access.writers && (await hasWritePermission(client, account));
}
