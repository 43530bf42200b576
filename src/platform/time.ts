export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function isoTime(time: number): string {
  return new Date(time).toISOString();
}

/** `2026-12-25` */
export function utcDay(time: number): string {
  return isoTime(time).slice(0, 10);
}

/** UTC days, oldest first, ending with today. */
export function lastDays(count: number, now: number): string[] {
  return Array.from({ length: count }, (_, index) => utcDay(now - (count - 1 - index) * DAY));
}
