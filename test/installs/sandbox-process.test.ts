import { join } from "node:path";

import { expect, test, vi } from "vitest";

import { scratch } from "../support/command-line.ts";
import { spawnSandbox } from "../support/sandbox-process.ts";

test("npm run sandbox is driven over HTTP, stops with its group and resumes on its state", async () => {
  const { dir } = scratch();
  const state = ["--state", join(dir, "state")];
  const first = await spawnSandbox(join(dir, "first.json"), state);
  const pull = { repo: "acme/shop", user: "writer", files: { "a.ts": "a\n" }, draft: true };
  await first.post("/repos", { repo: pull.repo });
  expect((await first.post("/pulls", pull)).body.number).toBe(1);
  expect((await first.post("/model", { findings: [] })).status).toBe(200);
  expect((await first.post("/settle")).status).toBe(200);
  expect(await first.post("/faults", { service: "mail", status: 500, times: 1 })).toEqual({
    status: 400,
    body: { error: expect.stringMatching(/^service: /) },
  });
  const log = `${first.ready.control}/log`;
  expect(await (await fetch(log)).json()).toEqual({ github: expect.any(Array), model: [] });
  expect((await fetch(log, { headers: { origin: first.ready.app } })).status).toBe(403);
  const modelStatus = async (key: string) => {
    const headers = { authorization: `Bearer ${key}`, "anthropic-version": "2026-10-21" };
    return (await fetch(`${first.ready.model}/v1/models/claude-sonnet-5-6`, { headers })).status;
  };
  expect([await modelStatus("any-key"), await modelStatus("")]).toEqual([200, 401]);

  const { cookie } = (await first.post("/signin", { user: "writer" })).body;
  const { token } = (await first.post("/token", { user: "writer", scopes: ["read"] })).body;
  expect((await first.post("/signin", { user: "stranger" })).status).toBe(403);

  // One run is cut off in a model call, and one event while it waits for a retry.
  const finding = { path: "a.ts", line: 1, title: "Scripted before the stop" };
  await first.post("/model", { findings: [finding], delayMs: 600_000 });
  await first.post("/pulls/ready", { repo: pull.repo, number: 1, user: "writer" });
  const logged = async () => (await fetch(log)).json() as Promise<any>;
  await vi.waitUntil(async () => (await logged()).model.length > 0, { timeout: 60_000 });
  await first.post("/faults", { service: "github", path: "/permission", status: 500, times: 9 });
  const mention = { repo: pull.repo, number: 1, user: "writer", body: "@claude describe" };
  await first.post("/comments", mention);

  await first.stop("SIGKILL");
  await vi.waitFor(() => expect(fetch(first.ready.app)).rejects.toThrow(), { timeout: 10_000 });

  const second = await spawnSandbox(join(dir, "second.json"), state);
  expect(second.ready).toEqual(first.ready);
  expect((await second.post("/pulls", pull)).body.number).toBe(2);
  const statusWith = async (headers: Record<string, string>) =>
    (await fetch(`${second.ready.app}/api/v1/settings`, { headers })).status;
  expect(await statusWith({})).toBe(401);
  expect(await statusWith({ cookie })).toBe(200);
  expect(await statusWith({ authorization: `Bearer ${token}` })).toBe(200);

  await second.post("/settle");
  const runs = await fetch(`${second.ready.app}/api/v1/runs`, { headers: { cookie } });
  expect(await runs.json()).toMatchObject({
    runs: [
      { verb: "describe", status: "posted" },
      { verb: "review", status: "posted", findings: [{ title: finding.title }] },
    ],
  });
});
