import { execFileSync } from "node:child_process";
import { createHmac } from "node:crypto";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

import { afterAll, beforeAll, describe, expect, test } from "vitest";

import { numbered, startFixture, type Fixture } from "./fixture.ts";

let github: Fixture;
beforeAll(async () => {
  github = await startFixture();
});
afterAll(() => github.remove());

const RAW = { accept: "application/vnd.github.raw+json" };
const at = (line: number, more = {}) => ({ path: "a.ts", line, body: "Look", ...more });
const review = (...comments: object[]) => ({ event: "COMMENT", body: "Summary", comments });
const names = (files: any[]) => files.map((file) => file.filename);

describe("access", () => {
  test("each kind of credential opens only its own routes", async () => {
    const { repo, call } = await github.openSample();
    expect((await github.asApp("GET /app")).json.slug).toBe("winnow");
    expect((await call("GET /app")).status).toBe(401);
    expect((await call("GET /user")).status).toBe(403);
    expect((await github.asApp(`GET /repos/${repo}`)).status).toBe(401);
    expect((await github.client()(`GET /repos/${repo}`)).status).toBe(401);
    expect((await github.client(await github.jwt("20m"))("GET /app")).status).toBe(401);
    expect((await call(`GET /repos/${repo}`, undefined, { "user-agent": "" })).status).toBe(403);
  });

  test("a narrowed token, a dropped permission and a removal each take access away", async () => {
    const [{ repo, api }, other] = [await github.openSample(), await github.openSample()];
    const narrow = await github.asInstallation(repo, {
      repository_ids: [github.read.repoId(repo)],
      permissions: { pull_requests: "read" },
    });
    expect((await narrow(`GET /repos/${repo}/pulls/1`)).status).toBe(200);
    expect((await narrow(`GET /repos/${other.repo}/pulls/1`)).status).toBe(404);
    expect((await narrow(`POST /repos/${repo}/issues/1/comments`, { body: "x" })).status).toBe(403);
    await github.actions.setAppPermissions({ permissions: { contents: null } });
    expect((await api("GET /contents/a.ts")).status).toBe(403);
    await github.actions.setAppPermissions({ permissions: { contents: "read" } });
    await github.actions.setInstalled({ repo, installed: false });
    expect((await api("GET /pulls/1")).status).toBe(404);
  });

  test("permission follows the role on that repository", async () => {
    const { repo, api } = await github.openSample();
    await github.actions.setPermission({ repo, user: "writer2", role: "triage" });
    const levels = [];
    for (const user of ["owner", "writer", "writer2", "stranger"])
      levels.push((await api(`GET /collaborators/${user}/permission`)).json.permission);
    expect(levels).toEqual(["admin", "write", "read", "none"]);
  });

  test("a former name redirects to the numeric address", async () => {
    const { repo, api, call } = await github.openSample();
    const id = github.read.repoId(repo);
    await github.actions.renameRepo({ repo, to: "acme/renamed" });
    const moved = await api("GET /pulls/1");
    expect([moved.status, moved.headers.get("location")]).toEqual([
      301,
      `${github.apiUrl}/repositories/${id}/pulls/1`,
    ]);
    expect((await call(`GET /repositories/${id}`)).json.full_name).toBe("acme/renamed");
  });

  test("an unknown route is not mistaken for a missing thing", async () => {
    const answer = await github.asApp("GET /marketplace_listing/plans");
    expect([answer.status, answer.json.message]).toEqual([
      501,
      expect.stringContaining("/marketplace_listing/plans"),
    ]);
  });
});

