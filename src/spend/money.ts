const MICROS_PER_USD = 1_000_000;

export function toMicros(usd: number): number {
  return Math.round(usd * MICROS_PER_USD);
}

export function toUsd(micros: number): number {
  return micros / MICROS_PER_USD;
}

const dollars = { style: "currency", currency: "USD" } as const;

/** `$3.00`, `$0.45`, `$0.0042`: an amount under a cent does not show as nothing. */
export function formatUsd(micros: number): string {
  const isUnderCent = micros > 0 && micros < MICROS_PER_USD / 100;
  const precision = isUnderCent ? { maximumSignificantDigits: 2 } : {};
  return toUsd(micros).toLocaleString("en-US", { ...dollars, ...precision });
}
