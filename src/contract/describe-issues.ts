import type { z } from "zod";

const MAX_ISSUES_SHOWN = 5;

function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => `${[...issue.path, key].join(".")}: unknown key`).join("; ");
  }
  return issue.path.length > 0 ? `${issue.path.join(".")}: ${issue.message}` : issue.message;
}

/** One line that names each offending key. */
export function describeIssues(error: z.ZodError): string {
  return error.issues.slice(0, MAX_ISSUES_SHOWN).map(describeIssue).join("; ");
}
