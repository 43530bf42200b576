import type { Install } from "./install.ts";

export async function mentionHandles({ variables, github }: Install): Promise<string[]> {
  return variables.MENTION_HANDLES ?? ["claude", await github.slug()];
}

/** The handle that posts tell people to use. Other tools answer to `claude` too, so it comes last. */
export async function advertisedHandle(install: Install): Promise<string> {
  return (await mentionHandles(install)).find((handle) => handle !== "claude") ?? "claude";
}
