import { Hono } from "hono";
import { html } from "hono/html";

import type { Hub } from "../hub.ts";
import { Refusal } from "../refusal.ts";
import { downloadRoutes } from "./downloads.ts";
import { page } from "./layout.ts";
import { signInRoutes } from "./sign-in.ts";

export function createSite(hub: Hub): Hono {
  const site = new Hono();
  site.onError((error, c) => {
    if (!(error instanceof Refusal)) throw error;
    const reason = error.errors?.join(" ") ?? error.message;
    return c.html(
      page(
        "Refused",
        html`<h1>That did not work</h1>
          <pre>${reason}</pre>`,
      ),
      error.status,
    );
  });
  site.route("/", signInRoutes(hub));
  site.route("/", downloadRoutes(hub));
  return site;
}
