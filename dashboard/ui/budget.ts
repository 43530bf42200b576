import type { BudgetReport } from "../../src/contract/api/spend.ts";
import type { ProviderPause } from "../../src/contract/spend.ts";
import { formatRate } from "./format.ts";

/** Past this share of a cap, the ledger admits only what a person asks for. */
export const NEARLY_SPENT = 0.85;

export const PAUSE_CAUSES: Record<ProviderPause["cause"], string> = {
  key_rejected: "Anthropic rejected the install's key.",
  provider_limit: "The Anthropic account reached its own spend limit.",
};

export function shareOf(use: { spentUsd: number; reservedUsd: number }, capUsd: number): number {
  return capUsd === 0 ? 1 : Math.min((use.spentUsd + use.reservedUsd) / capUsd, 1);
}

/** Names each cap that is nearly used up, and what follows from that. Null if none is. */
export function capWarning({ enabled, capsUsed, byRepository }: BudgetReport): string | null {
  const nearlySpent = [
    { cap: "the monthly cap", share: capsUsed.month },
    { cap: "today's cap", share: capsUsed.day },
    ...byRepository.map((row) => ({
      cap: `the cap of ${row.repo}`,
      share: row.capUsd === null ? 0 : Math.floor(100 * shareOf(row, row.capUsd)) / 100,
    })),
  ].filter(({ share }) => share >= NEARLY_SPENT);
  if (!enabled || nearlySpent.length === 0) return null;
  const used = new Intl.ListFormat("en").format(
    nearlySpent.map(({ cap, share }) => `${formatRate(share)} of ${cap}`),
  );
  return `${used} ${nearlySpent.length === 1 ? "is" : "are"} used. Automatic reviews stop at ${formatRate(NEARLY_SPENT)}; what a person asks for runs while it fits.`;
}
