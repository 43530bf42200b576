import { Readable } from "node:stream";

import { Hono } from "hono";

import { exitOf } from "../git/run.ts";
import type { Hub } from "../hub.ts";
import { found } from "../refusal.ts";
import { findToken } from "../tokens.ts";

export function downloadRoutes(hub: Hub): Hono {
  return new Hono().get("/_codeload/:token", (c) => {
    const token = findToken(hub, c.req.param("token"));
    const { repositoryId, sha } = found(
      token?.kind === "download" ? token : undefined,
      "This link has expired.",
    );
    const repo = found(hub.state.repositories.find(({ id }) => id === repositoryId));
    const prefix = `--prefix=${repo.owner}-${repo.name}-${sha.slice(0, 7)}/`;
    const archive = hub.git(repo).spawn(["archive", "--format=tar.gz", "-1", prefix, sha]);
    archive.stdin.end();
    // A client that hangs up closes the pipe, which ends git. The cut-off gzip reports any other failure.
    exitOf(archive).catch(() => {});
    return new Response(Readable.toWeb(archive.stdout), {
      headers: { "content-type": "application/x-gzip" },
    });
  });
}
