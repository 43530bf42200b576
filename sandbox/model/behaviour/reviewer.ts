import { countOf } from "../../../src/platform/text/lines.ts";
import { type Behaviour, STAND_IN, type ToolUse } from "./behaviour.ts";
import { type FileInDiff, filesInDiff, lookAround, rowsRead } from "./code-view.ts";
import { findByPatterns } from "./patterns.ts";
import type { Script, ScriptedFinding } from "./script.ts";
import type { Transcript } from "./transcript.ts";

function roleFor({ category }: ScriptedFinding): string {
  if (category === "security") return "security";
  return category === "maintainability" ? "docs and best practices" : "correctness";
}

/** However the review is shared out, each finding falls to exactly one conversation. */
function myFindings(
  { prompt }: Transcript,
  files: FileInDiff[],
  script: Script,
): ScriptedFinding[] {
  const task = prompt.slice(prompt.lastIndexOf("# Your task"));
  const role = /Your role: ([^.]+)\./.exec(task)?.[1];
  if (!script.findings) {
    return findByPatterns(files).filter((finding) => !role || roleFor(finding) === role);
  }
  const part = /^# Diff, part (\d+) of \d+$/m.exec(prompt)?.[1] ?? "1";
  return part === "1" && (!role || role === "correctness") ? script.findings : [];
}

/** Null while some line of it has not been seen. */
function quoteFor(
  finding: ScriptedFinding,
  transcript: Transcript,
  files: FileInDiff[],
): string | null {
  const { path, line, quote } = finding;
  const file = files.find((each) => each.path === path);
  if (quote !== undefined || !line || file?.status === "removed") return quote ?? "";
  const seen = new Map(
    [...(file?.rows ?? []), ...rowsRead(transcript, path).rows].map((row) => [row.line, row.text]),
  );
  const length = Math.max(finding.end_line ?? line, line) - line + 1;
  const lines = Array.from({ length }, (_, index) => seen.get(line + index));
  return lines.includes(undefined) ? null : lines.join("\n");
}

/** For each file, a read from the first flagged line that is unseen and was not asked for yet. */
function missingReads(unquoted: ScriptedFinding[], { calls }: Transcript): ToolUse[] {
  const untried = unquoted.filter(
    ({ path, line }) =>
      !calls.some(
        ({ input }) => input.path === path && input.start_line === line && !input.end_line,
      ),
  );
  return Array.from(
    Map.groupBy(untried, ({ path }) => path),
    ([path, findings]) => ({
      name: "read_file",
      input: { path, start_line: Math.min(...findings.map(({ line }) => line ?? 1)) },
    }),
  );
}

function commentFor(finding: ScriptedFinding, quote: string, notice: string): object {
  return {
    path: finding.path,
    line: finding.line ?? null,
    end_line: finding.end_line ?? null,
    quote,
    severity: finding.severity ?? "medium",
    category: finding.category ?? "correctness",
    title: finding.title ?? finding.body ?? "",
    body: finding.body ?? "",
    suggestion: finding.suggestion ?? null,
    rationale: notice,
    confidence: finding.confidence ?? 0.9,
    rule: finding.rule ?? null,
    critical_path: finding.critical_path ?? null,
    reply_to: finding.reply_to ?? null,
  };
}

export const reviewer: Behaviour = {
  answersWith: "comments",
  move(transcript, script) {
    const look = lookAround(transcript, script, script.findings ? 0 : 1);
    if (look) return look;

    const files = filesInDiff(transcript);
    const quoted = myFindings(transcript, files, script).map((finding) => ({
      finding,
      quote: quoteFor(finding, transcript, files),
    }));
    const unquoted = quoted.filter(({ quote }) => quote === null).map(({ finding }) => finding);
    const tools = missingReads(unquoted, transcript);
    if (tools.length > 0 && !transcript.mustAnswer) return { tools };

    const { notice = STAND_IN } = script;
    return {
      answer: {
        comments: quoted.map(({ finding, quote }) => commentFor(finding, quote ?? "", notice)),
        assessment: notice,
        explainer: `The stand-in model was shown changes to ${countOf(files.length, "file")}.`,
        analysis:
          "The stand-in model matched added lines one at a time. It did not trace any logic.",
      },
    };
  },
};
