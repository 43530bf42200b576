import type { Category, Severity } from "../../contract/vocabulary.ts";
import { significantTerms, writtenWords } from "../../platform/text/tokenizer.ts";

/** Stored memories are laid out by this and by `bucketOf`: changing either is a new format. */
export const FEATURE_BUCKETS = 16_384;

export const CHARACTERS_READ = 4000;
/** A finding usually opens with its complaint, so its first words count a second time. */
const OPENING_WORDS = 4;
const CODE = /```[^]*?(?:```|$)|`[^`]*`/gu;

export interface PreferenceFinding {
  /** Unique in the install and stable across retries: it decides which findings are audits. */
  id: string;
  severity: Severity;
  category?: Category;
  path?: string;
  title?: string;
  body: string;
}

/**
 * A finding as a set of hashed features. Code and identifiers are left out: they say where a
 * finding is, and a team's taste is about what kind of finding it is.
 */
export function featuresOf(finding: PreferenceFinding): number[] {
  const text = `${finding.title ?? ""}\n${finding.body}`;
  const prose = text.slice(0, CHARACTERS_READ).replace(CODE, " ");
  const words = significantTerms(prose)
    .filter((parts) => parts.length === 1)
    .flat();
  const names = [
    ...words,
    ...writtenWords(prose),
    ...words.slice(0, OPENING_WORDS).map((word) => `opens:${word}`),
    ...traitsOf(finding),
  ];
  return [...new Set(names.map((name) => bucketOf(name, FEATURE_BUCKETS)))];
}

function traitsOf({ severity, category, path }: PreferenceFinding): string[] {
  const traits = [`severity:${severity}`];
  if (category) traits.push(`category:${category}`, `kind:${category} ${severity}`);
  if (path) {
    const folders = path.split("/");
    const extension = folders.pop()?.split(".").pop();
    traits.push(`extension:${extension}`, `folder:${folders.slice(0, 2).join("/")}`);
  }
  return traits;
}

/** FNV-1a with a final mix, so that ids that differ in one digit spread evenly. */
export function bucketOf(name: string, buckets: number): number {
  let hash = 0x81_1c_9d_c5;
  for (let index = 0; index < name.length; index += 1) {
    hash = Math.imul(hash ^ (name.codePointAt(index) ?? 0), 0x01_00_01_93);
  }
  hash = Math.imul(hash ^ (hash >>> 16), 0x85_eb_ca_6b);
  return ((hash ^ (hash >>> 13)) >>> 0) % buckets;
}
