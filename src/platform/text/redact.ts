import { cleanText } from "./lines.ts";

export const REDACTED = "[redacted]";
/** Anything shorter would match ordinary words. */
const MIN_SECRET_LENGTH = 4;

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

/** A copy of plain data, with the secrets taken out of every string in it. */
export function redactStrings<Data>(data: Data, secrets: readonly string[]): Data {
  const forms = secrets.flatMap(formsOf).filter((form) => form.length >= MIN_SECRET_LENGTH);
  const json = JSON.stringify(data);
  if (!forms.some((form) => json.includes(JSON.stringify(form).slice(1, -1)))) return data;
  return JSON.parse(json, (_key, value: unknown) =>
    typeof value === "string" ? redact(value, secrets) : value,
  );
}
