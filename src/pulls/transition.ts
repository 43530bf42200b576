import type { Delay } from "../install/backoff.ts";
import { type Ask, canFold, fold } from "./ask.ts";

/** The one run that is in the queue or with a consumer. */
interface Job {
  ask: Ask;
  /** Once claimed, its triggers are fixed, and later ones wait. */
  started: boolean;
  /** Claims since it last made progress. */
  attempts: number;
  /** Messages sent since the last claim. */
  sends: number;
  /** When to send a message, unless it is leased by then. */
  sendAt: number;
  /** A duplicate message must not cut short a wait that GitHub asked for. */
  notBefore: number;
  /** Set while an outage has kept it from making progress. */
  delay?: Delay;
}

interface Lease {
  token: string;
  expiresAt: number;
  /** A staged post holds the lease without a job. */
  forJob: boolean;
}

export interface State {
  waiting: Ask[];
  job: Job | null;
  lease: Lease | null;
  lastAdmittedAt: number | null;
  /** How long a sent message may go unclaimed before another is sent. */
  resendMs: number;
}

export type Event =
  | { type: "ask"; ask: Ask; resendMs: number }
  | { type: "claim"; runId: string; token: string; leaseMs: number }
  | { type: "hold"; token: string; leaseMs: number }
  | { type: "progress"; token: string }
  | { type: "admitted"; token: string }
  | { type: "postpone"; token: string; delayMs: number; isOutage?: boolean }
  | { type: "release"; token: string; next: Ask | null }
  | { type: "wake" };

export interface Step {
  state: State;
  /** The run to put on the reviews queue. */
  send: string | null;
}

export const IDLE: State = {
  waiting: [],
  job: null,
  lease: null,
  lastAdmittedAt: null,
  resendMs: 60_000,
};

const MAX_RESEND_DOUBLINGS = 4;

export function holdsLease(state: State, token: string, now: number): boolean {
  return state.lease?.token === token && state.lease.expiresAt > now;
}

function dueAt(state: State, ask: Ask): number {
  return state.lastAdmittedAt === null ? 0 : state.lastAdmittedAt + ask.paceMs;
}

function addAsk(state: State, arrived: Ask): State {
  const { job, waiting } = state;
  if (job?.ask.runId === arrived.runId) return state;
  if (job && !job.started && canFold(job.ask, arrived)) {
    return { ...state, job: { ...job, ask: fold(job.ask, arrived) } };
  }
  const overlaps = job !== null && arrived.cause === "mention" && canFold(job.ask, arrived);
  const ask = overlaps ? { ...arrived, during: job.ask.runId } : arrived;
  const like = waiting.find((other) => canFold(other, ask));
  if (!like) return { ...state, waiting: [...waiting, ask] };
  return { ...state, waiting: waiting.map((other) => (other === like ? fold(like, ask) : other)) };
}

/** A claim that met an outage is not one of the run's attempts. */
function delayed(job: Job, now: number): Job {
  const { since, waits } = job.delay ?? { since: now, waits: 0 };
  return { ...job, attempts: Math.max(0, job.attempts - 1), delay: { since, waits: waits + 1 } };
}

function apply(state: State, event: Event, now: number): State {
  const { job, lease } = state;
  if (event.type === "wake") return state;
  if (event.type === "ask") return addAsk({ ...state, resendMs: event.resendMs }, event.ask);
  if (event.type === "claim" || event.type === "hold") {
    if (lease) return state;
    const granted = { token: event.token, expiresAt: now + event.leaseMs };
    if (event.type === "hold") return { ...state, lease: { ...granted, forJob: false } };
    if (job?.ask.runId !== event.runId || now < job.notBefore) return state;
    return {
      ...state,
      lease: { ...granted, forJob: true },
      job: { ...job, started: true, attempts: job.attempts + 1, sends: 0, sendAt: now },
    };
  }

  if (lease?.token !== event.token) return state;
  // A message that came during the post was turned away, so another is due.
  if (!lease.forJob || !job)
    return { ...state, lease: null, job: job && { ...job, sendAt: job.notBefore } };
  switch (event.type) {
    case "progress":
      return { ...state, job: { ...job, attempts: 0, delay: undefined } };
    case "admitted":
      return { ...state, lastAdmittedAt: now, job: { ...job, attempts: 0, delay: undefined } };
    case "postpone": {
      const notBefore = now + event.delayMs;
      const waiting = event.isOutage ? delayed(job, now) : job;
      return { ...state, lease: null, job: { ...waiting, notBefore, sendAt: notBefore } };
    }
    case "release": {
      const finished = { ...state, lease: null, job: null };
      return event.next ? addAsk(finished, event.next) : finished;
    }
  }
}

function startNext(state: State, now: number): State {
  const ask = state.job ? undefined : state.waiting.find((each) => dueAt(state, each) <= now);
  if (!ask) return state;
  return {
    ...state,
    waiting: state.waiting.filter((other) => other !== ask),
    job: { ask, started: false, attempts: 0, sends: 0, sendAt: now, notBefore: 0 },
  };
}

export function transition(before: State, event: Event, now: number): Step {
  const current =
    before.lease && before.lease.expiresAt <= now ? { ...before, lease: null } : before;
  const state = startNext(apply(current, event, now), now);
  const { job } = state;
  if (!job || state.lease || job.sendAt > now) return { state, send: null };
  // A long queue is not a lost message, so each resend waits longer.
  const sendAt = now + state.resendMs * 2 ** Math.min(job.sends, MAX_RESEND_DOUBLINGS);
  return {
    state: { ...state, job: { ...job, sends: job.sends + 1, sendAt } },
    send: job.ask.runId,
  };
}

/** Null exactly when nothing is outstanding. */
export function nextWake(state: State): number | null {
  if (state.job) return state.lease?.expiresAt ?? state.job.sendAt;
  if (state.waiting.length === 0) return null;
  return Math.min(...state.waiting.map((ask) => dueAt(state, ask)));
}
