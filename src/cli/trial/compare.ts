import { z } from "zod";

import { describeIssues } from "../../contract/describe-issues.ts";
import { Fault } from "../../platform/fault.ts";
import { parseJson } from "../../platform/text/json-lines.ts";
import { fileText } from "../file-chunks.ts";
import { MAX_LIST_BYTES } from "./case-list.ts";
import { CaseResult } from "./result.ts";
import { summarise, type Summary } from "./summary.ts";

/** Of the cases that both trials finished. */
export interface Comparison {
  cases: number;
  earlier: Summary;
  now: Summary;
  /** Commits whose bug only this trial caught. */
  gained: string[];
  /** Commits whose bug only the earlier one caught. */
  lost: string[];
}

export async function readEarlierResults(path: string): Promise<CaseResult[]> {
  const json = parseJson(await fileText(path, MAX_LIST_BYTES), path);
  const report = z.object({ cases: z.array(CaseResult) }).safeParse(json);
  if (report.success) return report.data.cases;
  const issues = describeIssues(report.error);
  throw new Fault("invalid", `${path} is not the output of winnow trial --json: ${issues}`);
}

function finishedByCase(results: CaseResult[]): Map<string, CaseResult> {
  const finished = results.filter(({ unfinished }) => unfinished === null);
  return new Map(
    finished.map((each) => [[each.base, each.commit, each.fix, each.bug].join(), each]),
  );
}

export function compareResults(earlier: CaseResult[], now: CaseResult[]): Comparison {
  const before = finishedByCase(earlier);
  const pairs = [...finishedByCase(now)].flatMap(([key, current]) => {
    const previous = before.get(key);
    return previous ? { previous, current } : [];
  });
  const isCaught = ({ grade }: CaseResult): boolean => grade?.outcome === "caught";
  const changed = pairs
    .filter(({ previous, current }) => isCaught(previous) !== isCaught(current))
    .map(({ current }) => current);
  return {
    cases: pairs.length,
    earlier: summarise(pairs.map(({ previous }) => previous)),
    now: summarise(pairs.map(({ current }) => current)),
    gained: changed.filter(isCaught).map(({ commit }) => commit),
    lost: changed.filter((each) => !isCaught(each)).map(({ commit }) => commit),
  };
}
