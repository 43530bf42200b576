import type { CommentRef } from "../../github/comments.ts";
import type { RepositoryFacts } from "../../github/installations.ts";
import type { User } from "../../github/user.ts";

// These sit in a queue across deploys: add fields, and never change the meaning of one.

export interface PullEvent {
  kind: "pull";
  repository: RepositoryFacts;
  number: number;
  /** `opened` stands for reopened and ready for review too; `recheck` re-runs the gate. */
  action: "opened" | "push" | "retarget" | "merged" | "closed" | "recheck";
  /** Who pressed Re-run. */
  sender?: User;
}

export interface CommentEvent {
  kind: "comment";
  repository: RepositoryFacts;
  number: number;
  comment: CommentRef;
  /** The first comment of the review thread that it replies in. */
  threadId: number | null;
  author: User;
  /** Null when too long for a queue message: the consumer reads it from GitHub. */
  body: string | null;
  createdAt: number;
}

export interface ThreadEvent {
  kind: "thread";
  repository: RepositoryFacts;
  number: number;
  threadId: number;
  resolved: boolean;
  sender: User;
}

export interface MergeGroupEvent {
  kind: "merge_group";
  repository: RepositoryFacts;
  headSha: string;
}

export interface AdvisoryEvent {
  kind: "advisory";
  repository: RepositoryFacts;
  advisoryId: string;
  summary: string;
  severity: string | null;
}

/** The installation's repositories changed in some way. GitHub is asked how. */
export interface InstallationEvent {
  kind: "installation";
  installationId: number;
}

export type RepositoryEvent =
  | PullEvent
  | CommentEvent
  | ThreadEvent
  | MergeGroupEvent
  | AdvisoryEvent;

export type WebhookEvent = RepositoryEvent | InstallationEvent;

export interface EventMessage {
  kind: "event";
  /** GitHub keeps this id when it redelivers. */
  delivery: string;
  receivedAt: number;
  event: WebhookEvent;
}
