const MICROS_PER_USD = 1_000_000;
const MICRO_DECIMALS = 6;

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

/** Two amounts that a sentence compares, with as many decimals as it takes to tell them apart. */
export function formatUsdPair(first: number, second: number): [string, string] {
  let pair: [string, string] = [formatUsd(first), formatUsd(second)];
  for (let decimals = 3; pair[0] === pair[1] && decimals <= MICRO_DECIMALS; decimals += 1) {
    const options = { ...dollars, minimumFractionDigits: decimals };
    const format = (micros: number): string => toUsd(micros).toLocaleString("en-US", options);
    pair = [format(first), format(second)];
  }
  return pair;
}
