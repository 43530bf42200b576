import { beforeAll, describe, expect, test } from "vitest";

import type { Repo } from "../../sandbox/scenario/repo.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();
let repo: Repo;

beforeAll(async () => {
  repo = await sandbox.repo({ name: "acme/shop" });
  await sandbox.settle();
});

/** Follows a sign-in as far as the address that GitHub sends the browser back to. */
async function approve(user: string, query = "") {
  const login = await sandbox.as(null).fetch(`/auth/login${query}`);
  const authorize = new URL(login.headers.get("location")!);
  authorize.searchParams.set("login", user);
  const approval = await fetch(authorize, { redirect: "manual" });
  const cookie = login.headers.getSetCookie()[0]!.split(";")[0]!;
  return { authorize, cookie, callback: approval.headers.get("location")! };
}

async function signIn(user: string, query = "") {
  const { callback, cookie } = await approve(user, query);
  return sandbox.as(null).fetch(callback, { headers: { cookie } });
}

async function visibleTo(user: string | { token: string }) {
  const { body } = await sandbox.as(user).get("/repos");
  return body.repos.map((row: any) => row.repo);
}

function agePermissions(minutes: number) {
  const query = "update write_permissions set checked_at = checked_at - ?";
  return sandbox.db
    .prepare(query)
    .bind(minutes * 60_000)
    .run();
}

function permissionChecks() {
  return sandbox.github.log.filter(({ path }) => path.endsWith("/permission")).length;
}

describe("signing in", () => {
  test("uses state and PKCE, and ends in a cookie that scripts cannot read", async () => {
    const { authorize, callback, cookie } = await approve("writer", "?next=/findings%3Frepo%3Da/b");
    expect(authorize.searchParams.get("code_challenge_method")).toBe("S256");

    const answer = await sandbox.as(null).fetch(callback, { headers: { cookie } });
    expect(answer.headers.get("location")).toBe("/findings?repo=a/b");
    const session = answer.headers.getSetCookie().find((line) => line.includes("session"))!;
    expect(session).toMatch(/; HttpOnly; SameSite=Lax$/);

    const headers = { cookie: session.split(";")[0]! };
    const me = await sandbox.as(null).fetch("/api/v1/me", { headers });
    expect(me.body).toMatchObject({ id: 2, login: "writer", kind: "person", isAdmin: false });
  });

  test("over HTTPS the cookie is secure and bound to the host", async () => {
    const { miniflare } = sandbox.worker;
    const answer = await miniflare.dispatchFetch("https://localhost/auth/login", {
      redirect: "manual",
    });
    expect(answer.headers.get("set-cookie")).toMatch(/^__Host-winnow_sign_in=.*; Secure/);
    const authorize = new URL(answer.headers.get("location")!);
    expect(authorize.searchParams.get("redirect_uri")).toBe("https://localhost/auth/callback");
  });

  test("is finished only by the browser that began it, and only once", async () => {
    const [mine, other] = [await approve("writer"), await approve("writer")];
    const finish = (cookie: string) =>
      sandbox.as(null).fetch(mine.callback, { headers: { cookie } });
    expect((await finish("")).status).toBe(400);
    expect((await finish(other.cookie)).status).toBe(400);
    expect((await finish(mine.cookie)).status).toBe(302);
    expect((await finish(mine.cookie)).status).toBe(401);
  });

  test.each(["reader", "stranger"])("is refused to %s", async (user) => {
    const answer = await signIn(user);
    expect(answer.status).toBe(403);
    expect(answer.headers.getSetCookie()).toEqual([]);
  });

  test("a browser is told why on a page", async () => {
    const { callback, cookie } = await approve("reader");
    const headers = { cookie, accept: "text/html" };
    const { body } = await sandbox.as(null).fetch(callback, { headers });
    expect(body).toContain("<p>reader is not trusted on any repository");
  });

  test("signing out ends the session itself, not just the cookie", async () => {
    const writer = sandbox.as("writer");
    const answer = await writer.fetch("/auth/logout", { method: "POST" });
    expect(answer.headers.get("set-cookie")).toContain("Max-Age=0");
    expect((await writer.get("/me")).status).toBe(401);
  });

  test("a session expires", async () => {
    await sandbox.cookie("writer");
    await sandbox.db
      .prepare("update sessions set expires_at = ?")
      .bind(Date.now() - 1)
      .run();
    expect((await sandbox.as("writer").get("/me")).status).toBe(401);
  });

  test("a cookie write needs the app's own Origin", async () => {
    const cookie = await sandbox.cookie("writer");
    const body = JSON.stringify({ scopes: ["read"] });
    for (const origin of [{}, { origin: "null" }, { origin: "http://127.0.0.1" }]) {
      for (const path of ["/api/v1/tokens", "/auth/logout"]) {
        const headers = { cookie, ...origin } as Record<string, string>;
        const answer = await sandbox.as(null).fetch(path, { method: "POST", headers, body });
        expect(answer.status).toBe(403);
        expect(answer.body.error.message).toContain("Origin");
      }
    }
  });
});

