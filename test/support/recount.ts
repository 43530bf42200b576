import { isDeepStrictEqual } from "node:util";

import { byFinding, standingRow } from "../../src/learning/decisions/log.ts";
import { decisions, decisionTotals, standings } from "../../src/learning/decisions/tables.ts";
import { countInto, isEmpty, type TotalsByKey } from "../../src/learning/decisions/totals.ts";
import { openDatabase } from "../../src/platform/database.ts";

function differences(what: string, stored: object[], counted: object[]): string[] {
  const lacking = (rows: object[], others: object[]): string[] =>
    rows
      .filter((row) => !others.some((other) => isDeepStrictEqual(row, other)))
      .map((row) => JSON.stringify(row));
  return [
    ...lacking(stored, counted).map((row) => `Stored ${what} that the log does not give: ${row}`),
    ...lacking(counted, stored).map((row) => `Missing ${what}: ${row}`),
  ];
}

/** Counts the whole log again, and says where the stored totals and standings differ from that. */
export async function recount(binding: Parameters<typeof openDatabase>[0]): Promise<string[]> {
  const db = openDatabase(binding);
  const [log, storedTotals, storedStandings] = await db.batch([
    db.select().from(decisions).orderBy(decisions.turn),
    db.select().from(decisionTotals),
    db.select().from(standings),
  ]);
  const groups = [...byFinding(log).values()];
  const sheet: TotalsByKey = new Map();
  for (const group of groups) countInto(sheet, group, 1);
  return [
    ...differences(
      "total",
      storedTotals.filter((total) => !isEmpty(total)),
      [...sheet.values()].filter((total) => !isEmpty(total)),
    ),
    ...differences(
      "standing",
      storedStandings,
      groups.flatMap((group) => standingRow(group) ?? []),
    ),
  ];
}
