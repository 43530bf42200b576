import type { Install } from "./install.ts";

export interface LearningMessage {
  kind: string;
}

export async function consumeLearning(
  _install: Install,
  _message: LearningMessage,
): Promise<void> {}
