import { createPublicKey, type KeyObject } from "node:crypto";

import { jwtVerify } from "jose";

import { now } from "../../clock.ts";
import { getAccount, grantedRole, type Hub } from "../hub.ts";
import type { Permissions, Repository } from "../records.ts";
import { Refusal } from "../refusal.ts";
import { BOT, WORKFLOW_BOT } from "../store.ts";
import { findToken } from "../tokens.ts";
import type { Call, Caller } from "./call.ts";

export const NOT_ACCESSIBLE = "Resource not accessible by integration";
const JWT_SECONDS = 600;

async function verifyAppJwt(hub: Hub, key: KeyObject, jwt: string): Promise<void> {
  const { payload } = await jwtVerify(jwt, key, {
    algorithms: ["RS256"],
    currentDate: new Date(now()),
    requiredClaims: ["iss", "iat", "exp"],
  }).catch((error: unknown) => {
    throw new Refusal(401, `A JSON web token could not be decoded: ${String(error)}`);
  });
  const { appId, clientId } = hub.state.app.credentials;
  const seconds = now() / 1000;
  if (![appId, clientId].includes(String(payload.iss)))
    throw new Refusal(401, "'Issuer' claim ('iss') names no integration");
  if (Number(payload.iat) > seconds)
    throw new Refusal(401, "'Issued at' claim ('iat') is in the future");
  if (Number(payload.exp) > seconds + JWT_SECONDS)
    throw new Refusal(401, "'Expiration time' claim ('exp') is too far in the future");
}

export function createAuthenticator(
  hub: Hub,
): (authorization: string | undefined) => Promise<Caller> {
  const key = createPublicKey(hub.state.app.credentials.privateKey);
  return async (authorization) => {
    if (!authorization) return { kind: "anonymous" };
    const [, scheme = "", value = ""] = /^(bearer|token) (\S+)$/i.exec(authorization) ?? [];
    if (scheme.toLowerCase() === "bearer" && value.startsWith("eyJ")) {
      await verifyAppJwt(hub, key, value);
      return { kind: "app" };
    }
    const token = findToken(hub, value);
    if (token?.kind === "user") return { kind: "user", account: getAccount(hub, token.user) };
    if (token?.kind === "workflow") return token;
    if (token?.kind === "installation") {
      const installation = hub.state.installations.find(({ id }) => id === token.installationId);
      if (installation?.suspendedAt) throw new Refusal(403, "This installation has been suspended");
      if (installation) return { ...token, installation };
    }
    throw new Refusal(401, "Bad credentials");
  };
}

/** An App's JWT opens only the App's own routes, and they take nothing else. */
export function callerOf<Kind extends Caller["kind"]>(
  { caller }: Call,
  ...kinds: Kind[]
): Extract<Caller, { kind: Kind }> {
  const allowed: string[] = kinds;
  // `includes` does not narrow.
  if (allowed.includes(caller.kind)) return caller as Extract<Caller, { kind: Kind }>;
  if (allowed.includes("app")) throw new Refusal(401, "A JSON web token could not be decoded");
  if (caller.kind === "anonymous") throw new Refusal(401, "Requires authentication");
  throw caller.kind === "app"
    ? new Refusal(401, "Bad credentials")
    : new Refusal(403, NOT_ACCESSIBLE);
}

type TokenHolder = Extract<Caller, { kind: "installation" | "workflow" | "user" }>;

export function tokenHolder(call: Call): TokenHolder {
  return callerOf(call, "installation", "workflow", "user");
}

/** The account in whose name a call writes. */
export function loginOf(call: Call): string {
  const caller = tokenHolder(call);
  if (caller.kind === "user") return caller.account.login;
  return caller.kind === "workflow" ? WORKFLOW_BOT.login : BOT;
}

export function grants(permissions: Permissions, name: string, level: "read" | "write"): boolean {
  return permissions[name] === "write" || permissions[name] === level;
}

export function reaches(caller: TokenHolder, repo: Repository): boolean {
  if (caller.kind === "workflow") return caller.repositoryId === repo.id;
  if (!repo.installed) return false;
  if (caller.kind === "user") return grantedRole(repo, caller.account) !== "none";
  return (
    repo.owner === caller.installation.owner && (caller.repositoryIds?.includes(repo.id) ?? true)
  );
}

/** Outside the installation, a private repository does not exist and a public one is read-only. */
export function authorize(
  call: Call,
  repo: Repository,
  permission: string,
  level: "read" | "write",
): void {
  const caller = tokenHolder(call);
  if (!reaches(caller, repo)) {
    if (repo.private) throw new Refusal(404, "Not Found");
    if (level === "read") return;
    throw new Refusal(403, NOT_ACCESSIBLE);
  }
  const held =
    caller.kind === "user" ? level === "read" : grants(caller.permissions, permission, level);
  const ceiling = caller.kind === "workflow" ? caller : call.hub.state.app;
  if (!held || !grants(ceiling.permissions, permission, level))
    throw new Refusal(403, NOT_ACCESSIBLE);
  if (level === "write" && repo.archived)
    throw new Refusal(403, "Repository was archived so is read-only.");
}
