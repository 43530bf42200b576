import * as fc from "fast-check";
import { expect, test } from "vitest";

import { newAsk } from "../../../src/pulls/ask.ts";
import {
  type Event,
  IDLE,
  nextWake,
  type State,
  transition,
} from "../../../src/pulls/transition.ts";

const LEASE_MS = 1000;

const move = fc.oneof(
  fc.record({
    type: fc.constant("ask" as const),
    verb: fc.constantFrom("review" as const, "describe" as const),
    cause: fc.constantFrom("push" as const, "opened" as const, "mention" as const),
    paceMs: fc.constantFrom(0, 300, 2000),
  }),
  fc.record({ type: fc.constant("wait" as const), ms: fc.integer({ min: 1, max: 1500 }) }),
  fc.record({
    type: fc.constantFrom(
      ...(["claim", "hold", "admitted", "progress", "postpone", "release"] as const),
    ),
    pick: fc.nat(3),
  }),
);

/** Plays a pull request's object, with consumers that are late, doubled, stale or dead. */
class World {
  state: State = IDLE;
  now = 0;
  sent: string[] = [];
  tokens: string[] = [];
  /** For each verb, whether a trigger has come since the last run of that verb began. */
  owed = { review: false, describe: false };

  apply(event: Event) {
    const before = this.state;
    const { state, send } = transition(before, event, this.now);
    this.state = state;
    if (send) this.sent.unshift(send);
    if (before.lease && before.lease.expiresAt > this.now && state.lease) {
      expect(state.lease.token, "a live lease is never taken over").toBe(before.lease.token);
    }
    if (
      state.job?.started &&
      !(before.job?.started && before.job.ask.runId === state.job.ask.runId)
    ) {
      const { verb } = state.job.ask;
      this.owed[verb] = state.waiting.some((ask) => ask.verb === verb);
    }
    expect(state.waiting.length, "one waiting run for each verb").toBeLessThanOrEqual(2);
    expect(nextWake(state) === null).toBe(state.job === null && state.waiting.length === 0);
  }

  claim(runId: string) {
    const token = crypto.randomUUID();
    this.tokens.unshift(token);
    this.apply({ type: "claim", runId, token, leaseMs: LEASE_MS });
    return token;
  }

  /** From here on only the alarm acts, and each message that it sends is handled once. */
  drain() {
    for (let wakes = 0; nextWake(this.state) !== null; wakes += 1) {
      expect(wakes).toBeLessThan(20);
      this.now = Math.max(this.now, nextWake(this.state)!);
      this.sent = [];
      this.apply({ type: "wake" });
      for (const runId of this.sent)
        this.apply({ type: "release", token: this.claim(runId), next: null });
    }
  }
}

test("whatever consumers do, one lease is live and every trigger gets a run of its verb", async () => {
  const property = fc.property(fc.array(move, { maxLength: 60, size: "max" }), (moves) => {
    const world = new World();
    for (const next of moves) {
      if (next.type === "wait") world.now += next.ms;
      else if (next.type === "ask") {
        const { verb, cause, paceMs } = next;
        world.owed[verb] = true;
        world.apply({ type: "ask", ask: newAsk({ verb, cause, paceMs }), resendMs: 200 });
      } else if (next.type === "claim") world.claim(world.sent[next.pick] ?? "unknown");
      else if (next.type === "hold") {
        world.tokens.unshift(crypto.randomUUID());
        world.apply({ type: "hold", token: world.tokens[0]!, leaseMs: LEASE_MS });
      } else {
        world.apply({
          type: next.type,
          token: world.tokens[next.pick] ?? "",
          delayMs: 400,
          next: null,
        } as Event);
      }
    }
    world.drain();
    expect(world.owed).toEqual({ review: false, describe: false });
  });
  await fc.assert(property, { seed: 20_261_225, numRuns: 300 });
});

test("a duplicate message does not cut short a wait", () => {
  const world = new World();
  const ask = newAsk({ verb: "review", cause: "opened" });
  world.apply({ type: "ask", ask, resendMs: 200 });
  world.apply({ type: "postpone", token: world.claim(ask.runId), delayMs: 60_000 });
  world.now = 59_999;
  world.claim(ask.runId);
  expect(world.state.lease).toBeNull();
  expect(nextWake(world.state)).toBe(60_000);
});

test("a staged request does not answer a mention", () => {
  const world = new World();
  for (const cause of ["request", "mention", "request"] as const) {
    world.apply({ type: "ask", ask: newAsk({ verb: "review", cause }), resendMs: 200 });
  }
  expect(world.state).toMatchObject({
    job: { ask: { cause: "request" } },
    waiting: [{ cause: "mention", during: null }],
  });
});
