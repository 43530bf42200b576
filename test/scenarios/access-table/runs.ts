import {
  ADMINS,
  EVERYONE_TRUSTED,
  REPO_READERS,
  REVIEW_WRITERS,
  type Row,
  type World,
} from "./row.ts";

async function firstRun({ sandbox, pull }: World) {
  const { body } = await sandbox.as("owner").get("/runs", { ...pull.ref, status: "posted" });
  return { runId: body.runs.at(-1).id };
}

const onPull = ({ pull }: World) => ({ ...pull.ref });

async function failedJob({ sandbox }: World) {
  const id = crypto.randomUUID();
  const message = JSON.stringify({ repositoryId: 0, number: 1, runId: id });
  await sandbox.db
    .prepare("insert into failed_jobs values (?, 'reviews', ?, null, 0)")
    .bind(id, message)
    .run();
  return { id };
}

export const rows: Row[] = [
  { operation: "GET /runs", allowed: EVERYONE_TRUSTED },
  { operation: "GET /runs", when: "of one pull request", input: onPull, allowed: REPO_READERS },
  { operation: "GET /runs/models", allowed: EVERYONE_TRUSTED },
  { operation: "GET /runs/prompt", input: firstRun, allowed: REPO_READERS },
  {
    operation: "POST /runs",
    input: (world) => ({ ...onPull(world), verb: "describe" }),
    allowed: REVIEW_WRITERS,
  },
  { operation: "GET /pulls", input: onPull, allowed: REPO_READERS },
  {
    operation: "GET /pulls/of-branch",
    input: ({ sandbox, pull }) => ({
      repo: pull.repo,
      branch: sandbox.github.read.pull(pull.ref).headRef,
    }),
    allowed: REPO_READERS,
  },
  { operation: "GET /pulls/diff", input: onPull, allowed: REPO_READERS },

  { operation: "GET /findings", allowed: EVERYONE_TRUSTED },
  { operation: "GET /findings", when: "of one pull request", input: onPull, allowed: REPO_READERS },
  { operation: "GET /findings.sarif", input: onPull, allowed: REPO_READERS },

  {
    // The writer is the pull request's author.
    operation: "POST /gate/override",
    input: (world) => ({ ...onPull(world), reason: "Shipping a hotfix" }),
    allowed: ["admin"],
  },

  { operation: "POST /runs/retry", input: firstRun, allowed: REVIEW_WRITERS, alsoAccept: [409] },
  {
    operation: "POST /runs/retry-refused",
    input: ({ repo }) => ({ repo: repo.name }),
    allowed: REVIEW_WRITERS,
  },
  {
    operation: "POST /runs/retry-failed",
    input: ({ repo }) => ({ repo: repo.name }),
    allowed: REVIEW_WRITERS,
  },
  { operation: "GET /jobs/failed", allowed: ADMINS },
  { operation: "POST /jobs/retry", input: failedJob, allowed: ADMINS },
  { operation: "POST /jobs/discard", input: failedJob, allowed: ADMINS },
];
