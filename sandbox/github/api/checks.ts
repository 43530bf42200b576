import { z } from "zod";

import { emitRepoEvent } from "../events.ts";
import { type CheckRun, CONCLUSIONS } from "../records.ts";
import { found, refuseUnless } from "../refusal.ts";
import { checkRunShape } from "../shapes/repositories.ts";
import { APP_ID, BOT, nextId, timestamp } from "../store.ts";
import { needing, paged, parseRequest, type Answer, type RepoCall } from "./call.ts";
import { findCommit } from "./commits.ts";

const time = z.iso.datetime({ offset: true }).transform((value) => timestamp(value));
const annotation = z.looseObject({
  path: z.string(),
  start_line: z.int(),
  end_line: z.int(),
  annotation_level: z.enum(["notice", "warning", "failure"]),
  message: z.string().max(65_536),
  title: z.string().max(255).optional(),
});
const updateRequest = z
  .strictObject({
    name: z.string().min(1),
    head_sha: z.string(),
    details_url: z.url(),
    external_id: z.string(),
    status: z.enum(["queued", "in_progress", "completed"]),
    conclusion: z.enum(CONCLUSIONS),
    started_at: time,
    completed_at: time,
    output: z.strictObject({
      title: z.string(),
      summary: z.string().max(65_535),
      text: z.string().max(65_535).optional(),
      annotations: z.array(annotation).max(50).default([]),
    }),
    actions: z
      .array(
        z.strictObject({
          label: z.string().max(20),
          description: z.string().max(40),
          identifier: z.string().max(20),
        }),
      )
      .max(3),
  })
  .partial();
const createRequest = updateRequest.required({ name: true, head_sha: true });

/** Annotations are appended, so a repeated update duplicates them. A completed run never reopens. */
function apply(call: RepoCall, run: CheckRun, request: z.output<typeof updateRequest>): void {
  const { output } = request;
  const conclusion = request.conclusion ?? run.conclusion;
  refuseUnless(
    conclusion || (request.status !== "completed" && !request.completed_at),
    "A completed check run needs a conclusion.",
  );
  run.name = request.name ?? run.name;
  run.detailsUrl = request.details_url ?? run.detailsUrl;
  run.externalId = request.external_id ?? run.externalId;
  run.startedAt = request.started_at ?? run.startedAt;
  run.status = conclusion ? "completed" : (request.status ?? run.status);
  run.conclusion = conclusion;
  if (output)
    run.output = { title: output.title, summary: output.summary, text: output.text ?? null };
  run.annotations.push(...(output?.annotations ?? []));
  if (request.conclusion) run.completedAt = request.completed_at ?? timestamp();
  const actions = call.repo.checkRuns.includes(run) ? [] : ["created"];
  for (const action of request.conclusion ? [...actions, "completed"] : actions) {
    emitRepoEvent(call, "check_run", BOT, {
      action,
      check_run: checkRunShape(call.hub, call.repo, run),
    });
  }
}

async function createRun(call: RepoCall): Promise<Answer> {
  const { hub, repo } = call;
  const request = parseRequest(createRequest, call.body);
  const commit = await findCommit(call, request.head_sha);
  refuseUnless(commit?.sha === request.head_sha, `No commit found for SHA: ${request.head_sha}`);
  const run: CheckRun = {
    id: nextId(hub.state),
    name: request.name,
    headSha: request.head_sha,
    status: "queued",
    conclusion: null,
    externalId: "",
    detailsUrl: null,
    output: { title: null, summary: null, text: null },
    annotations: [],
    startedAt: timestamp(),
    completedAt: null,
  };
  apply(call, run, request);
  repo.checkRuns.push(run);
  return { status: 201, json: checkRunShape(hub, repo, run) };
}

function runOf({ repo, params }: RepoCall): CheckRun {
  return found(repo.checkRuns.find(({ id }) => String(id) === params.id));
}

async function listRuns(call: RepoCall): Promise<Answer> {
  const { hub, repo, params, query } = call;
  const commit = await findCommit(call, params.ref);
  refuseUnless(commit, `No commit found for SHA: ${params.ref}`);
  const onCommit = repo.checkRuns.filter(({ headSha }) => headSha === commit.sha).toReversed();
  const runs = onCommit
    .filter(
      (run) => query.filter === "all" || onCommit.find(({ name }) => name === run.name) === run,
    )
    .filter(
      ({ name, status }) =>
        (query.check_name ?? name) === name && (query.status ?? status) === status,
    )
    .filter(() => Number(query.app_id ?? APP_ID) === APP_ID);
  return paged(call, runs, (run) => checkRunShape(hub, repo, run), "check_runs");
}

export const CHECK_ROUTES = needing("checks", {
  "POST /check-runs": createRun,
  "GET /check-runs/:id": (call) => ({ json: checkRunShape(call.hub, call.repo, runOf(call)) }),
  "PATCH /check-runs/:id": (call) => {
    apply(call, runOf(call), parseRequest(updateRequest, call.body));
    return { json: checkRunShape(call.hub, call.repo, runOf(call)) };
  },
  "GET /commits/:ref/check-runs": listRuns,
});
