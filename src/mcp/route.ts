import { Hono } from "hono";

import { authenticateBearer } from "../api/authentication.ts";
import { limitBody } from "../api/body.ts";
import { openInstall } from "../jobs/install.ts";
import { Fault } from "../platform/fault.ts";

export const mcpRoutes = new Hono<{ Bindings: Env }>().all("/", limitBody(), async (c) => {
  await authenticateBearer(c.req.raw, openInstall(c.env));
  throw new Fault("not_found", "This install serves no MCP tools.");
});
