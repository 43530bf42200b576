import { shorten } from "../../platform/text/lines.ts";
import type { Surroundings } from "../input.ts";
import { fencedRecords, paragraphs, section } from "./listing.ts";

const MOST = { issues: 5, comments: 15, checks: 8 };
const MOST_CHARS = { title: 200, issue: 3000, comment: 600, summary: 800 };

const ABOUT_ISSUES =
  "The pull request claims to close these. A requirement that one of them states and that the " +
  "whole change does not meet is a finding, unless the description or the discussion defers it. " +
  "Put it on the changed file where the work belongs, and quote the requirement.";
const ABOUT_CHECKS =
  "These failed on the head. Use them to find a fault in the change; that a check failed is no finding.";

/** The part of it that a prompt has room for, which is also all that a run stores. */
export function bounded({ issues, discussion, failedChecks }: Surroundings): Surroundings {
  return {
    issues: issues.slice(0, MOST.issues).map(({ number, title, body }) => ({
      number,
      title: shorten(title, MOST_CHARS.title),
      body: shorten(body, MOST_CHARS.issue),
    })),
    discussion: discussion
      .slice(-MOST.comments)
      .map(({ author, body }) => ({ author, body: shorten(body, MOST_CHARS.comment) })),
    failedChecks: failedChecks.slice(0, MOST.checks).map(({ name, summary }) => ({
      name: shorten(name, MOST_CHARS.title),
      summary: shorten(summary, MOST_CHARS.summary),
    })),
  };
}

function recordsSection(
  heading: string,
  about: string,
  label: string,
  records: readonly object[] = [],
): string {
  return records.length === 0
    ? ""
    : section(heading, paragraphs(about, fencedRecords(label, records)));
}

/** The judge is given only these: it checks what a finding says of an issue, and hears no pleas. */
export function issuesSection(surroundings?: Surroundings): string {
  return recordsSection("Issues that it closes", ABOUT_ISSUES, "issues", surroundings?.issues);
}

export function surroundingsSections(surroundings?: Surroundings): string {
  return paragraphs(
    issuesSection(surroundings),
    recordsSection("Discussion so far", "", "discussion", surroundings?.discussion),
    recordsSection("Failed checks", ABOUT_CHECKS, "checks", surroundings?.failedChecks),
  );
}
