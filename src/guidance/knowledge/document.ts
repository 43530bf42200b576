import { MAX_RULES, type Note, NoteKind, type RuleContent } from "../../contract/guidance.ts";
import { collapseSpace, shorten } from "../../platform/text/lines.ts";
import { codeBlock } from "../../platform/text/markdown.ts";
import { lineFault } from "../line-fault.ts";
import { type Line, outlineOf, plainTitle, type Section, textOf, tidy } from "../outline.ts";
import { cleanRule, noteProblem, ruleProblem } from "./entries.ts";

/** Names the repository too, so that a document from another one never passes as current. */
export interface DocumentRevision {
  repositoryId: number;
  revision: number;
}

export interface KnowledgeDocument {
  readAt: DocumentRevision | null;
  rules: RuleContent[];
  notes: Note[];
}

/** Shown below the rules and notes, one line an item, and ignored on the way back. */
export interface ReadOnlyContext {
  installRules: string[];
  verdicts?: string[];
  learnings?: string[];
}

const READ_ONLY_TITLES: [keyof ReadOnlyContext, string][] = [
  ["installRules", "Install-wide rules"],
  ["verdicts", "Verdicts"],
  ["learnings", "Learnings"],
];

const REVISION_COMMENT = /^\s*<!--\s*winnow-revision\b/i;
const REVISION_VALUE = /^\s*<!--\s*winnow-revision\s*:\s*(\d{1,15})\.(\d{1,15})\s*-->\s*$/i;
const DISABLED = /\( ?disabled ?\)$/i;
const VERBATIM = /^(`{3,})verbatim *\n/;
const HINT =
  "<!-- Each rule is a level-3 heading and its text. So is each note, whose heading is one of: " +
  `${NoteKind.options.join(", ")}. Keep the revision line. -->`;

/** Text that would read as part of the document's own structure goes in a `verbatim` fence. */
function writeBody(text: string): string {
  const { sections, unclosed } = outlineOf(text, 3);
  const isPlain =
    sections.length === 1 && !unclosed && !VERBATIM.test(text) && !/winnow-revision/i.test(text);
  return isPlain ? text : codeBlock(text, "verbatim");
}

function readBody(lines: readonly Line[]): string {
  const text = tidy(textOf(lines.filter((line) => !isRevisionLine(line))));
  const [opening = "", fence] = VERBATIM.exec(text) ?? [];
  const isWrapped = fence && text.indexOf(`\n${fence}`) === text.length - fence.length - 1;
  return isWrapped ? tidy(text.slice(opening.length, -fence.length)) : text;
}

function writeHeading({ name, enabled }: RuleContent): string {
  const escaped = name.replaceAll("\\", "\\\\");
  // Without the backslash, these endings would read as the heading's own.
  const needsEscape = DISABLED.test(name) || name.endsWith("#");
  const title = needsEscape ? `${escaped.slice(0, -1)}\\${escaped.slice(-1)}` : escaped;
  return `### ${title}${enabled ? "" : " (disabled)"}`;
}

export function writeKnowledgeDocument(
  repo: string,
  { readAt, rules, notes }: KnowledgeDocument,
  context: ReadOnlyContext,
): string {
  const blocks = [
    `# Knowledge: ${repo}`,
    readAt ? `<!-- winnow-revision: ${readAt.repositoryId}.${readAt.revision} -->\n${HINT}` : HINT,
    "## Rules",
    ...rules.flatMap((rule) => [writeHeading(rule), writeBody(rule.text)]),
    "## Notes",
    ...notes.flatMap(({ kind, text }) => [`### ${kind}`, writeBody(text)]),
    ...READ_ONLY_TITLES.flatMap(([key, title]) => {
      const bullets = context[key]?.map((item) => `- ${writeItem(item)}`).join("\n");
      return bullets ? [`## ${title} (read-only)`, bullets] : [];
    }),
  ];
  return `${blocks.join("\n\n")}\n`;
}

