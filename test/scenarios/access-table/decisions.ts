import { EVERYONE_TRUSTED, REPO_PEOPLE, REPO_READERS, type Row, type World } from "./row.ts";

async function postedRun({ sandbox, pull }: World) {
  const { body } = await sandbox.as("owner").get("/runs", { ...pull.ref, status: "posted" });
  return { runId: body.runs.at(-1).id };
}

const reports = ["GET /insights", "GET /analytics/address-rate", "GET /decisions"] as const;

export const rows: Row[] = [
  { operation: "POST /runs/post", input: postedRun, allowed: REPO_PEOPLE, alsoAccept: [409] },
  { operation: "POST /runs/preview", input: postedRun, allowed: REPO_PEOPLE, alsoAccept: [409] },
  { operation: "POST /runs/reject", input: postedRun, allowed: REPO_PEOPLE, alsoAccept: [409] },
  ...reports.flatMap((operation): Row[] => [
    { operation, allowed: EVERYONE_TRUSTED },
    {
      operation,
      when: "of one repository",
      input: ({ repo }) => ({ repo: repo.name }),
      allowed: REPO_READERS,
    },
  ]),
];
