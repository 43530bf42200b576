import { hash } from "node:crypto";

import { Hono } from "hono";
import { deleteCookie, setCookie } from "hono/cookie";
import { html } from "hono/html";
import { z } from "zod";

import { now } from "../../clock.ts";
import { parseRequest } from "../api/call.ts";
import { getAccount, type Hub } from "../hub.ts";
import { found, Refusal, refuseUnless } from "../refusal.ts";
import { issueToken, MINUTE, newSecret, spendToken } from "../tokens.ts";
import { page, type Html } from "./layout.ts";

const USER_TOKEN_SECONDS = 8 * 60 * 60;
const CHOSEN_USER = "stand_in_chosen_user";

const authorizeRequest = z.object({
  client_id: z.string(),
  redirect_uri: z.url({ protocol: /^https?$/ }).optional(),
  state: z.string().min(1),
  code_challenge: z.string().length(43).optional(),
  code_challenge_method: z.string().optional(),
  login: z.string().optional(),
});
const exchangeRequest = z
  .object({
    client_id: z.string(),
    client_secret: z.string(),
    code: z.string(),
    redirect_uri: z.string(),
    code_verifier: z.string(),
  })
  .partial();

export function isLoopback(url: string): boolean {
  return ["127.0.0.1", "localhost", "[::1]"].includes(new URL(url).hostname);
}

/** A private App is for its owner, or that organisation's members: all who have a role everywhere. */
function mayAuthorize(hub: Hub, login: string): boolean {
  const { isPrivate, owner } = hub.state.app;
  if (!isPrivate || login === owner) return true;
  return getAccount(hub, owner).type === "Organization" && getAccount(hub, login).role !== "none";
}

function userPicker(hub: Hub, requestUrl: string): Html {
  const choices = hub.state.accounts
    .filter(({ type }) => type === "User")
    .map(({ login, role }) => {
      const target = new URL(requestUrl);
      target.searchParams.set("login", login);
      return html`<div class="box pad row spread">
        <a href="${target.href}">Continue as ${login}</a><span class="muted">Access: ${role}</span>
      </div>`;
    });
  return page(
    "Sign in",
    html`<h1>Sign in to Winnow</h1>
      ${choices}`,
  );
}

function exchange(
  hub: Hub,
  request: z.output<typeof exchangeRequest>,
): Record<string, string | number> {
  const { clientId, clientSecret } = hub.state.app.credentials;
  if (request.client_id !== clientId || request.client_secret !== clientSecret)
    return { error: "incorrect_client_credentials" };
  const grant = spendToken(hub, request.code);
  if (grant?.kind !== "authorization") return { error: "bad_verification_code" };
  if ((request.redirect_uri ?? grant.redirectUri) !== grant.redirectUri)
    return { error: "redirect_uri_mismatch" };
  const proof = request.code_verifier ? hash("sha256", request.code_verifier, "base64url") : null;
  if (proof !== grant.challenge) return { error: "invalid_grant" };
  const token = issueToken(hub, {
    kind: "user",
    user: grant.user,
    value: newSecret("ghu_"),
    expiresAt: now() + USER_TOKEN_SECONDS * 1000,
  });
  return { access_token: token, expires_in: USER_TOKEN_SECONDS, token_type: "bearer", scope: "" };
}

export function signInRoutes(hub: Hub): Hono {
  const routes = new Hono();

  // The app's whole sign-in as one link: it answers the picker in advance, and only once.
  routes.get("/login/as/:login", (c) => {
    const { login } = getAccount(hub, c.req.param("login"));
    const app = found(hub.webhooks.url ?? undefined, "No app is connected.");
    setCookie(c, CHOSEN_USER, login, { maxAge: 60, httpOnly: true, sameSite: "Lax" });
    return c.redirect(new URL(`/auth/login${new URL(c.req.url).search}`, app).href);
  });

  routes.get("/login/oauth/authorize", (c) => {
    const request = parseRequest(authorizeRequest, c.req.query());
    const { credentials, callbackUrls } = hub.state.app;
    const { redirect_uri: redirectUri = callbackUrls[0], code_challenge: challenge = null } =
      request;
    refuseUnless(request.client_id === credentials.clientId, "No App has this client_id.");
    refuseUnless(
      redirectUri &&
        (callbackUrls.length > 0 ? callbackUrls.includes(redirectUri) : isLoopback(redirectUri)),
      "The redirect_uri is not associated with this application.",
    );
    refuseUnless(
      !challenge || request.code_challenge_method === "S256",
      "code_challenge_method must be S256.",
    );
    const login = request.login || deleteCookie(c, CHOSEN_USER);
    if (!login) return c.html(userPicker(hub, c.req.url));

    const { login: user, type } = getAccount(hub, login);
    refuseUnless(type === "User", `${user} is not a person, and cannot sign in.`);
    if (!mayAuthorize(hub, user)) throw new Refusal(404, "This App is private.");
    const code = issueToken(hub, {
      kind: "authorization",
      value: newSecret(),
      expiresAt: now() + 10 * MINUTE,
      user,
      redirectUri,
      challenge,
    });
    const target = new URL(redirectUri);
    target.searchParams.set("code", code);
    target.searchParams.set("state", request.state);
    return c.redirect(target.href);
  });

  // Errors come with status 200, and as a form unless JSON was asked for.
  routes.post("/login/oauth/access_token", async (c) => {
    const body = c.req.header("content-type")?.includes("json")
      ? await c.req.json<object>()
      : await c.req.parseBody();
    const answer = exchange(hub, parseRequest(exchangeRequest, { ...c.req.query(), ...body }));
    if (c.req.header("accept")?.includes("json")) return c.json(answer);
    return new Response(
      new URLSearchParams(
        Object.entries(answer).map(([key, value]): [string, string] => [key, String(value)]),
      ),
    );
  });

  return routes;
}
