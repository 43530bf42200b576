import type { RunStatus } from "./vocabulary.ts";

interface Ending {
  status: RunStatus;
  reason: string | null;
}

// The statuses of a run are public and have no "rejected", so its reason tells it from a skipped one.

const REJECTED = " rejected it.";

export function rejectedBy(login: string): Ending {
  return { status: "skipped", reason: login + REJECTED };
}

export function wasRejected({ status, reason }: Ending): boolean {
  return status === "skipped" && reason !== null && reason.endsWith(REJECTED);
}
