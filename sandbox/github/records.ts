// What the stand-in remembers. People are logins, and times are ISO strings in whole seconds.

export const ROLES = ["admin", "maintain", "write", "triage", "read", "none"] as const;
export type Role = (typeof ROLES)[number];

export const REACTIONS = [
  "+1",
  "-1",
  "laugh",
  "confused",
  "heart",
  "hooray",
  "rocket",
  "eyes",
] as const;
export const CONCLUSIONS = [
  "action_required",
  "cancelled",
  "failure",
  "neutral",
  "success",
  "skipped",
  "timed_out",
] as const;
export type Side = "LEFT" | "RIGHT";
export type Permissions = Record<string, "read" | "write">;

export interface Account {
  id: number;
  login: string;
  type: "User" | "Bot" | "Organization";
  /** Holds on every repository that does not name another. */
  role: Role;
}

export interface Credentials {
  appId: string;
  /** PKCS#1, as GitHub issues it. */
  privateKey: string;
  webhookSecret: string;
  clientId: string;
  clientSecret: string;
}

export interface App {
  credentials: Credentials;
  owner: string;
  /** A manifest makes it so, unless it says `public`. A sandbox starts with a public App. */
  isPrivate?: boolean;
  permissions: Permissions;
  events: string[];
  /** Empty until a manifest names some; any loopback address is then accepted. */
  callbackUrls: string[];
  setupUrl: string | null;
  createdAt: string;
}

export interface Installation {
  id: number;
  owner: string;
  suspendedAt: string | null;
  createdAt: string;
}

export interface Reaction {
  id: number;
  user: string;
  content: (typeof REACTIONS)[number];
  createdAt: string;
}

export interface IssueComment {
  id: number;
  user: string;
  body: string;
  reactions: Reaction[];
  createdAt: string;
  updatedAt: string;
}

/** Where a thread sits in the diff between two commits. Lines are null on a whole file. */
export interface Placement {
  commitId: string;
  mergeBase: string;
  path: string;
  line: number | null;
  startLine: number | null;
  position: number | null;
}

/** The inherited placement follows pushes, and its lines go null once outdated. */
export interface ReviewComment extends IssueComment, Placement {
  reviewId: number;
  inReplyTo: number | null;
  subjectType: "line" | "file";
  side: Side;
  startSide: Side | null;
  original: Placement;
  diffHunk: string;
  outdated: boolean;
  /** Kept on a thread's first comment. */
  resolvedBy: string | null;
}

export interface Review {
  id: number;
  user: string;
  body: string;
  state: "PENDING" | "COMMENTED" | "APPROVED" | "CHANGES_REQUESTED";
  commitId: string;
  submittedAt: string | null;
  /** GitHub wraps each reply or single comment in an empty review. */
  implicit: boolean;
}

export interface Pull {
  id: number;
  number: number;
  user: string;
  title: string;
  body: string | null;
  state: "open" | "closed";
  draft: boolean;
  labels: string[];
  baseRef: string;
  /** The base's tip when the pull request last changed; a push to the base does not move it. */
  baseSha: string;
  headRef: string;
  headSha: string;
  fork: { id: number; deleted: boolean } | null;
  mergeBase: string;
  commits: string[];
  size: { additions: number; deletions: number; changedFiles: number };
  merge: { sha: string; user: string } | null;
  reviews: Review[];
  reviewComments: ReviewComment[];
  issueComments: IssueComment[];
  createdAt: string;
  updatedAt: string;
  closedAt: string | null;
}

export interface CheckRun {
  id: number;
  name: string;
  headSha: string;
  status: string;
  conclusion: string | null;
  externalId: string;
  detailsUrl: string | null;
  output: { title: string | null; summary: string | null; text: string | null };
  annotations: object[];
  startedAt: string;
  completedAt: string | null;
}

export interface Advisory {
  ghsaId: string;
  summary: string;
  description: string;
  severity: "critical" | "high" | "medium" | "low";
  publishedAt: string;
}

export interface Repository {
  id: number;
  owner: string;
  name: string;
  private: boolean;
  archived: boolean;
  installed: boolean;
  formerNames: string[];
  roles: { user: string; role: Role }[];
  branches: { name: string; sha: string }[];
  pulls: Pull[];
  /** The App's own. */
  checkRuns: CheckRun[];
  /** Those of another App. These two are absent until there is one. */
  ciRuns?: CheckRun[];
  issues?: { number: number; title: string; body: string }[];
  advisories: Advisory[];
  createdAt: string;
}

/** One attempt to send a webhook. Attempts at one event share its `guid`. */
export interface Delivery {
  /** Decimal digits: the number is above 2^53. */
  id: string;
  guid: string;
  event: string;
  action: string | null;
  installationId: number;
  repositoryId: number | null;
  redelivery: boolean;
  /** 0 when the receiver never answered. */
  statusCode: number;
  deliveredAt: string;
}

export type WebhookEvent = Pick<
  Delivery,
  "guid" | "event" | "action" | "installationId" | "repositoryId"
>;

export type Token = { value: string; expiresAt: number } & (
  | {
      kind: "installation";
      installationId: number;
      repositoryIds: number[] | null;
      permissions: Permissions;
    }
  | { kind: "workflow"; repositoryId: number; permissions: Permissions }
  | { kind: "user"; user: string }
  | { kind: "download"; repositoryId: number; sha: string }
  | { kind: "authorization"; user: string; redirectUri: string; challenge: string | null }
  | { kind: "manifest" }
);

export interface State {
  lastId: number;
  app: App;
  accounts: Account[];
  installations: Installation[];
  repositories: Repository[];
  tokens: Token[];
  deliveryMode: "on" | "off" | "hold" | "fail";
  held: WebhookEvent[];
  deliveries: Delivery[];
}