describe("tokens", () => {
  test("a token is shown once, stored hashed, audited, and dead once revoked", async () => {
    const writer = sandbox.as("writer");
    const { body: made } = await writer.post("/tokens", { scopes: ["repos:write"] });
    const agent = sandbox.as({ token: made.token });
    expect((await agent.get("/me")).body).toMatchObject({
      login: "writer",
      kind: "agent",
      scopes: ["read", "repos:write"],
    });

    const listed = await writer.get("/tokens");
    expect(listed.body.tokens[0]).toMatchObject({ id: made.id, lastUsedAt: expect.any(String) });
    const stored = await sandbox.db.prepare("select * from api_tokens, audit_log").all();
    expect(JSON.stringify([listed.body, stored.results])).not.toContain(made.token.slice(4));

    await writer.post("/tokens/revoke", { id: made.id });
    expect((await agent.get("/me")).status).toBe(401);
    const { body } = await writer.get("/audit", { limit: 2 });
    expect(body.entries.map((entry: any) => [entry.action, entry.subject])).toEqual([
      ["token.revoke", made.id],
      ["token.create", made.id],
    ]);
  });

  test("a token is an agent's even beside its owner's cookie", async () => {
    const headers = { authorization: `Bearer ${await sandbox.token("owner", ["admin"])}` };
    const { body } = await sandbox.as("owner").fetch("/api/v1/me", { headers });
    expect(body.kind).toBe("agent");
  });

  test("an admin token loses its power with its owner", async () => {
    const agent = sandbox.as({ token: await sandbox.token("owner", ["admin"]) });
    await sandbox.restart({ vars: { ADMIN_USER_IDS: "3" } });
    try {
      expect((await agent.post("/settings", {})).status).toBe(403);
      expect((await agent.get("/me")).body.scopes).not.toContain("admin");
    } finally {
      await sandbox.restart({ vars: { ADMIN_USER_IDS: "1" } });
    }
  });
});

describe("visibility", () => {
  test("pages cost GitHub nothing while its answers are fresh", async () => {
    await visibleTo("writer");
    const before = permissionChecks();
    await visibleTo("writer");
    await sandbox.as("writer").get("/repos/settings", { repo: repo.name });
    expect(permissionChecks()).toBe(before);
  });

  test("a new repository shows at once", async () => {
    await visibleTo("writer");
    const added = await sandbox.repo();
    await sandbox.settle();
    expect(await visibleTo("writer")).toContain(added.name);
  });

  test("lost permission stops a write at once, a read in a minute and a list in ten", async () => {
    const [written, read, listed] = [
      await sandbox.repo(),
      await sandbox.repo(),
      await sandbox.repo(),
    ];
    await sandbox.settle();
    const token = await sandbox.token("writer", ["repos:write"]);
    const agent = sandbox.as({ token });
    await visibleTo({ token });
    for (const each of [written, read, listed]) await each.setRole("writer", "read");

    expect((await agent.post("/repos/settings", { repo: written.name })).status).toBe(404);
    await agePermissions(1);
    expect((await agent.get("/repos/settings", { repo: read.name })).status).toBe(404);
    expect(await visibleTo({ token })).toContain(listed.name);
    await agePermissions(9);
    expect(await visibleTo({ token })).not.toContain(listed.name);
  });

  test("the access settings apply at once", async () => {
    await visibleTo("writer");
    await sandbox.settings({ access: { writers: false, allowlist: [5] } });
    expect((await sandbox.as("writer").get("/me")).status).toBe(403);
    expect(await visibleTo("stranger")).toContain(repo.name);

    await sandbox.settings({ access: { allowlist: [] } });
    expect((await sandbox.as("stranger").get("/repos")).status).toBe(403);
  });

  test("an account does not get the rights of whoever holds its old login now", async () => {
    await sandbox.settings({ access: { allowlist: [5] } });
    await sandbox.cookie("stranger");
    await sandbox.settings({ access: { allowlist: [] } });
    await sandbox.db.prepare("update people set login = 'writer' where id = 5").run();
    expect((await sandbox.as("stranger").get("/repos")).status).toBe(403);
  });

  test("a failure at GitHub is reported, and not remembered as a refusal", async () => {
    await sandbox.cookie("writer");
    sandbox.github.faults.add({ path: "/permission$", status: 502, times: 1 });
    const write = () => sandbox.as("writer").post("/repos/settings", { repo: repo.name });
    expect((await write()).body.error.code).toBe("upstream");
    expect((await write()).status).toBe(200);
  });
});
