import { getAccount, type Hub } from "../hub.ts";
import type { Installation } from "../records.ts";
import { APP_ID, APP_SLUG } from "../store.ts";

export function nodeId(kind: string, id: number | string): string {
  return `${kind}_${Buffer.from(String(id)).toString("base64url")}`;
}

/** `{ issues: "/issues" }` becomes `{ issues_url: "<base>/issues" }`. */
export function urlsUnder(base: string, suffixes: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(suffixes).map(([name, suffix]) => [`${name}_url`, base + suffix]),
  );
}

export function userShape(hub: Hub, name: string): object {
  const { id, login, type } = getAccount(hub, name);
  const url = `${hub.apiUrl}/users/${encodeURIComponent(login)}`;
  return {
    login,
    id,
    node_id: nodeId("U", id),
    type,
    site_admin: false,
    gravatar_id: "",
    avatar_url: `${hub.url}/avatars/${id}`,
    html_url: `${hub.url}/${encodeURIComponent(login)}`,
    url,
    ...urlsUnder(url, {
      followers: "/followers",
      following: "/following{/other_user}",
      gists: "/gists{/gist_id}",
      starred: "/starred{/owner}{/repo}",
      subscriptions: "/subscriptions",
      organizations: "/orgs",
      repos: "/repos",
      events: "/events{/privacy}",
      received_events: "/received_events",
    }),
  };
}

export function profileShape(hub: Hub, login: string): object {
  const { createdAt } = hub.state.app;
  return {
    ...userShape(hub, login),
    user_view_type: "public",
    name: null,
    company: null,
    blog: "",
    location: null,
    email: null,
    hireable: null,
    bio: null,
    public_repos: 0,
    public_gists: 0,
    followers: 0,
    following: 0,
    created_at: createdAt,
    updated_at: createdAt,
  };
}

/** GitHub leaves out the events that belong to no installation, subscribed or not. */
function listedEvents({ state }: Hub): string[] {
  const unlisted = ["installation_target", "security_advisory", "meta"];
  return state.app.events.filter((event) => !unlisted.includes(event));
}

export function appShape(hub: Hub): object {
  const { credentials, permissions, createdAt } = hub.state.app;
  return {
    id: APP_ID,
    slug: APP_SLUG,
    node_id: nodeId("A", APP_ID),
    client_id: credentials.clientId,
    owner: userShape(hub, hub.state.app.owner),
    name: "Winnow",
    description: "An App on a stand-in for GitHub",
    external_url: hub.url,
    html_url: `${hub.url}/apps/${APP_SLUG}`,
    created_at: createdAt,
    updated_at: createdAt,
    permissions,
    events: listedEvents(hub),
  };
}

export function installationShape(hub: Hub, installation: Installation): object {
  const { id, owner, createdAt, suspendedAt } = installation;
  const account = getAccount(hub, owner);
  return {
    id,
    account: userShape(hub, owner),
    repository_selection: "selected",
    access_tokens_url: `${hub.apiUrl}/app/installations/${id}/access_tokens`,
    repositories_url: `${hub.apiUrl}/installation/repositories`,
    html_url: `${hub.url}/apps/${APP_SLUG}/installations/new`,
    app_id: APP_ID,
    app_slug: APP_SLUG,
    target_id: account.id,
    target_type: account.type,
    permissions: hub.state.app.permissions,
    events: listedEvents(hub),
    single_file_name: null,
    created_at: createdAt,
    updated_at: createdAt,
    suspended_at: suspendedAt,
    suspended_by: suspendedAt ? userShape(hub, "owner") : null,
  };
}
