import { AUDIT_EVERY } from "../preference/track-record.ts";

const LATEST = 3;
const KEPT_TO_RETIRE = 2;

/** What an automatic learning has done in reviews. */
export interface LiveRecord {
  /** The findings that it hid or would have hidden. */
  matched: number;
  /** For each of those that the team saw and decided, oldest first, whether it was kept. */
  wasKept: boolean[];
}

export const RETIRED_BY_AUDIT = `The team kept ${KEPT_TO_RETIRE} of the latest ${LATEST} findings that it would have hidden.`;

/** Whether the next finding that a learning would hide is shown. After a kept one, each is. */
export function isAuditDue({ matched, wasKept }: LiveRecord): boolean {
  return wasKept.at(-1) === true || (matched + 1) % AUDIT_EVERY === 0;
}

export function hasFailedAudits({ wasKept }: LiveRecord): boolean {
  return wasKept.slice(-LATEST).filter(Boolean).length >= KEPT_TO_RETIRE;
}
