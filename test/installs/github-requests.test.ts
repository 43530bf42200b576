import { beforeAll, expect, onTestFinished, test } from "vitest";

import { MINUTE } from "../../src/platform/time.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();
const WRITERS = ["writer", "writer2", "writer3", "writer4", "writer5"];
const REPOS = Array.from({ length: 200 }, (_, index) => `acme/service-${index}`);
const LISTS = ["/repos", "/runs", "/findings", "/learnings"];

beforeAll(async () => {
  const { actions } = sandbox.github;
  for (const login of WRITERS.slice(2)) await actions.addUser({ login, role: "write" });
  await actions.setDeliveryMode({ mode: "off" });
  for (const name of REPOS) await sandbox.repo({ name, private: true });
  await actions.setPermission({ repo: REPOS[150]!, user: "writer", role: "triage" });
  // No webhook told of them, so it is cron that finds them.
  await sandbox.settle({ cron: true });
  await sandbox.reset();
});

test("five writers with 200 repositories use under 1,000 requests in an hour on the dashboard", async () => {
  onTestFinished(() => sandbox.setClock(null));
  const start = Date.now();
  // Each minute, each of them loads four lists at once and opens a repository that is new to them.
  for (let minute = 0; minute < 60; minute += 1) {
    await sandbox.setClock(new Date(start + minute * (MINUTE + 1000)));
    for (const login of WRITERS) {
      const writer = sandbox.as(login);
      const page = await writer.get("/repos/settings", { repo: REPOS[minute] });
      const lists = await Promise.all(LISTS.map((path) => writer.get(path, { limit: 500 })));
      expect([page, ...lists].map(({ status }) => status)).toEqual([200, 200, 200, 200, 200]);
      expect(lists[0]!.body.repos).toHaveLength(login === "writer" ? 199 : 200);
    }
  }
  console.info(`${sandbox.github.log.length} requests to GitHub`);
  expect(sandbox.github.log.length).toBeLessThan(1000);
});

test("a refused sign-in asks about 100 repositories at a time", async () => {
  await expect(sandbox.cookie("reader")).rejects.toThrow("not trusted on any repository");
  const asked = sandbox.github.log
    .map(({ path }) => path)
    .filter((path) => !path.endsWith("/access_tokens"));
  expect(asked).toEqual(["/user", "/graphql", "/graphql"]);
});

test("a repository that GitHub leaves out of its answer is asked about alone", async () => {
  await sandbox.github.actions.setDeliveryMode({ mode: "off" });
  await sandbox.github.actions.deleteRepo({ repo: REPOS[7]! });
  expect((await sandbox.as("writer2").get("/repos", { limit: 500 })).body.repos).toHaveLength(199);
  const alone = sandbox.github.log.filter(({ path }) => path.endsWith("/permission"));
  expect(alone).toMatchObject([{ path: expect.stringContaining(REPOS[7]!), status: 404 }]);
});

test("a request that is cancelled while it waits for a token holds up no other", async () => {
  const writer = sandbox.as("writer");
  await sandbox.cookie("writer");
  await sandbox.restart();
  const [asked, answered] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  onTestFinished(() => answered.resolve());
  sandbox.github.faults.interrupt(/access_tokens$/, () => (asked.resolve(), answered.promise));

  const navigation = new AbortController();
  const path = `/api/v1/policy?repo=${REPOS[0]}`;
  const cancelled = writer.fetch(path, { signal: navigation.signal });
  await asked.promise;
  navigation.abort();
  await expect(cancelled).rejects.toThrow("aborted");
  expect((await writer.fetch(path, { signal: AbortSignal.timeout(30_000) })).status).toBe(200);
});

test("a new token that GitHub does not know yet is tried again", async () => {
  await sandbox.restart();
  sandbox.github.faults.add({ path: "^/users/", status: 401, times: 1 });
  const { body } = await sandbox.as("owner").get("/settings/account", { name: "writer" });
  expect(body).toEqual({ account: { id: 2, login: "writer" } });
});
