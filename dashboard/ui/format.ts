const LOCALE = "en-US";
const cents = new Intl.NumberFormat(LOCALE, { style: "currency", currency: "USD" });
const fractionsOfCents = new Intl.NumberFormat(LOCALE, {
  style: "currency",
  currency: "USD",
  minimumFractionDigits: 4,
});
const percent = new Intl.NumberFormat(LOCALE, { style: "percent" });
const compact = new Intl.NumberFormat(LOCALE, { notation: "compact", maximumFractionDigits: 1 });
const day = new Intl.DateTimeFormat(LOCALE, { month: "short", day: "numeric", timeZone: "UTC" });
const relative = new Intl.RelativeTimeFormat(LOCALE, { style: "narrow" });

/** A model call can cost less than a cent, which must not read as free. */
export function formatUsd(usd: number): string {
  return usd > 0 && usd < 0.01 ? "<$0.01" : cents.format(usd);
}

/** Always four decimals, for a column or an axis on which cents are too coarse. */
export function formatFineUsd(usd: number): string {
  return usd > 0 && usd < 0.0001 ? "<$0.0001" : fractionsOfCents.format(usd);
}

/** A price is stated, not measured, so it is not rounded to cents. */
export function formatPrice(usd: number): string {
  return (Number(usd.toFixed(2)) === usd ? cents : fractionsOfCents).format(usd);
}

/** An amount as a person types it, such as "$2" or "0.5". Blank is 0, and anything else null. */
export function readUsd(typed: string): number | null {
  const digits = /^\$?(\d+\.?\d*|\.\d+|)$/.exec(typed.trim())?.[1];
  return digits === undefined ? null : Number(digits);
}

export function formatCount(count: number): string {
  return count.toLocaleString(LOCALE);
}

export function formatCompact(count: number): string {
  return compact.format(count);
}

/** The API gives no rate for too few cases. The counts are then shown in its place: "2 of 3". */
export function formatRate(rate: number | null, counts?: { part: number; total: number }): string {
  if (rate !== null) return percent.format(rate);
  return counts?.total ? `${formatCount(counts.part)} of ${formatCount(counts.total)}` : "–";
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** A day of the UTC calendar, which caps and rates are counted in: "Dec 25". */
export function formatDay(iso: string): string {
  return day.format(new Date(iso));
}

const UNITS = [
  ["year", 365 * 86_400],
  ["month", 30 * 86_400],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export function formatRelative(iso: string, now: number): string {
  const seconds = (Date.parse(iso) - now) / 1000;
  const unit = UNITS.find(([, size]) => Math.abs(seconds) >= size);
  return unit ? relative.format(Math.trunc(seconds / unit[1]), unit[0]) : "just now";
}

/** "false_positive" becomes "False positive". */
export function humanize(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

const MOST_PATH_CHARS = 60;

/** Drops leading folders until the path fits in a list. The file's name always stays. */
export function shortPath(path: string): string {
  if (path.length <= MOST_PATH_CHARS) return path;
  const firstThatFits = path.indexOf("/", path.length - MOST_PATH_CHARS + 1);
  const cut = firstThatFits === -1 ? path.lastIndexOf("/") : firstThatFits;
  return cut === -1 ? path : `…${path.slice(cut)}`;
}
