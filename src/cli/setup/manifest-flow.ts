import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { html } from "hono/html";

import { WEBHOOK_PATH } from "../../contract/api/health.ts";
import { requiredGrants } from "../../github/grants.ts";
import { appsPage } from "../../github/registration.ts";
import { Fault } from "../../platform/fault.ts";
import { HOUR } from "../../platform/time.ts";
import { showPage } from "./browser.ts";

export interface AppPlan {
  name: string;
  org: string | undefined;
  isPublic: boolean;
  resolvesThreads: boolean;
  githubUrl: string;
  workerUrl: string;
  pagesUrl: string | undefined;
}

export function callbackUrl(origin: string): string {
  return `${origin}/auth/callback`;
}

function manifestOf(plan: AppPlan, redirectUrl: string): object {
  const { workerUrl, pagesUrl } = plan;
  const { permissions, events } = requiredGrants(plan.githubUrl);
  return {
    name: plan.name,
    description: "Reviews pull requests, and learns from what the team keeps and rejects.",
    url: pagesUrl ?? workerUrl,
    hook_attributes: { url: workerUrl + WEBHOOK_PATH },
    redirect_url: redirectUrl,
    callback_urls: [workerUrl, ...(pagesUrl ? [pagesUrl] : [])].map(callbackUrl),
    setup_url: pagesUrl ?? workerUrl,
    public: plan.isPublic,
    // GitHub lets an App resolve a review thread only with Contents write.
    default_permissions: { ...permissions, ...(plan.resolvesThreads && { contents: "write" }) },
    default_events: events,
  };
}

/** GitHub takes a manifest only as a form that the person's own browser posts. */
function formPage(action: string, manifest: object): ReturnType<typeof html> {
  return html`<!doctype html>
    <title>Create the GitHub App</title>
    <form method="post" action="${action}">
      <input type="hidden" name="manifest" value="${JSON.stringify(manifest)}" />
      <button>Continue to GitHub</button>
    </form>
    <script>
      document.forms[0].submit();
    </script>`;
}

/** Has a person create the App. `keep` gets GitHub's code before the browser gets its answer. */
export async function registerApp(
  plan: AppPlan,
  browser: { port: number; open: boolean },
  keep: (code: string) => void,
): Promise<void> {
  const server = createServer().listen(browser.port, "127.0.0.1");
  await once(server, "listening");
  // A TCP server's address is never a pipe's name.
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  // Without it, any web page could hand this process the code of an App of its own.
  const state = randomUUID();
  const action = `${appsPage(plan.githubUrl, plan.org)}/new?state=${state}`;
  const { promise: received, resolve, reject } = Promise.withResolvers<void>();

  const routes = new Hono()
    .get(`/${state}`, (c) => c.html(formPage(action, manifestOf(plan, `${origin}/created`))))
    .get("/created", (c) => {
      const code = c.req.query("code");
      if (!code || c.req.query("state") !== state) {
        return c.text("This is not the answer that winnow setup is waiting for.", 400);
      }
      keep(code);
      resolve();
      return c.text("The App exists. Go back to the terminal.", 200, { connection: "close" });
    });
  const listener = getRequestListener(routes.fetch, { overrideGlobalObjects: false });
  server.on("request", (request, response) => void listener(request, response));
  // A browser keeps spare connections open, which must not keep this process alive.
  server.on("connection", (socket) => socket.unref());

  const timer = setTimeout(() => {
    reject(new Fault("invalid", "No App was created within an hour. Run winnow setup again."));
  }, HOUR);
  try {
    await showPage("Create the GitHub App", `${origin}/${state}`, browser.open);
    await received;
  } finally {
    clearTimeout(timer);
    server.close();
  }
}
