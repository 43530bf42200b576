import { findingLabel } from "../../contract/finding-content.ts";
import {
  type CheckContent,
  type CheckProgress,
  createCheckRun,
  updateCheckRun,
} from "../../github/checks.ts";
import { workerOrigin } from "../../github/worker-address.ts";
import { advertisedHandle } from "../../install/handles.ts";
import type { Install } from "../../install/install.ts";
import type { Repository } from "../../install/repositories/store.ts";
import { secretValues } from "../../platform/variables.ts";
import { paragraphs } from "../publish/body-limit.ts";
import {
  askForReview,
  CHECK_TITLES,
  dashboardLink,
  HEADINGS,
  HOW_TO_UNBLOCK,
  PAUSED_TITLE,
} from "../publish/phrases.ts";
import { commentUrl } from "../publish/posts.ts";
import { sanitise, sanitiseLine, type SanitiseOptions } from "../publish/sanitise.ts";
import { sanitiseOptions } from "../publish/target.ts";
import type { GateCheck } from "./store.ts";

/** The name to list among a branch's required checks. */
const CHECK_NAME = "Winnow";

/** A merge queue's commit has no pull request. */
type Check = Pick<GateCheck, "headSha" | "mode" | "result" | "checkRunId"> & { number?: number };

function progressOf({ result: { state }, mode }: Check): CheckProgress {
  if (state === "waiting") return { status: "in_progress" };
  if (state === "exempt") return { status: "completed", conclusion: "skipped" };
  if (state === "passed" || state === "overridden") {
    return { status: "completed", conclusion: "success" };
  }
  return { status: "completed", conclusion: mode === "enforce" ? "failure" : "neutral" };
}

function list(heading: string, items: readonly string[]): string | null {
  if (items.length === 0) return null;
  return paragraphs(`### ${heading}`, items.map((item) => `- ${item}`).join("\n"));
}

function detailsOf({ result, number }: Check, options: SanitiseOptions): string {
  const { posted = [], warnings = [] } = result;
  const pullUrl = `${options.webUrl}/pull/${number}`;
  const blocking = posted.map(({ number: finding, title, commentId }) => {
    const url = commentId === null ? pullUrl : commentUrl(pullUrl, commentId);
    return `[${findingLabel(finding)}](${url}): ${sanitiseLine(title, options)}`;
  });
  const forAdmins = warnings.map((warning) => sanitiseLine(warning, options));
  return paragraphs(list(HEADINGS.blocking, blocking), list(HEADINGS.warnings, forAdmins));
}

async function contentOf(
  install: Install,
  repository: Repository,
  check: Check,
): Promise<CheckContent> {
  const { result, number } = check;
  const client = install.github.repository(repository);
  const options = await sanitiseOptions({ client, secrets: secretValues(install.env) }, result);
  const origin = result.isInDashboard ? await workerOrigin(install.github) : null;
  const detailsUrl = origin && `${origin}/pulls/${repository.name}/${number}`;
  const hint =
    result.state === "unreviewed" && !result.isPaused
      ? askForReview(await advertisedHandle(install))
      : null;
  const wayOut = result.state === "blocked" && check.mode === "enforce" ? HOW_TO_UNBLOCK : null;
  const output = {
    title: result.isPaused ? PAUSED_TITLE : CHECK_TITLES[result.state],
    summary: paragraphs(sanitise(result.reason, options), detailsUrl && dashboardLink(detailsUrl)),
    text: paragraphs(hint, wayOut, detailsOf(check, options)),
  };
  return { progress: progressOf(check), output, detailsUrl };
}

/** Updates the check run if `checkRunId` names one, else makes one. Returns its id. */
export async function showCheck(
  install: Install,
  repository: Repository,
  check: Check,
): Promise<number> {
  const { checkRunId, headSha, number } = check;
  const client = install.github.repository(repository);
  const content = await contentOf(install, repository, check);
  if (checkRunId !== null) {
    await updateCheckRun(client, checkRunId, content);
    return checkRunId;
  }
  // For a fork, GitHub's "re-run" event names no pull request.
  const externalId = String(number ?? "");
  return createCheckRun(client, { name: CHECK_NAME, headSha, externalId }, content);
}
