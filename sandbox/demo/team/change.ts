import type { Category, Severity } from "../../../src/contract/vocabulary.ts";
import type { ScriptedFinding } from "../../model/behaviour/script.ts";

export type Member = "owner" | "writer" | "writer2";

/** What the stand-in model is scripted to say about a line, and what the team then does. */
export interface Remark {
  /** Code that stands on the flagged line, and on no earlier one. */
  at: string;
  kind: `${Severity} ${Category}`;
  title: string;
  body: string;
  /** Takes the place of `at`, as a suggestion. */
  fix?: string;
  /** `dropped` is left unticked in staging. For `fixed`, the author pushes the suggestion. */
  fate?: "dropped" | "fixed";
  /** Why it is dropped, as whoever posts the review tells Winnow. */
  because?: string;
  editedTo?: string;
}

export interface SampleFile {
  path: string;
  text: string;
  remarks?: Remark[];
}

export interface Change {
  repo: string;
  author: Member;
  title: string;
  body: string;
  files: SampleFile[];
}

const CRITICAL_FOLDERS = ["src/billing/", "src/webhooks/"];

function scripted({ path, text }: SampleFile, remark: Remark): ScriptedFinding {
  const { at, kind, title, body, fix } = remark;
  const lines = text.split("\n");
  const index = lines.findIndex((line) => line.includes(at));
  if (index < 0) throw new Error(`The sample's ${path} does not hold ${at}.`);
  const [severity, category] = kind.split(" ");
  const folder = CRITICAL_FOLDERS.find((critical) => path.startsWith(critical));
  return {
    path,
    line: index + 1,
    severity,
    category,
    title,
    body,
    suggestion: fix && lines[index]?.replace(at, () => fix),
    critical_path: folder && `${folder}**`,
  };
}

export function findingsIn({ files }: Change): ScriptedFinding[] {
  return files.flatMap((file) => (file.remarks ?? []).map((remark) => scripted(file, remark)));
}

export function remarksIn({ files }: Change): Remark[] {
  return files.flatMap(({ remarks = [] }) => remarks);
}

export function textsOf({ files }: Change): Record<string, string> {
  return Object.fromEntries(files.map(({ path, text }) => [path, text]));
}

/** The files once their author has made the fixes. */
export function fixedTextsOf({ files }: Change): Record<string, string> {
  const fixed = files.map(({ path, text, remarks = [] }): [string, string] => [
    path,
    remarks
      .filter(({ fate }) => fate === "fixed")
      .reduce((code, { at, fix = at }) => code.replace(at, () => fix), text),
  ]);
  return Object.fromEntries(fixed);
}
