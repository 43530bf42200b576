import type { Install } from "../../install/install.ts";

/** Asks the learning job to look at a repository. The job decides whether there is enough. */
export interface LearnMessage {
  kind: "draft_learning";
  repositoryId: number;
  /** The same in each delivery of one message. */
  requestId: string;
}

export async function requestLearning({ env }: Install, repositoryId: number): Promise<void> {
  const requestId = crypto.randomUUID();
  const message: LearnMessage = { kind: "draft_learning", repositoryId, requestId };
  await env.LEARNING.send(message);
}
