import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";

import { reportHealth } from "../admin/health/report.ts";
import { HEALTH_PATH } from "../contract/api/health.ts";
import { API_PREFIX } from "../contract/endpoint.ts";
import { Fault } from "../platform/fault.ts";
import { createLog } from "../platform/log.ts";
import { secretValues } from "../platform/variables.ts";
import { CATALOG } from "./catalog.ts";
import { errorResponse } from "./errors.ts";
import { mcpRoutes } from "./mcp/route.ts";
import { describeApi } from "./openapi.ts";
import { operationRoutes } from "./operation-routes.ts";
import { signInRoutes } from "./sign-in.ts";

export const routes = new Hono<{ Bindings: Env }>();

routes.use(
  secureHeaders({
    // The page that refuses a sign-in has a style sheet and an icon.
    contentSecurityPolicy: {
      defaultSrc: ["'none'"],
      frameAncestors: ["'none'"],
      styleSrc: ["'self'"],
      imgSrc: ["'self'"],
    },
    xFrameOptions: "DENY",
    // The default would bind every subdomain of the team's own domain.
    strictTransportSecurity: "max-age=15552000",
  }),
  async (c, next) => {
    await next();
    c.header("cache-control", "no-store");
  },
);

routes.get(HEALTH_PATH, async (c) => {
  const health = await reportHealth(c.env);
  return c.json(health, health.ok ? 200 : 503);
});
routes.route("/auth", signInRoutes);
routes.route("/mcp", mcpRoutes);
// Built on request: converting every schema would slow each start of the Worker.
routes.get(`${API_PREFIX}/openapi.json`, (c) => c.json(describeApi(CATALOG)));
routes.route("/", operationRoutes(Object.values(CATALOG).flat()));

routes.notFound((c) => {
  const message = `There is no route ${c.req.method} ${c.req.path}. See ${API_PREFIX}/openapi.json.`;
  return errorResponse(new Fault("not_found", message), createLog());
});

routes.onError((error, c) => {
  const log = createLog({ method: c.req.method, path: c.req.path }, secretValues(c.env));
  return errorResponse(error, log);
});
