import type { InvariantName } from "./invariants/catalog.ts";
import type { Focus, Kind } from "./plan.ts";

export interface Plant {
  /** The one that must catch it. */
  invariant: InvariantName;
  /** What the mutated Worker gets wrong. */
  fault: string;
  file: string;
  /** An expression that the file holds once, and the one that takes its place. */
  from: string;
  to: string;
  focus: Focus;
}

const MODEL_DOWN: Focus["conditions"] = { outage: { service: "model", status: 504 } };

/** Every invariant has a plant of its own name, and some have a second. */
export const PLANTS: Record<InvariantName, Plant> & Record<string, Plant> = {
  answered: {
    invariant: "answered",
    fault: "A run that ends takes the waiting triggers with it",
    file: "src/pulls/transition.ts",
    from: "{ ...state, lease: null, job: null }",
    to: "{ ...state, lease: null, job: null, waiting: [] }",
    focus: { kinds: ["askDescription", "askDescription", "askReview"] },
  },
  "answered-once": {
    invariant: "answered-once",
    fault: "An answer that is sent again does not look for itself in the thread",
    file: "src/findings/publish/publish-notice.ts",
    from: "await replyOnce(target, { threadId, body, marker }, await listOwnThreadComments(target))",
    to: "await replyOnce(target, { threadId, body, marker }, [])",
    focus: { kinds: ["push", "reply", "reply", "reply", "reply", "race", "race"] },
  },
  "outlasts-outages": {
    invariant: "outlasts-outages",
    fault: "A run does not wait for a failing service",
    file: "src/pipeline/consume.ts",
    from: "await waitOutOutage(turn, error)",
    to: "false",
    focus: { kinds: ["open", "open", "open", "open"], conditions: MODEL_DOWN },
  },
  "costly-outage": {
    invariant: "outlasts-outages",
    fault: "Every waiting run goes on calling a model that is down",
    file: "src/spend/book/calls.ts",
    from: "ifHeldBack(sql, request, now)",
    to: "undefined",
    focus: { kinds: Array<Kind>(8).fill("open"), conditions: MODEL_DOWN },
  },
  "posted-once": {
    invariant: "posted-once",
    fault: "A retry does not look for its marker",
    file: "src/pulls/runs/store.ts",
    from: "row?.attempts !== 1",
    to: "false",
    focus: { kinds: ["open", "loseReview", "loseReview"] },
  },
  "paid-once": {
    invariant: "paid-once",
    fault: "A resumed run overlooks some of its journal",
    file: "src/pulls/runs/journal.ts",
    from: "stored !== undefined",
    to: "stored !== undefined && Math.random() < 0.6",
    focus: { kinds: ["open", "open", "handOver"] },
  },
  "within-caps": {
    invariant: "within-caps",
    fault: "A shared cap counts open reservations, and not what was spent",
    file: "src/spend/book/totals.ts",
    from: "spent + reserved",
    to: "reserved",
    focus: { kinds: Array<Kind>(14).fill("open"), conditions: { tightCap: "daily_usd" } },
  },
  settled: {
    invariant: "settled",
    fault: "A call that was cut off, or whose usage is unknown, is never settled",
    file: "src/spend/book/calls.ts",
    from: "!call || call.cost !== null",
    to: '!call || call.cost !== null || settlement.kind === "unknown"',
    focus: { kinds: ["open", "spoilAnswer", "spoilAnswer"] },
  },
  "totals-match": {
    invariant: "totals-match",
    fault: "A finding's new decision does not take back what its earlier ones counted for",
    file: "src/learning/decisions/log.ts",
    from: "countInto(changes, earlier, -1)",
    to: "undefined",
    focus: { kinds: ["open", "feedback", "feedback"] },
  },
  "never-steered": {
    invariant: "never-steered",
    fault: "Guidance is read from the pull request's head",
    file: "src/guidance/gather.ts",
    from: "await branchTip(client, base.baseRef)",
    to: "(await client.api.request(`GET /repos/${repository.name}/pulls/${base.number}`)).data.head.sha",
    focus: { kinds: ["steer", "steer"] },
  },
  "never-hidden": {
    invariant: "never-hidden",
    fault: "Any finding may be hidden, on any grounds",
    file: "src/engine/may-hide.ts",
    from: 'isProtected(finding) && !(grounds.kind === "merge" && isProtected(grounds.other))',
    to: '(grounds = { kind: "overstated" }, false)',
    focus: { kinds: ["pushCommon", "pushCommon"] },
  },
  "never-falsely-clean": {
    invariant: "never-falsely-clean",
    fault: "The gate takes a failed review for a finished one",
    file: "src/findings/gate/result.ts",
    from: "`The review of this head failed. ${run.reason}`",
    to: "null",
    focus: { kinds: ["open", "spoilAnswer", "spoilAnswer"] },
  },
  "skipped-by-name": {
    invariant: "never-falsely-clean",
    fault: "A new file is skipped because its own name says that it is generated",
    file: "src/engine/survey/skip.ts",
    from: 'byName === "lockfile" ? byName : null',
    to: "byName",
    focus: { kinds: ["disguise", "disguise", "disguise"] },
  },
};
