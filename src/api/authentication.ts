import type { Context } from "hono";

import { type Actor, agentActor, personActor } from "../install/access/actor.ts";
import { accountOfSession } from "../install/access/sessions.ts";
import { presentToken } from "../install/access/tokens.ts";
import type { Install } from "../install/install.ts";
import { Fault } from "../platform/fault.ts";
import { requireSecret } from "../platform/variables.ts";
import { readCookie } from "./cookies.ts";

export async function authenticateBearer(request: Request, install: Install): Promise<Actor> {
  const secret = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  if (!secret) {
    throw new Fault("unauthenticated", "Send an API token as `Authorization: Bearer <token>`.");
  }
  const token = await presentToken(install.db, secret);
  if (!token) throw new Fault("unauthenticated", "The API token is unknown, or was revoked.");
  return agentActor(token, install.variables);
}

/**
 * `SameSite` alone would trust every sibling of a workers.dev or company domain. Behind Pages the
 * request keeps the Pages address, so its own URL is the right one to compare with there too.
 */
export function requireOwnOrigin(request: Request): void {
  const own = new URL(request.url).origin;
  if (request.headers.get("origin") === own) return;
  throw new Fault("forbidden", `A write that uses the cookie needs the header Origin: ${own}.`);
}

/** A request that carries a token is an agent's, whatever cookie came with it. */
export async function authenticate(c: Context, install: Install): Promise<Actor> {
  const request = c.req.raw;
  if (request.headers.has("authorization")) return authenticateBearer(request, install);
  const sessionId = readCookie(c, "session");
  if (!sessionId) {
    throw new Fault("unauthenticated", "Sign in at /auth/login, or send an API token.");
  }
  const appSecret = requireSecret(install.env, "APP_SECRET");
  const account = await accountOfSession(install.db, appSecret, sessionId);
  if (!account) throw new Fault("unauthenticated", "The sign-in has ended. Sign in again.");
  if (request.method === "POST") requireOwnOrigin(request);
  return personActor(account, install.variables);
}
