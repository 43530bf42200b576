import { setTimeout as sleep } from "node:timers/promises";

import { type ImportView, listImports, startImport } from "../../contract/api/history.ts";
import type { ApiClient } from "../../contract/client.ts";
import { Fault } from "../../platform/fault.ts";
import { countOf } from "../../platform/text/lines.ts";
import { SECOND } from "../../platform/time.ts";
import { type OutputOptions, printData, tell } from "../terminal.ts";

interface Options extends OutputOptions {
  days?: number;
  budget?: number;
  wait: boolean;
}

function describeReplies({ budgetUsd, repliesRead, threadsUnread }: ImportView): string {
  if (budgetUsd === 0) return "";
  const read = ` A model read ${countOf(repliesRead, "reply", "replies")}.`;
  if (threadsUnread === 0) return read;
  return `${read} --budget or a spending cap left those of ${countOf(threadsUnread, "thread")} unread.`;
}

function describe(view: ImportView): string {
  const { status, pulls, threads, imported, resumesAt } = view;
  const read = `${countOf(threads, "thread")} on ${countOf(pulls, "pull request")}`;
  const counts = `Read ${read}, and imported ${countOf(imported, "decision")}.${describeReplies(view)}`;
  return status === "waiting"
    ? `${counts} GitHub's rate limit holds it until ${resumesAt}.`
    : counts;
}

async function follow(call: ApiClient, started: ImportView): Promise<ImportView> {
  const { repo } = started;
  tell(`Importing ${repo} since ${started.since.slice(0, 10)}. It goes on if you press Ctrl-C.`);
  let shown = describe(started);
  for (;;) {
    await sleep(SECOND);
    const [view] = (await call(listImports, { repo })).imports;
    if (view?.status === "done") return view;
    if (!view || view.status === "failed") {
      const stop = `The import of ${repo} stopped, and the same command resumes it.`;
      throw new Fault("upstream", `${stop} ${view?.error ?? ""}`);
    }
    if (describe(view) !== shown) tell(describe(view));
    shown = describe(view);
  }
}

export async function importFromGitHub(
  call: ApiClient,
  repo: string,
  options: Options,
): Promise<void> {
  const { import: started } = await call(startImport, {
    repo,
    days: options.days,
    budgetUsd: options.budget,
  });
  if (options.wait) printData(options, await follow(call, started), describe);
  else printData(options, started, () => `The import of ${started.repo} is under way.`);
}
