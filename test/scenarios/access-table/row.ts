import type { Sandbox } from "../../../sandbox/sandbox.ts";
import type { Pull } from "../../../sandbox/scenario/pull.ts";
import type { Repo } from "../../../sandbox/scenario/repo.ts";

// Each other file in this folder exports `rows`: one or more for each operation of its area.
// Write who is allowed from the product's rules, never by reading the operation's requirement.

export const CALLERS = [
  "nobody",
  /** Signed in and made a token while trusted, and has since lost all permission. */
  "stranger",
  "stranger's token",
  /** Writes to another repository, and has no permission on `world.repo`. */
  "outsider",
  "outsider's token",
  /** The sandbox's `writer`, in person and through a token of each scope. */
  "writer",
  "read token",
  "reviews:write token",
  "repos:write token",
  /** The sandbox's `owner`. */
  "admin's read token",
  "admin token",
  "admin",
] as const;
export type Caller = (typeof CALLERS)[number];

/** One for the whole table, so a row should not undo what another needs. */
export interface World {
  sandbox: Sandbox;
  /** Private. Its name holds `MARK`. */
  repo: Repo;
  /** Opened by `writer` in `repo`, and reviewed: F1 is open, on line 1 of a file. */
  pull: Pull;
}

/** Put it in any text that you store about `world.repo`: no outsider may ever be shown it. */
export const MARK = "classified";

type Input = Record<string, unknown>;

export interface Row {
  /** `POST /tokens` */
  operation: `${"GET" | "POST"} /${string}`;
  /** Tells apart several rows of one operation. */
  when?: string;
  /** Runs once, before any row is tried: store here what a list could leak. */
  arrange?: (world: World) => Promise<unknown>;
  /** Called before each caller's attempt, so it may make what the operation uses up. */
  input?: (world: World, caller: Caller) => Input | Promise<Input>;
  /** These must get 200. Everyone else must get 401, 403 or 404. */
  allowed: readonly Caller[];
  /** Other statuses that show an allowed caller got through, such as 409 for a repeat. */
  alsoAccept?: number[];
}

export const ADMIN_IN_PERSON: Caller[] = ["admin"];
export const ADMINS: Caller[] = ["admin", "admin token"];

// For what concerns `world.repo`.
export const REPO_PEOPLE: Caller[] = ["writer", "admin"];
export const REVIEW_WRITERS: Caller[] = ["writer", "reviews:write token", ...ADMINS];
export const REPO_WRITERS: Caller[] = ["writer", "repos:write token", ...ADMINS];
export const REPO_READERS: Caller[] = [
  "writer",
  "read token",
  "reviews:write token",
  "repos:write token",
  "admin's read token",
  ...ADMINS,
];

// For what names no repository. The outsider's token has every scope but `admin`.
export const PEOPLE: Caller[] = ["outsider", ...REPO_PEOPLE];
export const EVERYONE_TRUSTED: Caller[] = ["outsider", "outsider's token", ...REPO_READERS];
