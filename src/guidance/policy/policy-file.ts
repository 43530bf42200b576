import type { Policy } from "../../contract/guidance.ts";
import { shorten } from "../../platform/text/lines.ts";
import { type Line, listItem, outlineOf, paragraphsOf, type Section } from "../outline.ts";
import { barePattern, insideBackticks, splitAtCommas, writtenProblem } from "../pattern-list.ts";
import { labelsSettings, labelsSkipped, mayTakeBack, mayTurnList } from "./labels.ts";
import { MAX_FOCUS_CHARS, MAX_SKIP_PATTERNS } from "./policy.ts";
import { sentencesOf } from "./sentences.ts";
import { readGate, type SentenceMeaning, readNoise, readSeverity } from "./statements.ts";

export interface PolicyFile {
  stated: Partial<Policy>;
  warnings: string[];
}

const TOPICS = ["severity", "noise", "skip", "focus", "gate"] as const;
type Topic = (typeof TOPICS)[number];

interface TopicSection {
  topics: Topic[];
  section: Section;
}

/** `pattern - why`, `pattern (why)`, `pattern # why`, `` `pattern`: why `` */
const REMARK = /\s(?:[-–—#]\s|\(|<!--)|(?<=`):/;

/** "Never skip" lists the opposite of "Skip". */
const NEGATION = /\b(?:(?:not|never|don.t)\s+(?:\w+\s+)?(?:skip|focus)|except\w*)\b/i;

/** "Severity for tests" sets something for some files only, which a policy cannot. */
const CONDITION = /\b(?:not|never|no|unless|if|when|in|for(?! (?:reviews?|merging|findings)))\b/i;

/** A label in bold, which as a pattern would skip every file that has the word in its name. */
const BOLD_LABEL = /^(?:\*\*|__)[\p{L} ]+:?(?:\*\*|__):?$/u;

/** `**Gate**` alone on a line renders like a heading, and is meant as one. */
const BOLD_TOPIC = new RegExp(`^\uFEFF?\\*\\*(${TOPICS.join("|")}):?\\*\\*:? *$`, "gim");

function topicsOf(title: string): Topic[] {
  const words: string[] = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  // Its levels say what blocks, not what is reported.
  if (/\bseverity\s+gate\b/i.test(title)) return ["gate"];
  return TOPICS.filter((topic) => words.includes(topic));
}

/** Whether what stands under a heading can be taken at its word. */
function isPlain(title: string, topics: readonly Topic[], isSubsection: boolean): boolean {
  const [label = ""] = title.split(":", 1);
  if (NEGATION.test(title)) return false;
  if (topics.includes("skip")) return labelsSkipped(isSubsection ? title : label);
  if (topics.includes("focus")) return true;
  return isSubsection ? labelsSettings(title) : !CONDITION.test(label);
}

/** Each section about a topic, with the lines of its subsections. */
function topicSections(file: PolicyFile, sections: readonly Section[]): TopicSection[] {
  const found: TopicSection[] = [];
  let parent: TopicSection | null = null;
  let refusedLevel = Infinity;
  for (const section of sections) {
    const { title, level, line, lines } = section;
    if (level > refusedLevel) continue;
    refusedLevel = Infinity;
    if (parent && level <= parent.section.level) parent = null;
    const own = topicsOf(title);
    const above: TopicSection | null =
      own.length === 0 && parent && parent.section.level > 1 ? parent : null;
    const topics: Topic[] = above?.topics ?? own;
    if (topics.length === 0) {
      parent = null;
    } else if (!isPlain(title, topics, above !== null)) {
      refusedLevel = Math.max(level, 2);
      file.warnings.push(
        `line ${line}: cannot tell what "${shorten(title, 80)}" means, so what is under it has no effect.`,
      );
    } else if (above) {
      above.section.lines.push({ number: line, text: "---", kind: "text" });
      for (const below of lines) above.section.lines.push(below);
    } else {
      // `## Severity: medium and up`
      const inline: Line = { number: line, text: /:(.*)$/s.exec(title)?.[1] ?? "", kind: "text" };
      parent = {
        topics,
        section: { ...section, lines: [inline, { ...inline, text: "" }, ...lines] },
      };
      found.push(parent);
    }
  }
  return found;
}

function unreadable(line: number, text: string, expected: string): string {
  return `line ${line}: cannot read "${shorten(text, 80)}", so it has no effect. Write ${expected}.`;
}

function readSentences(
  file: PolicyFile,
  section: Section,
  read: (text: string) => SentenceMeaning,
): void {
  for (const { text, line } of sentencesOf(section.lines, read)) {
    const reading = read(text);
    if (!reading) continue;
    if ("expected" in reading) {
      file.warnings.push(unreadable(line, text, reading.expected));
      continue;
    }
    file.stated = { ...reading.sets, ...file.stated };
    if (JSON.stringify({ ...file.stated, ...reading.sets }) === JSON.stringify(file.stated))
      continue;
    file.warnings.push(`line ${line}: this contradicts an earlier line, which holds.`);
  }
}

/** Null if the text is anything but patterns, with or without a remark after them. */
function patternsIn(text: string): string[] | null {
  const [list = ""] = text.split(REMARK, 1);
  if (mayTakeBack(text.slice(list.length))) return null;
  const parts = splitAtCommas(list.replace(/`\s+(?:and\s+)?`/g, "`,`").replace(/`[.;]$/, "`"));
  const patterns = parts.flatMap(
    (part) => insideBackticks(part) ?? (/[\s`]/.test(part) ? [] : barePattern(part)),
  );
  return patterns.length === parts.length ? patterns : null;
}

function readSkip(file: PolicyFile, section: Section): void {
  const skip = file.stated.skip ?? [];
  let isInDoubt = false;
  for (const { number, text, kind } of section.lines) {
    const item = listItem(text);
    const entry = item ?? text.trim();
    if (/^[-*_]{3,}$/.test(entry)) isInDoubt = false;
    if (kind === "comment" || kind === "fence" || /^(?:[-*_]{3,}$|$)/.test(entry)) continue;
    const isLabel = /^#|:[*_]*$/.test(entry) || BOLD_LABEL.test(entry);
    const isProse =
      item === null && kind === "text" && (!/[`*/]|^\S*\.\w+$/.test(entry) || !patternsIn(entry));
    if (isLabel || isProse) {
      const isSentence = kind === "code" || (!isLabel && /[.!,]|\S+(?: \S+){6}/.test(entry));
      const isClear = isSentence ? !mayTurnList(entry) : labelsSkipped(entry);
      isInDoubt = !isClear || (isInDoubt && !isLabel);
      if (!isClear || (!isLabel && /[`*/]/.test(entry))) {
        file.warnings.push(unreadable(number, entry, "only a list of the patterns to skip"));
      }
      continue;
    }
    if (isInDoubt) continue;
    const patterns = patternsIn(entry);
    if (!patterns) file.warnings.push(unreadable(number, entry, "one pattern in backticks"));
    for (const pattern of patterns ?? []) {
      const problem =
        skip.length < MAX_SKIP_PATTERNS
          ? writtenProblem(pattern)
          : `is past the limit of ${MAX_SKIP_PATTERNS} patterns`;
      if (problem) file.warnings.push(`line ${number}: "${shorten(pattern, 80)}" ${problem}.`);
      else skip.push(pattern);
    }
  }
  if (skip.length > 0) file.stated.skip = skip;
}

function readFocus(file: PolicyFile, section: Section): void {
  const focus = file.stated.focus ?? [];
  let length = focus.reduce((total, item) => total + item.length + 3, 0);
  for (const { text, line } of paragraphsOf(section.lines)) {
    if (/^[-*_]{3,}$/.test(text)) continue;
    length += text.length + 3;
    if (length > MAX_FOCUS_CHARS) {
      file.warnings.push(`line ${line}: Focus stops here, at ${MAX_FOCUS_CHARS} characters.`);
      break;
    }
    focus.push(text);
  }
  if (focus.length > 0) file.stated.focus = focus;
}

const READERS: Partial<Record<Topic, (text: string) => SentenceMeaning>> = {
  severity: readSeverity,
  noise: readNoise,
  gate: readGate,
};

/** Under a heading that names two topics, a sentence need only make sense for one. */
function readSection(file: PolicyFile, { topics, section }: TopicSection): void {
  const readers = topics.flatMap((topic) => READERS[topic] ?? []);
  if (topics.includes("skip")) readSkip(file, section);
  if (topics.includes("focus")) readFocus(file, section);
  if (readers.length === 0) return;
  readSentences(file, section, (text) => {
    const readings = readers.map((read) => read(text));
    return readings.find((reading) => reading && "sets" in reading) ?? readings[0] ?? null;
  });
}

function sizeOf({ stated, warnings }: PolicyFile): number {
  const entries = (stated.skip?.length ?? 0) + (stated.focus?.length ?? 0);
  return Object.keys(stated).length + entries + warnings.length;
}

export function parsePolicyFile(markdown: string): PolicyFile {
  const file: PolicyFile = { stated: {}, warnings: [] };
  const { sections, unclosed } = outlineOf(markdown.replace(BOLD_TOPIC, "## $1"));
  const found = topicSections(file, sections);
  for (const { topics, section } of found) {
    const before = sizeOf(file);
    readSection(file, { topics, section });
    if (sizeOf(file) > before || paragraphsOf(section.lines).length === 0) continue;
    const title = shorten(section.title, 80);
    file.warnings.push(`line ${section.line}: nothing under "${title}" reads as a setting.`);
  }
  for (const { number, text, kind } of sections.flatMap(({ lines }) => lines)) {
    if (kind !== "text" || !/^\s*#+(?:\p{L}| +\p{L})/u.test(text)) continue;
    if (topicsOf(text).length > 0) {
      file.warnings.push(unreadable(number, text.trim(), 'a heading as "## Title", not indented'));
    }
  }
  if (!sections.some(({ title }) => topicsOf(title).length > 0) && markdown.trim() !== "") {
    file.warnings.push(
      "no heading names Severity, Noise, Skip, Focus or Gate, so it sets nothing.",
    );
  }
  if (unclosed) file.warnings.push(`line ${unclosed.line}: this ${unclosed.what} is never closed.`);
  return file;
}
