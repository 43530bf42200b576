import type { Sandbox } from "../../sandbox/sandbox.ts";
import type { NewDecision } from "../../src/learning/decisions/decision.ts";
import { prepareAppend } from "../../src/learning/decisions/log.ts";
import { commit, openDatabase } from "../../src/platform/database.ts";

let clock = Date.UTC(2026, 0, 1);

/** Puts staging decisions in the log with no review behind them, each on a pull request of its own. */
export async function decidePast(
  sandbox: Sandbox,
  repo: { id: number },
  titles: string[],
  details: Partial<NewDecision> = {},
) {
  const db = openDatabase(sandbox.db);
  const decisions = titles.map((title, index): NewDecision => {
    clock += 1000;
    const finding = { findingId: `past-${clock}`, title, path: "src/api/a.ts" };
    const by = { account: { id: 1, login: "owner" }, authority: "person" as const };
    const place = { repositoryId: repo.id, pullNumber: 1000 + index };
    return { ...place, ...finding, kind: "dropped", key: "past", at: clock, by, ...details };
  });
  await commit(db, (await prepareAppend(db, decisions)).statements);
}

export function thrice(title: string) {
  return [title, title, title];
}
