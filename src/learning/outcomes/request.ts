import type { PullKey } from "../../pulls/run-message.ts";
import type { PullScope } from "../../pulls/scope.ts";

export interface OutcomeMessage extends PullKey {
  kind: "pr_outcome";
}

export async function requestOutcomes({ install, repositoryId, number }: PullScope): Promise<void> {
  const message: OutcomeMessage = { kind: "pr_outcome", repositoryId, number };
  await install.env.LEARNING.send(message);
}
