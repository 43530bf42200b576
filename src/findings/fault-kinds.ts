import { significantWords } from "../platform/text/tokenizer.ts";

/** The usual ways to name each kind of fault. Any word of a row stands for the whole row. */
const FAULT_KINDS = {
  absence: "null nil undefined nullable nullish npe dereference",
  injection:
    "injection unsanitized unsanitised sanitize sanitise unescaped escape xss interpolate parameterized parameterised unparameterized unparameterised",
  access: "authorization authorisation unauthorized unauthorised tenant ownership idor",
  disclosure: "secret plaintext redact expose",
  race: "race concurrent atomic mutex lock unsynchronized simultaneous toctou interleave",
  await: "await unawaited promise async asynchronous",
  leak: "leak unclosed close release dispose",
  swallowed: "swallow unhandled uncaught catch caught rethrow",
  bounds: "bounds boundary overflow overrun",
  division: "divide division divisor denominator",
  speed: "slow inefficient quadratic expensive latency",
  unused: "unused dead unreachable redundant unnecessary",
  duplicate: "duplicate twice repeated",
  spelling: "typo misspelled misspelt spelling",
  constant: "hardcoded magic",
  timeout: "timeout deadline hang",
  untested: "untested coverage",
  undocumented: "docstring undocumented jsdoc javadoc",
};

/** Faults that are named by a phrase, whose words mean something else on their own. */
const PHRASES: [RegExp, string][] = [
  [/\b(?:never|not) (?:used|read|referenced)\b/giu, "unused"],
  [/\boff[- ]by[- ]one\b|\bout[- ]of[- ]range\b|\bpast the end\b/giu, "bounds"],
  [/\bhard[- ]cod(?:ed?|es|ing)\b/giu, "hardcoded"],
  [/\bthread[- ](?:safe|safety|unsafe)\b/giu, "race"],
  [/\bno tests?\b|\bnot tested\b/giu, "untested"],
];

const KIND_OF_WORD = new Map(
  Object.entries(FAULT_KINDS).flatMap(([kind, words]) =>
    Array.from(significantWords(words), (word) => [word, kind] as const),
  ),
);

/** The kind of fault that a stemmed word names, if it names one. */
export function faultKind(word: string): string | undefined {
  return KIND_OF_WORD.get(word);
}

export function withPhrasesAsWords(text: string): string {
  return PHRASES.reduce((result, [phrase, word]) => result.replace(phrase, word), text);
}
