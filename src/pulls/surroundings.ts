import type { Surroundings } from "../engine/input.ts";
import { bounded } from "../engine/prompts/surroundings.ts";
import type { PullTarget } from "../github/posts.ts";
import { readPullContext } from "../github/pull-context.ts";
import { Fault } from "../platform/fault.ts";
import { textAfterMention } from "../platform/text/mention.ts";

/** An install's App, whose own checks and commands are left out. */
interface App {
  id: number;
  handles(): Promise<string[]>;
}

const SLASH_COMMAND = /^\s*\/[a-z]+(?:\s|$)|\s\/(?:feedback|remember)\b/im;

/** A review is worth having without these, so a failure to read them is only a warning. */
export async function readSurroundings(
  { client, number }: PullTarget,
  app: App | null,
): Promise<{ surroundings?: Surroundings; warnings: string[] }> {
  try {
    const context = await readPullContext(client, number, app?.id ?? null);
    const handles = app && context.discussion.length > 0 ? await app.handles() : [];
    // As in threads, the words of a command must not reach a prompt.
    const discussion = context.discussion.filter(
      ({ body }) => !SLASH_COMMAND.test(body) && textAfterMention(body, handles) === null,
    );
    return { surroundings: bounded({ ...context, discussion }), warnings: [] };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const what = "The pull request's issues, discussion and failed checks were not read";
    return { warnings: [`${what}. ${error.message}`] };
  }
}
