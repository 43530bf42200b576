import { significantWords } from "../platform/text/tokenizer.ts";

/** The words of a change, each with the weight of where it was found. */
export type ChangeWords = ReadonlyMap<string, number>;

interface Topic {
  name: string;
  description: string;
}

/** A skill is `foreign` when it names languages, and the change is in none of them. */
type Fit = "relevant" | "neutral" | "foreign";

const WEIGHTS = { language: 4, path: 2, text: 0.5 };
const NAME_FACTOR = 3;
/** One path word in a description, or several words of the changed lines. */
const RELEVANT_SCORE = 2;
const MAX_TEXT_CHARS = 50_000;
const MAX_RANKED = 100;

/** By extension: the names that a skill may use for the language. */
const LANGUAGES: [RegExp, string][] = [
  [/\.[cm]?tsx?$/, "typescript"],
  [/\.[cm]?[jt]sx?$/, "javascript"],
  [/\.[jt]sx$/, "react"],
  [/\.go$|go\.mod$/, "golang"],
  [/\.pyi?$/, "python"],
  [/\.rs$|Cargo\.toml$/, "rust"],
  [/\.java$/, "java"],
  [/\.kts?$/, "kotlin"],
  [/\.(?:rb|erb)$|Gemfile$/, "ruby"],
  [/\.php$/, "php"],
  [/\.cs$/, "csharp dotnet"],
  [/\.(?:cc?|[ch]pp|h)$/, "cpp"],
  [/\.swift$/, "swift"],
  [/\.dart$/, "dart flutter"],
  [/\.exs?$/, "elixir"],
  [/\.scala$/, "scala"],
  [/\.p[lm]$/, "perl"],
  [/\.vue$/, "vue"],
  [/\.svelte$/, "svelte"],
  [/\.(?:sql|prisma)$/, "sql"],
  [/\.tf(?:vars)?$/, "terraform"],
  [/\.(?:ba|z)?sh$/, "bash"],
  [/\.(?:s?css|less)$/, "css"],
  [/Dockerfile|docker-compose/, "docker"],
];
const LANGUAGE_WORDS = significantWords(LANGUAGES.map(([, names]) => names).join(" "));
/** Every change has some of these, and nearly every description. */
const EMPTY_WORDS = significantWords(
  "src lib app apps pkg packages internal index main use used using code file files change review " +
    "skill user add new get set import export const let var function func return type string ts js go md",
);

function wordsOf(text: string): Set<string> {
  const spelled = text
    .replace(/\bGo\b(?![ -](?:through|to|over|back|from|live|ahead|beyond)\b)/g, "golang")
    .replace(/\bc\+\+/gi, "cpp")
    .replace(/\bc#/gi, "csharp")
    .replace(/\.NET\b/g, " dotnet")
    .replace(/TypeScript|JavaScript|PostgreSQL|GraphQL|GitHub/g, (name) => name.toLowerCase());
  return significantWords(spelled).difference(EMPTY_WORDS);
}

/** `text` is what the change adds and removes, where that is known. */
export function changeWords(paths: readonly string[], text = ""): ChangeWords {
  const languages = LANGUAGES.filter(([ending]) => paths.some((path) => ending.test(path)));
  const found: [string, number][] = [
    [text.slice(0, MAX_TEXT_CHARS), WEIGHTS.text],
    [[...new Set(paths.flatMap((path) => path.split("/")))].join(" "), WEIGHTS.path],
    [languages.map(([, names]) => names).join(" "), WEIGHTS.language],
  ];
  return new Map(
    found.flatMap(([from, weight]) => [...wordsOf(from)].map((word) => [word, weight])),
  );
}

/**
 * Most relevant first, and otherwise in the order given. A word scores by its weight in the change,
 * by how few skills have it, and three times in a name. It counts half once a skill was picked for
 * it, so that a change in two languages gets skills for both.
 */
export function byRelevance<Item extends Topic>(
  items: readonly Item[],
  change: ChangeWords,
): { item: Item; fit: Fit }[] {
  const entries = items.map((item) => {
    const named = wordsOf(item.name.replace(/\bgo\b/g, "Go").replace(/\bts\b/g, "typescript"));
    const all = named.union(wordsOf(item.description));
    const shared = [...all].filter((word) => change.has(word));
    const languages = [
      ...(named.isDisjointFrom(LANGUAGE_WORDS) ? all : named).intersection(LANGUAGE_WORDS),
    ];
    const isForeign =
      languages.length > 0 && languages.every((word) => (change.get(word) ?? 0) < WEIGHTS.path);
    return {
      item,
      named,
      shared,
      isForeign,
      isNamedForeign: isForeign && !named.isDisjointFrom(LANGUAGE_WORDS),
    };
  });
  type Entry = (typeof entries)[number];
  const holders = Map.groupBy(
    entries.flatMap(({ shared }) => shared),
    (word) => word,
  );
  const scoreOf = ({ named, shared }: Entry, weights: ChangeWords): number =>
    shared.reduce(
      (sum, word) => sum + (weights.get(word) ?? 0) * (named.has(word) ? NAME_FACTOR : 1),
      0,
    );
  const fitOf = (entry: Entry): Fit => {
    if (!entry.isNamedForeign && scoreOf(entry, change) >= RELEVANT_SCORE) return "relevant";
    return entry.isForeign ? "foreign" : "neutral";
  };

  const { relevant = [], neutral = [], foreign = [] } = Object.groupBy(entries, fitOf);
  const weights = new Map<string, number>();
  for (const [word, { length }] of holders) {
    weights.set(word, (change.get(word) ?? 0) * Math.log(1 + entries.length / length));
  }
  const picked: Entry[] = [];
  while (relevant.length > 0 && picked.length < MAX_RANKED) {
    const scores = relevant.map((entry) => scoreOf(entry, weights));
    const best = relevant.splice(scores.indexOf(Math.max(...scores)), 1);
    for (const word of best.flatMap(({ shared }) => shared))
      weights.set(word, (weights.get(word) ?? 0) / 2);
    picked.push(...best);
  }
  return [...picked, ...relevant, ...neutral, ...foreign].map((entry) => ({
    item: entry.item,
    fit: fitOf(entry),
  }));
}
