import { isoTime } from "../../platform/time.ts";

// Tables hold milliseconds, and an export ISO 8601.

export function withIsoTime<Row extends { at: number }>(
  row: Row,
): Omit<Row, "at"> & { at: string } {
  return { ...row, at: isoTime(row.at) };
}

export function withEpochTime<Entry extends { at: string }>(
  record: Entry,
): Omit<Entry, "at"> & { at: number } {
  return { ...record, at: Date.parse(record.at) };
}

export function isoOrNull(time: number | null): string | null {
  return time ? isoTime(time) : null;
}

export function epochOrNull(time: string | null): number | null {
  return time === null ? null : Date.parse(time);
}
