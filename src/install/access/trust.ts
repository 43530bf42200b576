import type { Settings } from "../../contract/settings.ts";
import type { Account } from "../../contract/vocabulary.ts";
import type { RepositoryClient } from "../../github/app.ts";
import { hasWritePermission } from "../../github/permissions.ts";

export async function isTrusted(
  client: RepositoryClient,
  access: Settings["access"],
  account: Account & { isBot?: boolean },
): Promise<boolean> {
  if (account.isBot === true || account.login.endsWith("[bot]")) return false;
  if (access.allowlist.includes(account.id)) return true;
  return access.writers && (await hasWritePermission(client, account));
}
