import type { RepositoryClient } from "./app.ts";

export type CheckProgress =
  | { status: "in_progress" }
  | { status: "completed"; conclusion: "success" | "skipped" | "failure" | "neutral" };

export interface CheckContent {
  progress: CheckProgress;
  output: { title: string; summary: string; text: string };
  /** Where "Details" leads. */
  detailsUrl: string | null;
}

function fieldsOf({ progress, output, detailsUrl }: CheckContent): object {
  return { ...progress, output, ...(detailsUrl !== null && { details_url: detailsUrl }) };
}

/** Returns its id. */
export async function createCheckRun(
  { api, owner, repo }: RepositoryClient,
  { name, headSha, externalId }: { name: string; headSha: string; externalId: string },
  content: CheckContent,
): Promise<number> {
  const { data } = await api.request("POST /repos/{owner}/{repo}/check-runs", {
    owner,
    repo,
    name,
    head_sha: headSha,
    external_id: externalId,
    ...fieldsOf(content),
  });
  return Number(data.id);
}

export async function updateCheckRun(
  { api, owner, repo }: RepositoryClient,
  id: number,
  content: CheckContent,
): Promise<void> {
  await api.request("PATCH /repos/{owner}/{repo}/check-runs/{check_run_id}", {
    owner,
    repo,
    check_run_id: id,
    ...fieldsOf(content),
  });
}
