import { learningLabel } from "../../contract/learning.ts";
import { accountOf } from "../../github/user.ts";
import { confirmedMemorySources } from "../../learning/decisions/memory-sources.ts";
import { addLearning, confirmLearning, turnOffLearning } from "../../learning/learnings/change.ts";
import { type Learning, reaches, statusOf } from "../../learning/learnings/learning.ts";
import { activationNeeds } from "../../learning/learnings/lifecycle.ts";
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

export type Taught =
  /** `notice` says why the learning is not in force, when its author would expect it to be. */
  { recorded: true; notice: string | null } | { recorded: false; reason: string };

function noticeFor(learning: Learning): string | null {
  const now = Date.now();
  if (learning.state === "deleted" || statusOf(learning, now) === "active") return null;
  return `${learningLabel(learning.id)} is not in force. It needs ${activationNeeds(learning, now)}. An author cannot set aside a blocking, critical or security finding on their own pull request, so a teammate has to confirm it.`;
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
    return noticeFor(await addLearning(request, lesson));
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
export async function learnFromComment(
  { install, settings, repository, repositoryId, number }: PullScope,
  event: CommentEvent,
  command: LearningCommand,
  position: number,
): Promise<Taught> {
  const request = {
    install,
    settings,
    repository,
    author: { account: accountOf(event.author), kind: "person" as const, tokenId: null },
    pull: { repositoryId, number },
    threadId: event.threadId,
    at: event.createdAt,
    key: `comment:${event.comment.place}:${event.comment.id}:${position}`,
  };
  try {
    return { recorded: true, notice: await runCommand(request, command) };
  } catch (error) {
    const isRefusal = error instanceof Fault && ["invalid", "not_found"].includes(error.code);
    if (!isRefusal) throw error;
    return { recorded: false, reason: error.message };
  }
}
