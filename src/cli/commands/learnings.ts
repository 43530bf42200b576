import { type Command, Option } from "commander";

import { allPages } from "../../contract/all-pages.ts";
import { type LearningView, listLearnings } from "../../contract/api/learnings.ts";
import { LearningStatus } from "../../contract/learning.ts";
import { connect } from "../connection.ts";
import { inferRepo } from "../infer-repo.ts";
import { type OutputOptions, printData, table } from "../terminal.ts";

interface Options extends OutputOptions {
  status?: LearningView["status"];
}

function learningsTable({ learnings }: { learnings: LearningView[] }): string {
  if (learnings.length === 0) return "No learnings. Add one with: winnow learn <repo> <text>";
  const rows = learnings.map(({ id, status, source, scope, hits, text }) => [
    id,
    status,
    source,
    scope ?? "-",
    String(hits?.count ?? "-"),
    text,
  ]);
  const remarks = learnings.flatMap(({ id, leftOut }) => leftOut.map((why) => `${id}: ${why}`));
  const listing = table([["ID", "STATUS", "SOURCE", "SCOPE", "HITS", "TEXT"], ...rows]);
  return remarks.length > 0 ? `${listing}\n\n${remarks.join("\n")}` : listing;
}

async function list(named: string | undefined, options: Options): Promise<void> {
  const { call } = connect();
  const repo = named ?? (await inferRepo(call));
  const { status } = options;
  const pages = await allPages((paging) => call(listLearnings, { repo, status, ...paging }));
  printData(options, { learnings: pages.flatMap((page) => page.learnings) }, learningsTable);
}

export function define(command: Command): void {
  command
    .argument("[repo]", "owner/name (default: from the remotes)")
    .addOption(new Option("--status <status>", "list only these").choices(LearningStatus.options))
    .option("--json", "print the learnings as JSON")
    .action(list);
}