/** A bullet that opened with a fence would swallow the rest of the document. */
function writeItem(item: string): string {
  return collapseSpace(item).replace(/^[`~]{3}/, "\\$&");
}

function isRevisionLine({ kind, text }: Line): boolean {
  return kind === "comment" && REVISION_COMMENT.test(text);
}

function revisionIn(sections: readonly Section[]): DocumentRevision | null {
  const [line, second] = sections.flatMap(({ lines }) => lines.filter(isRevisionLine));
  if (!line) return null;
  if (second) throw lineFault(second.number, "there is a second revision comment");
  const [, repositoryId, revision] = REVISION_VALUE.exec(line.text) ?? [];
  if (!revision) throw lineFault(line.number, "the revision comment is damaged. Read it again");
  return { repositoryId: Number(repositoryId), revision: Number(revision) };
}

function ruleOf({ title, line, lines }: Section): RuleContent {
  const name = title.replace(DISABLED, "").replace(/\\([\\#)])/g, "$1");
  const rule = cleanRule({ name, text: readBody(lines), enabled: !DISABLED.test(title) });
  const problem = ruleProblem(rule);
  if (problem) throw lineFault(line, problem);
  return rule;
}

function noteOf({ title, line, lines }: Section, earlier: readonly Note[]): Note {
  const kind = NoteKind.options.find((known) => plainTitle(known) === plainTitle(title));
  if (!kind) {
    const kinds = NoteKind.options.join(", ");
    throw lineFault(line, `"${shorten(title, 80)}" is not a kind of note. The kinds are ${kinds}`);
  }
  if (earlier.some((note) => note.kind === kind)) {
    throw lineFault(line, `there is already a ${kind} note above. Join the two`);
  }
  const note = { kind, text: readBody(lines) };
  const problem = noteProblem(note);
  if (problem) throw lineFault(line, problem);
  return note;
}

type Part = "rules" | "notes" | "title" | "read-only";

function partOf({ title, level, line, lines }: Section): Part {
  const name = plainTitle(title);
  if (name === "rules" || name === "notes") {
    const stray = lines.find(({ kind, text }) => kind !== "comment" && /[^\s*_-]/.test(text));
    if (!stray) return name;
    throw lineFault(stray.number, `this text is under no "### " heading, so it would be lost`);
  }
  if (level < 2) return "title";
  const bare = name.replace(" (read only)", "");
  if (READ_ONLY_TITLES.some(([, known]) => plainTitle(known) === bare)) return "read-only";
  throw lineFault(
    line,
    `"${shorten(title, 80)}" is not a section. Write "## Rules" or "## Notes", and "### " for each entry`,
  );
}

/** Throws `invalid` with the line and the reason. Nothing that looks like an entry is passed over. */
export function readKnowledgeDocument(markdown: string): KnowledgeDocument {
  const { sections, unclosed } = outlineOf(markdown, 3);
  if (unclosed) throw lineFault(unclosed.line, `this ${unclosed.what} is never closed`);
  const rules: RuleContent[] = [];
  const notes: Note[] = [];
  const seen = new Set<Part>();
  let part: Part = "title";

  for (const section of sections) {
    if (section.level < 3) {
      part = partOf(section);
      if (part === "title" && (seen.has("rules") || seen.has("notes"))) {
        throw lineFault(section.line, "a heading inside an entry must be of level 4 or deeper");
      }
      seen.add(part);
    } else if (part === "rules") {
      if (rules.length === MAX_RULES) {
        throw lineFault(section.line, `there can be at most ${MAX_RULES} rules`);
      }
      rules.push(ruleOf(section));
    } else if (part === "notes") {
      notes.push(noteOf(section, notes));
    } else {
      throw lineFault(section.line, 'this entry is under neither "## Rules" nor "## Notes"');
    }
  }
  if (!seen.has("rules") && !seen.has("notes")) {
    throw lineFault(1, 'the document has neither "## Rules" nor "## Notes"');
  }
  return { readAt: revisionIn(sections), rules, notes: notes.filter(({ text }) => text !== "") };
}
