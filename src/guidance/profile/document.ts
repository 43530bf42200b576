import { MAX_PATH_CHECKS, MAX_PROFILE_PATHS, type Profile } from "../../contract/guidance.ts";
import { collapseSpace, shorten } from "../../platform/text/lines.ts";
import { patternProblem } from "../../platform/text/path-matcher.ts";
import { lineFault } from "../line-fault.ts";
import { listItem, outlineOf, paragraphsOf, plainTitle, type Section } from "../outline.ts";
import { barePattern, insideBackticks } from "../pattern-list.ts";

const TITLES: Record<keyof Profile, string> = {
  summary: "Summary",
  critical_paths: "Critical paths",
  risk_paths: "Risk paths",
  review_rules: "Review rules",
  do_not_flag: "Do not flag",
};

/** One line that reads back as text, whatever it starts with. */
function prose(text: string): string {
  const line = collapseSpace(text);
  return /^(?:[#<\\]|```|~~~)/.test(line) || listItem(line) !== null ? `\\${line}` : line;
}

function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${prose(item)}`).join("\n");
}

export function writeProfile(profile: Profile): string {
  const blocks = [
    "# Repository profile",
    `## ${TITLES.summary}`,
    prose(profile.summary),
    `## ${TITLES.critical_paths}`,
    ...profile.critical_paths.flatMap(({ glob, why, checks }) => [
      `### \`${glob}\``,
      prose(why),
      bullets(checks),
    ]),
    `## ${TITLES.risk_paths}`,
    bullets(profile.risk_paths.map(({ label, glob }) => `${label}: \`${glob}\``)),
    `## ${TITLES.review_rules}`,
    bullets(profile.review_rules),
    `## ${TITLES.do_not_flag}`,
    bullets(profile.do_not_flag),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function entriesOf({ lines }: Section): ReturnType<typeof paragraphsOf> {
  const fence = lines.find(({ kind }) => kind === "fence");
  if (fence)
    throw lineFault(fence.number, "a profile holds paragraphs and bullets, not code blocks");
  return paragraphsOf(lines).map((entry) => ({ ...entry, text: entry.text.replace(/^\\/, "") }));
}

function checkedGlob(written: string, line: number): string {
  const glob = insideBackticks(written) ?? barePattern(written);
  const problem = glob.includes("`") ? "must be one pattern" : patternProblem(glob);
  if (problem) throw lineFault(line, `"${shorten(written, 80)}" ${problem}`);
  return glob;
}

function criticalPathOf(section: Section): Profile["critical_paths"][number] {
  const entries = entriesOf(section);
  const checks = entries.filter(({ isItem }) => isItem).map(({ text }) => text);
  const why = entries.filter(({ isItem }) => !isItem).map(({ text }) => text);
  if (checks.length > MAX_PATH_CHECKS) {
    throw lineFault(section.line, `a critical path has at most ${MAX_PATH_CHECKS} checks`);
  }
  return { glob: checkedGlob(section.title, section.line), why: why.join(" "), checks };
}

function riskPathOf({ text, line }: { text: string; line: number }): Profile["risk_paths"][number] {
  const quote = text.endsWith("`") ? text.lastIndexOf("`", text.length - 2) : text.length;
  const colon = text.lastIndexOf(":", quote);
  if (colon < 1) throw lineFault(line, 'write a risk path as "- Label: `glob`"');
  return {
    label: text.slice(0, colon).trim(),
    glob: checkedGlob(text.slice(colon + 1).trim(), line),
  };
}

function partNamed(title: string): keyof Profile | undefined {
  const parts = ["summary", "critical_paths", "risk_paths", "review_rules", "do_not_flag"] as const;
  return parts.find((part) => plainTitle(part) === plainTitle(title));
}

/** Throws `invalid` with the line and the reason. */
export function readProfile(markdown: string): Profile {
  const { sections, unclosed } = outlineOf(markdown);
  if (unclosed) throw lineFault(unclosed.line, `this ${unclosed.what} is never closed`);
  const profile: Profile = {
    summary: "",
    critical_paths: [],
    risk_paths: [],
    review_rules: [],
    do_not_flag: [],
  };
  const known = `The sections are: ${Object.values(TITLES).join(", ")}`;
  let part: keyof Profile | undefined;

  for (const section of sections) {
    if (section.level > 2) {
      if (part !== "critical_paths" || section.level > 3) {
        throw lineFault(section.line, "the only subheadings are the ### globs of Critical paths");
      }
      profile.critical_paths.push(criticalPathOf(section));
    } else {
      part = partNamed(section.title);
      const entries = entriesOf(section);
      const texts = entries.map(({ text }) => text);
      if (part === "summary") profile.summary = [profile.summary, ...texts].join(" ").trim();
      else if (part === "risk_paths") profile.risk_paths.push(...entries.map(riskPathOf));
      else if (part && part !== "critical_paths") profile[part].push(...texts);
      else if (part && entries[0]) throw lineFault(entries[0].line, "put this under a ### glob");
      else if (entries[0] || (!part && section.level === 2)) {
        throw lineFault(entries[0]?.line ?? section.line, `this is in no known section. ${known}`);
      }
    }
    if (Math.max(profile.critical_paths.length, profile.risk_paths.length) > MAX_PROFILE_PATHS) {
      throw lineFault(
        section.line,
        `a profile has at most ${MAX_PROFILE_PATHS} paths of each kind`,
      );
    }
  }
  return profile;
}
