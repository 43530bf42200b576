import { z } from "zod";

import { endpoint, NoInput, pageInput, pageOutput, RepoName, Timestamp } from "../endpoint.ts";
import { Account } from "../vocabulary.ts";

export const Scope = z.enum(["read", "reviews:write", "repos:write", "admin"]);
export type Scope = z.infer<typeof Scope>;

export const ActorKind = z.enum(["person", "agent"]);
export type ActorKind = z.infer<typeof ActorKind>;

export const ApiToken = z.object({
  id: z.string(),
  name: z.string(),
  scopes: z.array(Scope),
  owner: Account,
  createdAt: Timestamp,
  lastUsedAt: Timestamp.nullable().describe("To within an hour"),
});
export type ApiToken = z.infer<typeof ApiToken>;

export const AuditEntry = z.object({
  id: z.int(),
  at: Timestamp,
  account: Account,
  kind: ActorKind,
  tokenId: z.string().nullable(),
  tokenName: z.string().nullable().describe("Kept after the token is revoked"),
  action: z.string(),
  subject: z.string(),
  repo: z.string().nullable(),
  before: z.unknown(),
  after: z.unknown(),
});
export type AuditEntry = z.infer<typeof AuditEntry>;

/** The answer of `/auth/session`. Only `/me` says whether the cookie is still good. */
export const SessionProbe = z.object({ hasCookie: z.boolean() });

export const getMe = endpoint({
  method: "GET",
  path: "/me",
  summary: "Who is calling, and what they may do",
  input: NoInput,
  output: z.object({
    ...Account.shape,
    kind: ActorKind,
    isAdmin: z.boolean(),
    scopes: z.array(Scope).describe("With those that they imply"),
    dryRun: z.boolean().describe("Whether the install posts nothing to GitHub"),
    githubUrl: z.string(),
  }),
});

export const createToken = endpoint({
  method: "POST",
  path: "/tokens",
  summary: "Make an API token",
  input: z.strictObject({
    name: z.string().trim().min(1).max(100).default("API token"),
    scopes: z.array(Scope).min(1).max(20),
  }),
  output: z.object({ token: z.string().describe("Shown this once"), ...ApiToken.shape }),
});

export const listTokens = endpoint({
  method: "GET",
  path: "/tokens",
  summary: "List your API tokens, newest first; an admin sees everyone's",
  input: z.strictObject(pageInput),
  output: z.object({ tokens: z.array(ApiToken), ...pageOutput }),
});

export const revokeToken = endpoint({
  method: "POST",
  path: "/tokens/revoke",
  summary: "Revoke one of your API tokens; an admin may revoke anyone's",
  input: z.strictObject({ id: z.string().max(100) }),
  output: ApiToken,
});

export const listAudit = endpoint({
  method: "GET",
  path: "/audit",
  summary: "List who changed what, newest first",
  input: z.strictObject({
    repo: RepoName.optional(),
    action: z.string().max(100).optional(),
    ...pageInput,
  }),
  output: z.object({ entries: z.array(AuditEntry), ...pageOutput }),
});

export const listAuditActions = endpoint({
  method: "GET",
  path: "/audit/actions",
  summary: "List the actions that occur in the part of the audit log that you may see",
  input: z.strictObject({ repo: RepoName.optional() }),
  output: z.object({ actions: z.array(z.string()) }),
});
