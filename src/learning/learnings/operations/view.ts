import { and, eq, sql } from "drizzle-orm";

import type { LearningView } from "../../../contract/api/learnings.ts";
import { findingLabel } from "../../../contract/finding-content.ts";
import { learningLabel } from "../../../contract/learning.ts";
import type { Context } from "../../../install/operations/context.ts";
import type { Repository } from "../../../install/repositories/store.ts";
import { loadRepositorySettings } from "../../../install/settings/store.ts";
import { type Database, inList } from "../../../platform/database.ts";
import { isoTime } from "../../../platform/time.ts";
import type { PullKey } from "../../../pulls/run-message.ts";
import { pullRequests } from "../../../pulls/tables.ts";
import { liveRecords, type StoredRecord } from "../../distil/live-record.ts";
import { pullUrl } from "../../verdicts/finding-view.ts";
import type { ReviewedPull } from "../applying.ts";
import { type Learning, statusOf } from "../learning.ts";
import { whyLeftOut } from "../left-out.ts";
import { activationNeeds } from "../lifecycle.ts";
import { liveLearnings } from "../queries.ts";

function openPulls(db: Database, repositoryIds: readonly number[]): Promise<ReviewedPull[]> {
  const { repositoryId, number, openedAt, state } = pullRequests;
  return db
    .select({ repositoryId, number, openedAt })
    .from(pullRequests)
    .where(and(eq(state, "open"), inList(sql`+${repositoryId}`, repositoryIds)))
    .orderBy(number);
}

function liveRecordView(record: StoredRecord | undefined): LearningView["live"] {
  const { matched = 0, shown = 0, wasKept = [] } = record ?? {};
  const kept = wasKept.filter(Boolean).length;
  return { hidden: matched - shown, shown, kept, rejected: wasKept.length - kept };
}

/** Names only the repositories in `visible`. Hits are shown unless `home` has attribution off. */
export async function viewLearnings(
  context: Context,
  { visible, home }: { visible: readonly Repository[]; home: Repository | null },
  learnings: readonly Learning[],
): Promise<LearningView[]> {
  if (learnings.length === 0) return [];
  const { db, settings } = context;
  const showsHits =
    !home || (await loadRepositorySettings(db, settings, home.id)).learningAttribution;
  const names = new Map(visible.map(({ id, name }) => [id, name]));
  const now = Date.now();
  const shownIn = home ? [home.id] : [...names.keys()];
  const [records, live, open] = await Promise.all([
    liveRecords(db, learnings),
    liveLearnings(db, shownIn, [...names.keys()]),
    openPulls(db, shownIn),
  ]);

  function linkTo(pull: PullKey | null | undefined): LearningView["pull"] {
    const repo = pull && names.get(pull.repositoryId);
    return pull && repo
      ? { repo, number: pull.number, url: pullUrl(context, repo, pull.number) }
      : null;
  }

  return learnings.map((learning) => {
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
      sources: learning.sources.map(({ pullNumber, number, path, title }) => ({
        pull: pullNumber === null ? null : linkTo({ repositoryId, number: pullNumber }),
        finding: number === null ? null : findingLabel(number),
        path,
        title,
      })),
      trial: learning.trial,
      live: liveRecordView(records.get(learning.id)),
      leftOut: whyLeftOut(learning, live, open),
      reason,
      awaits: activationNeeds(learning, now),
      hits: showsHits ? { count: learning.hits, lastPull: linkTo(learning.lastHit) } : null,
      revision: learning.revision,
      createdAt: isoTime(learning.createdAt),
      expiresAt: isoTime(learning.expiresAt),
    };
  });
}
