import { expect, test } from "vitest";

import { outageWaitSeconds } from "../../../src/install/backoff.ts";
import { DEFAULT_SETTINGS } from "../../../src/install/settings/defaults.ts";
import { Fault } from "../../../src/platform/fault.ts";

function waitsUntilGivingUp(retry_seconds: number, retryAfterSeconds?: number) {
  const settings = { ...DEFAULT_SETTINGS, jobs: { ...DEFAULT_SETTINGS.jobs, retry_seconds } };
  const fault = new Fault("upstream", "Down", { outage: "model", retryAfterSeconds });
  const waits: number[] = [];
  for (let now = 0; ; now += waits.at(-1)! * 1000) {
    const seconds = outageWaitSeconds(settings, { since: 0, waits: waits.length }, fault, now);
    if (seconds === null) return { waits, hours: now / 3_600_000 };
    waits.push(seconds);
  }
}

test("by default, waits double up to five minutes and go on for six hours", () => {
  const { waits, hours } = waitsUntilGivingUp(30);
  expect(waits.slice(0, 6)).toEqual([30, 60, 120, 240, 300, 300]);
  expect(hours).toBeCloseTo(6, 0);
});

test("waits scale with jobs.retry_seconds, and never go on for a seventh hour", () => {
  expect(waitsUntilGivingUp(3).hours).toBeCloseTo(0.6, 1);
  expect(waitsUntilGivingUp(3600).hours).toBe(6);
  expect(waitsUntilGivingUp(0).waits).toHaveLength(72);
});

test("a service may ask for a longer wait, but not a shorter one", () => {
  expect(waitsUntilGivingUp(30, 1800).waits).toEqual(Array(12).fill(1800));
  expect(waitsUntilGivingUp(30, 0).waits).toEqual(waitsUntilGivingUp(30).waits);
});
