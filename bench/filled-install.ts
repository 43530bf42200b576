import { setTimeout } from "node:timers/promises";

import { getTableColumns, getTableName, type Table } from "drizzle-orm";

import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Repo } from "../sandbox/scenario/repo.ts";
import type { DecisionKind } from "../src/contract/decision.ts";
import { asRow, type Decision } from "../src/learning/decisions/decision.ts";
import { standingRow } from "../src/learning/decisions/log.ts";
import { decisions, decisionTotals, standings } from "../src/learning/decisions/tables.ts";
import { countInto, type TotalsByKey } from "../src/learning/decisions/totals.ts";
import { digest } from "../src/platform/text/digest.ts";
import { DAY } from "../src/platform/time.ts";

// An invented history, turned into rows by the Worker's own code and written in bulk. The
// preference filter is not taught it.

const DAYS = 90;
const FILES = 200;
const ROWS_A_STATEMENT = 1000;
const FATES: DecisionKind[][] = [
  ["dropped"],
  ["kept", "posted", "fixed"],
  ["edited", "posted"],
  ["posted", "down"],
  ["kept", "posted"],
  ["posted", "up"],
  ["posted", "fixed"],
];

/** One of the files that the history's findings are on. */
export function filledPath(index: number): string {
  return `src/area${index % 20}/file${index % FILES}.ts`;
}

function historyOf(index: number, repositoryIds: readonly number[], now: number): Decision[] {
  const findingId = digest("filled", String(index));
  const pick = (place: number, choices: number): number =>
    Number.parseInt(findingId.slice(3 * place, 3 * place + 3), 16) % choices;
  const at = now - pick(0, DAYS) * DAY - pick(1, 1000);
  return (FATES[index % FATES.length] ?? []).map((kind, turn) =>
    asRow(
      {
        kind,
        key: kind,
        at,
        by: { account: { id: 2, login: "writer" }, authority: "person" },
        repositoryId: repositoryIds[pick(2, repositoryIds.length)] ?? 0,
        pullNumber: 1000 + Math.floor(index / 5),
        findingId,
        findingNumber: 1 + (index % 5),
        title: `Value ${index} is read before it is checked`,
        body: `Nothing guards value ${index}.`,
        editedBody: kind === "edited" ? `Check value ${index} first.` : null,
        path: filledPath(pick(3, FILES)),
        line: 1,
        skill: pick(4, 4) === 0 ? "built-in" : "team",
        criticalPath: pick(5, 3) === 0 ? "src/area1/**" : null,
      },
      turn,
    ),
  );
}

async function insertAll(
  { db }: Sandbox,
  table: Table,
  rows: readonly Record<string, unknown>[],
): Promise<void> {
  const columns = Object.entries(getTableColumns(table));
  const names = columns.map(([, { name }]) => `"${name}"`).join();
  const values = columns.map((_, index) => `value ->> ${index}`).join();
  const query = `insert into ${getTableName(table)} (${names}) select ${values} from json_each(?)`;
  // Making the rows blocks this process, so it has yet to see that idle connections were closed.
  await setTimeout(100);
  for (let start = 0; start < rows.length; start += ROWS_A_STATEMENT) {
    const chunk = rows
      .slice(start, start + ROWS_A_STATEMENT)
      .map((row) => columns.map(([key]) => row[key]));
    await db.prepare(query).bind(JSON.stringify(chunk)).run();
  }
}

/** Fills an empty install with decisions, spread over new repositories and the last 90 days. */
export async function fillInstall(
  sandbox: Sandbox,
  size: { decisions: number; repositories: number },
): Promise<Repo[]> {
  const repos: Repo[] = [];
  while (repos.length < size.repositories) repos.push(await sandbox.repo());
  await sandbox.settle();
  const { results } = await sandbox.db
    .prepare("select id from repositories order by id")
    .all<{ id: number }>();
  const repositoryIds = results.map(({ id }) => id);

  const now = Date.now();
  const findings: Decision[][] = [];
  const sheet: TotalsByKey = new Map();
  for (let count = 0; count < size.decisions;) {
    const history = historyOf(findings.length, repositoryIds, now);
    findings.push(history);
    countInto(sheet, history, 1);
    count += history.filter(({ kind }) => kind !== "posted").length;
  }
  await insertAll(sandbox, decisions, findings.flat());
  await insertAll(
    sandbox,
    standings,
    findings.flatMap((history) => standingRow(history) ?? []),
  );
  await insertAll(sandbox, decisionTotals, [...sheet.values()]);
  return repos;
}
