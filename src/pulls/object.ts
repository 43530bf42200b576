import { DurableObject } from "cloudflare:workers";

import type { Delay } from "../install/backoff.ts";
import { createLog } from "../platform/log.ts";
import { type Ask, canFold } from "./ask.ts";
import type { PullKey } from "./run-message.ts";
import { type Event, holdsLease, IDLE, nextWake, type State, transition } from "./transition.ts";

export interface RunClaim {
  token: string;
  ask: Ask;
  /** This claim's place among those since the run last made progress, from 1. */
  attempt: number;
  delay: Delay | undefined;
}

export interface Trigger {
  pull: PullKey;
  /** A delivery or comment id. A key that was seen before asks nothing. */
  key: string;
  ask: Ask;
  resendMs: number;
}

/**
 * Decides what runs on one pull request, and when. Every method reads and writes its state with no
 * `await` in between, which is what makes it atomic.
 */
export class PullRequest extends DurableObject<Env> {
  /** Returns the run that will answer the trigger, or null if it is a repeat. */
  async ask({ pull, key, ask, resendMs }: Trigger): Promise<string | null> {
    const { kv } = this.ctx.storage;
    if (kv.get(`seen:${key}`)) return null;
    kv.put(`seen:${key}`, true);
    kv.put("pull", { repositoryId: pull.repositoryId, number: pull.number });
    const { waiting, job } = await this.#step({ type: "ask", ask, resendMs });
    return (waiting.find((other) => canFold(other, ask)) ?? job?.ask ?? ask).runId;
  }

  /** Null for a duplicate message: the run is leased, waiting or over. */
  async claim(runId: string, leaseMs: number): Promise<RunClaim | null> {
    const token = crypto.randomUUID();
    const { lease, job } = await this.#step({ type: "claim", runId, token, leaseMs });
    if (!job || lease?.token !== token) return null;
    return { token, ask: job.ask, attempt: job.attempts, delay: job.delay };
  }

  /** Takes the lease for a post that belongs to no job. Null while someone else has it. */
  async hold(leaseMs: number): Promise<string | null> {
    const token = crypto.randomUUID();
    const { lease } = await this.#step({ type: "hold", token, leaseMs });
    return lease?.token === token ? token : null;
  }

  holds(token: string): boolean {
    return holdsLease(this.#state(), token, Date.now());
  }

  isBusy(): boolean {
    const state = this.#state();
    return nextWake(state) !== null || (state.lease?.expiresAt ?? 0) > Date.now();
  }

  async report(token: string, type: "progress" | "admitted"): Promise<void> {
    await this.#step({ type, token });
  }

  /** Gives the lease back, and has the same run sent again after the delay. */
  async postpone(token: string, delayMs: number, isOutage = false): Promise<void> {
    await this.#step({ type: "postpone", token, delayMs, isOutage });
  }

  /** Ends the job, or the post. `next` is asked in the same step, so that it cannot be lost. */
  async release(token: string, next: Ask | null = null): Promise<void> {
    await this.#step({ type: "release", token, next });
  }

  override async alarm(): Promise<void> {
    await this.#step({ type: "wake" });
  }

  #state(): State {
    return this.ctx.storage.kv.get<State>("state") ?? IDLE;
  }

  async #step(event: Event): Promise<State> {
    const { storage } = this.ctx;
    const now = Date.now();
    const { state, send } = transition(this.#state(), event, now);
    storage.kv.put("state", state);
    const wake = nextWake(state);
    await (wake === null ? storage.deleteAlarm() : storage.setAlarm(Math.max(wake, now)));
    if (send) await this.#send(send);
    return state;
  }

  async #send(runId: string): Promise<void> {
    const pull = this.ctx.storage.kv.get<PullKey>("pull");
    try {
      if (pull) await this.env.REVIEWS.send({ kind: "run", ...pull, runId });
    } catch (error) {
      // The alarm is already set to send it again.
      createLog({ run: runId }).error("enqueue.failed", error);
    }
  }
}
