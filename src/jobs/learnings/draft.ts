import type { Install } from "../install.ts";

export interface DraftMessage {
  kind: "draft_learning";
}

export async function draftLearning(_install: Install, _message: DraftMessage): Promise<void> {}
