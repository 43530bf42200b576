import { MAX_FIELD_LENGTH, sanitise } from "../../src/findings/publish/sanitise.ts";
import { parseRulesFile } from "../../src/guidance/formats/winnow-rules.ts";
import { readKnowledgeDocument } from "../../src/guidance/knowledge/document.ts";
import { parsePolicyFile } from "../../src/guidance/policy/policy-file.ts";
import { readProfile } from "../../src/guidance/profile/document.ts";
import { withTeamRule } from "../../src/guidance/skills/team-rules.ts";
import { Fault } from "../../src/platform/fault.ts";
import { cleanText } from "../../src/platform/text/lines.ts";
import { readComment } from "../../src/triggers/comments/comment.ts";

export interface Parser {
  name: string;
  /** The most characters that can reach it. */
  limit: number;
  /** Openings that take it past its early exits. */
  leads: string[];
  /** Pieces of its own syntax. */
  words: string[];
  parse(text: string): unknown;
}

export const MARKDOWN = [
  [" ", "  ", "\t", "\n", "\n\n", "\r\n", "\uFEFF", "\0", "a", "a ", "1", "é", "🙂", "\uD83D"],
  ["*", "**", "*a ", "_", "_a ", "~", "~~", "`", "``", "```", "\\", "[", "]", "![", "](", "(", ")"],
  ["#", "# ", "## ", "### ", ">", "> ", "- ", "1. ", "-", "=", "|", "|-", ":", ",", ".", "{", "}"],
  [
    "<",
    "<a ",
    "<?",
    "<!--",
    "-->",
    "&",
    "&#",
    "@",
    "a@",
    "www.",
    "http://",
    "[^",
    "[a]: ",
    '"',
    "/",
  ],
].flat();

export const PARSERS: Parser[] = [
  {
    name: "comment grammar",
    limit: 65_536,
    leads: ["", "@claude ", "/feedback F1 down ", "/remember "],
    words: [
      "@claude",
      "/feedback ",
      "/remember ",
      "--scope ",
      "F1 ",
      "L1 ",
      "down ",
      "describe",
      "/ask ",
      "stop ",
    ],
    parse: (text) => readComment(`${text}\n\n@claude`, ["claude"], false),
  },
  {
    name: "rules file",
    limit: 1_000_000,
    leads: ["", "## ", "## *.ts, ", "## `"],
    words: ["## *.ts\n", "{a,b}", "**/", "{1..9}"],
    parse: parseRulesFile,
  },
  {
    name: "policy",
    limit: 1_000_000,
    leads: ["## ", "## Severity\n", "## Noise\nCap ", "## Skip\n- ", "## Focus\n", "## Gate\n"],
    words: ["## Skip\n", "## Focus\n", "high ", "max ", "not ", "and ", "`a` ", "block "],
    parse: parsePolicyFile,
  },
  {
    name: "knowledge document",
    limit: 2_000_000,
    leads: ["## Rules\n", "## Rules\n### ", "## Rules\n### A\n", "## Notes\n### patterns\n"],
    words: ["(disabled)", "```verbatim\n", "<!-- winnow-revision", "## Rules\n", "### A\nB\n"],
    parse: readKnowledgeDocument,
  },
  {
    name: "profile",
    limit: 120_000,
    leads: ["", "## Critical paths\n### ", "## Risk paths\n- ", "## Review rules\n- "],
    words: ["`a/**`", "## Critical paths\n", "### `a`\n"],
    parse: readProfile,
  },
  {
    name: "quick-add",
    limit: 40_000,
    leads: ["", "## Team rules\n- "],
    words: ["## Team rules\n"],
    parse: (text) => withTeamRule(cleanText(text), "Check each total."),
  },
  {
    name: "sanitiser",
    limit: MAX_FIELD_LENGTH,
    leads: [""],
    words: ["@a ", "#1 ", "/merge", "secret-value", "<img src=x>", "https://a.example "],
    parse: (text) =>
      sanitise(text, { secrets: ["secret-value"], webUrl: "https://git.example/a/b" }),
  },
];

/** A refusal that names its cause is an answer. Anything else that is thrown is a crash. */
export function parseOrRefuse(parser: Parser, text: string): unknown {
  try {
    return parser.parse(text);
  } catch (error) {
    if (error instanceof Fault && error.code === "invalid") return error.message;
    throw error;
  }
}
