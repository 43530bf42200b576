import type { Hono } from "hono";

import type { FaultList } from "../faults.ts";
import type { Actions, PullRef } from "./actions/inputs.ts";
import type {
  Account,
  CheckRun,
  Credentials,
  Delivery,
  IssueComment,
  Pull,
  Reaction,
  Review,
  ReviewComment,
  WebhookEvent,
} from "./records.ts";

export interface LoggedRequest {
  method: string;
  /** Without the `/api/v3` prefix and the query; GraphQL is `/graphql`. */
  path: string;
  query: Record<string, string>;
  body: unknown;
  status: number;
}

export interface Readers {
  user(login: string): Account;
  repoId(repo: string): number;
  pull(pull: PullRef): Pull;
  headSha(pull: PullRef): string;
  reviews(pull: PullRef): (Review & { comments: ReviewComment[] })[];
  reviewComments(pull: PullRef): ReviewComment[];
  issueComments(pull: PullRef): IssueComment[];
  reactions(comment: { repo: string; commentId: number }): Reaction[];
  checkRuns(on: PullRef | { repo: string; sha: string }): CheckRun[];
  deliveries(): Delivery[];
  held(): WebhookEvent[];
  payload(guid: string): unknown;
}

export interface StandInGitHub {
  url: string;
  apiUrl: string;
  credentials: Credentials;
  connect(webhookUrl: string): void;
  log: LoggedRequest[];
  faults: FaultList;
  control: Hono;
  actions: Actions;
  read: Readers;
  /** Resolves when no webhook is in flight. */
  idle(): Promise<void>;
  close(): Promise<void>;
}

export function startGitHub(options: { stateDir: string; port?: number }): Promise<StandInGitHub> {
  return Promise.reject(new Error(`The stand-in GitHub cannot serve ${options.stateDir} yet.`));
}
