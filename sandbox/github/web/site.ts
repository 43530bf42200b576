import { Hono } from "hono";
import { html } from "hono/html";

import type { Actions } from "../actions/inputs.ts";
import type { Hub } from "../hub.ts";
import { Refusal } from "../refusal.ts";
import { appSetupRoutes } from "./app-setup.ts";
import { downloadRoutes } from "./downloads.ts";
import { page } from "./layout.ts";
import { pullRoutes } from "./pulls.ts";
import { signInRoutes } from "./sign-in.ts";

export function createSite(hub: Hub, actions: Actions): Hono {
  const site = new Hono();
  site.onError((error, c) => {
    const refusal =
      error instanceof SyntaxError ? new Refusal(400, `That is not JSON: ${error.message}`) : error;
    if (!(refusal instanceof Refusal)) throw error;
    const reason = refusal.errors?.join(" ") ?? refusal.message;
    return c.html(
      page(
        "Refused",
        html`<h1>That did not work</h1>
          <pre>${reason}</pre>`,
      ),
      refusal.status,
    );
  });
  // A comment can start a paid review, so no other site that is open in the browser may post one.
  site.post("/:owner/:name/pull/*", (c, next) => {
    const { origin } = new URL(c.req.url);
    if ((c.req.header("origin") ?? origin) !== origin)
      throw new Refusal(403, "This form came from another site.");
    return next();
  });
  site.route("/", signInRoutes(hub));
  site.route("/", appSetupRoutes(hub));
  site.route("/", downloadRoutes(hub));
  site.route("/", pullRoutes(hub, actions));
  return site;
}
