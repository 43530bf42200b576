import { redactStrings } from "./redact.ts";

/** What a secretlint rule reports, when its message is left untranslated. */
interface Report {
  message: { id: string; values: Record<string, unknown> | undefined };
  range: [number, number];
}

/** The part of secretlint's rule interface that a scan of plain text needs. */
interface Rule {
  meta: { id: string };
  create(
    context: { createTranslator(): unknown; report(report: Report): void },
    options: object,
  ): { file?(source: { content: string }): unknown };
}

/** What the rule set leaves out: a Google API key, a JSON web token and part of a Stripe key. */
const OTHER_CREDENTIALS =
  /\bAIza[\w-]{35}|\beyJ[\w-]{10,500}\.eyJ[\w-]{10,5000}\.[\w-]{20,1000}|\b[sr]k_live_[A-Za-z\d]{12,}/g;
const COMMENT_FILTER = "@secretlint/secretlint-rule-filter-comments";
const LOGIN_IN_ADDRESS = /^[\w+:]+:\/\/([^/\s]+?:[^/\s]+?)@/;

function stringsIn(data: unknown): string[] {
  if (typeof data === "string") return [data];
  return typeof data === "object" && data !== null ? Object.values(data).flatMap(stringsIn) : [];
}

function credentialOf({ message, range: [start, end] }: Report, text: string): string {
  // One rule's range has the length of the key but starts at its name, so the value is preferred.
  const value = stringsIn(message.values).find(({ length }) => length === end - start);
  const found = value !== undefined && text.includes(value) ? value : text.slice(start, end);
  return LOGIN_IN_ADDRESS.exec(found)?.[1] ?? found;
}

/** The keys, tokens and passwords in any string of plain data, by secretlint's recommended rules. */
export async function findCredentials(data: unknown): Promise<string[]> {
  // Loaded here, so that a Worker which posts nothing does not pay for it at start-up.
  const { rules } = await import("@secretlint/secretlint-rule-preset-recommend");
  // A model may have escaped a key's underscores as Markdown.
  const content = stringsIn(data).join("\n\n").replaceAll("\\_", "_");
  const found = new Set(content.match(OTHER_CREDENTIALS));
  const context = {
    createTranslator: () => (id: string, values?: object) => ({ id, values }),
    report(report: Report): void {
      if (report.message.id !== "AWSAccountID") found.add(credentialOf(report, content));
    },
  };
  // The comment filter would let a comment in the text turn the others off.
  for (const rule of (rules as unknown as Rule[]).filter(
    ({ meta }) => meta.id !== COMMENT_FILTER,
  )) {
    await rule.create(context, { enableIDScanRule: true }).file?.({ content });
  }
  return [...found];
}

/** A copy of plain data with `[redacted]` in place of each credential. */
export async function maskCredentials<Data>(data: Data): Promise<Data> {
  return redactStrings(data, await findCredentials(data));
}
