import { type Context, Hono } from "hono";
import { html } from "hono/html";

import { authorizeUrl, identify, type OAuthApp } from "../github/oauth.ts";
import { accountOf, type User } from "../github/user.ts";
import { personActor } from "../install/access/actor.ts";
import { endSession, SESSION_LIFETIME, startSession } from "../install/access/sessions.ts";
import {
  ATTEMPT_LIFETIME,
  newAttempt,
  openAttempt,
  sealAttempt,
} from "../install/access/sign-in-attempt.ts";
import { forgetPermissions, openVisibility } from "../install/access/visibility.ts";
import { type Install, openInstall } from "../install/install.ts";
import { loadSettings } from "../install/settings/store.ts";
import { Fault } from "../platform/fault.ts";
import { createLog } from "../platform/log.ts";
import { requireSecret, secretValues } from "../platform/variables.ts";
import { requireOwnOrigin } from "./authentication.ts";
import { clearCookie, readCookie, writeCookie } from "./cookies.ts";
import { errorResponse, explainError } from "./errors.ts";

type RouteContext = Context<{ Bindings: Env }>;

function oauthApp(c: RouteContext): OAuthApp {
  const { variables, github } = openInstall(c.env);
  return {
    webUrl: variables.GITHUB_URL,
    apiUrl: github.apiUrl,
    clientId: requireSecret(c.env, "GITHUB_CLIENT_ID"),
    clientSecret: requireSecret(c.env, "GITHUB_CLIENT_SECRET"),
    redirectUri: new URL("/auth/callback", c.req.url).href,
  };
}

async function login(c: RouteContext): Promise<Response> {
  const attempt = newAttempt(c.req.query("next"));
  const sealed = await sealAttempt(requireSecret(c.env, "APP_SECRET"), attempt);
  writeCookie(c, "sign_in", sealed, ATTEMPT_LIFETIME);
  return c.redirect(authorizeUrl(oauthApp(c), attempt));
}

async function requireWelcome(install: Install, user: User): Promise<void> {
  if (user.isBot) throw new Fault("forbidden", "A bot cannot sign in.");
  const { access } = await loadSettings(install.db, install.variables);
  await forgetPermissions(install.db, user.id);
  const actor = personActor(user, install.variables);
  await openVisibility(install, access, actor).requireTrustedSomewhere();
}

async function callback(c: RouteContext): Promise<Response> {
  const appSecret = requireSecret(c.env, "APP_SECRET");
  const attempt = await openAttempt(appSecret, readCookie(c, "sign_in") ?? "");
  if (!attempt || attempt.state !== c.req.query("state")) {
    throw new Fault("invalid", "This sign-in has expired, or began elsewhere. Start again.");
  }
  const code = c.req.query("code");
  if (!code) throw new Fault("unauthenticated", "The sign-in was not approved on GitHub.");

  const install = openInstall(c.env);
  const user = await identify(oauthApp(c), code, attempt.verifier);
  await requireWelcome(install, user);
  const sessionId = await startSession(install.db, appSecret, accountOf(user));
  writeCookie(c, "session", sessionId, SESSION_LIFETIME);
  clearCookie(c, "sign_in");
  return c.redirect(attempt.next);
}

async function logout(c: RouteContext): Promise<Response> {
  requireOwnOrigin(c.req.raw);
  const sessionId = readCookie(c, "session");
  if (sessionId) {
    await endSession(openInstall(c.env).db, requireSecret(c.env, "APP_SECRET"), sessionId);
  }
  clearCookie(c, "session");
  return c.json({});
}

/** People reach these routes by navigating, so a browser gets a page in place of JSON. */
async function refusal(error: Error, c: RouteContext): Promise<Response> {
  const log = createLog({}, secretValues(c.env));
  if (!c.req.header("accept")?.includes("text/html")) return errorResponse(error, log);
  const { status, message } = explainError(error, log);
  const page = await html`<!doctype html>
    <html lang="en">
      <meta name="viewport" content="width=device-width" />
      <meta name="color-scheme" content="light dark" />
      <title>Not signed in · Winnow</title>
      <link rel="icon" href="/favicon.svg" />
      <link rel="stylesheet" href="/refused.css" />
      <main>
        <p class="wordmark"><img src="/favicon.svg" alt="" /> Winnow</p>
        <h1>Not signed in</h1>
        <p>${message}</p>
        <a href="/auth/login">Sign in with GitHub</a>
      </main>
    </html>`;
  return new Response(page.toString(), {
    status,
    headers: { "content-type": "text/html; charset=utf-8" },
  });
}

export const signInRoutes = new Hono<{ Bindings: Env }>()
  .get("/login", login)
  .get("/callback", callback)
  .get("/session", (c) => c.json({ hasCookie: Boolean(readCookie(c, "session")) }))
  .post("/logout", logout)
  .onError(refusal);
