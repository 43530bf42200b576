import { hash } from "node:crypto";

import { afterAll, beforeAll, expect, test } from "vitest";

import { startFixture, type Fixture } from "./fixture.ts";

let github: Fixture;
beforeAll(async () => {
  github = await startFixture();
});
afterAll(() => github.remove());

function submit(path: string, fields: Record<string, string>, headers = {}) {
  return fetch(github.url + path, {
    method: "POST",
    body: new URLSearchParams(fields),
    redirect: "manual",
    headers,
  });
}
const redirectOf = (response: Response) => new URL(response.headers.get("location")!).searchParams;

test("sign-in needs the PKCE verifier, and a code works once", async () => {
  await github.openSample();
  const { clientId: client_id, clientSecret: client_secret } = github.credentials;
  const query = new URLSearchParams({
    client_id,
    redirect_uri: `${github.url}/back`,
    state: "s",
    code_challenge: hash("sha256", "proof", "base64url"),
    code_challenge_method: "S256",
  });
  const authorize = `${github.url}/login/oauth/authorize?${query.toString()}`;
  expect(await (await fetch(authorize)).text()).toContain("Continue as writer2");
  const newCode = async () =>
    redirectOf(await fetch(`${authorize}&login=reader`, { redirect: "manual" })).get("code")!;
  const exchange = async (code: string, code_verifier: string): Promise<any> =>
    (
      await submit(
        "/login/oauth/access_token",
        { client_id, client_secret, code, code_verifier },
        { accept: "application/json" },
      )
    ).json();

  expect(await exchange(await newCode(), "guess")).toEqual({ error: "invalid_grant" });
  const code = await newCode();
  const asUser = github.client((await exchange(code, "proof")).access_token);
  expect(await exchange(code, "proof")).toEqual({ error: "bad_verification_code" });
  expect((await asUser("GET /user")).json).toMatchObject({ id: 4, login: "reader" });
  expect((await asUser("GET /user/installations")).json.total_count).toBe(1);
});

test("the page shows comments on the diff, with all text escaped", async () => {
  const { repo, pull } = await github.openSample();
  const markup = "<img src=x onerror=1>";
  await github.actions.push({ ...pull, files: { [markup]: markup } });
  const body = `**Bold** ${markup} [link](javascript:1) <!-- marker -->\n\n\`\`\`suggestion\n${markup}\n\`\`\``;
  await github.actions.review({
    ...pull,
    body: markup,
    comments: [{ path: "a.ts", line: 13, body }],
  });
  const page = await (await fetch(`${github.url}/${repo}/pull/1`)).text();
  expect(page).toMatch(/It is not\s+GitHub/);
  expect(page).toMatch(/\+first[^]*<strong>Bold<\/strong>[^]*-first[^]*\+&lt;img[^]*line 14/);
  expect(page).not.toMatch(/<img|javascript:|marker/);
});

test("the page's forms act as the chosen user", async () => {
  const { repo, pull } = await github.openSample();
  const [commentId] = (
    await github.actions.review({ ...pull, comments: [{ path: "a.ts", line: 13, body: "Hm" }] })
  ).commentIds;
  const as = (user: string) => `/${repo}/pull/1?as=${user}`;
  await submit(as("writer2"), { do: "comment", body: "Hello" });
  await submit(as("reader"), { do: "reply", body: "Agreed", commentId: String(commentId) });
  await submit(as("writer"), { react: "-1", commentId: String(commentId) });
  expect((await submit(as("reader"), { do: "merge" })).status).toBe(422);
  expect(
    (await submit(as("owner"), { do: "merge" }, { origin: "http://localhost:1" })).status,
  ).toBe(403);
  await submit(as("writer"), { do: "merge" });
  expect(github.read.pull(pull)).toMatchObject({
    merge: { user: "writer" },
    issueComments: [{ user: "writer2", body: "Hello" }],
    reviewComments: [
      { reactions: [{ user: "writer", content: "-1" }] },
      { user: "reader", inReplyTo: commentId },
    ],
  });
});

test("a manifest becomes credentials once, and its events need their permissions", async () => {
  const manifest = {
    url: github.url,
    redirect_url: `${github.url}/back`,
    setup_url: `${github.url}/done`,
    default_events: ["issue_comment"],
    default_permissions: { issues: "read" },
  };
  const register = (value: object) =>
    submit("/organizations/team/settings/apps/new?state=s&login=owner", {
      manifest: JSON.stringify(value),
    });
  expect(
    (await register({ ...manifest, default_permissions: { pull_requests: "write" } })).status,
  ).toBe(422);
  const back = redirectOf(await register(manifest));
  expect(back.get("state")).toBe("s");
  const convert = () => github.client()(`POST /app-manifests/${back.get("code")}/conversions`);
  expect((await convert()).json).toMatchObject({
    pem: expect.stringContaining("BEGIN RSA PRIVATE KEY"),
    owner: { login: "team" },
    events: ["issue_comment"],
  });
  expect((await convert()).status).toBe(404);
  const id = redirectOf(await submit("/apps/winnow/installations/new", { owner: "team" })).get(
    "installation_id",
  );
  expect((await github.asApp(`GET /app/installations/${id}`)).json.account.login).toBe("team");
});
