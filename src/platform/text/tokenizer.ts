import { stemmer } from "stemmer";

const STOP_WORDS = new Set(
  `a about above after again against all already also although always am an and another any are
  aren around as at be because been before being below between both but by can cannot could couldn
  did didn do does doesn doing don down during each eg either else etc even ever every for from
  further had has hasn have haven having he her here him his how however ie if in instead into is
  isn it its itself just ll many may me might more most much must my neither no nor not now of off
  on once only onto or other otherwise our out over own per please rather re same shall she should
  shouldn since so some still such than that the their them then there therefore these they this
  those though through thus to too under until up upon us ve very via was wasn we were weren what
  when where whereas whether which while who whom whose why will with within without won would
  wouldn yet you your`.split(/\s+/),
);

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const RUN = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}_])+`, "gu");
// Splits `max_size` and `parseHTTPHeader`, and leaves a plural such as `URLs` whole.
const PART_BOUNDARY = /_|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!s(?!\p{Ll}))\p{Ll})/u;
const ENGLISH = /^[a-z]+$/;
/** Longer runs are hashes or encoded data, and the stemmer is not linear in a word's length. */
const LONGEST_WORD = 40;

/**
 * The words that carry a text's meaning, in order of first use: lower case, stemmed, with
 * identifiers split into their parts. Scripts written without spaces give overlapping pairs.
 */
export function significantWords(text: string): Set<string> {
  const words = new Set<string>();
  for (const parts of significantTerms(text)) for (const part of parts) words.add(part);
  return words;
}

/** The same words, grouped as they were written: one list for each word or identifier. */
export function significantTerms(text: string): string[][] {
  const terms: string[][] = [];
  for (const [run, unspaced] of text.normalize("NFKC").matchAll(RUN)) {
    if (unspaced) {
      for (const pair of characterPairs(unspaced)) terms.push([pair]);
      continue;
    }
    const parts = stemmedParts(run);
    if (parts.length > 0) terms.push(parts);
  }
  return terms;
}

/** Every spaced word in lower case, unstemmed and with the stop words: a text's tone. */
export function writtenWords(text: string): string[] {
  const runs = Array.from(text.normalize("NFKC").toLowerCase().matchAll(RUN));
  return runs.filter(([, unspaced]) => !unspaced).map(([run]) => run);
}

function stemmedParts(identifier: string): string[] {
  return identifier
    .split(PART_BOUNDARY)
    .map((part) => part.toLowerCase())
    .filter((word) => word.length > 1 && word.length <= LONGEST_WORD && !STOP_WORDS.has(word))
    .map((word) => (ENGLISH.test(word) ? stemmer(word) : word));
}

function characterPairs(run: string): string[] {
  const characters = Array.from(run);
  if (characters.length === 1) return characters;
  return characters.slice(1).map((character, index) => `${characters[index]}${character}`);
}
