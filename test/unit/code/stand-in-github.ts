import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { afterAll, beforeEach } from "vitest";

import { startGitHub } from "../../../sandbox/github/server.ts";
import { Repo } from "../../../sandbox/scenario/repo.ts";
import { githubApp } from "../../../src/github/app.ts";
import { readVariables } from "../../../src/platform/variables.ts";

/** One repository on the stand-in GitHub, and the App's real client for it, with no Worker. */
export async function useRepository(files: Parameters<Repo["commit"]>[0]) {
  const stateDir = await mkdtemp(join(tmpdir(), "winnow-github-"));
  const github = await startGitHub({ stateDir });
  afterAll(async () => {
    await github.close();
    await rm(stateDir, { recursive: true });
  });
  beforeEach(() => {
    github.faults.clear();
    github.log.length = 0;
  });

  const name = "acme/shop";
  const { sha } = await github.actions.createRepo({ repo: name, files });
  const env = {
    GITHUB_URL: github.url,
    GITHUB_APP_ID: github.credentials.appId,
    GITHUB_PRIVATE_KEY: github.credentials.privateKey,
    DRY_RUN: "0",
  };
  const app = githubApp(env, readVariables(env));
  const { data } = await app.asApp().request("GET /app/installations");
  const client = app.repository({ name, installationId: Number(data[0]!.id) });

  /** The requests about the repository so far, without its prefix or ids. */
  const requests = () =>
    github.log
      .filter(({ path }) => path.startsWith("/repos/"))
      .map(({ method, path }) => `${method} ${path.slice(`/repos/${name}`.length)}`)
      .map((line) => line.replace(/\/[\da-f]*\d[\da-f]*\b/g, "/N"));
  return { github, client, sha, requests, repo: new Repo(github, name) };
}
