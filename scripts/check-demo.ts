// Starts the demo as a visitor would, follows its sign-in link, and checks that the sample team left
// something for every page. A second stand-in plays the real model, which the sample must not call.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";

import { PAYMENTS, WAREHOUSE } from "../sandbox/demo/team/repositories.ts";
import { startModel } from "../sandbox/model/server.ts";
import { getMe, listAudit, listTokens } from "../src/contract/api/access.ts";
import { listFindings } from "../src/contract/api/findings.ts";
import { previewGuidance } from "../src/contract/api/guidance.ts";
import { getInsights, listDecisions } from "../src/contract/api/insights.ts";
import { listNotes, listRules } from "../src/contract/api/knowledge.ts";
import { getRecall, listLearnings } from "../src/contract/api/learnings.ts";
import { listMisses } from "../src/contract/api/misses.ts";
import { listOutcomes } from "../src/contract/api/outcomes.ts";
import { buildProfile, getProfile } from "../src/contract/api/profile.ts";
import { listFailedJobs } from "../src/contract/api/recovery.ts";
import { getPull, listRuns } from "../src/contract/api/runs.ts";
import { listSkillRevisions } from "../src/contract/api/skills.ts";
import { getBudget } from "../src/contract/api/spend.ts";
import { postRun } from "../src/contract/api/staging.ts";
import { listPromotions, listSuggestions } from "../src/contract/api/suggestions.ts";
import { type ApiClient, createClient } from "../src/contract/client.ts";

const GIVE_UP_MS = 10 * 60_000;
const repo = PAYMENTS;

async function signInLink(output: Readable): Promise<string> {
  for await (const line of createInterface(output)) {
    const [, link] = /^Dashboard +(\S+)/.exec(stripVTControlCharacters(line)) ?? [];
    if (link) return link;
  }
  throw new Error("The demo ended without printing a link to the dashboard.");
}

/** A browser sends a host's cookies to each of its ports. */
async function follow(link: string, cookies = new Map<string, string>()): Promise<ApiClient> {
  const cookie = [...cookies.values()].join("; ");
  const response = await fetch(link, { redirect: "manual", headers: { cookie } });
  for (const [pair = ""] of response.headers.getSetCookie().map((set) => set.split(";"))) {
    cookies.set(pair.slice(0, pair.indexOf("=")), pair);
  }
  const next = response.headers.get("location");
  if (next) return follow(new URL(next, link).href, cookies);
  const { origin } = new URL(link);
  return createClient(origin, { cookie, origin });
}

function assertCovers<T>(what: string, found: T[], wanted: T[]): void {
  const missing = wanted.filter((value) => !found.includes(value));
  assert.deepEqual(missing, [], `The sample lacks some ${what}.`);
}

async function checkReviews(api: ApiClient): Promise<void> {
  const { runs } = await api(listRuns, {});
  const kinds = runs.map(({ verb, status }) => `${verb} ${status}`);
  assertCovers("runs", kinds, ["review posted", "review refused", "describe posted"]);
  assert.deepEqual(
    runs.filter(({ status }) => status === "failed"),
    [],
  );
  assert.ok(
    runs.some(({ round }) => round === 2),
    "a second round",
  );
  assert.ok(
    runs.every(({ createdAt }) => Date.parse(createdAt) <= Date.now()),
    "no run is in the future",
  );

  const statuses = (await api(listFindings, {})).findings.map(({ status }) => status);
  assertCovers("findings", statuses, [
    "staged",
    "open",
    "fixed",
    "dismissed",
    "false_positive",
    "wontfix",
    "hidden",
  ]);
  const { confirmedShare } = await api(getPull, { repo: WAREHOUSE, number: 3 });
  assert.ok(confirmedShare, "a second opinion that agrees");
}

async function checkGuidance(api: ApiClient): Promise<void> {
  const { open, dismissed } = await api(listSuggestions, {});
  const { count: promoted } = await api(listPromotions, {});
  assert.deepEqual({ open, dismissed, promoted }, { open: 1, dismissed: 1, promoted: 1 });
  const { revisions } = await api(listSkillRevisions, { target: "team" });
  const times = revisions.map(({ savedAt }) => savedAt);
  assert.ok(times.length > 1, "a skill's history");
  assert.deepEqual(times, times.toSorted().toReversed(), "newest first");
  assert.deepEqual((await api(getProfile, { repo })).stale, []);
  const { sources } = await api(previewGuidance, { repo });
  assert.ok(JSON.stringify(sources).includes("REVIEW.md"), "a guidance file in the repository");
  assert.ok((await api(listRules, { repo })).rules.length > 0, "rules");
  assert.ok((await api(listNotes, { repo })).notes.length > 0, "notes");
}

