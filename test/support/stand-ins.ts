import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { afterAll, afterEach, beforeAll } from "vitest";

import { type StandInGitHub, startGitHub } from "../../sandbox/github/server.ts";
import { type StandInModel, startModel } from "../../sandbox/model/server.ts";
import { type Details, Pull } from "../../sandbox/scenario/pull.ts";

export const WORKFLOW = "github-actions[bot]";

/** GitHub and the model with no Worker between them, as a team that has no install meets them. */
export function useStandIns() {
  const stateDir = mkdtempSync(join(tmpdir(), "winnow-github-"));
  const services = {} as { github: StandInGitHub; model: StandInModel };
  let repositories = 0;
  beforeAll(async () => {
    services.github = await startGitHub({ stateDir, isTemporary: true });
    services.model = await startModel({});
  });
  afterEach(() => {
    services.model.reset();
    services.github.faults.clear();
  });
  afterAll(async () => {
    await Promise.all([services.github.close(), services.model.close()]);
    rmSync(stateDir, { recursive: true, force: true });
  });

  /** Opens it in a new private repository, which the App is not installed on. */
  async function openPull(details: Details<"openPull">, base: Record<string, string> = {}) {
    const { github } = services;
    const repo = `acme/shop-${(repositories += 1)}`;
    await github.actions.createRepo({
      repo,
      private: true,
      files: { "README.md": "A\n", ...base },
    });
    await github.actions.setInstalled({ repo, installed: false });
    return new Pull(github, await github.actions.openPull({ repo, user: "writer", ...details }));
  }

  function postsOn(pull: Pull) {
    const { read } = services.github;
    const own = read.reviewComments(pull.ref).filter(({ user }) => user === WORKFLOW);
    return {
      reviews: read.reviews(pull.ref).filter(({ user }) => user === WORKFLOW),
      threads: own.filter(({ inReplyTo }) => inReplyTo === null),
      replies: own.filter(({ inReplyTo }) => inReplyTo !== null),
    };
  }

  /** The model calls and the writes to GitHub that `work` makes. */
  async function watch<Result extends object>(work: () => Promise<Result>) {
    const { github, model } = services;
    const [requests, calls] = [github.log.length, model.log.length];
    const result = await work();
    const writes = github.log
      .slice(requests)
      .filter(({ method, path }) => method !== "GET" && path !== "/graphql")
      .map(
        ({ method, path }) =>
          `${method} ${path.replace(/.*\/pulls\/\d+/, "").replace(/\d+/g, "N")}`,
      );
    const asked = model.log.slice(calls).map(({ request }) => JSON.stringify(request));
    return { ...result, writes, asked };
  }

  return Object.assign(services, { openPull, postsOn, watch });
}
