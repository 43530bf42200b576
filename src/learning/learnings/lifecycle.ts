import { SECOND } from "../../platform/time.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import { type Learning, LIFETIME, statusOf } from "./learning.ts";
import type { Vote } from "./tables.ts";

export type Wording = Pick<Learning, "text" | "scope" | "kind">;
export type LearningState = Pick<
  Learning,
  "state" | "reason" | "proposal" | "confirmation" | "expiresAt"
>;

export function isSamePull(a: PullKey | null | undefined, b: PullKey): boolean {
  return a?.repositoryId === b.repositoryId && a.number === b.number;
}

/** GitHub dates things to the second, so within one it cannot say which came first. */
export function isClearlyBefore(githubTime: number, time: number): boolean {
  return githubTime + SECOND <= time;
}

function activated(confirmation: Vote | null, expiresAt: number): LearningState {
  return { state: "active", reason: null, proposal: null, confirmation, expiresAt };
}

/** The state of a new or reworded learning. A job, which has no vote, needs no confirmation. */
export function initialState(vote: Vote | null, now: number): LearningState {
  const expiresAt = now + LIFETIME;
  if (!vote?.isAgent) return activated(vote, expiresAt);
  return { state: "candidate", reason: null, proposal: vote, confirmation: null, expiresAt };
}

/** What someone stopped, or what only a person may add, no number of agents brings into force. */
function needsPerson({ state, level }: Learning): boolean {
  return state === "off" || state === "suspended" || level === "pull_request";
}

function isSecondVote(proposal: Vote, { account, pull }: Vote): boolean {
  return account.id !== proposal.account.id && pull !== null && !isSamePull(proposal.pull, pull);
}

export function afterUp(learning: Learning, vote: Vote): Learning {
  const { proposal, stoppedAt, expiresAt, state } = learning;
  if (stoppedAt !== null && isClearlyBefore(vote.at, stoppedAt)) return learning;
  const until = (from: Vote): number => Math.max(expiresAt, from.at + LIFETIME);
  if (!vote.isAgent) return { ...learning, ...activated(vote, until(vote)) };
  if (needsPerson(learning)) return learning;

  if (!proposal || proposal.at + LIFETIME <= vote.at) {
    const isInForce = state === "active" && expiresAt > vote.at;
    return { ...learning, ...(isInForce ? { proposal: vote } : initialState(vote, vote.at)) };
  }
  return isSecondVote(proposal, vote)
    ? { ...learning, ...activated(vote, until(proposal)) }
    : learning;
}

export function afterStop(
  learning: Learning,
  stop: { state: "off" | "suspended"; reason: string | null; at: number },
): Learning {
  const { state, reason, at } = stop;
  const stoppedAt = Math.max(at, learning.stoppedAt ?? 0);
  return { ...learning, state, reason, proposal: null, stoppedAt };
}

/** Nobody has vouched for an agent's new words, so they are a candidate again. */
export function afterEdit(learning: Learning, wording: Wording, vote: Vote): Learning {
  const { text, scope, kind, state } = learning;
  if (wording.text === text && wording.scope === scope && wording.kind === kind) {
    return vote.isAgent ? learning : afterUp(learning, vote);
  }
  const staysStopped = vote.isAgent && (state === "off" || state === "suspended");
  return {
    ...learning,
    ...wording,
    trial: null,
    ...(staysStopped ? {} : initialState(vote, vote.at)),
  };
}

/** What would activate a learning, worded to follow "It needs". Null if it is active. */
export function activationNeeds(learning: Learning, now: number): string | null {
  if (statusOf(learning, now) === "active") return null;
  if (needsPerson(learning)) return "an up from a person";
  const { proposal } = learning;
  if (!proposal || proposal.at + LIFETIME <= now) {
    return "an up from a person, or from two people's agents on different pull requests";
  }
  const where = proposal.pull ? "a different pull request" : "a pull request";
  return `an up from a person, or from someone else's agent on ${where}`;
}
