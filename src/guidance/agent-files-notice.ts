import type { Install } from "../install/install.ts";
import { codeSpan } from "../platform/text/markdown.ts";
import { someOf } from "./some-of.ts";

function agentFilesNotice(paths: readonly string[]): string {
  return (
    `This repository has guidance for coding agents that was not read: ${someOf(paths.map(codeSpan), 3)}. ` +
    "To have reviews follow it, put `agentFiles = true` in `.winnow/config.toml`, or turn on that setting."
  );
}

/** The notice, for the first review in a repository to ask. Asked again, that run gets it again. */
export async function firstAgentFilesNotice(
  { env, variables }: Install,
  run: { repositoryId: number; runId: string },
  unread: readonly string[] = [],
): Promise<string[]> {
  if (unread.length === 0) return [];
  const key = `notices/${run.repositoryId}/agent-files`;
  // A dry run posts nothing, so the first review that is posted must still say it.
  if (!variables.DRY_RUN)
    await env.BUCKET.put(key, run.runId, { onlyIf: { etagDoesNotMatch: "*" } });
  const first = (await (await env.BUCKET.get(key))?.text()) ?? run.runId;
  return first === run.runId ? [agentFilesNotice(unread)] : [];
}
