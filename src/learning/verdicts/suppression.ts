import { and, desc, eq, gt, inArray, isNotNull, sql } from "drizzle-orm";

import { type FindingContent, findingLabel } from "../../contract/finding-content.ts";
import { mayHide } from "../../engine/may-hide.ts";
import type { Hiding } from "../../engine/outcome.ts";
import { isSameFinding } from "../../findings/identity.ts";
import { CLOSED, type Finding } from "../../findings/store.ts";
import { findings } from "../../findings/tables.ts";
import { type Database, inList, type Statement } from "../../platform/database.ts";
import { authorityOf, type Speaker, type Stakes } from "../decisions/authority.ts";
import type { Decision } from "../decisions/decision.ts";
import { suppressions } from "./tables.ts";

interface Rejection {
  finding: Finding;
  decisionId: string | null;
  raterId: number | null;
  login: string | null;
}

/** The newest on the files that a run's findings name. It bounds a run's memory. */
const MAX_REJECTIONS = 2000;

function rejectionsOn(db: Database, repositoryId: number, paths: string[]): Promise<Rejection[]> {
  return db
    .select({
      finding: findings,
      decisionId: suppressions.decisionId,
      raterId: suppressions.raterId,
      login: suppressions.login,
    })
    .from(findings)
    .innerJoin(suppressions, eq(suppressions.findingId, findings.id))
    .where(
      and(
        eq(findings.repositoryId, repositoryId),
        inList(findings.path, paths),
        inArray(findings.status, CLOSED),
        isNotNull(suppressions.decisionId),
        gt(suppressions.rejectedAt, suppressions.liftedThrough),
      ),
    )
    .orderBy(desc(suppressions.rejectedAt))
    .limit(MAX_REJECTIONS);
}

/** What an author said elsewhere does not get them past their own gate. */
function hides({ finding, raterId }: Rejection, offer: FindingContent, stakes: Stakes): boolean {
  const rater: Speaker = { account: { id: raterId ?? 0, login: "" }, kind: "person" };
  return (
    mayHide(offer, { kind: "rejection", rejected: finding }) &&
    authorityOf(rater, offer, stakes) === "person" &&
    isSameFinding(offer, finding)
  );
}

/** For each offer, the person's rejection that hides it, or null. */
export async function applySuppression(
  db: Database,
  repositoryId: number,
  offers: readonly FindingContent[],
  stakes: Stakes,
): Promise<(Hiding | null)[]> {
  const paths = [...new Set(offers.map(({ path }) => path))];
  const rejections = paths.length > 0 ? await rejectionsOn(db, repositoryId, paths) : [];
  return offers.map((offer) => {
    const rejection = rejections.find((each) => hides(each, offer, stakes));
    if (!rejection) return null;
    const { finding, login, decisionId } = rejection;
    const reason = `${login ?? "A person"} rejected the same finding, PR #${finding.pullNumber} ${findingLabel(finding.number)}.`;
    return { by: "suppression", reason, ref: decisionId };
  });
}

export function setSuppression(
  db: Database,
  findingId: string,
  rejection: Decision | undefined,
): Statement {
  const set = {
    decisionId: rejection?.id ?? null,
    raterId: rejection?.actorId ?? null,
    login: rejection?.actorLogin ?? null,
    rejectedAt: rejection?.at ?? 0,
  };
  return db
    .insert(suppressions)
    .values({ findingId, ...set })
    .onConflictDoUpdate({ target: suppressions.findingId, set });
}

/** Lifts every rejection that would hide `hidden`. The rejected findings themselves stay closed. */
export async function liftSuppression(db: Database, hidden: Finding): Promise<Statement[]> {
  const rejections = await rejectionsOn(db, hidden.repositoryId, [hidden.path]);
  const ids = rejections
    .filter(
      ({ finding, decisionId }) =>
        decisionId === hidden.hiddenRef || isSameFinding(hidden, finding),
    )
    .map(({ finding }) => finding.id);
  return [
    db
      .update(suppressions)
      .set({ liftedThrough: sql`${suppressions.rejectedAt}` })
      .where(inList(suppressions.findingId, ids)),
  ];
}
