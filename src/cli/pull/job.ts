import { appendFileSync } from "node:fs";

import { sanitiseLine } from "../../findings/publish/sanitise.ts";
import { collapseSpace } from "../../platform/text/lines.ts";
import { LOCAL_MARKDOWN } from "../local/report.ts";

// A step of GitHub Actions reports through two files that its runner names.

export interface JobOutputs {
  status: "complete" | "partial" | "skipped" | "failed";
  findings?: number;
  "new-findings"?: number;
  blocking?: number;
  posted: boolean;
  "review-url"?: string;
  "cost-usd"?: number;
  "sarif-file"?: string;
}

export function isJob(): boolean {
  return Boolean(process.env.GITHUB_STEP_SUMMARY || process.env.GITHUB_OUTPUT);
}

export function reportToJob(summary: string, outputs: JobOutputs): void {
  const { GITHUB_STEP_SUMMARY, GITHUB_OUTPUT } = process.env;
  if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, `${summary}\n`);
  const lines = Object.entries(outputs).map(
    ([name, value]) => `${name}=${collapseSpace(String(value ?? ""))}\n`,
  );
  if (GITHUB_OUTPUT) appendFileSync(GITHUB_OUTPUT, lines.join(""));
}

export function reportNoReview(status: "skipped" | "failed", reason: string): void {
  const heading = `## Winnow review: ${status === "failed" ? "Failed" : "Skipped"}`;
  reportToJob(`${heading}\n\n${sanitiseLine(reason, LOCAL_MARKDOWN)}`, { status, posted: false });
}
