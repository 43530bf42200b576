import type { HistoryRow, LearningReplay, ReplayScore } from "../../contract/history.ts";
import { learningLabel } from "../../contract/learning.ts";
import type { Severity } from "../../contract/vocabulary.ts";
import { Fault } from "../../platform/fault.ts";
import { gistOf } from "../decisions/decision.ts";
import { hasFailedAudits, isAuditDue, type LiveRecord, RETIRED_BY_AUDIT } from "../distil/audit.ts";
import { distil } from "../distil/distil.ts";
import {
  type Ask,
  DECISIONS_READ,
  isReasonedRejection,
  type KnownLearning,
  type PastDecision,
  type PastFinding,
  REJECTIONS_PER_DISTILLATION,
} from "../distil/evidence.ts";
import { matchFindings } from "../distil/match.ts";
import { batchesOf, replay } from "./replay.ts";

/** Hidden rejections bring no distillation nearer, so matching runs this far past the next one. */
const LOOK_AHEAD = 1.5;
/** By default a long history is cut into this many stretches, to bound the time and the cost. */
const STRETCHES = 6;

interface ReplaySteps {
  /** The new rejections with a reason between two distillations. */
  every?: number;
  blockOn: readonly Severity[];
  /** The first row that is scored, from 1. Earlier rows only teach. */
  from?: number;
}

interface Replayed extends KnownLearning {
  repo: string;
  reason: string | null;
  live: LiveRecord;
  hid: { dropped: number; kept: number };
}

/** One repository's part of the replay. As in an install, learnings stay in their repository. */
interface Team {
  repo: string;
  batches: PastDecision[][];
  /** The decisions that the team got to make, which are those on findings that were shown. */
  seen: PastDecision[];
  unread: number;
  rounds: number;
  matches: Map<PastFinding, Replayed[]>;
}

interface Run extends Required<ReplaySteps> {
  ask: Ask;
  learnings: Replayed[];
  /** By row number: the learning that covered the row, and whether that hid it. */
  choices: Map<number, { learning: string | null; hidden: boolean }>;
}

function decisionOf(row: HistoryRow, position: number): PastDecision {
  const { pr, path = "", severity, category, title = "", body, reason = null, note = null } = row;
  const finding = { id: String(position), pullNumber: pr, number: null, path, severity, category };
  const isRejected = row.outcome === "dropped";
  return { ...finding, title: gistOf(title, body), body, isRejected, reason, note };
}

function retire(learning: Replayed, reason: string): void {
  Object.assign(learning, { state: "stopped", isManaged: false, reason });
}

async function distilNow(run: Run, team: Team): Promise<void> {
  const known = run.learnings.filter(({ repo }) => repo === team.repo);
  const result = await distil(run.ask, {
    decisions: team.seen.slice(-DECISIONS_READ),
    learnings: known,
    blockOn: run.blockOn,
    round: team.rounds,
  });
  for (const { replaces, isActive, ...written } of result.learnings) {
    const first = known.find(({ id }) => id === replaces[0]?.id);
    const fields = { ...written, state: isActive ? "active" : "candidate" } as const;
    if (first) {
      Object.assign(first, fields);
      continue;
    }
    const unused = { live: { matched: 0, wasKept: [] }, hid: { dropped: 0, kept: 0 } };
    const identity = { id: run.learnings.length + 1, repo: team.repo };
    run.learnings.push({ ...fields, ...unused, ...identity, isManaged: true, reason: null });
  }
  for (const { id, reason } of result.retired) {
    for (const learning of known) if (learning.id === id) retire(learning, reason);
  }
  Object.assign(team, { unread: 0, rounds: team.rounds + 1, matches: new Map() });
}

/** The learnings stand still between distillations, so many batches are matched side by side. */
async function matchAhead(run: Run, team: Team, start: number): Promise<void> {
  const ahead: PastDecision[] = [];
  let wanted = LOOK_AHEAD * (run.every - team.unread);
  for (const batch of team.batches.slice(start)) {
    if (wanted <= 0) break;
    ahead.push(...batch);
    wanted -= batch.filter(isReasonedRejection).length;
  }
  const active = run.learnings.filter((each) => each.repo === team.repo && each.state === "active");
  const matches = await matchFindings(run.ask, active, ahead, run.blockOn);
  for (const finding of ahead) team.matches.set(finding, matches.get(finding) ?? []);
}

