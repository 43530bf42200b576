import type { OutcomeCase } from "../../contract/api/outcomes.ts";
import { isFix, isRejection, type Outcome, RATED_UP, wasUnwanted } from "../outcomes/outcome.ts";

type Labels = Pick<OutcomeCase, "expected" | "predicted" | "weak">;

function labels(
  { shouldFire, fired, weak }: { shouldFire: boolean; fired: boolean; weak: boolean },
  isOnItsLine: boolean | null = null,
): Labels {
  return {
    expected: { should_fire: shouldFire, line_correct: isOnItsLine === null ? null : true },
    predicted: { fired, line_correct: isOnItsLine },
    weak,
  };
}

/** Null for a thread event or a gate regret, whose findings are cases already. */
export function caseLabels(outcome: Pick<Outcome, "kind" | "detail" | "line">): Labels | null {
  const { kind, detail, line } = outcome;
  if (isFix(kind)) {
    return labels({ shouldFire: true, fired: true, weak: false }, line === null ? null : true);
  }
  if (isRejection(kind)) {
    const shouldFire = !wasUnwanted(outcome) && detail !== "duplicate";
    const isOnItsLine = detail === "wrong-location" ? false : null;
    return labels({ shouldFire, fired: true, weak: false }, isOnItsLine);
  }
  if (kind === "unaddressed") {
    // Silence never passes for quality: it takes a person's approval.
    const isRatedUp = detail === RATED_UP;
    return labels({ shouldFire: detail !== null, fired: true, weak: !isRatedUp });
  }
  const isMiss = kind === "agent_miss" || kind === "security_advisory";
  return isMiss ? labels({ shouldFire: true, fired: false, weak: true }) : null;
}
