import type { GateVerdict } from "../../contract/api/gate.ts";
import type { RepositoryClient } from "../../github/app.ts";
import { sanitise } from "../publish/sanitise.ts";
import type { GateCheck } from "./store.ts";

/** The name to list among a branch's required checks. */
const CHECK_NAME = "Winnow";

const TITLES: Record<GateVerdict["state"], string> = {
  passed: "Reviewed, with no blocking finding",
  overridden: "Overridden",
  exempt: "Skipped",
  blocked: "Blocking findings",
  unreviewed: "Not fully reviewed",
  waiting: "Waiting for the review",
};

type Progress =
  | { status: "in_progress" }
  | { status: "completed"; conclusion: "success" | "skipped" | "failure" | "neutral" };

function progressOf({ verdict: { state }, mode }: Pick<GateCheck, "verdict" | "mode">): Progress {
  if (state === "waiting") return { status: "in_progress" };
  if (state === "exempt") return { status: "completed", conclusion: "skipped" };
  if (state === "passed" || state === "overridden") {
    return { status: "completed", conclusion: "success" };
  }
  return { status: "completed", conclusion: mode === "enforce" ? "failure" : "neutral" };
}

/** Updates the check run if `checkRunId` names one, else makes one. Returns its id. */
export async function showCheck(
  { api, owner, repo, webUrl }: RepositoryClient,
  check: Pick<GateCheck, "headSha" | "mode" | "verdict" | "checkRunId"> & { number?: number },
  secrets: string[],
): Promise<number> {
  const { state, reason } = check.verdict;
  const output = { title: TITLES[state], summary: sanitise(reason, { secrets, webUrl }) };
  const fields = { owner, repo, output, ...progressOf(check) };
  const { data } =
    check.checkRunId === null
      ? await api.request("POST /repos/{owner}/{repo}/check-runs", {
          ...fields,
          name: CHECK_NAME,
          head_sha: check.headSha,
          // For a fork, GitHub's "re-run" event names no pull request.
          external_id: String(check.number ?? ""),
        })
      : await api.request("PATCH /repos/{owner}/{repo}/check-runs/{check_run_id}", {
          ...fields,
          check_run_id: check.checkRunId,
        });
  return Number(data.id);
}
