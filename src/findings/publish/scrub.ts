import { cleanText } from "../../platform/text/lines.ts";
import { redact } from "../../platform/text/redact.ts";

/** Invisible, and not white space to a regular expression. */
export const WORD_JOINER = "\u2060";

/** Removes what is unsafe even inside code: secrets, markers, and fences that GitHub misreads. */
export function scrub(text: string, secrets: readonly string[]): string {
  const plain = cleanText(text).toWellFormed().replaceAll("\r", "\n").replaceAll("\0", "\uFFFD");
  return (
    redact(plain, secrets)
      .replaceAll("<!-- winnow:", `<!-- ${WORD_JOINER}winnow:`)
      // GitHub's parser stops counting backticks at 80, so a longer fence would not hold.
      .replace(/`{33,}/g, (run) => run.replace(/`{32}(?=`)/g, `$&${WORD_JOINER}`))
  );
}

/** Other bots read `/merge` at the start of a raw line, and some take no notice of fences. */
export function scrubCode(code: string, secrets: readonly string[]): string {
  return scrub(code, secrets).replace(
    /^([^\S\n\u2028\u2029]*)(\/[a-z][\w-]*)(?=\s|$)/gim,
    `$1${WORD_JOINER}$2`,
  );
}
