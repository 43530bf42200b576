import type { Install } from "../install.ts";

export interface DraftMessage {
  kind: "draft_learning";
  repositoryId: number;
  /** The same in each delivery of one message. */
  requestId: string;
}

/** Call it after a false-positive verdict that counts. The job decides whether there is enough. */
export async function requestDraft({ env }: Install, repositoryId: number): Promise<void> {
  const requestId = crypto.randomUUID();
  await env.LEARNING.send({
    kind: "draft_learning",
    repositoryId,
    requestId,
  } satisfies DraftMessage);
}

export async function draftLearning(_install: Install, _message: DraftMessage): Promise<void> {}
