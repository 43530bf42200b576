import type { Policy } from "../../contract/guidance.ts";
import { RepositorySettings } from "../../contract/settings.ts";
import { compareSeverity, SEVERITIES, Severity } from "../../contract/vocabulary.ts";

/** What one sentence of a policy says. Null is prose that sets nothing. */
export type Reading = { sets: Partial<Policy> } | { expected: string } | null;

/** Words that may stand around a severity without changing what it means. */
const FILLER = new Set(
  `a above all and any are at by comments equal everything findings fail floor from gate greater
  higher if is issues least level lowest merge merges merging min minimum more of on only open or
  over post report reported severe severity severities show than the threshold to up upwards when
  worse anything block blocks blocking flag surface comment we prs pr`.split(/\s+/),
);
const OR_WORSE = /\b(?:and|or) (?:up|upwards|above|over|higher|greater|worse|more)\b|\bat least\b/;
const NOTHING_BELOW = /^(?:(?:do not|don t|never) \w+|ignore|skip|hide)(?: \w+)? below (\w+)$/;
const LIMIT = /\b(?:max|maximum|cap|limit|at most|no more than|up to)\b/;

function wordsOf(sentence: string): string[] {
  const spelled = sentence
    .replace(/([a-z])(Severity|Findings|Nits|On)\b/g, "$1 $2")
    .replace(/\+|>=|≥/g, " and up ")
    .replaceAll("&", " and ")
    .replaceAll(">", " above ")
    .replace(/[<≤]/g, " below ");
  return spelled.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function severityOf(word: string): Severity | undefined {
  return Severity.safeParse(word === "nits" ? "nit" : word).data;
}

/** The least severe level that the words include. Undefined unless every word is understood. */
function thresholdOf(words: string[], listMayStartBelowCritical: boolean): Severity | undefined {
  const phrase = words.join(" ");
  const floor = NOTHING_BELOW.exec(phrase)?.[1];
  if (floor) return severityOf(floor);
  if (words.some((word) => !severityOf(word) && !FILLER.has(word))) return undefined;
  const named = [...new Set(words.flatMap((word) => severityOf(word) ?? []))].sort(compareSeverity);
  const least = named.at(-1);
  if (!least || OR_WORSE.test(phrase)) return least;
  const rank = SEVERITIES.indexOf(least);
  if (/\b(?:above|over|than)\b/.test(phrase)) return SEVERITIES[rank - 1];
  const namesAllAbove = named.length === rank + 1;
  const isOneLevel = named.length === 1 && !words.includes("only");
  return namesAllAbove || isOneLevel || listMayStartBelowCritical ? least : undefined;
}

function wholeNumberIn(sentence: string): number | undefined {
  const [number, ...others] = sentence.match(/-?\d+(?:[.,]\d+)*/g) ?? [];
  return number && others.length === 0 && /^\d{1,6}$/.test(number) ? Number(number) : undefined;
}

function readLimit(sentence: string, isAboutNits: boolean): Reading {
  // Only nits have a cap of their own: "3 low findings" must not become a cap on all of them.
  const [clause = ""] = sentence.split(/[(,]\s*(?=\p{L})/u, 1);
  const isForOneLevel = wordsOf(clause).some((word) => (severityOf(word) ?? "nit") !== "nit");
  const count = isForOneLevel ? undefined : wholeNumberIn(sentence);
  if (isAboutNits) {
    return count === undefined ? { expected: '"Cap: 2"' } : { sets: { maxNits: count } };
  }
  const maxFindings = RepositorySettings.shape.maxFindings.safeParse(count).data;
  return maxFindings ? { sets: { maxFindings } } : { expected: '"Max findings: 20" (1 to 500)' };
}

export function readSeverity(sentence: string): Reading {
  const words = wordsOf(sentence);
  const phrase = words.join(" ");
  if (/\bblock/.test(phrase)) return readGate(sentence);
  if (LIMIT.test(phrase) && /\b(?:findings?|comments|nits)\b/.test(phrase)) {
    return readLimit(sentence, /\bnits?\b/.test(phrase));
  }
  const minSeverity = thresholdOf(words, false);
  if (minSeverity) return { sets: { minSeverity } };
  const isInstruction = /^(?:report|min|only|threshold|ignore|skip|hide|never|do not|don t|no)/;
  const isValue = /^\W*(?:severity|level|findings)\W*[:=]/i.test(sentence);
  return isInstruction.test(phrase) || isValue || OR_WORSE.test(phrase) || LIMIT.test(phrase)
    ? { expected: '"Report medium and up" or "Max findings: 20"' }
    : null;
}

export function readNoise(sentence: string): Reading {
  const phrase = wordsOf(sentence).join(" ");
  if (/^(?:no nits|none)$/.test(phrase)) return { sets: { maxNits: 0 } };
  if (!LIMIT.test(phrase) && !/^(?:nits )?\d+(?: nits?\b|$)/.test(phrase)) return null;
  return readLimit(sentence, /\bnits?\b/.test(phrase) || !/\bfindings?\b/.test(phrase));
}

export function readGate(sentence: string): Reading {
  const words = wordsOf(sentence);
  const phrase = words.join(" ");
  if (/^(?:never block|block (?:on )?(?:nothing|none))$/.test(phrase)) {
    return { sets: { blockOn: [] } };
  }
  // Nobody blocks on high and lets critical through, so a level always includes those above it.
  const least = thresholdOf(words, true);
  if (least) return { sets: { blockOn: SEVERITIES.slice(0, SEVERITIES.indexOf(least) + 1) } };
  return /\b(?:block|fail)/.test(phrase) ? { expected: '"Block on critical"' } : null;
}
