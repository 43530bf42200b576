import * as api from "../../contract/api/health.ts";
import { operation } from "../../install/operations/operation.ts";
import type { Database } from "../../platform/database.ts";
import { messageOf } from "../../platform/fault.ts";
import { listFailedJobs } from "../failed-jobs/store.ts";
import { checkGitHub } from "./github-checks.ts";
import { checkModel } from "./model-checks.ts";
import { reportHealth } from "./report.ts";
import { failed, notice, ok, type CheckResults } from "./result.ts";

async function checkJobs(db: Database): Promise<CheckResults> {
  const [latest] = await listFailedJobs(db, undefined, 1);
  if (!latest) return { "failed jobs": ok("None.") };
  const message = `At least one ran out of retries. The latest: ${latest.reason ?? "no reason was recorded."}`;
  return { "failed jobs": notice(message, "Retry or discard each under Settings.") };
}

/** A group that cannot be checked must not hide the others. */
async function checksOf(
  group: api.HealthCheck["group"],
  pending: Promise<CheckResults>,
): Promise<api.HealthCheck[]> {
  const results = await pending.catch((error: unknown) => ({
    [group]: failed(`Not checked: ${messageOf(error)}`, "Mend the other failures, and try again."),
  }));
  return Object.entries(results).map(([name, result]) => ({ group, name, ...result }));
}

export const diagnose = operation(
  api.diagnose,
  { scope: "admin" },
  async (_input, { install, settings }) => {
    const groups = await Promise.all([
      reportHealth(install.env).then(({ checks }) => checks),
      checksOf("github", checkGitHub(install)),
      checksOf("model", checkModel(install, settings)),
      checksOf("jobs", checkJobs(install.db)),
    ]);
    return api.healthOf(groups.flat());
  },
);
