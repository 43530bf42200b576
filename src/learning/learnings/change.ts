import type { LearningKind, LearningLevel, LearningSource } from "../../contract/learning.ts";
import { Fault } from "../../platform/fault.ts";
import { shorten } from "../../platform/text/lines.ts";
import { checkedScope, isSameScope } from "../../platform/text/path-scope.ts";
import { checkedText, INSTALL_LEVEL, type Learning } from "./learning.ts";
import { afterEdit, afterStop, afterUp, isSamePull, type Wording } from "./lifecycle.ts";
import { learningByKey, learningsSaying } from "./queries.ts";
import { createLearning, reviseLearning } from "./store.ts";
import { type Occasion, voteOf } from "./vote.ts";

const MAX_REASON_CHARS = 500;

interface Lesson {
  text: string;
  scope: string | null;
  kind: LearningKind;
  level: LearningLevel;
  source: LearningSource;
}

export async function confirmLearning(occasion: Occasion, learning: Learning): Promise<Learning> {
  const vote = await voteOf(occasion, learning.scope, learning.added?.pull);
  return reviseLearning(occasion.install.db, learning.id, {
    action: "confirm",
    author: occasion.author,
    key: occasion.key,
    apply: (current) => afterUp(current, vote),
  });
}

export function turnOffLearning(
  { install, author, key, at }: Occasion,
  { id }: Learning,
  why: string | null,
): Promise<Learning> {
  const reason = why ? shorten(why, MAX_REASON_CHARS) : null;
  return reviseLearning(install.db, id, {
    action: "turn_off",
    author,
    key,
    apply: (current) => afterStop(current, { state: "off", reason, at }),
  });
}

/** The learning that already says this, to the same pull requests. */
async function twinOf(
  { install, repository, pull }: Occasion,
  { text, scope, kind, level }: Lesson,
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
export async function addLearning(occasion: Occasion, written: Lesson): Promise<Learning> {
  const { install, repository, author, pull, key = crypto.randomUUID() } = occasion;
  const lesson = {
    ...written,
    text: checkedText(written.text),
    scope: checkedScope(written.scope),
  };
  if (lesson.level === "pull_request" && pull === null) {
    throw new Fault("invalid", "number: a learning for one pull request must name it");
  }
  const known = await learningByKey(install.db, key);
  if (known) return known;
  const twin = await twinOf(occasion, lesson);
  if (twin) return confirmLearning(occasion, twin);

  const added = await voteOf(occasion, lesson.scope);
  const fields = { ...lesson, key, added, origins: [repository.id] };
  return (await createLearning(install.db, fields, { author })).learning;
}

export async function editLearning(
  occasion: Occasion,
  learning: Learning,
  { text, scope, kind }: Partial<Wording>,
): Promise<Learning> {
  const reword = (current: Learning): Wording => ({
    text: text === undefined ? current.text : checkedText(text),
    scope: scope === undefined ? current.scope : checkedScope(scope),
    kind: kind ?? current.kind,
  });
  const vote = await voteOf(occasion, reword(learning).scope, learning.added?.pull);
  return reviseLearning(occasion.install.db, learning.id, {
    action: "edit",
    author: occasion.author,
    apply: (current) => afterEdit(current, reword(current), vote),
  });
}
