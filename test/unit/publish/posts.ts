import type { Coverage } from "../../../src/contract/run-output.ts";
import type { ReviewPost } from "../../../src/findings/publish/posts.ts";
import type { ChangedFile } from "../../../src/platform/diff/changed-file.ts";

export const HEAD = "9c1e07b".padEnd(40, "0");

export function coverage(changes: Partial<Coverage> = {}): Coverage {
  return { totalFiles: 1, reviewedFiles: 1, skipped: [], unread: [], unlistedFiles: 0, ...changes };
}

export function changedFile(path: string, patch: string | null): ChangedFile {
  const counts = { additions: 1, deletions: 0 };
  return { path, patch, previousPath: null, status: "modified", blobSha: null, ...counts };
}

export function finding(
  changes: Partial<ReviewPost["findings"][number]> = {},
): ReviewPost["findings"][number] {
  return {
    number: 1,
    path: "a.ts",
    line: 1,
    endLine: null,
    quote: "",
    severity: "medium",
    category: "correctness",
    title: "The total is off by one",
    body: "The loop skips the last item.",
    suggestion: null,
    confidence: 0.9,
    rationale: "",
    rule: null,
    criticalPath: null,
    replyTo: null,
    reopened: false,
    ...changes,
  };
}

export function reviewPost(changes: Partial<ReviewPost> = {}): ReviewPost {
  return {
    runId: "run-1",
    round: 1,
    headSha: HEAD,
    reviewedSince: null,
    files: [],
    summary: { assessment: "One thing to mend.", explainer: "", analysis: "" },
    findings: [],
    fixed: [],
    stillOpen: [],
    gate: null,
    pull: { url: "https://github.example/acme/shop/pull/4", handle: "winnow" },
    hidden: {},
    coverage: coverage(),
    shortfall: null,
    banners: [],
    footnotes: [],
    postedBy: null,
    ...changes,
  };
}
