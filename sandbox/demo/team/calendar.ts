const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const WEEKEND = [0, 6];

/** Between 08:00 and 14:00: scattered, but the same on every start. */
function minuteOfDay(count: number): number {
  return 8 * 60 + ((count * 137) % 360);
}

/** A time on the weekday that lies `count` weekdays before today, in UTC. */
export function workdaysAgo(count: number): Date {
  let day = new Date().setUTCHours(0, 0, 0, 0);
  let left = count;
  while (left > 0) {
    day -= DAY;
    if (!WEEKEND.includes(new Date(day).getUTCDay())) left -= 1;
  }
  return new Date(day + minuteOfDay(count) * MINUTE);
}
