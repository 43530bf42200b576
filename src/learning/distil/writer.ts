import type { LearningSource } from "../../contract/learning.ts";
import type { Install } from "../../install/install.ts";
import type { Statement } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { digest } from "../../platform/text/digest.ts";
import { checkedText, type Learning, LIFETIME, statusOf } from "../learnings/learning.ts";
import { afterStop } from "../learnings/lifecycle.ts";
import { createLearning, type NewLearning, reviseLearning } from "../learnings/store.ts";
import type { Distillation, Distilled } from "./distil.ts";

// Every learning that no person or agent added is written here.

interface AutomaticLearning extends Omit<NewLearning, "added"> {
  source: Extract<LearningSource, "distilled" | "drafted" | "misses" | "outcome_aggregate">;
}

/** Null if its key was used before, so that what someone turned off or deleted stays away. */
export async function writeLearning(
  { db, log }: Install,
  fields: AutomaticLearning,
  alongside: Statement[] = [],
): Promise<Learning | null> {
  const checked = { ...fields, text: checkedText(fields.text) };
  const { learning, isNew } = await createLearning(db, checked, { alongside });
  if (!isNew) return null;
  log.info("learning.written", { learning: learning.id, source: fields.source });
  return learning;
}

export function distilledKey(repositoryId: number, text: string): string {
  return `distilled:${repositoryId}:${digest(text.toLowerCase())}`;
}

/** Distillation may change only its own learnings, and only until someone votes on one. */
export function isManaged(learning: Learning): boolean {
  const { source, confirmation, proposal } = learning;
  const isLive = ["active", "candidate"].includes(statusOf(learning, Date.now()));
  return source === "distilled" && isLive && confirmation === null && proposal === null;
}

function rewritten(current: Learning, written: Distilled): Learning {
  const { kind, text, scope, sources, record: trial, isActive } = written;
  const hasNewSource = sources.some(({ id }) => !current.sources.some((old) => old.id === id));
  const expiresAt = hasNewSource ? Date.now() + LIFETIME : current.expiresAt;
  const state = isActive ? "active" : "candidate";
  return { ...current, kind, text, scope, sources, trial, state, expiresAt };
}

export async function storeDistillation(
  install: Install,
  repositoryId: number,
  { learnings, retired }: Distillation,
): Promise<void> {
  // Someone may have voted, or deleted it, while the model worked.
  async function change(id: number, apply: (current: Learning) => Learning): Promise<void> {
    await reviseLearning(install.db, id, {
      action: "distil",
      apply: (current) => (isManaged(current) ? apply(current) : current),
    }).catch((error: unknown) => {
      if (!(error instanceof Fault && error.code === "not_found")) throw error;
    });
  }

  for (const written of learnings) {
    const { kind, text, scope, sources, record, isActive, replaces } = written;
    if (replaces[0]) {
      await change(replaces[0].id, (current) => rewritten(current, written));
      continue;
    }
    await writeLearning(install, {
      key: distilledKey(repositoryId, text),
      level: "repository",
      origins: [repositoryId],
      source: "distilled",
      kind,
      text,
      scope,
      sources,
      trial: record,
      isCandidate: !isActive,
    });
  }
  for (const { id, reason } of retired) {
    await change(id, (current) =>
      afterStop(current, { state: "suspended", reason, at: Date.now() }),
    );
  }
}
