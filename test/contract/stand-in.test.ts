import { afterAll, beforeAll, expect, test } from "vitest";

import { numbered, startFixture, type Fixture } from "../unit/sandbox-github/fixture.ts";
import { checkRequest, checkResponse, checkWebhook } from "./descriptions.ts";

/** Where the stand-in departs from the descriptions on purpose. */
const DEPARTURES = [
  // Described as a user and an enterprise at once, though it is one or the other.
  /installations?\b.*\/account must have required property '(name|slug|created_at|updated_at)'$/,
  // An outdated comment has neither, and clients must cope with null.
  /\/comments: \/\d+\/(line|position) must be integer$/,
  // Described as null and an object at once, which nothing satisfies.
  /^repository_advisory.*\/(author|publisher|private_fork) must be (null|object)$/,
  // Null once a fork is deleted.
  /^pull_request\.opened: \/pull_request\/head\/repo must be object$/,
];

function unexplained(problems: string[]) {
  return [...new Set(problems)].filter(
    (problem) => !DEPARTURES.some((departure) => departure.test(problem)),
  );
}

let github: Fixture;

async function useRepositoryRoutes() {
  const { repo, pull, api, call } = await github.openSample();
  const { headSha } = await github.actions.push({
    ...pull,
    renames: { "docs/z.md": "docs/y.md" },
    files: { "b.bin": new Uint8Array([0]), out: { symlink: "/" } },
  });
  await github.actions.publishAdvisory({ repo, summary: "Injection" });
  const comments = [
    { path: "a.ts", line: 13, start_line: 12, start_side: "RIGHT", body: "One" },
    { path: "a.ts", line: 43, body: "Two" },
  ];
  const review = (
    await api("POST /pulls/1/reviews", {
      commit_id: headSha,
      event: "COMMENT",
      body: "Summary",
      comments,
    })
  ).json.id;
  await api(`DELETE /pulls/1/reviews/${(await api("POST /pulls/1/reviews", {})).json.id}`);
  const thread = (
    await api("POST /pulls/1/comments", {
      commit_id: headSha,
      path: "a.ts",
      subject_type: "file",
      body: "File",
    })
  ).json.id;
  await api(`POST /pulls/1/comments/${thread}/replies`, { body: "Reply" });
  const note = (await api("POST /issues/1/comments", { body: "Note" })).json.id;
  for (const comment of [`/pulls/comments/${thread}`, `/issues/comments/${note}`]) {
    await api(`PATCH ${comment}`, { body: "Edited" });
    await api(`POST ${comment}/reactions`, { content: "eyes" });
    await api(`GET ${comment}/reactions`);
    await api(`GET ${comment}`);
  }
  const check = (await api("POST /check-runs", { name: "gate", head_sha: headSha })).json.id;
  await api(`PATCH /check-runs/${check}`, {
    conclusion: "neutral",
    output: { title: "T", summary: "S" },
  });
  await github.actions.rerequestCheck(pull);
  await github.actions.push({ ...pull, files: { "a.ts": numbered(100, { 13: "first" }) } });
  await github.actions.openPull({ repo, user: "stranger", files: { f: "f" }, labels: ["x"] });
  const blob = (await api("GET /contents/a.ts")).json.sha;
  const paths = `/collaborators/reader/permission /security-advisories /pulls /pulls/1 /pulls/2 /pulls/1/files /pulls/1/commits
    /pulls/1/reviews /pulls/1/reviews/${review} /pulls/1/reviews/${review}/comments /pulls/1/comments /pulls/comments
    /issues/1/comments /issues/comments /contents/docs /contents/out?ref=${headSha} /git/trees/main?recursive=1 /git/blobs/${blob}
    /git/ref/heads/main /branches/main /commits /commits/${headSha} /compare/main...${headSha} /tarball/main
    /check-runs/${check} /commits/${headSha}/check-runs`;
  for (const path of ["", ...paths.split(/\s+/)]) await api(`GET ${path}`);
  for (const path of [
    "/installation/repositories",
    "/users/writer",
    "/user/2",
    `/repositories/${github.read.repoId(repo)}`,
  ])
    await call(`GET ${path}`);
  await github.asInstallation(repo, { repository_ids: [github.read.repoId(repo)] });
}

