import { z } from "zod";

import * as api from "../../contract/api/spend.ts";
import type { SpendReport } from "../../contract/spend.ts";
import type { Context } from "../../install/operations/context.ts";
import { operation } from "../../install/operations/operation.ts";
import { cursorAfter, readCursor } from "../../install/operations/paging.ts";
import { commit } from "../../platform/database.ts";
import { ledgerOf } from "../ledger-object.ts";
import { toMicros, toUsd } from "../money.ts";

interface View {
  /** Null for the whole install, with the work that belongs to no repository. */
  repositoryIds: number[] | null;
  withName: <Row extends { repositoryId: number | null }>(
    row: Row,
  ) => Row & { repo: string | null };
}

async function viewOf(context: Context, repo: string | undefined): Promise<View> {
  const repositories = await context.visibleRepositories(repo);
  const names = new Map<number | null, string>(repositories.map(({ id, name }) => [id, name]));
  const seesAll = context.actor.isAdmin && repo === undefined;
  return {
    repositoryIds: seesAll ? null : repositories.map(({ id }) => id),
    withName: (row) => ({ ...row, repo: names.get(row.repositoryId) ?? null }),
  };
}

type Amounts = Pick<SpendReport["month"], "spentUsd" | "reservedUsd">;

function sum(rows: Amounts[]): Amounts {
  function total(field: keyof Amounts): number {
    return toUsd(rows.reduce((micros, row) => micros + toMicros(row[field]), 0));
  }
  return { spentUsd: total("spentUsd"), reservedUsd: total("reservedUsd") };
}

/** The ledger's totals and forecast are the whole install's, and would show others' spend. */
function narrowed(report: SpendReport): SpendReport {
  return {
    ...report,
    month: { ...report.month, ...sum(report.byRepository) },
    day: { ...report.day, ...sum(report.byDay.slice(-1)) },
    runsOutAt: null,
  };
}

/** In whole percent, which tells how much room is left but not what others spent. */
function shareOf({ spentUsd, reservedUsd, capUsd }: SpendReport["month"]): number {
  const [used, cap] = [toMicros(spentUsd) + toMicros(reservedUsd), toMicros(capUsd)];
  return used >= cap ? 1 : Math.floor((100 * used) / cap) / 100;
}

export const getBudget = operation(
  api.getBudget,
  { scope: "read" },
  async ({ repo, days }, context): Promise<api.BudgetReport> => {
    const { repositoryIds, withName } = await viewOf(context, repo);
    const { budget } = context.settings;
    const whole = await ledgerOf(context.install.env).report({ budget, repositoryIds, days });
    const report: SpendReport = repositoryIds ? narrowed(whole) : whole;
    return {
      ...report,
      spentUsd: report.month.spentUsd,
      reservedUsd: report.month.reservedUsd,
      capsUsed: { month: shareOf(whole.month), day: shareOf(whole.day) },
      covers: repositoryIds ? "repositories" : "install",
      byRepository: report.byRepository.map(withName),
    };
  },
);

export const listLedger = operation(
  api.listLedger,
  { scope: "read" },
  async ({ repo, cursor, limit }, context) => {
    const { repositoryIds, withName } = await viewOf(context, repo);
    const before = readCursor(z.int(), cursor);
    const { rows, next } = await ledgerOf(context.install.env).rows({
      repositoryIds,
      before,
      limit,
    });
    return { rows: rows.map(withName), nextCursor: next === null ? null : cursorAfter(next) };
  },
);

export const resumeSpending = operation(
  api.resumeSpending,
  { scope: "admin" },
  async (_input, { install, db, settings, audit }) => {
    const ledger = ledgerOf(install.env);
    const { pause } = await ledger.report({ budget: settings.budget, repositoryIds: [], days: 1 });
    if (!pause) return { wasPaused: false };
    await ledger.liftPause();
    await commit(db, [
      audit({ action: "budget.resume", subject: pause.cause, before: pause, after: null }),
    ]);
    return { wasPaused: true };
  },
);
