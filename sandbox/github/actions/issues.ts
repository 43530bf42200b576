import { getPull, getRepo, type Hub, nextNumber } from "../hub.ts";
import { nextId, timestamp } from "../store.ts";
import type { Input, Result } from "./inputs.ts";

export function openIssue(
  hub: Hub,
  { repo: name, title, body }: Input<"openIssue">,
): Result<"openIssue"> {
  const repo = getRepo(hub, name);
  const number = nextNumber(repo);
  (repo.issues ??= []).push({ number, title, body });
  return { number };
}

export function finishCheck(hub: Hub, input: Input<"finishCheck">): Result<"finishCheck"> {
  const { repo, pull } = getPull(hub, input);
  const id = nextId(hub.state);
  (repo.ciRuns ??= []).push({
    id,
    name: input.name,
    headSha: pull.headSha,
    status: "completed",
    conclusion: input.conclusion,
    externalId: "",
    detailsUrl: null,
    output: { title: null, summary: input.summary, text: null },
    annotations: [],
    startedAt: timestamp(),
    completedAt: timestamp(),
  });
  return { id };
}
