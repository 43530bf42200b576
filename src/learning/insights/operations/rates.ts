import * as api from "../../../contract/api/insights.ts";
import type { Context } from "../../../install/operations/context.ts";
import { operation } from "../../../install/operations/operation.ts";
import { lastDays } from "../../../platform/time.ts";
import { ledgerOf } from "../../../spend/ledger-object.ts";
import { toUsd } from "../../../spend/money.ts";
import { ALL_TIME, spanOf, spansCovering } from "../../decisions/periods.ts";
import { readTotals, type Total } from "../../decisions/totals.ts";
import { missFigures } from "../../misses/store.ts";
import { filterRecords } from "../../preference/store.ts";
import { promotionsReaching } from "../../suggestions/promotions.ts";
import { skillFinder } from "../../suggestions/team-rules.ts";
import { breakdownOf, filterStateOf, seriesOf } from "../breakdown.ts";
import { countNoiseRemoved } from "../noise-removed.ts";
import { figuresOf } from "../rates.ts";
import { countRestoredFixes } from "../restored-fixes.ts";

const ALL_TIME_SERIES_DAYS = 90;

const SKILL_LABELS: Record<string, string> = { team: "Team default", "built-in": "Built-in" };

interface Report {
  names: Map<number, string>;
  totals: Total[];
  overall: api.Overall;
}

async function openReport(
  context: Context,
  { repo, windowDays }: { repo?: string; windowDays?: number },
  now: number,
  facets: Total["facet"][],
): Promise<Report> {
  const repositories = await context.visibleRepositories(repo);
  const names = new Map(repositories.map(({ id, name }) => [id, name]));
  const ids = [...names.keys()];
  const days = windowDays === undefined ? null : lastDays(windowDays, now);
  const [totals, spent, restoredFixes] = await Promise.all([
    readTotals(context.db, ids, days ? spansCovering(days) : [ALL_TIME], facets),
    ledgerOf(context.install.env).spentSince(ids, days?.[0] ?? null),
    countRestoredFixes(context.db, ids, days?.[0] ? Date.parse(days[0]) : 0),
  ]);
  const figures = figuresOf(totals.filter(({ facet }) => facet === "all"));
  const paidFixes = figures.findingsFixed - restoredFixes;
  const costPerFixedUsd =
    paidFixes <= 0 || spent === 0 ? null : toUsd(Math.round(spent / paidFixes));
  const overall = {
    ...figures,
    windowDays: windowDays ?? null,
    spentUsd: toUsd(spent),
    costPerFixedUsd,
  };
  return { names, totals, overall };
}

/** As the skill routes name it. Other people's own skills are private, so they share one row. */
function skillOf(
  { actor }: Context,
  names: Report["names"],
  { name, repositoryId }: Total,
): { skill: string; label: string } {
  if (name === `own:${actor.account.id}`) return { skill: "own", label: "Your own" };
  if (name.startsWith("own:")) return { skill: "others", label: "Other people's own" };
  if (!name.startsWith("repo:")) return { skill: name, label: SKILL_LABELS[name] ?? name };
  const repo = names.get(repositoryId) ?? "";
  return { skill: `repo:${repo}`, label: `Override of ${repo}` };
}

export const getAddressRate = operation(
  api.getAddressRate,
  { scope: "read" },
  async (input, context) => (await openReport(context, input, Date.now(), ["all"])).overall,
);

export const getInsights = operation(api.getInsights, { scope: "read" }, async (input, context) => {
  const { db, install } = context;
  const now = Date.now();
  const { names, totals, overall } = await openReport(context, input, now, [
    "all",
    "skill",
    "path",
  ]);
  const ids = [...names.keys()];
  const days = lastDays((input.windowDays ?? ALL_TIME_SERIES_DAYS) + api.TRAILING_DAYS - 1, now);
  const [firstDay] = input.windowDays ? lastDays(input.windowDays, now) : [];
  const since = firstDay ? Date.parse(firstDay) : 0;
  const [daily, records, promotions, misses, noiseRemoved] = await Promise.all([
    readTotals(db, ids, [spanOf(days)], ["all"]),
    filterRecords(db, ids),
    promotionsReaching(db, skillFinder(install), ids),
    missFigures(db, ids, since),
    countNoiseRemoved(db, ids, since),
  ]);
  return {
    ...overall,
    ...breakdownOf(totals, names, (total) => skillOf(context, names, total)),
    byDay: seriesOf(daily, days),
    promotedRules: promotions.length,
    noiseRemoved,
    misses,
    filter: filterStateOf(records, names),
  };
});
