import type { LearningView } from "../../../contract/api/learnings.ts";
import { findingLabel } from "../../../contract/finding-content.ts";
import { learningLabel } from "../../../contract/learning.ts";
import type { Context } from "../../../install/operations/context.ts";
import type { Repository } from "../../../install/repositories/store.ts";
import { loadRepositorySettings } from "../../../install/settings/store.ts";
import { isoTime } from "../../../platform/time.ts";
import type { PullKey } from "../../../pulls/run-message.ts";
import { pullUrl } from "../../verdicts/finding-view.ts";
import { type Learning, statusOf } from "../learning.ts";
import { activationNeeds } from "../lifecycle.ts";

/** Names only the repositories in `visible`. Hits are shown unless `home` has attribution off. */
export async function learningViewer(
  context: Context,
  visible: readonly Repository[],
  home: Repository | null,
): Promise<(learning: Learning) => LearningView> {
  const { db, settings } = context;
  const showsHits =
    !home || (await loadRepositorySettings(db, settings, home.id)).learningAttribution;
  const names = new Map(visible.map(({ id, name }) => [id, name]));
  const now = Date.now();

  function linkTo(pull: PullKey | null | undefined): LearningView["pull"] {
    const repo = pull && names.get(pull.repositoryId);
    return pull && repo
      ? { repo, number: pull.number, url: pullUrl(context, repo, pull.number) }
      : null;
  }

  return (learning) => {
    const { text, scope, kind, level, source, reason, added, repositoryId } = learning;
    return {
      id: learningLabel(learning.id),
      text,
      scope,
      kind,
      level,
      status: statusOf(learning, now),
      source,
      repo: names.get(repositoryId) ?? null,
      learnedIn: learning.origins.flatMap((id) => names.get(id) ?? []),
      pull: linkTo(added?.pull),
      author: added && { login: added.account.login, isAgent: added.isAgent },
      draftedFrom: learning.evidence.flatMap(({ pullNumber, number }) => {
        const link = linkTo({ repositoryId, number: pullNumber });
        return link ? { ...link, finding: findingLabel(number) } : [];
      }),
      reason,
      awaits: activationNeeds(learning, now),
      hits: showsHits ? { count: learning.hits, lastPull: linkTo(learning.lastHit) } : null,
      revision: learning.revision,
      createdAt: isoTime(learning.createdAt),
      expiresAt: isoTime(learning.expiresAt),
    };
  };
}
