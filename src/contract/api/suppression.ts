import { z } from "zod";

import { endpoint, RepoName } from "../endpoint.ts";
import { FindingContent } from "../finding-content.ts";
import { HiddenBy, Severity } from "../vocabulary.ts";

export const MAX_CHECKED_FINDINGS = 100;

export const checkSuppression = endpoint({
  method: "POST",
  path: "/findings/suppressed",
  summary: "Say which of some findings repeat one that a person rejected. Nothing is stored",
  input: z.strictObject({
    repo: RepoName,
    findings: z.array(FindingContent).max(MAX_CHECKED_FINDINGS),
    authorId: z
      .int()
      .optional()
      .describe("The pull request's author, whose own rejections hide nothing that blocks"),
    blockOn: z.array(Severity).default([]),
  }),
  output: z.object({
    hidings: z
      .array(z.object({ by: HiddenBy, reason: z.string(), ref: z.string().nullable() }).nullable())
      .describe("For each finding, why it is hidden, or null"),
  }),
});
