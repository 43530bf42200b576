import {
  type Figures,
  type FilterState,
  type Insights,
  TRAILING_DAYS,
} from "../../contract/api/insights.ts";
import { isEmpty, type Total } from "../decisions/totals.ts";
import type { FilterRecord } from "../preference/store.ts";
import { figuresOf, rateOf } from "./rates.ts";

type Names = ReadonlyMap<number, string>;

function sizeOf({ kept, edited, dropped, posted }: Figures): number {
  return kept + edited + dropped + posted;
}

/** One row for each label among a facet's totals, the busiest first. */
function grouped<Label extends object>(
  totals: readonly Total[],
  facet: Total["facet"],
  labelOf: (total: Total) => Label,
): (Figures & Label)[] {
  const rows = totals.filter((total) => total.facet === facet && !isEmpty(total));
  return [...Map.groupBy(rows, (total) => JSON.stringify(labelOf(total))).values()]
    .flatMap((group) => (group[0] ? [{ ...figuresOf(group), ...labelOf(group[0]) }] : []))
    .sort((a, b) => sizeOf(b) - sizeOf(a));
}

export function breakdownOf(
  totals: readonly Total[],
  names: Names,
  labelSkill: (total: Total) => { skill: string; label: string },
): Pick<Insights, "bySkill" | "byRepository" | "byCriticalPath"> {
  const repoOf = ({ repositoryId }: Total): string => names.get(repositoryId) ?? "";
  return {
    bySkill: grouped(totals, "skill", labelSkill),
    byRepository: grouped(totals, "all", (total) => ({ repo: repoOf(total) })),
    byCriticalPath: grouped(totals, "path", (total) => ({
      repo: repoOf(total),
      criticalPath: total.name,
    })),
  };
}

/** The first days get no row: they only fill the trailing rates of the first day that does. */
export function seriesOf(totals: readonly Total[], days: readonly string[]): Insights["byDay"] {
  const whole = totals.filter(({ facet }) => facet === "all");
  const byDay = Map.groupBy(whole, ({ period }) => period);
  const over = (span: readonly string[]): Figures =>
    figuresOf(span.flatMap((day) => byDay.get(day) ?? []));
  return days.slice(TRAILING_DAYS - 1).map((day, index) => ({
    ...over([day]),
    day,
    trailing: over(days.slice(index, index + TRAILING_DAYS)),
  }));
}

export function filterStateOf(records: readonly FilterRecord[], names: Names): FilterState {
  const sum = (field: "hidden" | "auditsDecided" | "auditsKept"): number =>
    records.reduce((total, record) => total + record[field], 0);
  const [auditsDecided, auditsKept] = [sum("auditsDecided"), sum("auditsKept")];
  return {
    hidingIn: records
      .filter(({ isHiding }) => isHiding)
      .flatMap(({ repositoryId }) => names.get(repositoryId) ?? []),
    hidden: sum("hidden"),
    auditsDecided,
    auditsKept,
    falseSuppressionRate: rateOf(auditsKept, auditsDecided),
  };
}
