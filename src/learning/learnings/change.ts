import type { LearningKind, LearningLevel, LearningSource } from "../../contract/learning.ts";
import { Fault } from "../../platform/fault.ts";
import { shorten } from "../../platform/text/lines.ts";
import { checkedScope, isSameScope } from "../../platform/text/path-scope.ts";
import { checkedText, INSTALL_LEVEL, type Learning } from "./learning.ts";
import { afterEdit, afterStop, afterUp, isSamePull, type Wording } from "./lifecycle.ts";
import { learningByKey, learningsSaying } from "./queries.ts";
import { createLearning, reviseLearning } from "./store.ts";
import { type LearningRequest, voteOf } from "./vote.ts";

const MAX_REASON_CHARS = 500;

interface LearningInput {
  text: string;
  scope: string | null;
  kind: LearningKind;
  level: LearningLevel;
  source: LearningSource;
}

export async function confirmLearning(
  request: LearningRequest,
  learning: Learning,
): Promise<Learning> {
  const vote = await voteOf(request, learning.scope, learning.added?.pull);
  return reviseLearning(request.install.db, learning.id, {
    action: "confirm",
    author: request.author,
    key: request.key,
    editedFrom: request.editedFrom,
    apply: (current) => afterUp(current, vote),
  });
}

export function turnOffLearning(
  { install, author, key, at, editedFrom }: LearningRequest,
  { id }: Learning,
  why: string | null,
): Promise<Learning> {
  const reason = why ? shorten(why, MAX_REASON_CHARS) : null;
  return reviseLearning(install.db, id, {
    action: "turn_off",
    author,
    key,
    editedFrom,
    apply: (current) => afterStop(current, { state: "off", reason, at }),
  });
}

/** The learning that already says this, to the same pull requests. */
async function findDuplicate(
  { install, repository, pull }: LearningRequest,
  { text, scope, kind, level }: LearningInput,
): Promise<Learning | undefined> {
  const home = level === "install" ? INSTALL_LEVEL : repository.id;
  return (await learningsSaying(install.db, home, text)).find(
    (other) =>
      other.level === level &&
      other.kind === kind &&
      isSameScope(other.scope, scope) &&
      other.origins.every((id) => id === repository.id) &&
      (level !== "pull_request" || (pull !== null && isSamePull(other.added?.pull, pull))),
  );
}

/** Saying what a learning already says is an up for that one. */
export async function addLearning(
  request: LearningRequest,
  written: LearningInput,
): Promise<Learning> {
  const { install, repository, author, pull, key = crypto.randomUUID() } = request;
  const input = {
    ...written,
    text: checkedText(written.text),
    scope: checkedScope(written.scope),
  };
  if (input.level === "pull_request" && pull === null) {
    throw new Fault("invalid", "number: a learning for one pull request must name it");
  }
  const known = await learningByKey(install.db, key);
  if (known) return known;
  const duplicate = await findDuplicate(request, input);
  if (duplicate) return confirmLearning(request, duplicate);

  const added = await voteOf(request, input.scope);
  const fields = { ...input, key, added, origins: [repository.id] };
  return (await createLearning(install.db, fields, { author })).learning;
}

export async function editLearning(
  request: LearningRequest,
  learning: Learning,
  { text, scope, kind }: Partial<Wording>,
): Promise<Learning> {
  const reword = (current: Learning): Wording => ({
    text: text === undefined ? current.text : checkedText(text),
    scope: scope === undefined ? current.scope : checkedScope(scope),
    kind: kind ?? current.kind,
  });
  const vote = await voteOf(request, reword(learning).scope, learning.added?.pull);
  return reviseLearning(request.install.db, learning.id, {
    action: "edit",
    author: request.author,
    editedFrom: request.editedFrom,
    apply: (current) => afterEdit(current, reword(current), vote),
  });
}
