import { type Rating, REASONS, type VerdictReason } from "../../contract/verdict.ts";

const SPELLINGS = new Map<string, VerdictReason>([
  ...[...REASONS.down, ...REASONS.up].map(
    (reason) => [reason.replaceAll("-", ""), reason] as const,
  ),
  ["wontfix", "not-worth-fixing"],
]);

/** Reads a reason however it is spelt: `false-positive`, `False positive`, `won't fix`. */
export function reasonNamed(words: string): VerdictReason | null {
  return SPELLINGS.get(words.toLowerCase().replace(/[\s_'’`-]/g, "")) ?? null;
}

export function isReasonFor(rating: Rating, reason: VerdictReason): boolean {
  return REASONS[rating].some((each) => each === reason);
}
