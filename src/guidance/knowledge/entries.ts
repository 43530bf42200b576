import {
  MAX_NOTE_CHARS,
  MAX_RULE_CHARS,
  MAX_RULE_NAME_CHARS,
  type Note,
  type Rule,
  type RuleContent,
} from "../../contract/guidance.ts";
import { collapseSpace, countOf } from "../../platform/text/lines.ts";
import { tidy } from "../outline.ts";

export interface Entries {
  rules: Rule[];
  notes: Note[];
}

/** The form in which a rule is stored, however it came in. */
export function cleanRule({ name, text, enabled }: RuleContent): RuleContent {
  return { name: collapseSpace(tidy(name)), text: tidy(text), enabled };
}

function tooLong(what: string, text: string, limit: number): string | null {
  return text.length > limit ? `${what} holds at most ${countOf(limit, "character")}` : null;
}

export function ruleProblem({ name, text }: RuleContent): string | null {
  if (name === "") return "a rule needs a name";
  if (text === "") return "a rule needs some text as well as a name";
  return (
    tooLong("a rule's name", name, MAX_RULE_NAME_CHARS) ?? tooLong("a rule", text, MAX_RULE_CHARS)
  );
}

export function noteProblem({ text }: Note): string | null {
  return tooLong("a note", text, MAX_NOTE_CHARS);
}

export function isSameRule(a: RuleContent, b: RuleContent): boolean {
  return a.name === b.name && a.text === b.text && a.enabled === b.enabled;
}

/** Gives each wanted rule the id of the stored one that it equals, or else shares a name with. */
export function withIds(wanted: readonly RuleContent[], stored: readonly Rule[]): Rule[] {
  const unclaimed = new Set(stored);
  function claim(fits: (rule: Rule) => boolean): string | undefined {
    const found = [...unclaimed].find(fits);
    if (found) unclaimed.delete(found);
    return found?.id;
  }
  const equals = wanted.map((rule) => claim((known) => isSameRule(known, rule)));
  return wanted.map((rule, index) => ({
    ...rule,
    id: equals[index] ?? claim(({ name }) => name === rule.name) ?? crypto.randomUUID(),
  }));
}

export interface EntryChange {
  action: `${"rule" | "note"}.${"add" | "change" | "delete"}`;
  subject: string;
  before: RuleContent | string | null;
  after: RuleContent | string | null;
}

function differences<Entry>(
  before: readonly Entry[],
  after: readonly Entry[],
  keyOf: (entry: Entry) => string,
): { old?: Entry; now?: Entry }[] {
  const olds = new Map(before.map((entry) => [keyOf(entry), entry]));
  const nows = new Map(after.map((entry) => [keyOf(entry), entry]));
  const keys = new Set([...olds.keys(), ...nows.keys()]);
  return [...keys].map((key) => ({ old: olds.get(key), now: nows.get(key) }));
}

function verbOf(old: unknown, now: unknown): "add" | "change" | "delete" {
  if (!old) return "add";
  return now ? "change" : "delete";
}

/** What was added, changed and deleted, as the audit log records it. A move is not a change. */
export function changesBetween(before: Entries, after: Entries): EntryChange[] {
  const rules = differences(before.rules, after.rules, ({ id }) => id)
    .filter(({ old, now }) => !old || !now || !isSameRule(old, now))
    .map(({ old, now }): EntryChange => ({
      action: `rule.${verbOf(old, now)}`,
      subject: (now ?? old)?.name ?? "",
      before: old ?? null,
      after: now ?? null,
    }));
  const notes = differences(before.notes, after.notes, ({ kind }) => kind)
    .filter(({ old, now }) => old?.text !== now?.text)
    .map(({ old, now }): EntryChange => ({
      action: `note.${verbOf(old, now)}`,
      subject: (now ?? old)?.kind ?? "",
      before: old?.text ?? null,
      after: now?.text ?? null,
    }));
  return [...rules, ...notes];
}