async function checkLearning(api: ApiClient): Promise<void> {
  const { learnings } = await api(listLearnings, {});
  assertCovers(
    "learnings",
    learnings.map(({ status }) => status),
    ["active", "candidate"],
  );
  assert.ok(
    learnings.some(({ source }) => source === "outcome_aggregate"),
    "a consolidated learning",
  );
  assert.ok(
    learnings.some(({ hits }) => hits?.count),
    "a learning that hid a finding",
  );
  assert.ok(
    learnings.some(
      ({ source, status, live }) => source === "distilled" && status === "active" && live?.hidden,
    ),
    "a distilled learning at work",
  );
  assert.equal((await api(listMisses, {})).misses.length, 1, "a miss");
  const { decisions } = await api(listDecisions, {});
  assertCovers(
    "decisions",
    decisions.map(({ kind }) => kind),
    ["kept", "edited", "dropped"],
  );
  assert.notEqual((await api(getRecall, { repo })).block, "");

  const { keepRate, fixAcceptRate, noiseRate, byDay } = await api(getInsights, { windowDays: 30 });
  assert.ok(keepRate && fixAcceptRate && noiseRate, "rates past their floor");
  assert.ok(byDay.filter(({ posted }) => posted > 0).length >= 7, "findings on seven days");
  const charted = byDay.filter(({ trailing }) => trailing.keepRate && trailing.fixAcceptRate);
  assert.ok(charted.length >= 3, "rates to draw a line through");
  assert.ok((await api(listOutcomes, {})).outcomes.length > 0, "outcomes");
}

async function checkInstall(api: ApiClient): Promise<void> {
  assert.equal((await api(getMe, {})).login, "owner");
  const { byDay, reservedUsd } = await api(getBudget, {});
  assert.ok(byDay.filter(({ spentUsd }) => spentUsd > 0).length >= 7, "spend on seven days");
  assert.equal(reservedUsd, 0);
  assert.ok((await api(listTokens, {})).tokens.length > 0, "a token");
  assert.ok((await api(listAudit, {})).entries.length > 0, "an audit log");
  assert.deepEqual((await api(listFailedJobs, {})).jobs, []);
}

async function postWaitingReview(api: ApiClient): Promise<void> {
  const [run, ...others] = (await api(listRuns, { group: "waiting" })).runs;
  assert.ok(run && others.length === 0, "one review waits");
  assert.ok(
    run.findings.some(({ suggestion }) => suggestion),
    "with suggestions",
  );
  const findings = run.findings.map(({ id }) => ({ id }));
  assert.equal((await api(postRun, { runId: run.id, findings })).kept, 10);
}

const realModel = await startModel();
const demo = spawn(process.execPath, [join(import.meta.dirname, "../sandbox/demo/main.ts")], {
  env: { ...process.env, ANTHROPIC_API_KEY: realModel.apiKey, ANTHROPIC_BASE_URL: realModel.url },
  stdio: ["ignore", "pipe", "inherit"],
  timeout: GIVE_UP_MS,
});
try {
  const started = performance.now();
  const api = await follow(await signInLink(demo.stdout));
  const seconds = Math.round((performance.now() - started) / 1000);
  for (const check of [
    checkReviews,
    checkGuidance,
    checkLearning,
    checkInstall,
    postWaitingReview,
  ]) {
    await check(api);
  }

  const sent = realModel.log.map(({ request }) => JSON.stringify(request));
  assert.ok(sent.length > 0, "the real model gave the first review");
  assert.ok(
    sent.every((request) => request.includes("src/coupons.ts")),
    "and no other",
  );
  await api(buildProfile, { repo });
  assert.ok(realModel.log.length > sent.length, "what the visitor asks for goes to the real model");
  console.log(`The demo was up in ${seconds} s, and every page has something to show.`);
} finally {
  demo.kill();
  await realModel.close();
}
