import type { FileInDiff } from "./code-view.ts";
import type { ScriptedFinding } from "./script.ts";

interface Pattern extends Pick<ScriptedFinding, "severity" | "category" | "title" | "body"> {
  matches: RegExp;
  /** Only in JavaScript and TypeScript. */
  scriptOnly?: true;
  mend?: (line: string) => string;
}

const LONGEST_LINE = 400;
const MOST_PER_PART = 20;
const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;
const PROSE_FILE = /\.(?:mdx?|txt|rst|json)$/;
const PAST_THE_END = /<=(\s?[\w.]+\.length\b)(?!\s?-)/;
const LOOSE_EQUALITY = /(?<=\s)([=!]=)(?= (?!null\b))/;

/** The first that matches a line is reported. */
const PATTERNS: Pattern[] = [
  {
    matches: /\b(?:SELECT\b.+\bFROM|INSERT INTO|UPDATE\b.+\bSET|DELETE FROM)\b.*(?:\$\{|["'] ?\+)/,
    severity: "critical",
    category: "security",
    title: "SQL is built by concatenation",
    body: "A value is spliced into the query text, so whoever controls it can change the statement. Bind it as a parameter.",
  },
  {
    matches: /(?<![\w.])eval\(/,
    severity: "high",
    category: "security",
    title: "`eval` runs a string as code",
    body: "Anything that reaches this argument runs with the program's rights. Parse the value instead.",
  },
  {
    matches: /(?:secret|password|api_?key|token)\w*["']? ?[:=] ?["'][^"'\s]{8,}["']/i,
    severity: "high",
    category: "security",
    title: "A secret is hard-coded",
    body: "Everyone who can read the repository can read this credential. Rotate it, and load it from configuration.",
  },
  {
    matches: new RegExp(String.raw`\b(?:for|while)\b.*${PAST_THE_END.source}`),
    severity: "high",
    category: "correctness",
    title: "The loop runs one past the end",
    body: "The last pass uses an index equal to the length, where there is no element. Compare with `<`.",
    mend: (line) => line.replace(PAST_THE_END, "<$1"),
  },
  {
    matches: /\bcatch ?(?:\([^)]*\))? ?\{ ?\}/,
    severity: "medium",
    category: "reliability",
    title: "An empty catch swallows the error",
    body: "A failure here looks like success to the caller and leaves no trace. Handle the error or let it propagate.",
  },
  {
    matches: LOOSE_EQUALITY,
    scriptOnly: true,
    severity: "low",
    category: "correctness",
    title: "Loose equality coerces its operands",
    body: 'With coercion, `0`, `""` and `false` all compare equal. Use the strict operator.',
    mend: (line) => line.replace(LOOSE_EQUALITY, "$1="),
  },
  {
    matches: /\bconsole\.log\(/,
    scriptOnly: true,
    severity: "nit",
    category: "maintainability",
    title: "Debug logging was left in",
    body: "This prints on every call. Remove it, or use the project's logger.",
  },
  {
    matches: /\b(?:TODO|FIXME)\b/,
    severity: "nit",
    category: "maintainability",
    title: "A TODO marks unfinished work",
    body: "Finish it before merging, or link the issue that tracks it.",
  },
];

export function findByPatterns(files: readonly FileInDiff[]): ScriptedFinding[] {
  const found: { rank: number; finding: ScriptedFinding }[] = [];
  for (const { path, rows } of files.filter((file) => !PROSE_FILE.test(file.path))) {
    for (const { line, text, added } of rows) {
      if (!added || text.length > LONGEST_LINE) continue;
      const pattern = PATTERNS.find(
        ({ matches, scriptOnly }) => (!scriptOnly || SCRIPT_FILE.test(path)) && matches.test(text),
      );
      if (!pattern) continue;
      const { severity, category, title, body, mend } = pattern;
      const suggestion = mend?.(text) ?? null;
      found.push({
        rank: PATTERNS.indexOf(pattern),
        finding: { path, line, quote: text, severity, category, title, body, suggestion },
      });
    }
  }
  return found
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_PER_PART)
    .map(({ finding }) => finding);
}
