import { type Account, Cause, type Effort, type Verb } from "../contract/vocabulary.ts";

/** One or more triggers that a single run will answer. */
export interface Ask {
  runId: string;
  verb: Verb;
  cause: Cause;
  /** Who mentioned us or made the request. */
  by: (Account & { isAgent: boolean }) | null;
  /** What they want to know, and the review thread in which they asked. */
  question?: { text: string; threadId: number | null } | null;
  effort: Effort | null;
  model: string | null;
  /** Least time since the pull request's last admitted run. */
  paceMs: number;
  /** When the latest of its triggers arrived. */
  askedAt: number;
  /** The run of this verb that was under way when every folded mention arrived. */
  during: string | null;
  /** An earlier run for this ask was dropped because the head moved. That happens only once. */
  wasOvertaken: boolean;
  /** The run exists already, with stored output, and only its post is tried again. */
  resumes: boolean;
}

export function newAsk(fields: Pick<Ask, "verb" | "cause"> & Partial<Ask>): Ask {
  return {
    runId: crypto.randomUUID(),
    by: null,
    effort: null,
    model: null,
    paceMs: 0,
    askedAt: Date.now(),
    during: null,
    wasOvertaken: false,
    resumes: false,
    ...fields,
  };
}

/** A request folds only with its like: its staged result would leave a mention unanswered. */
export function canFold(a: Ask, b: Ask): boolean {
  if (a.runId === b.runId) return true;
  if (a.verb !== b.verb || a.resumes || b.resumes || a.question) return false;
  if (a.cause !== "request" && b.cause !== "request") return true;
  return (
    a.cause === b.cause && a.effort === b.effort && a.model === b.model && a.by?.id === b.by?.id
  );
}

function strength(ask: Ask): number {
  return Cause.options.indexOf(ask.cause);
}

export function fold(earlier: Ask, later: Ask): Ask {
  const stronger = strength(later) > strength(earlier) ? later : earlier;
  const bothMentions = earlier.cause === "mention" && later.cause === "mention";
  return {
    ...stronger,
    runId: earlier.runId,
    paceMs: Math.min(earlier.paceMs, later.paceMs),
    askedAt: Math.max(earlier.askedAt, later.askedAt),
    during: bothMentions && earlier.during !== later.during ? null : stronger.during,
    wasOvertaken: earlier.wasOvertaken || later.wasOvertaken,
  };
}
