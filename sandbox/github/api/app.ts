import { z } from "zod";

import { now } from "../../clock.ts";
import { installedRepos } from "../hub.ts";
import type { Delivery, Installation } from "../records.ts";
import { found, Refusal, refuseUnless } from "../refusal.ts";
import { appShape, installationShape } from "../shapes/accounts.ts";
import { repositoryShape } from "../shapes/repositories.ts";
import { APP_ID, timestamp } from "../store.ts";
import { issueToken, MINUTE, newSecret, spendToken } from "../tokens.ts";
import { callerOf, grants, reaches } from "./access.ts";
import {
  linkTo,
  paged,
  pageSize,
  parseRequest,
  type Answer,
  type Call,
  type Route,
} from "./call.ts";

declare global {
  // In Node since 21, but not yet in TypeScript's library.
  interface JSON {
    rawJSON(text: string): object;
  }
}

const DELIVERY_WINDOW = 3 * 24 * 60 * MINUTE;

const tokenRequest = z.strictObject({
  repositories: z.array(z.string()).max(500).optional(),
  repository_ids: z.array(z.int()).max(500).optional(),
  permissions: z.record(z.string(), z.enum(["read", "write"])).optional(),
});

function installationOf({ hub, params }: Call): Installation {
  return found(hub.state.installations.find(({ id }) => String(id) === params.id));
}

function createToken(call: Call): Answer {
  const { hub } = call;
  const installation = installationOf(call);
  if (installation.suspendedAt) throw new Refusal(403, "This installation has been suspended");
  const {
    repositories = [],
    repository_ids: ids = [],
    permissions = hub.state.app.permissions,
  } = parseRequest(tokenRequest, call.body ?? {});
  refuseUnless(
    Object.entries(permissions).every(([name, level]) =>
      grants(hub.state.app.permissions, name, level),
    ),
    "The permissions requested are not granted to this installation.",
  );
  const chosen = [...repositories, ...ids].map((key) => {
    const repo = installedRepos(hub, installation).find(
      ({ id, name }) => id === key || name === key,
    );
    refuseUnless(
      repo,
      "There is at least one repository that does not exist or is not accessible to the parent installation.",
    );
    return repo;
  });
  const granted = { metadata: "read" as const, ...permissions };
  const expiresAt = now() + 60 * MINUTE;
  const token = issueToken(hub, {
    kind: "installation",
    // Long and dotted, like today's tokens, and not the 40 characters of the old ones.
    value: `ghs_${APP_ID}_${newSecret()}.${newSecret("", 90)}.${newSecret()}`,
    expiresAt,
    installationId: installation.id,
    repositoryIds: chosen.length > 0 ? chosen.map(({ id }) => id) : null,
    permissions: granted,
  });
  const narrowed = chosen.length > 0 && {
    repositories: chosen.map((repo) => repositoryShape(hub, repo)),
  };
  return {
    status: 201,
    json: {
      token,
      expires_at: timestamp(expiresAt),
      permissions: granted,
      repository_selection: "selected",
      ...narrowed,
    },
  };
}

function recentDeliveries({ hub }: Call): Delivery[] {
  return hub.state.deliveries
    .filter(({ deliveredAt }) => Date.parse(deliveredAt) > now() - DELIVERY_WINDOW)
    .toReversed();
}

function deliveryShape(delivery: Delivery): object {
  const { statusCode } = delivery;
  const answered = statusCode < 300 ? "OK" : `Invalid HTTP Response: ${statusCode}`;
  return {
    id: JSON.rawJSON(delivery.id),
    guid: delivery.guid,
    delivered_at: delivery.deliveredAt,
    redelivery: delivery.redelivery,
    duration: 0,
    status: statusCode === 0 ? "timed out" : answered,
    status_code: statusCode,
    event: delivery.event,
    action: delivery.action,
    installation_id: delivery.installationId,
    repository_id: delivery.repositoryId,
  };
}

function listDeliveries(call: Call): Answer {
  const { cursor, status } = call.query;
  // `failure` misses deliveries that were never answered, as it does on GitHub.
  const all = recentDeliveries(call).filter(
    ({ statusCode }) =>
      !status || (status === "failure" ? statusCode >= 400 : statusCode >= 200 && statusCode < 400),
  );
  const start = cursor ? all.findIndex(({ id }) => `v1_${id}` === cursor) : 0;
  if (start < 0) throw new Refusal(400, "Invalid cursor");
  const end = start + pageSize(call);
  const next = all[end];
  return {
    json: all.slice(start, end).map(deliveryShape),
    headers: next ? { link: linkTo(call, "next", "cursor", `v1_${next.id}`) } : {},
  };
}

function convertManifest({ hub, params }: Call): Answer {
  if (spendToken(hub, params.code)?.kind !== "manifest") throw new Refusal(404, "Not Found");
  const { privateKey, webhookSecret, clientSecret } = hub.state.app.credentials;
  return {
    status: 201,
    json: {
      ...appShape(hub),
      pem: privateKey,
      webhook_secret: webhookSecret,
      client_secret: clientSecret,
    },
  };
}

function withJwt(on: string, handle: Route["handle"]): Route {
  return {
    on,
    handle(call) {
      callerOf(call, "app");
      return handle(call);
    },
  };
}

export const APP_ROUTES: Route[] = [
  withJwt("GET /app", ({ hub }) => ({
    json: { ...appShape(hub), installations_count: hub.state.installations.length },
  })),
  withJwt("GET /app/installations", (call) =>
    paged(call, call.hub.state.installations, (item) => installationShape(call.hub, item)),
  ),
  withJwt("GET /app/installations/:id", (call) => ({
    json: installationShape(call.hub, installationOf(call)),
  })),
  withJwt("POST /app/installations/:id/access_tokens", createToken),
  withJwt("GET /app/hook/config", ({ hub }) => ({
    json: {
      url: hub.webhooks.url ?? undefined,
      content_type: "json",
      secret: "********",
      insecure_ssl: "0",
    },
  })),
  withJwt("GET /app/hook/deliveries", listDeliveries),
  withJwt("POST /app/hook/deliveries/:id/attempts", (call) => {
    call.hub.webhooks.send(
      found(recentDeliveries(call).find(({ id }) => id === call.params.id)),
      true,
    );
    return { status: 202, json: {} };
  }),
  { on: "POST /app-manifests/:code/conversions", handle: convertManifest },
  {
    on: "GET /installation/repositories",
    handle(call) {
      const caller = callerOf(call, "installation");
      const repos = call.hub.state.repositories.filter((repo) => reaches(caller, repo));
      return paged(call, repos, (repo) => repositoryShape(call.hub, repo), "repositories");
    },
  },
];
