import { Hono } from "hono";

import { openInstall } from "../../install/install.ts";
import { Fault } from "../../platform/fault.ts";
import { authenticateBearer } from "../authentication.ts";
import { limitBody } from "../body.ts";

export const mcpRoutes = new Hono<{ Bindings: Env }>().all("/", limitBody(), async (c) => {
  // The SDK checks neither the origin nor the token.
  const origin = c.req.header("origin");
  if (origin !== undefined && origin !== new URL(c.req.url).origin) {
    throw new Fault("forbidden", "A page on another origin may not call /mcp.");
  }
  const install = openInstall(c.env);
  const actor = await authenticateBearer(c.req.raw, install);
  // Loaded on first use, since the SDK would slow every start of the Worker.
  const { serveMcp } = await import("./server.ts");
  return serveMcp(c.req.raw, { install, actor });
});
