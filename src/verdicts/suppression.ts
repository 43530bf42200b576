import { and, desc, eq, inArray } from "drizzle-orm";

import { type FindingContent, findingLabel } from "../contract/finding-content.ts";
import { isProtected } from "../contract/vocabulary.ts";
import { isSameFinding } from "../findings/identity.ts";
import { CLOSED, type Finding } from "../findings/store.ts";
import { findings } from "../findings/tables.ts";
import { type Database, inList } from "../platform/database.ts";
import type { Hiding } from "../review/outcome.ts";
import { verdicts } from "./tables.ts";

interface Rejection {
  finding: Finding;
  decisionId: string;
  login: string;
}

/** The newest on the files that a run's findings name. It bounds a run's memory. */
const MAX_REJECTIONS = 2000;

function rejectionsOn(db: Database, repositoryId: number, paths: string[]): Promise<Rejection[]> {
  return db
    .select({ finding: findings, decisionId: verdicts.decisionId, login: verdicts.login })
    .from(findings)
    .innerJoin(verdicts, and(eq(verdicts.findingId, findings.id), eq(verdicts.suppresses, true)))
    .where(
      and(
        eq(findings.repositoryId, repositoryId),
        inList(findings.path, paths),
        inArray(findings.status, CLOSED),
      ),
    )
    .orderBy(desc(findings.createdAt))
    .limit(MAX_REJECTIONS);
}

/** For each offer, the person's rejection that hides it, or null. */
export async function applySuppression(
  db: Database,
  repositoryId: number,
  offers: readonly FindingContent[],
): Promise<(Hiding | null)[]> {
  const paths = [...new Set(offers.map(({ path }) => path))];
  const rejections = paths.length > 0 ? await rejectionsOn(db, repositoryId, paths) : [];
  return offers.map((offer) => {
    if (isProtected(offer)) return null;
    const rejection = rejections.find(({ finding }) => isSameFinding(offer, finding));
    if (!rejection) return null;
    const { finding, login, decisionId } = rejection;
    const reason = `${login} rejected the same finding, PR #${finding.pullNumber} ${findingLabel(finding.number)}.`;
    return { by: "suppression", reason, ref: decisionId };
  });
}
