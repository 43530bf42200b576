import { DAY, utcDay } from "../../platform/time.ts";

/** Periods of one length, both ends included. Their names sort in the order of time. */
export interface Span {
  from: string;
  to: string;
}

const ALL = "all";
const DAYS_A_WEEK = 7;

export const ALL_TIME: Span = { from: ALL, to: ALL };

/** Named for its Monday. */
function weekOf(time: number): string {
  const sinceMonday = (new Date(time).getUTCDay() + DAYS_A_WEEK - 1) % DAYS_A_WEEK;
  return `week:${utcDay(time - sinceMonday * DAY)}`;
}

/** The periods whose totals count something that happened at this time. */
export function periodsAt(time: number): string[] {
  return [ALL, weekOf(time), utcDay(time)];
}

export function spanOf(periods: readonly string[]): Span {
  return { from: periods[0] ?? "", to: periods.at(-1) ?? "" };
}

/** A run of UTC days as its whole weeks and the days at either end, which is far fewer rows. */
export function spansCovering(days: readonly string[]): Span[] {
  const weeks = [...Map.groupBy(days, (day) => weekOf(Date.parse(day)))];
  const whole = weeks.filter(([, ofWeek]) => ofWeek.length === DAYS_A_WEEK).map(([week]) => week);
  const ends = weeks.map(([, ofWeek]) => ofWeek).filter(({ length }) => length < DAYS_A_WEEK);
  return [whole, ...ends].filter(({ length }) => length > 0).map(spanOf);
}
