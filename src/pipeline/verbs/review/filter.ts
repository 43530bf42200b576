import type { Policy } from "../../../contract/guidance.ts";
import type { Severity } from "../../../contract/vocabulary.ts";
import type { Grounds } from "../../../engine/may-hide.ts";
import type { Hiding } from "../../../engine/outcome.ts";
import type { Entry } from "../../../findings/reconcile.ts";
import { enforcedSeverities, applyPolicy } from "../../../guidance/policy/policy.ts";
import { decisionsOfFindings } from "../../../learning/decisions/log.ts";
import { memorySources } from "../../../learning/decisions/memory-sources.ts";
import { preferenceFilter } from "../../../learning/preference/filter.ts";
import type { PreferenceView } from "../../../learning/preference/score.ts";
import { keepAssessment, loadView, noteReview } from "../../../learning/preference/store.ts";
import { earnedThreshold } from "../../../learning/preference/track-record.ts";
import { worstRejectedByTeam } from "../../../learning/recall/worst-rejected.ts";
import { applySuppression } from "../../../learning/verdicts/suppression.ts";
import type { Database, Statement } from "../../../platform/database.ts";
import type { PullScope } from "../../../pulls/scope.ts";

interface Filtered {
  /** For each offer, why it is hidden, or null. */
  hidings: (Hiding | null)[];
  /** For the batch that stores the run. */
  statements: Statement[];
}

const UNWANTED: Hiding = {
  by: "preference",
  reason: "The team has mostly rejected findings like it.",
  ref: null,
};

interface Preference {
  view: PreferenceView;
  grounds: Grounds;
}

/** A memory that cannot be read hides nothing, and costs nobody a review that was paid for. */
async function preferenceOf(scope: PullScope, blockOn: Severity[]): Promise<Preference | null> {
  const { install, settings, repository } = scope;
  const [, ...others] = await memorySources(install.db, settings, repository);
  const otherIds = others.map(({ id }) => id);
  const view = await loadView(install.db, repository.id, otherIds).catch((error: unknown) => {
    scope.log.error("preference.unreadable", error);
    return null;
  });
  if (!view) return null;
  const isHiding = earnedThreshold(view) !== null;
  const sources = [repository.id, ...otherIds];
  const worstRejected = isHiding ? await worstRejectedByTeam(install.db, sources) : undefined;
  return { view, grounds: { kind: "memory", blockOn, worstRejected } };
}

function applyPreference(
  scope: PullScope,
  { view, grounds }: Preference,
  offers: readonly Entry[],
  before: Filtered["hidings"],
): Filtered {
  const { db } = scope.install;
  const assess = preferenceFilter(view, grounds);
  const statements: Statement[] = [];
  let hidden = 0;
  const hidings = offers.map(({ id, content, earlier }, index) => {
    const already = before[index] ?? null;
    // What people have been shown, or have unhidden, is theirs to decide.
    if (earlier && earlier.status !== "hidden") return already;
    const assessed = assess({ ...content, id });
    const choice = already ? "show" : assessed.choice;
    statements.push(keepAssessment(db, scope, id, { ...assessed, choice }));
    if (choice !== "hide") return already;
    if (earlier?.hiddenBy !== "preference") hidden += 1;
    return UNWANTED;
  });
  const isHiding = earnedThreshold(view) !== null;
  statements.push(noteReview(db, scope.repositoryId, { isHiding, hidden }));
  return { hidings, statements };
}

/** Policy, then the findings that a person rejected, then the preference filter. */
export async function filterFindings(
  scope: PullScope,
  { policy, authorId, inReview }: { policy: Policy; authorId: number; inReview: string[] },
  offers: readonly Entry[],
): Promise<Filtered> {
  if (offers.length === 0) return { hidings: [], statements: [] };
  const contents = offers.map(({ content }) => content);
  const blockOn = enforcedSeverities(scope.repositorySettings, policy);
  const [suppressed, preference] = await Promise.all([
    applySuppression(scope.install.db, scope.repositoryId, contents, {
      authorId,
      blockOn: policy.blockOn,
    }),
    preferenceOf(scope, blockOn),
  ]);
  const hidings = applyPolicy({ ...policy, blockOn }, contents, inReview).map(
    (hiding, index) => hiding ?? suppressed[index] ?? null,
  );
  return preference
    ? applyPreference(scope, preference, offers, hidings)
    : { hidings, statements: [] };
}

/** What a person unhid or reopened stays on offer while its code stands, whatever would hide it. */
export async function sparingUnhidden(db: Database, entries: readonly Entry[]): Promise<Entry[]> {
  const atRisk = entries.filter(
    ({ hidden, earlier }) => hidden && earlier?.status === "staged" && earlier.stands,
  );
  const ids = atRisk.map(({ id }) => id);
  const log = ids.length > 0 ? await decisionsOfFindings(db, ids) : [];
  return entries.map((entry) =>
    log.some(({ findingId, kind }) => findingId === entry.id && kind === "withdrawn")
      ? { ...entry, role: "carried", hidden: null }
      : entry,
  );
}
