import { sharedWords } from "../platform/text/similarity.ts";
import { significantTerms, significantWords } from "../platform/text/tokenizer.ts";
import { faultKind, withPhrasesAsWords } from "./fault-kinds.ts";

/** Words that fit any complaint, and so say little about which one this is. */
const FILLER = significantWords(
  `add allow avoid behavior behaviour break bug call case cause change check class code consider
  correct create data ensure error exist fail failure field file fix function get handle incorrect
  issue lack lead like line logic make method missing need new object pass possible potential
  prevent problem result return risk run runtime set unexpected use value variable wrong`,
);

const WEIGHT = { word: 1, identifier: 0.7, filler: 0.5, quotedKind: 0.5, quoted: 0.2 };
/** An identifier's parts share this, so that a long name does not outweigh the complaint. */
const PARTS_WEIGHT = 0.3;
/** Without the code in view, this much shared weight is put down to naming the same code. */
const SUBJECT_ALLOWANCE = 0.5;
const MATCH = 0.245;
/** A text of less weight has room for its subject and its fault, and for little else. */
const TERSE = 6;

interface Complaint {
  weights: Map<string, number>;
  total: number;
  kinds: Set<string>;
  /** The terms that are neither filler nor taken from the code. */
  telling: Set<string>;
}

/**
 * Whether two findings that are near each other in the code say the same thing. Pass the quoted
 * code when it is known: any two complaints about one line share its words.
 */
export function makeOneComplaint(a: string, b: string, quotedCode = ""): boolean {
  const code = significantWords(quotedCode);
  const [left, right] = [readComplaint(a, code), readComplaint(b, code)];
  if (left.total === 0 || right.total === 0) return a.trim() !== "" && a.trim() === b.trim();
  if (haveSameTerms(left, right)) return true;
  if (nameDifferentFaults(left, right)) return false;
  if (sharedWords(left.telling, right.telling) === 0) return false;

  let shared = code.size === 0 ? -SUBJECT_ALLOWANCE : 0;
  for (const [term, weight] of left.weights)
    shared += Math.min(weight, right.weights.get(term) ?? 0);
  return shared / Math.sqrt(left.total * right.total) >= MATCH;
}

function haveSameTerms(a: Complaint, b: Complaint): boolean {
  return a.weights.size === b.weights.size && [...a.weights.keys()].every((t) => b.weights.has(t));
}

/** Long texts mention causes and consequences too, so only a terse one is held to its kind. */
function nameDifferentFaults(a: Complaint, b: Complaint): boolean {
  if (Math.min(a.total, b.total) >= TERSE) return false;
  return a.kinds.size > 0 && b.kinds.size > 0 && sharedWords(a.kinds, b.kinds) === 0;
}

function readComplaint(text: string, code: ReadonlySet<string>): Complaint {
  const weights = new Map<string, number>();
  const kinds = new Set<string>();
  const telling = new Set<string>();
  function add(term: string, weight: number): void {
    weights.set(term, Math.max(weight, weights.get(term) ?? 0));
  }

  for (const parts of significantTerms(withPhrasesAsWords(text))) {
    const term = parts.join(" ");
    const quoted = parts.every((part) => code.has(part));
    const kind = faultKind(term);
    if (kind) {
      kinds.add(kind);
      telling.add(`#${kind}`);
      add(`#${kind}`, quoted ? WEIGHT.quotedKind : WEIGHT.word);
    } else if (quoted) {
      add(term, WEIGHT.quoted);
    } else if (FILLER.has(term)) {
      add(term, WEIGHT.filler);
    } else {
      telling.add(term);
      add(term, parts.length > 1 ? WEIGHT.identifier : WEIGHT.word);
      for (const part of parts) add(part, PARTS_WEIGHT / parts.length);
    }
  }
  const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  return { weights, total, kinds, telling };
}
