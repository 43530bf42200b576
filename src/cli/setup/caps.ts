import type { Settings } from "../../contract/settings.ts";
import { execute } from "./settings.ts";
import type { Wrangler } from "./wrangler.ts";

export type Caps = Pick<Settings["budget"], "monthly_usd" | "daily_usd">;

// Assumptions, not measurements: three rounds at $0.20, and a quarter more, because automatic
// reviews stop at 85% of a cap.
const USD_PER_PULL_REQUEST = 3 * 0.2 * 1.25;
const LEAST_MONTHLY_USD = 20;
const LEAST_DAILY_USD = 10;

export function monthlyCapFor(pullRequests: number): number {
  const usd = Math.round(pullRequests * USD_PER_PULL_REQUEST);
  return Math.max(LEAST_MONTHLY_USD, Math.ceil(usd / 10) * 10);
}

/** One bad day can take a fifth of the month. */
export function dailyCapFor(monthlyUsd: number): number {
  return Math.min(monthlyUsd, Math.max(LEAST_DAILY_USD, Math.ceil(monthlyUsd / 5)));
}

/** Any stored setting, or a run, shows a team that has made its choice, even of the defaults. */
export async function capsAreChosen(wrangler: Wrangler): Promise<boolean> {
  const sql =
    "select 1 as found where exists (select 1 from settings) or exists (select 1 from runs)";
  return (await execute(wrangler, sql)).length > 0;
}

export async function storeCaps(wrangler: Wrangler, caps: Caps): Promise<void> {
  const rows = Object.entries(caps).map(([name, usd]) => `('budget.${name}', '${usd}')`);
  await execute(wrangler, `insert or ignore into settings (key, value) values ${rows.join(", ")}`);
}
