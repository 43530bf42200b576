import * as api from "../../../contract/api/learnings.ts";
import { learningLabel, type LearningLevel } from "../../../contract/learning.ts";
import { authorize } from "../../../install/access/actor.ts";
import type { Context } from "../../../install/operations/context.ts";
import { operation } from "../../../install/operations/operation.ts";
import { Fault } from "../../../platform/fault.ts";
import { requirePull, scopeOf } from "../../../pulls/lookup.ts";
import { storedPull } from "../../../pulls/store.ts";
import * as changes from "../change.ts";
import { type Learning, reaches } from "../learning.ts";
import { learningById } from "../queries.ts";
import { reviseLearning } from "../store.ts";
import type { LearningRequest } from "../vote.ts";
import { type Reach, reachOf } from "./reach.ts";
import { viewLearnings } from "./view.ts";

const WRITE = { scope: "reviews:write" } as const;

/** Anyone whom it reaches may rate an install-level learning. Its words are an admin's to choose. */
function authorizeWording({ actor }: Context, level: LearningLevel): void {
  if (level !== "install") return;
  authorize(actor, { ...WRITE, admin: true }, "Changing an install-level learning");
}

async function learningRequest(
  context: Context,
  { repository }: Reach,
  number: number | null = null,
): Promise<LearningRequest> {
  const { install, settings, actor } = context;
  const pull = number === null ? null : { repositoryId: repository.id, number };
  // The pull request must exist, or an invented number would count as a second one in a vote.
  if (pull && !(await storedPull(context.db, pull))) {
    await requirePull(await scopeOf(context, { repo: repository.name, number: pull.number }));
  }
  return { install, settings, repository, author: actor, pull, threadId: null, at: Date.now() };
}

async function requireLearning({ db }: Context, reach: Reach, label: string): Promise<Learning> {
  const id = Number(label.slice(1));
  const learning = await learningById(db, id);
  if (learning && reaches(learning, reach.repository.id, reach.sourceIds)) return learning;
  throw new Fault("not_found", `${reach.repository.name} has no learning ${learningLabel(id)}.`);
}

async function answer(
  context: Context,
  { sources, repository }: Reach,
  learning: Learning,
): Promise<{ learning: api.LearningView }> {
  const [view] = await viewLearnings(context, { visible: sources, home: repository }, [learning]);
  return { learning: api.LearningView.parse(view) };
}

export const addLearning = operation(
  api.addLearning,
  WRITE,
  async ({ repo, number, scope = null, ...input }, context) => {
    authorizeWording(context, input.level);
    if (input.level === "pull_request") {
      authorize(
        context.actor,
        { ...WRITE, person: true },
        "Adding a learning for one pull request",
      );
    }
    const reach = await reachOf(context, repo);
    const source = context.actor.kind === "person" ? "dashboard" : "api";
    const request = await learningRequest(context, reach, number);
    return answer(context, reach, await changes.addLearning(request, { ...input, scope, source }));
  },
);

export const rateLearning = operation(
  api.rateLearning,
  WRITE,
  async ({ repo, id, rating, reason = null, number, revision }, context) => {
    const reach = await reachOf(context, repo);
    const learning = await requireLearning(context, reach, id);
    const request = { ...(await learningRequest(context, reach, number)), editedFrom: revision };
    const rated =
      rating === "up"
        ? await changes.confirmLearning(request, learning)
        : await changes.turnOffLearning(request, learning, reason);
    return answer(context, reach, rated);
  },
);

export const editLearning = operation(
  api.editLearning,
  WRITE,
  async ({ repo, id, revision, ...wording }, context) => {
    const reach = await reachOf(context, repo);
    const learning = await requireLearning(context, reach, id);
    authorizeWording(context, learning.level);
    const edited = await changes.editLearning(
      { ...(await learningRequest(context, reach)), editedFrom: revision },
      learning,
      wording,
    );
    return answer(context, reach, edited);
  },
);

export const deleteLearning = operation(
  api.deleteLearning,
  WRITE,
  async ({ repo, id, revision }, context) => {
    const learning = await requireLearning(context, await reachOf(context, repo), id);
    authorizeWording(context, learning.level);
    await reviseLearning(context.db, learning.id, {
      action: "delete",
      author: context.actor,
      editedFrom: revision,
      apply: (current) => ({ ...current, state: "deleted", text: "", scope: null, reason: null }),
    });
    return { deleted: learningLabel(learning.id) };
  },
);
