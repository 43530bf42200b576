import { findProfile, type Profile } from "../../github/accounts.ts";
import { anonymousApi } from "../../github/anonymous.ts";
import { hasStatus } from "../../github/fault.ts";
import { Fault } from "../../platform/fault.ts";

/** A private Enterprise Server, or a managed user, shows no profile to a stranger. */
export async function requireProfile(
  apiUrl: string,
  login: string,
  otherwise: string,
): Promise<Profile> {
  const profile = await findProfile(anonymousApi(apiUrl), login).catch((error: unknown) => {
    if (hasStatus(error, 401, 403)) return null;
    throw error;
  });
  if (profile) return profile;
  throw new Fault("not_found", `GitHub shows no user ${login}. Check the login, or ${otherwise}.`);
}

export async function personId(apiUrl: string, login: string): Promise<number> {
  const { id, type } = await requireProfile(apiUrl, login, "pass the numeric id with --admin-id");
  if (type === "User") return id;
  throw new Fault("invalid", `${login} is not a person, and could never sign in.`);
}

/** A number is taken for an id. */
async function authorId(apiUrl: string, login: string): Promise<number> {
  if (/^[1-9]\d{0,14}$/.test(login)) return Number(login);
  const { id, type } = await requireProfile(apiUrl, login, "give the numeric id in its place");
  // `renovate` without its suffix is another account, which must not be given a bot's pass.
  if (type === "Bot") return id;
  throw new Fault(
    "invalid",
    `${login} is not a bot. Did you mean ${login}[bot]? If you do mean this account, give its id, ${id}.`,
  );
}

export function authorIds(apiUrl: string, logins: readonly string[]): Promise<number[]> {
  return Promise.all(logins.map((login) => authorId(apiUrl, login)));
}
