import type { Policy } from "../../contract/guidance.ts";
import { RepositorySettings } from "../../contract/settings.ts";
import { compareSeverity, SEVERITIES, Severity } from "../../contract/vocabulary.ts";
import { labelsSettings } from "./labels.ts";
import { severitiesFrom } from "./policy.ts";

/** What one sentence of a policy says. Null is a label or a definition, which sets nothing. */
export type SentenceMeaning = { sets: Partial<Policy> } | { expected: string } | null;

/** Words that may stand around a severity without changing what it means. */
const FILLER = new Set(
  `a above all and any are at by equal everything findings floor from greater higher is issues
  least level lowest min minimum more of on only open or over severe severity severities than the
  threshold to up upwards worse anything we prs pr`.split(/\s+/),
);
/** A sentence that has words of both kinds says two things, and is read as neither. */
const REPORTING = /^(?:report(?:ed)?|post|show|flag|surface|comments?)$/;
const BLOCKING = /^(?:block(?:s|ing)?|fail|gate|merg(?:es?|ing)|if|when)$/;
const LIMIT_WORDS = new Set(
  `a at be cap capped comments each finding findings in is limit max maximum more most nit nits no
  of only per post pr pull report request review reviews round show than the to total up allow
  nitpicks keep we`.split(/\s+/),
);
/** `Critical: data is lost.` */
const DEFINITION = /^\W*(?:critical|high|medium|low|nits?)\W*\s?[:–—=-]/i;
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
function thresholdOf(words: string[], verbs: RegExp): Severity | undefined {
  const phrase = words.join(" ");
  const other = verbs === BLOCKING ? REPORTING : BLOCKING;
  if (words.some((word) => other.test(word)) || /\bup to\b/.test(phrase)) return undefined;
  const floor = NOTHING_BELOW.exec(phrase)?.[1];
  if (floor) return severityOf(floor);
  const isKnown = (word: string): boolean =>
    !!severityOf(word) || FILLER.has(word) || verbs.test(word);
  if (!words.every(isKnown)) return undefined;
  const named = [...new Set(words.flatMap((word) => severityOf(word) ?? []))].sort(compareSeverity);
  const least = named.at(-1);
  if (!least || OR_WORSE.test(phrase)) return least;
  const rank = SEVERITIES.indexOf(least);
  if (/\b(?:above|over|than)\b/.test(phrase)) return SEVERITIES[rank - 1];
  const namesAllAbove = named.length === rank + 1;
  const isOneLevel = named.length === 1 && !words.includes("only");
  const isUnbroken = named[0] === SEVERITIES[rank + 1 - named.length];
  return namesAllAbove || isOneLevel || (verbs === BLOCKING && isUnbroken) ? least : undefined;
}

function wholeNumberIn(sentence: string): number | undefined {
  const [number, ...others] = sentence.match(/-?\d+(?:[.,]\d+)*/g) ?? [];
  return number && others.length === 0 && /^\d{1,6}$/.test(number) ? Number(number) : undefined;
}

function readLimit(sentence: string, isAboutNits: boolean): SentenceMeaning {
  // Neither "3 low findings" nor "5 findings per file" may become a cap on all of them.
  const [clause = ""] = sentence.split(/[(,]\s*(?=\p{L})/u, 1);
  const isPlain = wordsOf(clause).every((word) => LIMIT_WORDS.has(word) || /^\d+$/.test(word));
  const count = isPlain ? wholeNumberIn(sentence) : undefined;
  if (isAboutNits) {
    return count === undefined ? { expected: '"Cap: 2"' } : { sets: { maxNits: count } };
  }
  const maxFindings = RepositorySettings.shape.maxFindings.safeParse(count).data;
  return maxFindings ? { sets: { maxFindings } } : { expected: '"Max findings: 20" (1 to 500)' };
}

function unlessLabel(sentence: string, expected: string): SentenceMeaning {
  const isLabel = /:[*_]*$/.test(sentence) && labelsSettings(sentence);
  const isRemark = !/[\p{L}\p{N}]/u.test(sentence) || isLabel;
  const isDefinition = DEFINITION.test(sentence) && !/block|fail|report|hid|ignor/i.test(sentence);
  return isRemark || isDefinition ? null : { expected };
}

export function readGate(sentence: string): SentenceMeaning {
  const words = wordsOf(sentence);
  if (/^(?:never block|block (?:on )?(?:nothing|none))$/.test(words.join(" "))) {
    return { sets: { blockOn: [] } };
  }
  const least = thresholdOf(words, BLOCKING);
  if (least) return { sets: { blockOn: severitiesFrom([least]) } };
  if (/\b(?:block|fail)/i.test(sentence)) return { expected: '"Block on critical"' };
  return unlessLabel(sentence, '"Block on critical" here, and what to report under Severity');
}

export function readSeverity(sentence: string): SentenceMeaning {
  const words = wordsOf(sentence);
  const phrase = words.join(" ");
  if (/\bblock/.test(phrase)) return readGate(sentence);
  if (LIMIT.test(phrase) && /\b(?:findings?|comments|nits)\b/.test(phrase)) {
    return readLimit(sentence, /\bnits?\b/.test(phrase));
  }
  const isEverything = /^report (?:everything|all(?: findings| severities)?)$/.test(phrase);
  const minSeverity = isEverything ? "nit" : thresholdOf(words, REPORTING);
  if (minSeverity) return { sets: { minSeverity } };
  const expected = '"Report medium and up" or "Max findings: 20"';
  return /^(?:report|min|threshold)/.test(phrase) ? { expected } : unlessLabel(sentence, expected);
}

export function readNoise(sentence: string): SentenceMeaning {
  const phrase = wordsOf(sentence).join(" ");
  if (/^(?:no nits|none)$/.test(phrase)) return { sets: { maxNits: 0 } };
  if (!LIMIT.test(phrase) && !/^(?:nits )?\d+(?: nits?\b|$)/.test(phrase)) {
    return unlessLabel(sentence, '"Cap: 2"');
  }
  return readLimit(sentence, /\bnits?\b/.test(phrase) || !/\bfindings?\b/.test(phrase));
}
