import type { Surroundings } from "../../../engine/input.ts";
import { bounded } from "../../../engine/prompts/surroundings.ts";
import { readPullContext } from "../../../github/pull-context.ts";
import { mentionHandles } from "../../../install/handles.ts";
import { Fault } from "../../../platform/fault.ts";
import { textAfterMention } from "../../../platform/text/mention.ts";
import { requireSecret } from "../../../platform/variables.ts";
import type { PullScope } from "../../../pulls/scope.ts";

const SLASH_COMMAND = /^\s*\/[a-z]+(?:\s|$)|\s\/(?:feedback|remember)\b/im;

/** A review is worth having without these, so a failure to read them is only a warning. */
export async function readSurroundings(
  scope: PullScope,
): Promise<{ surroundings?: Surroundings; warnings: string[] }> {
  const { install, client, number } = scope;
  try {
    const appId = Number(requireSecret(install.env, "GITHUB_APP_ID"));
    const context = await readPullContext(client, number, appId);
    const handles = context.discussion.length > 0 ? await mentionHandles(install) : [];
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