describe("reading code", () => {
  test("files report renames, and lack a patch when binary or large", async () => {
    const { pull, api } = await github.openSample();
    const files = {
      "new.webp": new Uint8Array([255, 254, 0]),
      "map.json": numbered(45_000),
      'é "q".txt': "a\r\nb\r\n",
    };
    await github.actions.push({ ...pull, files, renames: { "docs/z.md": "docs/y.md" } });
    const listed = (await api("GET /pulls/1/files")).json;
    expect(
      listed.map((file: any) => [file.filename, file.status, file.additions, "patch" in file]),
    ).toEqual([
      ["a.ts", "modified", 2, true],
      ["docs/y.md", "renamed", 0, false],
      ["map.json", "added", 45_000, false],
      ["new.webp", "added", 0, false],
      ['é "q".txt', "added", 2, true],
    ]);
    expect(listed[4].patch).toBe("@@ -0,0 +1,2 @@\n+a\r\n+b\r");
  });

  test("3,005 files yield 3,000 in pages, 300 in a comparison and no whole diff", async () => {
    const { repo, api } = await github.openSample();
    const files = Object.fromEntries(
      Array.from({ length: 3005 }, (_, index) => [`many/${index}.txt`, `${index}\n`]),
    );
    const { headSha } = await github.actions.openPull({ repo, files });
    expect((await api("GET /pulls/2")).json.changed_files).toBe(3005);
    expect((await api("GET /pulls/2/files")).json).toHaveLength(30);
    expect((await api("GET /pulls/2/files?per_page=500")).headers.get("link")).toContain(
      'page=30>; rel="last"',
    );
    expect((await api("GET /pulls/2/files?per_page=100&page=31")).json).toEqual([]);
    expect((await api(`GET /compare/main...${headSha}`)).json.files).toHaveLength(300);
    expect((await api(`GET /contents/many?ref=${headSha}`)).json).toHaveLength(1000);
    const whole = await api("GET /pulls/2", undefined, { accept: "application/vnd.github.diff" });
    expect([whole.status, whole.json.errors[0].code]).toEqual([406, "too_large"]);
  });

  test("contents follow links inside the repository and need the raw type above 1 MB", async () => {
    const { repo, api } = await github.openSample();
    const files = {
      "big.txt": "x".repeat(1_100_000),
      "docs/in": { symlink: "z.md" },
      out: { symlink: "../elsewhere" },
    };
    await github.actions.createRepo({ repo, files });
    expect((await api("GET /contents/docs%2Fin", undefined, RAW)).text).toBe("z\n");
    expect((await api("GET /contents/out")).json).toMatchObject({
      type: "symlink",
      target: "../elsewhere",
    });
    expect((await api("GET /contents/big.txt")).json).toMatchObject({
      content: "",
      size: 1_100_000,
    });
    expect((await api("GET /contents/big.txt", undefined, RAW)).text).toHaveLength(1_100_000);
    expect((await api("GET /contents/none")).status).toBe(404);
    expect((await api("GET /contents/a.ts?ref=--all")).status).toBe(404);
  });

  test("the tarball is a redirect to the commit's archive", async () => {
    const { pull, api } = await github.openSample();
    const { headers } = await api(`GET /tarball/${pull.headSha}`);
    const tar = gunzipSync(await (await fetch(headers.get("location")!)).arrayBuffer()).toString();
    expect(tar).toContain(`-${pull.headSha.slice(0, 7)}/a.ts`);
    expect(tar).toContain("line 12\nfirst\n");
  });

  test.each(["rebase", "mergeBase"])(
    "%s brings in main without changing the pull request's own files",
    async (how) => {
      const { repo, pull, api } = await github.openSample();
      await github.actions.createRepo({
        repo,
        files: { "a.ts": numbered(100, { 90: "theirs" }), "docs/z.md": "zz\n" },
      });
      const { headSha } = await github.actions.push({ ...pull, [how]: true });
      expect(names((await api("GET /pulls/1/files")).json)).toEqual(["a.ts"]);
      expect((await api(`GET /contents/a.ts?ref=${headSha}`, undefined, RAW)).text).toBe(
        numbered(100, { 13: "first", 43: "second", 90: "theirs" }),
      );
      expect((await api(`GET /compare/${pull.headSha}...${headSha}`)).json.status).toBe(
        how === "rebase" ? "diverged" : "ahead",
      );
    },
  );

  test("an amended commit keeps its author date, and the old one can no longer be reviewed", async () => {
    const { pull, api } = await github.openSample();
    const [before] = (await api("GET /pulls/1/commits")).json;
    await github.actions.push({
      ...pull,
      amend: true,
      files: { "b.ts": "bug\n" },
      at: "2030-01-01T00:00:00Z",
    });
    const after = (await api("GET /pulls/1/commits")).json;
    expect(after.map((commit: any) => commit.commit.author.date)).toEqual([
      before.commit.author.date,
    ]);
    expect(
      (await api("POST /pulls/1/reviews", { ...review(), commit_id: pull.headSha })).status,
    ).toBe(422);
  });

  test("a fork's branch called main is not the base's", async () => {
    const { repo, api } = await github.openSample();
    const { headSha } = await github.actions.openPull({
      repo,
      user: "stranger",
      branch: "main",
      fork: "deleted",
      files: { "f.ts": "f\n" },
    });
    expect((await api("GET /pulls/2")).json.head).toMatchObject({ ref: "main", repo: null });
    expect((await api("GET /contents/f.ts?ref=main")).status).toBe(404);
    expect((await api(`GET /contents/f.ts?ref=${headSha}`)).status).toBe(200);
  });

  test("a local repository's commits are copied without writing to it", async () => {
    const dir = join(github.stateDir, "local");
    mkdirSync(dir);
    const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull };
    const git = (...args: string[]) =>
      execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
        cwd: dir,
        env,
      })
        .toString()
        .trim();
    git("init", "-q", "-b", "trunk");
    for (const name of ["one", "two"]) {
      writeFileSync(join(dir, name), name);
      git("add", ".");
      git("commit", "-qm", `Add ${name}`);
    }
    const snapshot = () =>
      readdirSync(dir, { recursive: true }).map((path) => [
        path,
        statSync(join(dir, String(path))).mtimeMs,
      ]);
    const before = snapshot();
    const pull = await github.actions.openLocalPull({
      repo: "acme/local",
      dir,
      base: "trunk~1",
      head: "trunk",
    });
    expect(snapshot()).toEqual(before);
    expect(github.read.pull(pull)).toMatchObject({
      title: "Add two",
      headSha: git("rev-parse", "trunk"),
      size: { changedFiles: 1 },
    });
    await expect(
      github.actions.openLocalPull({ repo: "acme/local", dir, base: "nope", head: "trunk" }),
    ).rejects.toThrow("no commit named nope");
  });
});

