import type { Figure } from "./benchmark.ts";

const numbers = new Intl.NumberFormat("en-US", { maximumFractionDigits: 3 });

export function missesTarget({ value, atLeast, atMost }: Figure): boolean {
  // Written this way round so that NaN misses.
  return !(value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity));
}

function cells(figure: Figure): string[] {
  const amount = (value: number): string => `${numbers.format(value)} ${figure.unit ?? ""}`.trim();
  const bounds = [
    ...(figure.atLeast === undefined ? [] : [`≥ ${amount(figure.atLeast)}`]),
    ...(figure.atMost === undefined ? [] : [`≤ ${amount(figure.atMost)}`]),
  ];
  const met = bounds.length > 0 ? "met" : "";
  const verdict = missesTarget(figure) ? "MISSED" : met;
  return [figure.label, amount(figure.value), bounds.join(", "), verdict];
}

export function figureTable(figures: Figure[]): string {
  const rows = [["Figure", "Measured", "Target", ""], ...figures.map(cells)];
  const width = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) => row.map((cell, column) => cell.padEnd(width(column))))
    .map((row) => `  ${row.join("   ")}`.trimEnd())
    .join("\n");
}
