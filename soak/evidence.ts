// What the invariants are judged on: the stand-ins' logs and state, and the stored rows and objects.
// None of it passes through the Worker's own queries or API.
import type { LoggedRequest } from "../sandbox/github/server.ts";
import type { ModelCall } from "../sandbox/model/server.ts";
import type { SharedCap } from "./plan.ts";
import { query, type Story, type World } from "./world.ts";

export interface RunRow {
  id: string;
  repository_id: number;
  number: number;
  verb: string;
  cause: string;
  status: string;
  reason: string | null;
  head_sha: string | null;
  has_output: 0 | 1;
  cost_micros: number;
  finished_at: number | null;
}

export interface LedgerCall {
  id: string;
  runId: string;
  kind: string;
  repositoryId: number | null;
  worstCase: number;
  reservedAt: number;
  cost: number | null;
}

/** Something that the App wrote on a pull request. */
export interface Post {
  body: string;
  /** What its hidden marker holds, such as `review:ID`. Empty without one. */
  marker: string;
  /** Set if it starts a thread on the diff. */
  path: string | null;
}

/** Where the logs stood when the phase began, and the caps that held during it, in micro-dollars. */
export interface PhaseStart {
  at: number;
  modelCalls: number;
  githubRequests: number;
  kills: number;
  caps: Record<SharedCap, number>;
  hasTightCap: boolean;
}

export interface Evidence {
  world: World;
  start: PhaseStart;
  pulls: { story: Story; name: string; runs: RunRow[]; posts: Post[] }[];
  /** Of the whole simulation. */
  ledgerCalls: LedgerCall[];
  modelCalls: ModelCall[];
  failedJobs: { message: string; reason: string | null }[];
  /** Of this phase. */
  githubRequests: LoggedRequest[];
}

/** Returns one sentence for each breach. */
export type Invariant = (evidence: Evidence) => string[] | Promise<string[]>;

export async function ledgerRows<Row>({ sandbox }: World, sql: string): Promise<Row[]> {
  // SQLite's rows have no static type: each query names the one that it selects.
  return (await sandbox.worker.probe("ledgerRows", sql)) as Row[];
}

export function readLedgerCalls(world: World): Promise<LedgerCall[]> {
  return ledgerRows(
    world,
    "select calls.*, kind, repositoryId from calls join runs on runs.id = runId order by reservedAt",
  );
}

/** A job about this comment ran out of retries, and waits for an admin. */
export function isGivenUp({ failedJobs }: Evidence, commentId: number): boolean {
  const pattern = new RegExp(String.raw`\b${commentId}\b`);
  return failedJobs.some(({ message }) => pattern.test(message));
}

export function sumOf<Item>(
  items: readonly Item[],
  valueOf: (item: Item) => number | null,
): number {
  return items.reduce((sum, item) => sum + (valueOf(item) ?? 0), 0);
}

function postOf({ body }: { body: string }, path: string | null = null): Post {
  const marker = /<!-- winnow:(\S+) -->\s*$/.exec(body)?.[1] ?? "";
  return { body, marker: decodeURIComponent(marker), path };
}

function postsOn({ pull }: Story): Post[] {
  return [
    ...[...pull.reviews(), ...pull.botComments(), ...pull.botReplies()].map((post) => postOf(post)),
    ...pull.inlineComments().map((thread) => postOf(thread, thread.path)),
  ];
}

export async function gatherEvidence(world: World, start: PhaseStart): Promise<Evidence> {
  const { model, github } = world.sandbox;
  const runs = await query<RunRow>(
    world,
    `select id, repository_id, number, verb, cause, status, reason, head_sha, cost_micros,
       finished_at, output is not null as has_output from runs order by created_at`,
  );
  const pulls = world.stories.map((story) => ({
    story,
    name: `${story.repo.name}#${story.pull.number}`,
    runs: runs.filter(
      (run) => run.repository_id === story.repo.id && run.number === story.pull.number,
    ),
    posts: postsOn(story),
  }));
  return {
    world,
    start,
    pulls,
    ledgerCalls: await readLedgerCalls(world),
    modelCalls: model.log,
    failedJobs: await query(world, "select message, reason from failed_jobs"),
    githubRequests: github.log.slice(start.githubRequests),
  };
}
