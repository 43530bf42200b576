import type { LibraryEntry } from "../../contract/guidance.ts";
import type { Settings } from "../../contract/settings.ts";
import { countOf, shorten } from "../../platform/text/lines.ts";
import { inlineText, type Library, selectEntries } from "./library.ts";

export interface LibraryPrompt {
  text: string;
  onDemand: boolean;
  /** What is left for the tool. */
  budgetChars: number;
  names: string[];
  warnings: string[];
}

const CHARS_PER_TOKEN = 4;
const SEPARATOR = "\n\n";
const TRUNCATED = "\n[truncated]";
const MAX_NAMED = 5;

const INTRO = {
  inline: "## Library skills\n\nApply each of these where its description fits the change.",
  on_demand:
    "## Library skills\n\nWhere a description fits the change, load that skill with the library tool.",
};

const EMPTY: LibraryPrompt = { text: "", onDemand: false, budgetChars: 0, names: [], warnings: [] };

function listing({ name, description }: LibraryEntry): string {
  return `- ${name}: ${description}`;
}

function named(names: readonly string[]): string {
  const more = names.length - MAX_NAMED;
  return names.slice(0, MAX_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** The first entries that fit, and never none: one that is too long by itself is cut later. */
function leading(
  entries: readonly LibraryEntry[],
  budget: number,
  sizeOf: (entry: LibraryEntry) => number,
): LibraryEntry[] {
  let used = -SEPARATOR.length;
  const firstOver = entries.findIndex(
    (entry) => (used += sizeOf(entry) + SEPARATOR.length) > budget,
  );
  return entries.slice(0, firstOver === -1 ? undefined : Math.max(1, firstOver));
}

export async function libraryPrompt(
  library: Library,
  settings: Settings["skills"],
): Promise<LibraryPrompt> {
  if (!settings.enabled) return EMPTY;
  const { selected, unmatched } = selectEntries(await library.list(), settings.paths);
  const warnings: string[] = [];
  if (unmatched.length > 0) warnings.push(`skills.paths: no skill is under ${named(unmatched)}.`);
  if (selected.length === 0) return { ...EMPTY, warnings };

  const onDemand = settings.loading === "on_demand";
  const budget = settings.max_skills_tokens * CHARS_PER_TOKEN;
  // A list that took the whole budget would leave none to load a skill with.
  const room = onDemand ? Math.floor(budget / 2) : budget;
  const kept = leading(selected, room, (entry) => (onDemand ? listing(entry).length : entry.chars));
  const names = kept.map(({ name }) => name);
  let text = onDemand
    ? kept.map(listing).join("\n")
    : (await library.read(names)).map(inlineText).join(SEPARATOR);

  const limit = `skills.max_skills_tokens (${settings.max_skills_tokens})`;
  if (text.length > room) {
    text = shorten(text, Math.max(1, room - TRUNCATED.length)) + TRUNCATED;
    warnings.push(`The library skill ${named(names)} was truncated to fit ${limit}.`);
  }
  const omitted = selected.slice(kept.length).map(({ name }) => name);
  if (omitted.length > 0) {
    const count = countOf(omitted.length, "library skill");
    warnings.push(`${count} did not fit ${limit}: ${named(omitted)}.`);
  }
  const oversized = kept.flatMap((entry) => entry.oversized.map((path) => `${entry.name}/${path}`));
  if (oversized.length > 0) warnings.push(`Left out, as over 256 KB: ${named(oversized)}.`);
  const budgetChars = onDemand ? Math.max(0, budget - text.length) : 0;
  return { text: `${INTRO[settings.loading]}\n\n${text}`, onDemand, budgetChars, names, warnings };
}