/** Chooses for a whole batch before any of its outcomes is known. Returns what was shown. */
function judgeBatch(run: Run, team: Team, batch: readonly PastDecision[]): PastDecision[] {
  const choices = batch.map((decision) => {
    const learning = team.matches.get(decision)?.find(({ state }) => state === "active");
    const hidden = learning !== undefined && !isAuditDue(learning.live);
    if (learning) learning.live.matched += 1;
    return { decision, learning, hidden };
  });
  for (const { decision, learning, hidden } of choices) {
    const label = learning ? learningLabel(learning.id) : null;
    run.choices.set(Number(decision.id), { learning: label, hidden });
    if (!learning) continue;
    if (hidden) learning.hid[decision.isRejected ? "dropped" : "kept"] += 1;
    else learning.live.wasKept.push(!decision.isRejected);
    if (hasFailedAudits(learning.live)) retire(learning, RETIRED_BY_AUDIT);
  }
  return choices.filter(({ hidden }) => !hidden).map(({ decision }) => decision);
}

async function replayTeam(run: Run, team: Team): Promise<void> {
  for (const [index, batch] of team.batches.entries()) {
    const isScored = batch.some(({ id }) => Number(id) >= run.from);
    if (isScored && team.unread >= run.every) await distilNow(run, team);
    if (isScored && !batch.every((each) => team.matches.has(each))) {
      await matchAhead(run, team, index);
    }
    const shown = isScored ? judgeBatch(run, team, batch) : batch;
    team.seen.push(...shown);
    team.unread += shown.filter(isReasonedRejection).length;
  }
}

async function teamsOf(rows: readonly HistoryRow[]): Promise<Team[]> {
  const teams = new Map<string, Team>();
  let position = 0;
  for await (const { repo, rows: batch } of batchesOf(rows)) {
    const fresh = { repo, batches: [], seen: [], unread: 0, rounds: 0, matches: new Map() };
    const team: Team = teams.get(repo) ?? fresh;
    teams.set(repo, team);
    team.batches.push(batch.map((row) => decisionOf(row, (position += 1))));
  }
  return [...teams.values()];
}

function defaultStep(teams: readonly Team[], from: number): number {
  const counts = teams.map(
    ({ batches }) =>
      batches.flat().filter((each) => Number(each.id) >= from && isReasonedRejection(each)).length,
  );
  return Math.max(REJECTIONS_PER_DISTILLATION, ...counts.map((n) => Math.ceil(n / STRETCHES)));
}

function scoreOf(
  rows: readonly HistoryRow[],
  byFilter: readonly boolean[],
  { choices }: Run,
  from: number,
): ReplayScore {
  const none = (): ReplayScore["filter"] => ({
    dropped: { total: 0, hidden: 0 },
    kept: { total: 0, hidden: 0 },
  });
  const score = { ...none(), from, audits: 0, filter: none() };
  for (const [position, { learning, hidden }] of choices) {
    if (position < from) continue;
    const outcome = rows[position - 1]?.outcome === "dropped" ? "dropped" : "kept";
    for (const totals of [score, score.filter]) totals[outcome].total += 1;
    if (hidden) score[outcome].hidden += 1;
    else if (learning) score.audits += 1;
    if (byFilter[position - 1]) score.filter[outcome].hidden += 1;
  }
  return score;
}

/**
 * Runs a history through distillation, oldest first. A row is judged by learnings from earlier
 * batches alone, and a hidden row teaches nothing. A spent budget or a failed call ends it early.
 */
export async function replayWithLearning(
  rows: readonly HistoryRow[],
  ask: Ask,
  { every, from = 1, blockOn }: ReplaySteps,
): Promise<LearningReplay & { rows: { id: string | number; hidden: boolean }[] }> {
  const teams = await teamsOf(rows);
  const steps = { every: every ?? defaultStep(teams, from), from, blockOn };
  const run: Run = { ...steps, ask, learnings: [], choices: new Map() };
  let shortfall: string | null = null;
  try {
    for (const team of teams) await replayTeam(run, team);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    shortfall = error.message;
  }
  const byFilter: boolean[] = [];
  await replay(rows, ({ hidden }) => byFilter.push(hidden));
  return {
    decisions: rows.length,
    every: steps.every,
    distillations: teams.reduce((sum, { rounds }) => sum + rounds, 0),
    shortfall,
    ...scoreOf(rows, byFilter, run, from),
    secondHalf: scoreOf(rows, byFilter, run, Math.max(from, Math.floor(rows.length / 2) + 1)),
    learnings: run.learnings.map((learning) => {
      const { id, repo, kind, text, scope, state, reason, sources, record, hid } = learning;
      const status = state === "stopped" ? "suspended" : state;
      const wording = { id: learningLabel(id), repo, kind, text, scope };
      return { ...wording, status, reason, sources: sources.length, record, hid };
    }),
    rows: rows.flatMap(({ id }, index) => {
      const choice = run.choices.get(index + 1);
      return choice && index + 1 >= from ? { id: id ?? String(index + 1), ...choice } : [];
    }),
  };
}
