import type { Option } from "../../ui/select.tsx";

export type Control =
  | { kind: "switch" | "number" | "text" | "lines" | "ids" }
  | { kind: "choice"; options: Option<string>[] };

export interface Field {
  label: string;
  help: string;
  control: Control;
}

/** What a control holds. Null asks for the default. */
export type Entry = string | boolean | null;

export function entryOf(value: unknown): Entry {
  if (typeof value === "boolean" || typeof value === "string") return value;
  if (typeof value === "number") return String(value);
  return Array.isArray(value) ? value.join("\n") : "";
}

/** Anything but plain digits stays text, for the schema to refuse: "1,5" must not become 15. */
export function numberOf(text: string): number | string {
  return /^-?(?:\d+\.?\d*|\.\d+)$/.test(text.trim()) ? Number(text) : text;
}

export function valueOf({ kind }: Control, entry: Entry): unknown {
  if (typeof entry !== "string" || kind === "choice") return entry;
  if (kind === "text") return entry.trim() || null;
  if (kind === "number") return entry.trim() === "" ? null : numberOf(entry);
  const items = entry.split(kind === "ids" ? /[\s,]+/ : "\n").map((item) => item.trim());
  const distinct = [...new Set(items)].filter(Boolean);
  return kind === "ids" ? distinct.map(numberOf) : distinct;
}