describe("writing", () => {
  test("one bad comment refuses the whole review", async () => {
    const { pull, api } = await github.openSample();
    const faulty = [
      at(90),
      at(41, { start_line: 15, start_side: "RIGHT" }),
      at(14, { start_line: 12 }),
      at(12, { start_line: 12, start_side: "RIGHT" }),
      at(12, { side: "LEFT" }),
      at(1, { path: "docs/z.md" }),
      at(12, { subject_type: "file" }),
      at(12, { body: "x".repeat(65_537) }),
    ];
    for (const comment of faulty)
      expect((await api("POST /pulls/1/reviews", review(at(12), comment))).status).toBe(422);
    expect(github.read.reviews(pull)).toEqual([]);
    const sound = review(
      at(12),
      at(13, { side: "LEFT" }),
      at(46, { start_line: 40, start_side: "RIGHT" }),
    );
    expect((await api("POST /pulls/1/reviews", sound)).status).toBe(200);
    expect(github.read.reviewComments(pull)).toHaveLength(3);
  });

  test("a pending review blocks its author until deleted", async () => {
    const { pull, api } = await github.openSample();
    const { id } = await github.actions.review({
      ...pull,
      user: "winnow[bot]",
      event: "PENDING",
      comments: [at(13)],
    });
    expect((await api("POST /pulls/1/reviews", review())).json.errors).toEqual([
      expect.stringContaining("one pending review"),
    ]);
    expect((await api("GET /pulls/1/comments")).json).toEqual([]);
    await api(`DELETE /pulls/1/reviews/${id}`);
    const posted = await api("POST /pulls/1/reviews", review());
    expect((await api(`DELETE /pulls/1/reviews/${posted.json.id}`)).status).toBe(422);
  });

  test("a thread follows shifts and renames, and is outdated once its line changes", async () => {
    const { pull, api } = await github.openSample();
    await api("POST /pulls/1/reviews", review(at(13), at(43), at(13, { side: "LEFT" })));
    await github.actions.push({
      ...pull,
      renames: { "a.ts": "b.ts" },
      files: { "b.ts": numbered(5) + numbered(100, { 13: "first", 43: "fixed" }) },
    });
    const comments = (await api("GET /pulls/1/comments")).json;
    expect(
      comments.map((comment: any) => [comment.path, comment.line, comment.original_line]),
    ).toEqual([
      ["b.ts", 18, 13],
      ["a.ts", null, 43],
      ["b.ts", 13, 13],
    ]);
  });

  test("an applied suggestion replaces its range and resolves the thread", async () => {
    const { repo, pull, api, call } = await github.openSample();
    await api(
      "POST /pulls/1/reviews",
      review(
        at(13, { start_line: 12, start_side: "RIGHT", body: "Try\n````suggestion\n  ```\n````" }),
      ),
    );
    const commentId = github.read.reviewComments(pull)[0]!.id;
    const { headSha } = await github.actions.applySuggestion({ repo, commentId });
    expect((await api(`GET /contents/a.ts?ref=${headSha}`, undefined, RAW)).text).toContain(
      "line 11\n  ```\nline 14\n",
    );
    const query = `{ repository(owner: "acme", name: "${repo.slice(5)}") { pullRequest(number: 1) { reviewThreads(first: 9) {
      nodes { isResolved isOutdated comments(first: 9) { nodes { databaseId author { login } } } } } } } }`;
    expect(
      (await call("POST /graphql", { query })).json.data.repository.pullRequest.reviewThreads.nodes,
    ).toEqual([
      {
        isResolved: true,
        isOutdated: true,
        comments: { nodes: [{ databaseId: commentId, author: { login: "winnow" } }] },
      },
    ]);
    expect(
      (await call("POST /graphql", { query: query.replace("isResolved", "resolved") })).json.errors,
    ).toHaveLength(1);
  });

  test("replies go to a thread's first comment, and reactions count once a person", async () => {
    const { repo, pull, api } = await github.openSample();
    const [first] = (await github.actions.review({ ...pull, comments: [at(13)] })).commentIds;
    const reply = await api(`POST /pulls/1/comments/${first}/replies`, { body: "Yes" });
    expect(
      (await api(`POST /pulls/1/comments/${reply.json.id}/replies`, { body: "No" })).status,
    ).toBe(422);
    for (const user of ["writer", "writer", "reader"])
      await github.actions.react({ repo, commentId: first!, user, content: "-1" });
    await github.actions.unreact({ repo, commentId: first!, user: "reader", content: "-1" });
    expect((await api(`GET /pulls/comments/${first}`)).json.reactions).toMatchObject({
      "-1": 1,
      total_count: 1,
    });
    expect((await api(`GET /issues/comments/${first}/reactions`)).status).toBe(404);
  });

  test("an injected fault comes before or after the effect, as asked", async () => {
    const { repo, pull, api } = await github.openSample();
    github.faults.add({ method: "POST", path: "/reviews$", status: 429, times: 1 });
    github.faults.add({ path: "/reviews$", status: 502, times: 1, afterEffect: true });
    expect((await api("POST /pulls/1/reviews", review())).json.message).toContain(
      "secondary rate limit",
    );
    await api("POST /pulls/1/reviews?x=1", review());
    expect(github.log.at(-1)).toEqual({
      method: "POST",
      path: `/repos/${repo}/pulls/1/reviews`,
      query: { x: "1" },
      body: review(),
      status: 502,
    });
    expect(github.read.reviews(pull)).toHaveLength(1);
  });
});

