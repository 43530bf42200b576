import { z } from "zod";

import { endpoint, pageInput, pageOutput, RepoName, Timestamp } from "../endpoint.ts";
import { HistoryRow } from "../history.ts";
import { Category, Severity } from "../vocabulary.ts";

export const MAX_ROWS_PER_IMPORT = 200;

export const ImportStatus = z.enum(["running", "waiting", "done", "failed"]);
export type ImportStatus = z.infer<typeof ImportStatus>;

export const ImportView = z.object({
  repo: z.string(),
  status: ImportStatus.describe("`waiting` is for GitHub's rate limit"),
  since: Timestamp.describe("Pull requests closed before this are passed over"),
  pulls: z.int().describe("Closed pull requests read so far"),
  threads: z.int().describe("Review threads read so far"),
  imported: z.int().describe("Decisions that were not in the log before"),
  budgetUsd: z.number().describe("What reading replies may cost"),
  repliesRead: z.int(),
  threadsUnread: z.int().describe("Threads whose replies a budget or a cap did not reach"),
  resumesAt: Timestamp.nullable(),
  error: z.string().nullable().describe("Why the last step failed"),
  startedAt: Timestamp,
  updatedAt: Timestamp,
});
export type ImportView = z.infer<typeof ImportView>;

export const startImport = endpoint({
  method: "POST",
  path: "/history/import",
  summary: "Import a repository's past review threads, or resume an import that has not finished",
  input: z.strictObject({
    repo: RepoName,
    days: z
      .int()
      .min(1)
      .max(7300)
      .default(365)
      .describe("How far back. A resumed one keeps its own"),
    budgetUsd: z
      .number()
      .min(0)
      .max(1000)
      .default(0)
      .describe(
        "What a model may cost to read replies. With 0 it reads none. A resumed one keeps its own",
      ),
  }),
  output: z.object({ import: ImportView }),
});

export const listImports = endpoint({
  method: "GET",
  path: "/history/imports",
  summary: "Show the progress of each repository's latest import",
  input: z.strictObject({ repo: RepoName.optional() }),
  output: z.object({ imports: z.array(ImportView) }),
});

export const ImportedRow = HistoryRow.refine(
  ({ title = "", body }) => (title + body).trim() !== "",
  {
    path: ["body"],
    message: "is empty, so there is nothing to learn from",
  },
);

export const importRows = endpoint({
  method: "POST",
  path: "/history/rows",
  summary: "Import rows of a history file, oldest first. Sending a row again changes nothing",
  input: z.strictObject({
    repo: RepoName.optional().describe("Files every row here, whatever repository it names"),
    rows: z.array(ImportedRow).min(1).max(MAX_ROWS_PER_IMPORT),
  }),
  output: z.object({
    imported: z.int(),
    known: z.int().describe("Rows that were in the log already"),
  }),
});

export const removeRows = endpoint({
  method: "POST",
  path: "/history/rows/remove",
  summary: "Undo an import: take these rows of a history file out of the log again",
  input: z.strictObject({
    repo: RepoName.optional().describe("Where they were filed, if not under their own repository"),
    rows: z.array(HistoryRow).min(1).max(MAX_ROWS_PER_IMPORT),
  }),
  output: z.object({ removed: z.int() }),
});

/** A line of a history file, as it is written. */
export const ExportedRow = z.object({
  id: z.string(),
  repo: z.string(),
  pr: z.int(),
  time: Timestamp,
  path: z.string().optional(),
  line: z.int().optional(),
  severity: Severity,
  category: Category,
  title: z.string(),
  body: z.string(),
  outcome: z.enum(["kept", "edited", "dropped"]),
  reason: z.string().optional(),
  note: z.string().optional(),
});
export type ExportedRow = z.infer<typeof ExportedRow>;

export const exportRows = endpoint({
  method: "GET",
  path: "/history/rows",
  summary: "Export each decided finding as a row of a history file, oldest first",
  input: z.strictObject({ repo: RepoName.optional(), ...pageInput }),
  output: z.object({ rows: z.array(ExportedRow), ...pageOutput }),
});
