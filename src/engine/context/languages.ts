import type { Parser } from "@lezer/common";

/** Files of one family can call each other. */
export interface Language {
  family: string;
  /** Loads the grammar, which is kept out of the Worker's start-up. Absent where there is none. */
  loadParser?: () => Promise<Parser>;
}

function javascript(dialect: string): Language {
  const loadParser = async (): Promise<Parser> =>
    (await import("@lezer/javascript")).parser.configure({ dialect });
  return { family: "javascript", loadParser };
}

function parsed(family: string, load: () => Promise<{ parser: Parser }>): Language {
  return { family, loadParser: async () => (await load()).parser };
}

const BY_EXTENSIONS: Record<string, Language> = {
  "js jsx mjs cjs": javascript("jsx"),
  "ts mts cts": javascript("ts"),
  tsx: javascript("ts jsx"),
  "vue svelte astro": { family: "javascript" },
  "py pyi": parsed("python", () => import("@lezer/python")),
  go: parsed("go", () => import("@lezer/go")),
  rs: parsed("rust", () => import("@lezer/rust")),
  java: parsed("java", () => import("@lezer/java")),
  "kt kts scala groovy": { family: "java" },
  "c h cc cpp cxx hh hpp hxx": parsed("c", () => import("@lezer/cpp")),
  php: parsed("php", () => import("@lezer/php")),
  "rb rake": { family: "ruby" },
  "sh bash zsh": { family: "shell" },
  "ex exs": { family: "elixir" },
  "pl pm": { family: "perl" },
};

const LANGUAGES = new Map(
  Object.entries(BY_EXTENSIONS).flatMap(([extensions, language]) =>
    extensions.split(" ").map((extension) => [extension, language] as const),
  ),
);

const NOT_CODE =
  /^(?:mdx?|rst|txt|adoc|json[c5l]?|ipynb|ya?ml|toml|ini|cfg|env|pem|key|lock|[ct]sv|xml|svg|html?|css|pot?|snap|sql)$/;

/** Null for prose and data. An unknown extension is a language of its own. */
export function languageOf(path: string): Language | null {
  const extension = /[^/.]\.(\w+)$/.exec(path)?.[1]?.toLowerCase();
  if (!extension || NOT_CODE.test(extension)) return null;
  return LANGUAGES.get(extension) ?? { family: extension };
}
