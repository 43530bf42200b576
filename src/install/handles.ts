import type { Install } from "./install.ts";

export async function mentionHandles({ variables, github }: Install): Promise<string[]> {
  return variables.MENTION_HANDLES ?? ["claude", await github.slug()];
}
