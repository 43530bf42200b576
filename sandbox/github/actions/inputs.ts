import { z } from "zod";

import { CONCLUSIONS, REACTIONS, ROLES } from "../records.ts";

const login = z.string().regex(/^[a-z\d][a-z\d-]{0,38}(\[bot\])?$/i, "not a GitHub login");
const repo = z
  .string()
  .regex(/^[a-z\d][a-z\d-]{0,38}\/(?!\.\.?$)[\w.-]{1,100}$/i, "expected owner/name");
const branch = z.string().regex(/^(?!.*\.\.)\w[\w./+#-]{0,200}$/, "not a branch name");
const body = z.string().min(1).max(65_536);
const path = z
  .string()
  .refine(
    (value) =>
      !value.includes("\0") && value.split("/").every((part) => !/^(\.{0,2}|\.git)$/i.test(part)),
    "not a path inside a repository",
  );

/** Text, bytes (as `base64` over HTTP), a symbolic link, a submodule, a mode, or null to delete. */
const content = z.union([
  z.string(),
  z.custom<Uint8Array>((value) => value instanceof Uint8Array),
  z.strictObject({ base64: z.base64() }),
  z.strictObject({ symlink: z.string() }),
  z.strictObject({ submodule: z.string().regex(/^[\da-f]{40}$/, "not a commit id") }),
  /** Without `text`, only the mode of an existing file changes. */
  z.strictObject({ executable: z.boolean(), text: z.string().optional() }),
  z.null(),
]);

/** Backdates what the action records: an ISO time or epoch milliseconds. */
const at = z.union([z.iso.datetime({ offset: true }), z.int().min(0).max(4e12)]).optional();

const change = {
  files: z.record(path, content).default({}),
  /** Old path to new path, applied before `files`. */
  renames: z.record(path, path).default({}),
  message: z.string().min(1).optional(),
};
const actor = { repo, user: login.default("owner"), at };
// `headSha` is ignored, so that the result of one action can be spread into the next.
const onPull = { ...actor, number: z.int(), headSha: z.string().optional() };
const onComment = {
  ...actor,
  commentId: z.int(),
  number: z.int().optional(),
  headSha: z.string().optional(),
};
const newPull = {
  ...actor,
  title: z.string().min(1).max(256).optional(),
  body: z.string().max(65_536).optional(),
  draft: z.boolean().default(false),
  labels: z.array(z.string().min(1)).default([]),
};
const reaction = z.strictObject({ ...onComment, content: z.enum(REACTIONS) });
const label = z.strictObject({ ...onPull, label: z.string().min(1) });
const lineComment = z.strictObject({
  path,
  body,
  line: z.int(),
  startLine: z.int().optional(),
  side: z.enum(["LEFT", "RIGHT"]).default("RIGHT"),
});

/** Each action's control route and input. */
export const ACTIONS = {
  /** Creates it with the App installed, or commits to `main` if it exists. */
  createRepo: ["/repos", z.strictObject({ ...actor, ...change, private: z.boolean().optional() })],
  /** Commits to a branch, which starts from `from` if it is new. */
  commitToBranch: [
    "/repos/branch",
    z.strictObject({ ...actor, ...change, branch, from: branch.default("main") }),
  ],
  /** A new owner in `to` makes it a transfer. */
  renameRepo: ["/repos/rename", z.strictObject({ ...actor, to: repo })],
  deleteRepo: ["/repos/delete", z.strictObject(actor)],
  archiveRepo: ["/repos/archive", z.strictObject(actor)],
  setVisibility: ["/repos/visibility", z.strictObject({ ...actor, private: z.boolean() })],
  setInstalled: ["/repos/installed", z.strictObject({ ...actor, installed: z.boolean() })],
  setPermission: ["/repos/permission", z.strictObject({ repo, user: login, role: z.enum(ROLES) })],
  publishAdvisory: [
    "/repos/advisory",
    z.strictObject({
      ...actor,
      summary: z.string().min(1).max(1024),
      description: z.string().default(""),
      severity: z.enum(["critical", "high", "medium", "low"]).default("high"),
    }),
  ],
  addUser: ["/users", z.strictObject({ login, role: z.enum(ROLES).default("write") })],
  /** Changes the named permissions only; null drops one. */
  setAppPermissions: [
    "/app/permissions",
    z.strictObject({ permissions: z.record(z.string(), z.enum(["read", "write"]).nullable()) }),
  ],
  changeInstallation: [
    "/app/installation",
    z.strictObject({ owner: login, action: z.enum(["suspend", "unsuspend", "deleted"]) }),
  ],
  /** A job's `GITHUB_TOKEN`. `readOnly` lowers each permission to `read`, as for a fork. */
  workflowToken: [
    "/actions/token",
    z.strictObject({
      repo,
      readOnly: z.boolean().default(false),
      permissions: z
        .record(z.string(), z.enum(["read", "write"]))
        .default({ contents: "read", issues: "read", checks: "read", pull_requests: "write" }),
    }),
  ],

  openPull: [
    "/pulls",
    z.strictObject({
      ...newPull,
      ...change,
      base: branch.default("main"),
      branch: branch.optional(),
      /** Defaults to a fork for whoever cannot write. `deleted` makes `head.repo` null. */
      fork: z.union([z.boolean(), z.literal("deleted")]).optional(),
    }),
  ],
  /** Copies real commits out of `dir`, which is only read. `repo` is created, with `base` as its `main`. */
  openLocalPull: [
    "/pulls/local",
    z.strictObject({
      ...newPull,
      dir: z.string().min(1),
      base: z.string().min(1),
      head: z.string().min(1),
    }),
  ],
  /** `amend` replaces the last commit and keeps its author date. With no files, only rebases or merges. */
  push: [
    "/pulls/push",
    z.strictObject({
      ...onPull,
      ...change,
      rebase: z.boolean().default(false),
      mergeBase: z.boolean().default(false),
      amend: z.boolean().default(false),
    }),
  ],
  markReady: ["/pulls/ready", z.strictObject(onPull)],
  convertToDraft: ["/pulls/draft", z.strictObject(onPull)],
  merge: ["/pulls/merge", z.strictObject({ ...onPull, squash: z.boolean().default(false) })],
  closePull: ["/pulls/close", z.strictObject(onPull)],
  reopenPull: ["/pulls/reopen", z.strictObject(onPull)],
  retarget: ["/pulls/retarget", z.strictObject({ ...onPull, base: branch })],
  label: ["/pulls/label", label],
  unlabel: ["/pulls/unlabel", label],
  enqueueMerge: ["/pulls/merge-group", z.strictObject(onPull)],
  /** Asks again for the latest check run on the head. */
  rerequestCheck: ["/pulls/rerequest-check", z.strictObject(onPull)],

  openIssue: [
    "/issues",
    z.strictObject({
      ...actor,
      title: z.string().min(1).max(256),
      body: z.string().max(65_536).default(""),
    }),
  ],
  /** A finished check of another App, such as CI, on the head. */
  finishCheck: [
    "/checks",
    z.strictObject({
      ...onPull,
      name: z.string().min(1),
      conclusion: z.enum(CONCLUSIONS),
      summary: z.string().max(65_535).default(""),
    }),
  ],
  comment: ["/comments", z.strictObject({ ...onPull, body, replyTo: z.int().optional() })],
  editComment: ["/comments/edit", z.strictObject({ ...onComment, body })],
  deleteComment: ["/comments/delete", z.strictObject(onComment)],
  applySuggestion: ["/comments/apply", z.strictObject(onComment)],
  resolveThread: ["/threads/resolve", z.strictObject(onComment)],
  unresolveThread: ["/threads/unresolve", z.strictObject(onComment)],
  react: ["/reactions", reaction],
  unreact: ["/reactions/remove", reaction],
  /** `{ user: "winnow[bot]", event: "PENDING" }` leaves a pending review as the App. */
  review: [
    "/reviews",
    z.strictObject({
      ...onPull,
      body: z.string().max(65_536).default(""),
      event: z.enum(["COMMENT", "APPROVE", "REQUEST_CHANGES", "PENDING"]).default("COMMENT"),
      comments: z.array(lineComment).default([]),
    }),
  ],

  /** `off` forgets events, `hold` keeps them for release, `fail` records them as failed, unsent. */
  setDeliveryMode: [
    "/deliveries/mode",
    z.strictObject({ mode: z.enum(["on", "off", "hold", "fail"]) }),
  ],
  /** Sends what is held and turns delivery on. `order` lists indexes of `read.held()`; the rest follow. */
  releaseDeliveries: [
    "/deliveries/release",
    z.strictObject({ order: z.union([z.literal("reverse"), z.array(z.int().min(0))]).default([]) }),
  ],
  /** Sends the latest delivery again, or the latest with this `guid` or `event`. */
  duplicateDelivery: [
    "/deliveries/duplicate",
    z.strictObject({ guid: z.string().optional(), event: z.string().optional() }),
  ],
  redeliver: ["/redeliver", z.strictObject({})],
} as const;

export type ActionName = keyof typeof ACTIONS;
export type Input<Name extends ActionName> = z.output<(typeof ACTIONS)[Name][1]>;
export type FileContent = z.output<typeof content>;

export interface PullRef {
  repo: string;
  number: number;
}

export interface PullHead extends PullRef {
  headSha: string;
}

interface Results {
  createRepo: { id: number; sha: string };
  commitToBranch: { sha: string };
  publishAdvisory: { ghsaId: string };
  addUser: { id: number };
  workflowToken: { token: string };
  openPull: PullHead;
  openLocalPull: PullHead;
  push: PullHead;
  applySuggestion: PullHead;
  merge: { sha: string };
  enqueueMerge: { sha: string };
  openIssue: { number: number };
  finishCheck: { id: number };
  comment: { id: number };
  react: { id: number };
  review: { id: number; commentIds: number[] };
}

export type Result<Name extends ActionName> = Name extends keyof Results ? Results[Name] : void;
type RawInput<Name extends ActionName> = z.input<(typeof ACTIONS)[Name][1]>;

/** What people do on GitHub. Each resolves after its webhooks were delivered. `user` defaults to `owner`. */
export type Actions = {
  [Name in ActionName]: Name extends "redeliver" | "duplicateDelivery" | "releaseDeliveries"
    ? (input?: RawInput<Name>) => Promise<Result<Name>>
    : (input: RawInput<Name>) => Promise<Result<Name>>;
};
