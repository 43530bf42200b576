import { learningLabel } from "../../contract/learning.ts";
import { commentKey } from "../../github/comments.ts";
import { accountOf } from "../../github/user.ts";
import { confirmedMemorySources } from "../../learning/decisions/memory-sources.ts";
import { addLearning, confirmLearning, turnOffLearning } from "../../learning/learnings/change.ts";
import { type Learning, reaches, statusOf } from "../../learning/learnings/learning.ts";
import { learningById } from "../../learning/learnings/queries.ts";
import { wasChangedUnder } from "../../learning/learnings/store.ts";
import type { LearningRequest } from "../../learning/learnings/vote.ts";
import { Fault } from "../../platform/fault.ts";
import type { PullScope } from "../../pulls/scope.ts";
import type { CommentEvent } from "../webhook/event.ts";

export type LearningCommand =
  | { verb: "remember"; text: string; scope: string | null }
  /** `id` is the 3 of L3. */
  | { verb: "rate"; id: number; rating: "up" | "down"; reason: string | null };

export type CommandResult =
  /** `notice` tells its author of an effect that they may not expect. */
  { recorded: true; notice: string | null } | { recorded: false; reason: string };

function noticeFor(learning: Learning): string | null {
  if (learning.state === "deleted" || statusOf(learning, Date.now()) === "active") return null;
  const label = learningLabel(learning.id);
  return `**${label}** is saved, but is not in force. An author cannot set aside a blocking, critical or security finding on their own pull request, so a teammate has to confirm it with \`/feedback ${label} up\`. It then applies to pull requests that are opened later.`;
}

function rememberedNotice({ id }: Learning): string {
  const label = learningLabel(id);
  return `Remembered as **${label}**. It applies to pull requests that are opened from now on, and not to this one, so that a pull request cannot steer its own review. To take it back, write \`/feedback ${label} down\`.`;
}

async function runCommand(
  request: LearningRequest & { key: string },
  command: LearningCommand,
): Promise<string | null> {
  const { install, settings, repository, key } = request;
  // Its learning may have been deleted since.
  if (await wasChangedUnder(install.db, key)) return null;
  if (command.verb === "remember") {
    const { text, scope } = command;
    const lesson = { text, scope, kind: "fact", level: "repository", source: "comment" } as const;
    const learning = await addLearning(request, lesson);
    return noticeFor(learning) ?? rememberedNotice(learning);
  }

  const learning = await learningById(install.db, command.id);
  const sources = (await confirmedMemorySources(install, settings, repository)).map(({ id }) => id);
  if (!learning || !reaches(learning, repository.id, sources)) {
    throw new Fault("not_found", `This repository has no learning ${learningLabel(command.id)}.`);
  }
  if (command.rating === "up") return noticeFor(await confirmLearning(request, learning));
  await turnOffLearning(request, learning, command.reason);
  return null;
}

/** A trusted person's command. `position` tells it from others in the comment, so that a repeat changes nothing. */
export async function runLearningCommand(
  { install, settings, repository, repositoryId, number }: PullScope,
  event: CommentEvent,
  command: LearningCommand,
  position: number,
): Promise<CommandResult> {
  const request = {
    install,
    settings,
    repository,
    author: { account: accountOf(event.author), kind: "person" as const, tokenId: null },
    pull: { repositoryId, number },
    threadId: event.threadId,
    at: event.createdAt,
    key: `${commentKey(event.comment)}:${position}`,
  };
  try {
    return { recorded: true, notice: await runCommand(request, command) };
  } catch (error) {
    const isRefusal = error instanceof Fault && ["invalid", "not_found"].includes(error.code);
    if (!isRefusal) throw error;
    return { recorded: false, reason: error.message };
  }
}
