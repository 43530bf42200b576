import { Hono, type Context } from "hono";
import { html } from "hono/html";
import { z } from "zod";

import { now } from "../../clock.ts";
import { changeSelection, ensureInstallation, ensureOwner } from "../actions/installations.ts";
import { parseRequest } from "../api/call.ts";
import { EVENT_PERMISSIONS } from "../events.ts";
import type { Hub } from "../hub.ts";
import { refuseUnless } from "../refusal.ts";
import { APP_SLUG } from "../store.ts";
import { issueToken, MINUTE, newSecret } from "../tokens.ts";
import { page, type Html } from "./layout.ts";
import { isLoopback } from "./sign-in.ts";

const AUTOMATIC_EVENTS = ["installation", "installation_repositories", "github_app_authorization"];

const address = z.url({ protocol: /^https?$/ });
const manifestSchema = z.strictObject({
  url: address,
  name: z.string().max(34).optional(),
  description: z.string().optional(),
  hook_attributes: z.strictObject({ url: address, active: z.boolean().optional() }).optional(),
  redirect_url: address,
  callback_urls: z.array(address).max(10).default([]),
  setup_url: address.optional(),
  setup_on_update: z.boolean().optional(),
  request_oauth_on_install: z.boolean().optional(),
  public: z.boolean().optional(),
  default_permissions: z.record(z.string(), z.enum(["read", "write"])).default({}),
  default_events: z.array(z.string()).default([]),
});
type Manifest = z.output<typeof manifestSchema>;

const registration = z.object({
  manifest: z.string(),
  login: z.string().optional(),
  state: z.string().optional(),
});

function parseManifest(text: string): Manifest {
  const manifest = parseRequest(manifestSchema, JSON.parse(text));
  manifest.default_permissions.metadata = "read";
  for (const event of manifest.default_events) {
    refuseUnless(!AUTOMATIC_EVENTS.includes(event), `Default events unsupported: ${event}`);
    const [, permission = "metadata"] =
      Object.entries(EVENT_PERMISSIONS).find(([name]) => name === event) ?? [];
    refuseUnless(
      manifest.default_permissions[permission],
      `Default events are not supported by permissions: ${event}`,
    );
  }
  return manifest;
}

function confirmation(manifest: Manifest, text: string, owner: string): Html {
  const permissions = Object.entries(manifest.default_permissions).map(
    ([name, level]) => html`<li><code>${name}</code>: ${level}</li>`,
  );
  return page(
    "Create an App",
    html`<h1>Create ${manifest.name ?? "an App"} for ${owner}</h1>
      <ul>
        ${permissions}
      </ul>
      <form method="post">
        <input type="hidden" name="manifest" value="${text}" />
        <button class="primary" name="login" value="owner">Create GitHub App</button>
      </form>`,
  );
}

/** There is one App here, so a manifest reshapes it and its credentials stay. `login` skips the page. */
async function register(hub: Hub, c: Context): Promise<Response> {
  const request = parseRequest(registration, { ...c.req.query(), ...(await c.req.parseBody()) });
  const manifest = parseManifest(request.manifest);
  const owner = c.req.param("org") ?? "owner";
  if (!request.login) return c.html(confirmation(manifest, request.manifest, owner));

  const { app } = hub.state;
  app.owner = ensureOwner(hub, owner);
  app.isPrivate = !manifest.public;
  app.permissions = manifest.default_permissions;
  app.events = manifest.default_events;
  app.callbackUrls = manifest.callback_urls;
  app.setupUrl = manifest.setup_url ?? null;
  // A manifest cannot make the stand-in call another machine.
  const hook = manifest.hook_attributes?.url;
  if (hook && isLoopback(hook)) hub.webhooks.url = hook;

  const target = new URL(manifest.redirect_url);
  target.searchParams.set(
    "code",
    issueToken(hub, { kind: "manifest", value: newSecret(), expiresAt: now() + 60 * MINUTE }),
  );
  if (request.state) target.searchParams.set("state", request.state);
  return c.redirect(target.href);
}

function installPage(hub: Hub): Html {
  const forms = [
    ...new Set([hub.state.app.owner, ...hub.state.repositories.map(({ owner }) => owner)]),
  ].map(
    (owner) =>
      html`<form method="post" class="box pad row spread">
        <b>${owner}</b
        ><button class="primary" name="owner" value="${owner}">Install on all repositories</button>
      </form>`,
  );
  return page(
    "Install",
    html`<h1>Install Winnow</h1>
      ${forms}`,
  );
}

async function install(hub: Hub, c: Context): Promise<Response> {
  const form = parseRequest(
    z.object({ owner: z.string().default(hub.state.app.owner) }),
    await c.req.parseBody(),
  );
  const owner = ensureOwner(hub, form.owner);
  refuseUnless(!hub.state.app.isPrivate || owner === hub.state.app.owner, "This App is private.");
  for (const repo of hub.state.repositories) {
    if (repo.owner === owner) changeSelection(hub, repo, true);
  }
  const { id } = ensureInstallation(hub, owner);
  hub.save();
  await hub.webhooks.flushed();
  const target = new URL(hub.state.app.setupUrl ?? hub.url);
  target.searchParams.set("installation_id", String(id));
  target.searchParams.set("setup_action", "install");
  return c.redirect(target.href, 303);
}

export function appSetupRoutes(hub: Hub): Hono {
  const routes = new Hono();
  routes.post("/settings/apps/new", (c) => register(hub, c));
  routes.post("/organizations/:org/settings/apps/new", (c) => register(hub, c));
  // Enterprise Server puts Apps under the second prefix.
  for (const home of [`/apps/${APP_SLUG}`, `/github-apps/${APP_SLUG}`]) {
    routes.get(home, (c) => c.redirect(`${home}/installations/new`));
    routes.get(`${home}/installations/new`, (c) => c.html(installPage(hub)));
    routes.post(`${home}/installations/new`, (c) => install(hub, c));
  }
  return routes;
}