describe("webhooks", () => {
  test("the App hears its own comments, signed", async () => {
    const { api } = await github.openSample();
    await api("POST /issues/1/comments", { body: "é 🙂" });
    await github.idle();
    const { name, payload, body, headers } = github.hooks.at(-1)!;
    expect([name, payload.sender.login]).toEqual(["issue_comment.created", "winnow[bot]"]);
    expect(headers["x-hub-signature-256"]).toBe(
      `sha256=${createHmac("sha256", github.credentials.webhookSecret).update(body).digest("hex")}`,
    );
  });

  test("held deliveries arrive in the chosen order", async () => {
    const { pull } = await github.openSample();
    await github.actions.setDeliveryMode({ mode: "hold" });
    await github.actions.label({ ...pull, label: "x" });
    await github.actions.closePull(pull);
    const start = github.hooks.length;
    await github.actions.releaseDeliveries({ order: [1] });
    expect(github.hooks.slice(start).map(({ name }) => name)).toEqual([
      "pull_request.closed",
      "pull_request.labeled",
    ]);
  });

  test("a failed delivery is sent again only by its exact 64-bit id, under the same guid", async () => {
    const { pull } = await github.openSample();
    await github.actions.setDeliveryMode({ mode: "fail" });
    await github.actions.closePull(pull);
    await github.actions.setDeliveryMode({ mode: "on" });
    const listed = await github.asApp("GET /app/hook/deliveries?per_page=1");
    expect(listed.headers.get("link")).toContain("cursor=");
    expect(
      (await github.asApp(`POST /app/hook/deliveries/${listed.json[0].id}/attempts`)).status,
    ).toBe(404);
    expect(
      (
        await github.asApp(
          `POST /app/hook/deliveries/${/"id":(\d+)/.exec(listed.text)![1]}/attempts`,
        )
      ).status,
    ).toBe(202);
    await github.idle();
    expect(github.hooks.at(-1)!.headers["x-github-delivery"]).toBe(listed.json[0].guid);
  });
});

test.each([
  ["/pulls", '{"repo":"acme/none"}', "No repository acme/none"],
  ["/pulls", '{"repo":"acme/x","user":"nobody"}', "No user nobody"],
  ["/repos", '{"repo":"acme/x","files":{"../up":"x"}}', "../up"],
  ["/repos", '{"repo":"acme/x","privat":true}', "privat"],
  ["/repos", "{", "not JSON"],
])("control route %s names what is wrong with %s", async (route, body, cause) => {
  const response = await github.control.request(route, { method: "POST", body });
  expect([response.status, await response.json()]).toEqual([
    400,
    { error: expect.stringContaining(cause) },
  ]);
});

test("repositories, tokens and deliveries survive a restart", async () => {
  const first = await startFixture();
  const { repo, pull } = await first.openSample();
  const { token } = first.exchanges.at(-1)!.json;
  await first.actions.merge(pull);
  await first.stop();
  const second = await startFixture(first.stateDir);
  expect(
    (await second.client(token)(`GET /repos/${repo}/contents/a.ts`, undefined, RAW)).text,
  ).toContain("first");
  await second.actions.redeliver();
  expect(second.hooks.map(({ body }) => body)).toEqual(first.hooks.map(({ body }) => body));
  await second.remove();
});
