import { Hono } from "hono";

import { WEBHOOK_PATH } from "../contract/api/health.ts";
import { receiveWebhook } from "../triggers/webhook/receive.ts";

export const app = new Hono<{ Bindings: Env }>()
  .post(WEBHOOK_PATH, (c) => receiveWebhook(c.req.raw, c.env))
  .all("*", async (c) => {
    // Loaded on first use, so that no delivery or job waits for the API's schemas to be built.
    const { routes } = await import("./routes.ts");
    return routes.fetch(c.req.raw, c.env, c.executionCtx);
  });