async function raiseEveryEvent() {
  const { actions } = github;
  const { repo, pull } = await github.openSample();
  const [commentId = 0] = (
    await actions.review({ ...pull, comments: [{ path: "a.ts", line: 13, body: "Hm" }] })
  ).commentIds;
  const note = await actions.comment({ ...pull, body: "Note" });
  await actions.resolveThread({ repo, commentId });
  await actions.unresolveThread({ repo, commentId });
  for (const id of [commentId, note.id]) {
    await actions.editComment({ repo, commentId: id, body: "Edited" });
    await actions.deleteComment({ repo, commentId: id });
  }
  await actions.label({ ...pull, label: "no-review" });
  await actions.unlabel({ ...pull, label: "no-review" });
  await actions.commitToBranch({ repo, branch: "release" });
  await actions.retarget({ ...pull, base: "release" });
  for (const step of [
    "convertToDraft",
    "markReady",
    "closePull",
    "reopenPull",
    "enqueueMerge",
    "merge",
  ] as const)
    await actions[step](pull);
  await actions.openPull({ repo, user: "other[bot]", fork: "deleted", files: { f: "f" } });
  for (const flag of [false, true]) {
    await actions.setVisibility({ repo, private: flag });
    await actions.setInstalled({ repo, installed: flag });
  }
  await actions.renameRepo({ repo, to: "elsewhere/renamed" });
  await actions.archiveRepo({ repo: "elsewhere/renamed" });
  await actions.deleteRepo({ repo: "elsewhere/renamed" });
  await actions.setAppPermissions({ permissions: { contents: "read" } });
  for (const action of ["suspend", "unsuspend", "deleted"] as const)
    await actions.changeInstallation({ owner: "elsewhere", action });
}

async function codeFrom(path: string, init: RequestInit = {}) {
  const { headers } = await fetch(github.url + path, { ...init, redirect: "manual" });
  return new URL(headers.get("location")!).searchParams.get("code")!;
}

async function useAccountRoutes() {
  for (const path of ["/app", "/app/hook/config", "/app/hook/deliveries"])
    await github.asApp(`GET ${path}`);
  const [{ id }] = (await github.asApp("GET /app/installations")).json;
  await github.asApp(`GET /app/installations/${id}`);
  await github.asApp(`POST /app/hook/deliveries/${github.read.deliveries()[0]!.id}/attempts`);

  const { clientId: client_id, clientSecret: client_secret } = github.credentials;
  const code = await codeFrom(
    `/login/oauth/authorize?client_id=${client_id}&state=s&login=owner&redirect_uri=${github.url}`,
  );
  const answer = await fetch(`${github.url}/login/oauth/access_token`, {
    method: "POST",
    body: new URLSearchParams({ client_id, client_secret, code }),
  });
  const asUser = github.client(new URLSearchParams(await answer.text()).get("access_token")!);
  for (const path of ["/user", "/user/installations", `/user/installations/${id}/repositories`])
    await asUser(`GET ${path}`);

  const body = new URLSearchParams({
    manifest: JSON.stringify({ url: github.url, redirect_url: github.url }),
  });
  await github.client()(
    `POST /app-manifests/${await codeFrom("/settings/apps/new?login=owner", { method: "POST", body })}/conversions`,
  );
}

beforeAll(async () => {
  github = await startFixture();
  await useRepositoryRoutes();
  await raiseEveryEvent();
  await useAccountRoutes();
  await github.idle();
});
afterAll(() => github.remove());

test("every answer matches GitHub's description of its operation", () => {
  const problems = github.exchanges.flatMap((exchange) =>
    (exchange.status < 400 ? checkResponse(exchange) : [exchange.text]).map(
      (problem) => `${exchange.method} ${exchange.path}: ${problem}`,
    ),
  );
  expect(unexplained(problems)).toEqual([]);
});

test("every webhook matches GitHub's description of its event", () => {
  const problems = github.hooks.flatMap(({ event, name, payload }) =>
    checkWebhook(event, payload).map((problem) => `${name}: ${problem}`),
  );
  expect(unexplained(problems)).toEqual([]);
  expect(new Set(github.hooks.map(({ event }) => event)).size).toBe(12);
});

test("the checks notice a missing field", () => {
  const answer = github.exchanges.find(({ path }) => path.endsWith("/pulls/1"))!;
  expect(checkResponse({ ...answer, json: { ...answer.json, head: undefined } })).toEqual([
    " must have required property 'head'",
  ]);
  const { payload } = github.hooks.find(({ name }) => name === "pull_request.opened")!;
  expect(checkWebhook("pull_request", { ...payload, sender: undefined })).toEqual([
    " must have required property 'sender'",
  ]);
});

test("the request check passes what the stand-in accepted, and notices what GitHub does not describe", () => {
  expect(github.log.flatMap(checkRequest)).toEqual([]);
  const review = {
    method: "POST",
    path: "/repos/a/b/pulls/1/reviews",
    query: { page: "1" },
    body: { event: "SHOUT", sha: "" },
  };
  expect(checkRequest(review)).toEqual([
    "unknown parameter page",
    "unknown field sha",
    "/event must be equal to one of the allowed values",
  ]);
});
