import { isProtected } from "../../contract/vocabulary.ts";
import type { Database } from "../../platform/database.ts";
import { countOf } from "../../platform/text/lines.ts";
import { covers } from "../../platform/text/path-scope.ts";
import { shareWords } from "../../platform/text/similarity.ts";
import { significantWords } from "../../platform/text/tokenizer.ts";
import { type Decided, latestDecided } from "../decisions/decided.ts";
import { type Complaint, withComplaint } from "./complaint.ts";

const FINDINGS_SEARCHED = 1000;
const EXAMPLES_OF_EACH = 10;

export type PastFinding = Decided & Complaint;

export interface BacktestResult {
  summary: string;
  searched: number;
  matched: number;
  rejected: number;
  kept: number;
  protected: number;
  examples: PastFinding[];
}

export async function readPast(
  db: Database,
  repositoryIds: readonly number[],
): Promise<PastFinding[]> {
  const query = { limit: FINDINGS_SEARCHED, withProtected: true };
  return (await latestDecided(db, repositoryIds, query)).map(withComplaint);
}

/** `past` is newest first. Kept matches lead the examples: they are what a rule would cost. */
export function backtest(
  past: readonly PastFinding[],
  text: string,
  scope: string | null = null,
): BacktestResult {
  const wording = significantWords(text);
  const matches = past.filter(
    ({ words, path }) => shareWords(wording, words) && covers(scope, path),
  );
  const rejected = matches.filter(({ standing }) => standing === "dropped");
  const kept = matches.filter(({ standing }) => standing !== "dropped");
  const searched = countOf(past.length, "decided finding");
  return {
    summary:
      `An estimate from wording alone: it matches ${matches.length} of the latest ${searched}, ` +
      `${rejected.length} rejected and ${kept.length} kept or fixed.`,
    searched: past.length,
    matched: matches.length,
    rejected: rejected.length,
    kept: kept.length,
    protected: matches.filter((finding) => isProtected(finding)).length,
    examples: [...kept.slice(0, EXAMPLES_OF_EACH), ...rejected.slice(0, EXAMPLES_OF_EACH)],
  };
}
