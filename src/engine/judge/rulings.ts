import type { RulingAnswer } from "../answers/judgement.ts";
import type { Head } from "../evidence/head.ts";
import type { EarlierFinding } from "../input.ts";
import type { ProposedFinding, Ruling } from "../outcome.ts";

async function locationOf(
  finding: EarlierFinding,
  answer: RulingAnswer,
  head: Head,
): Promise<Ruling["location"]> {
  const quote = answer.quote.trim() === "" ? finding.quote : answer.quote;
  const found = await head.find(finding.path, quote, answer.line ?? finding.line);
  if (!found) return null;
  const { line, endLine } = found.match;
  return { line, endLine, quote: found.match.quote };
}

/** A finding that the judge passed over gets no ruling, and so stays open. */
export async function readRulings(
  toRule: readonly EarlierFinding[],
  answers: readonly RulingAnswer[],
  head: Head,
): Promise<Ruling[]> {
  const rulings: Ruling[] = [];
  for (const finding of toRule) {
    const answer = answers.find(({ number }) => number === finding.number);
    if (!answer) continue;
    const location = answer.fixed ? null : await locationOf(finding, answer, head);
    rulings.push({ number: finding.number, fixed: answer.fixed, reason: answer.reason, location });
  }
  return rulings;
}

/** A fault that this very round upholds again is not fixed, whatever the ruling says. */
export function reconcileRuling(ruling: Ruling, findings: readonly ProposedFinding[]): Ruling {
  const again = findings.find(({ sameAs, hidden }) => sameAs === ruling.number && !hidden);
  if (!again || !ruling.fixed) return ruling;
  const location = { line: again.line, endLine: again.endLine, quote: again.quote };
  return { ...ruling, fixed: false, reason: "It was raised again in this round.", location };
}
