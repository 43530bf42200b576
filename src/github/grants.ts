import { isEnterpriseServer } from "./host.ts";

/** What an App, or one installation of it, may do and hears of. */
export interface Grants {
  permissions: Record<string, string>;
  events: string[];
}

const EVERYWHERE: Grants = {
  permissions: {
    // The gate.
    checks: "write",
    contents: "read",
    // Only to hear `issue_comment`, which also carries comments on pull requests.
    issues: "read",
    metadata: "read",
    pull_requests: "write",
  },
  // `installation` and `installation_repositories` come unasked, and a manifest may not name them.
  events: [
    "check_run",
    "installation_target",
    "issue_comment",
    "pull_request",
    "pull_request_review_comment",
    "pull_request_review_thread",
    "repository",
  ],
};

// Enterprise Server's webhook description (3.19) has neither event, and one unknown name makes
// GitHub refuse a whole manifest.
const HOSTED_ONLY: Grants = {
  permissions: { merge_queues: "read", repository_advisories: "read" },
  events: ["merge_group", "repository_advisory"],
};

// An App can subscribe to these, but GitHub never lists them among its `events`.
const UNLISTED_EVENTS = ["installation_target", "security_advisory", "meta"];

/** The least that the Worker needs. `winnow setup` asks for it, and `winnow doctor` checks it. */
export function requiredGrants(webUrl: string): Grants {
  if (isEnterpriseServer(webUrl)) return EVERYWHERE;
  return {
    permissions: { ...EVERYWHERE.permissions, ...HOSTED_ONLY.permissions },
    events: [...EVERYWHERE.events, ...HOSTED_ONLY.events],
  };
}

/** Permissions are written as `checks: write`. */
export function missingGrants(
  held: Grants,
  required: Grants,
): { permissions: string[]; events: string[] } {
  return {
    permissions: Object.entries(required.permissions)
      .filter(([name, level]) => ![level, "write"].includes(held.permissions[name] ?? "none"))
      .map(([name, level]) => `${name}: ${level}`),
    events: required.events.filter(
      (event) => ![...held.events, ...UNLISTED_EVENTS].includes(event),
    ),
  };
}
