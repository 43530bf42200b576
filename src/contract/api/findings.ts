import { z } from "zod";

import { endpoint, pageInput, pageOutput, PullNumber, RepoName, Timestamp } from "../endpoint.ts";
import { FindingContent } from "../finding-content.ts";
import { VerdictView } from "../verdict.ts";
import { Category, FindingStatus, HiddenBy, Severity } from "../vocabulary.ts";

export const FindingView = z.object({
  id: z.string(),
  label: z.string().describe("F3"),
  repo: z.string(),
  number: PullNumber,
  ...FindingContent.omit({ replyTo: true }).shape,
  revision: z.string().describe("Changes whenever its wording, severity or suggestion does"),
  status: FindingStatus,
  isProtected: z.boolean(),
  hiddenBy: HiddenBy.nullable(),
  hiddenReason: z.string().nullable(),
  hiddenRef: z.string().nullable().describe("The learning, verdict or decision that hid it"),
  runId: z.string().describe("The latest run that offered or hid it"),
  url: z.string().nullable().describe("Its comment on GitHub"),
  postedAt: Timestamp.nullable(),
  createdAt: Timestamp,
});
export type FindingView = z.infer<typeof FindingView>;

export const RatedFinding = FindingView.extend({
  verdicts: z.array(VerdictView).describe("Each rater's latest, oldest first"),
});
export type RatedFinding = z.infer<typeof RatedFinding>;

export const listFindings = endpoint({
  method: "GET",
  path: "/findings",
  summary: "List findings: a pull request's by number, or else newest first",
  input: z.strictObject({
    repo: RepoName.optional(),
    number: PullNumber.optional(),
    status: z
      .enum([...FindingStatus.options, "standing"])
      .optional()
      .describe("`standing` is open or staged"),
    severity: Severity.optional(),
    category: Category.optional(),
    search: z
      .string()
      .trim()
      .max(200)
      .optional()
      .describe("Words of the title or the path, or F3, src/cart.ts:25 or acme/shop#4"),
    ...pageInput,
  }),
  output: z.object({ findings: z.array(RatedFinding), ...pageOutput }),
});

export const exportSarif = endpoint({
  method: "GET",
  path: "/findings.sarif",
  summary: "Export open and staged findings as SARIF 2.1.0, for GitHub code scanning",
  input: z.strictObject({ repo: RepoName, number: PullNumber.optional() }),
  output: z.looseObject({ version: z.literal("2.1.0") }),
  contentType: "application/sarif+json",
});
