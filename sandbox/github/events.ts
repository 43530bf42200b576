import { findInstallation, fullName, type Hub, type PullScope } from "./hub.ts";
import type { Installation, Repository } from "./records.ts";
import { installationShape, nodeId, userShape } from "./shapes/accounts.ts";
import { pullShape } from "./shapes/pulls.ts";
import { repositoryShape } from "./shapes/repositories.ts";

/** An App hears an event only if it subscribed and holds this permission. */
export const EVENT_PERMISSIONS = {
  check_run: "checks",
  issue_comment: "issues",
  merge_group: "merge_queues",
  pull_request: "pull_requests",
  pull_request_review: "pull_requests",
  pull_request_review_comment: "pull_requests",
  pull_request_review_thread: "pull_requests",
  push: "contents",
  repository: "metadata",
  repository_advisory: "repository_advisories",
} as const;

type Fields = { action?: string } & Record<string, unknown>;

export function emitRepoEvent(
  { hub, repo }: { hub: Hub; repo: Repository },
  event: keyof typeof EVENT_PERMISSIONS,
  sender: string,
  fields: Fields,
): void {
  const { app } = hub.state;
  const installation = findInstallation(hub, repo.owner);
  if (!installation || installation.suspendedAt || !repo.installed) return;
  if (!app.events.includes(event) || !app.permissions[EVENT_PERMISSIONS[event]]) return;
  hub.webhooks.emit(
    {
      event,
      action: fields.action ?? null,
      installationId: installation.id,
      repositoryId: repo.id,
    },
    {
      ...fields,
      repository: repositoryShape(hub, repo),
      sender: userShape(hub, sender),
      installation: { id: installation.id, node_id: nodeId("I", installation.id) },
    },
  );
}

export function emitPullEvent(
  scope: PullScope,
  sender: string,
  action: string,
  fields: Fields = {},
): void {
  emitRepoEvent(scope, "pull_request", sender, {
    action,
    number: scope.pull.number,
    pull_request: pullShape(scope),
    ...fields,
  });
}

export function repositoryStub(repo: Repository): object {
  return {
    id: repo.id,
    node_id: nodeId("R", repo.id),
    name: repo.name,
    full_name: fullName(repo),
    private: repo.private,
  };
}

/** These two need no subscription. */
export function emitInstallationEvent(
  hub: Hub,
  installation: Installation,
  event: "installation" | "installation_repositories",
  fields: Fields,
): void {
  hub.webhooks.emit(
    { event, action: fields.action ?? null, installationId: installation.id, repositoryId: null },
    {
      ...fields,
      installation: installationShape(hub, installation),
      sender: userShape(hub, "owner"),
    },
  );
}
