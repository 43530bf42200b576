import { cleanText } from "../text/lines.ts";

const REDACTED = "[redacted]";
/** Anything shorter would match ordinary words. */
const MIN_SECRET_LENGTH = 4;
/** Invisible, and not white space to a regular expression. */
export const WORD_JOINER = "\u2060";

/** A key of several lines also leaks a line at a time. Its armour lines are public. */
function formsOf(secret: string): string[] {
  const whole = cleanText(secret).trim();
  const lines = whole.split(/\n|\\n/).map((line) => line.trim());
  return [whole, ...lines.filter((line) => line.length >= 16 && !line.startsWith("-----"))];
}

export function redact(text: string, secrets: readonly string[]): string {
  return secrets
    .flatMap(formsOf)
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .toSorted((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
}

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
