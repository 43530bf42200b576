import type { EvalCase } from "../../contract/eval.ts";

/** A figure is `null` when no case bears on it. */
export interface EvalScore {
  cases: number;
  precision: number | null;
  recall: number | null;
  f1: number | null;
  /** Of the cases with `line_correct` on both sides, the share in which the two agree. */
  lineAccuracy: number | null;
}

export function scoreCases(cases: readonly EvalCase[]): EvalScore {
  const fired = cases.filter(({ predicted }) => predicted.fired);
  const wanted = cases.filter(({ expected }) => expected.should_fire);
  const right = fired.filter(({ expected }) => expected.should_fire);
  const located = cases.filter(
    ({ expected, predicted }) =>
      typeof expected.line_correct === "boolean" && typeof predicted.line_correct === "boolean",
  );
  const agreed = located.filter(
    ({ expected, predicted }) => expected.line_correct === predicted.line_correct,
  );
  return {
    cases: cases.length,
    precision: share(right.length, fired.length),
    recall: share(right.length, wanted.length),
    f1: share(2 * right.length, fired.length + wanted.length),
    lineAccuracy: share(agreed.length, located.length),
  };
}

function share(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}
