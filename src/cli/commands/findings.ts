import { type Command, Option } from "commander";

import { compareSeverity } from "../../contract/vocabulary.ts";
import { isStanding, toFix } from "../../findings/open-findings.ts";
import { paragraphs } from "../../findings/publish/body-limit.ts";
import { fixPrompt } from "../../findings/publish/fix-prompt.ts";
import { placeOf } from "../../findings/publish/posts.ts";
import { countOf } from "../../platform/text/lines.ts";
import { prOption, repoOption } from "../flags.ts";
import { type Listed, type Named, openFindings } from "../pull/findings-of-pull.ts";
import { indent, oneLine, print, printJson } from "../terminal.ts";

const FORMATS = ["text", "json", "prompt"] as const;

interface Options extends Named {
  format: (typeof FORMATS)[number];
  all?: boolean;
}

function entryOf(finding: Listed): string {
  const { label, severity, status, title, body, hiddenReason, url } = finding;
  const traits = status === "open" ? severity : `${severity}, ${status.replace("_", " ")}`;
  const details = [body.trim(), hiddenReason, url].filter(Boolean).join("\n");
  return `${oneLine(`${label} (${traits}) ${placeOf(finding)}: ${title}`)}\n${indent(details, "    ")}`;
}

async function list(options: Options): Promise<void> {
  const pull = await openFindings(options);
  const { repo, number } = pull;
  const { findings: all, caveat } = await pull.list();
  const open = all.filter(isStanding);
  const findings = (options.all ? all : open).toSorted((a, b) =>
    compareSeverity(a.severity, b.severity),
  );
  if (options.format === "json") return printJson({ repo, number, caveat, findings });

  const count = open.length > 0 ? countOf(open.length, "open finding") : "no open finding";
  const heading = `${repo}#${number} has ${count}.`;
  if (options.format === "prompt") {
    return print(paragraphs(open.length > 0 ? fixPrompt(toFix(open)) : heading, caveat));
  }
  const others = all.length - findings.length;
  const hint = others > 0 ? `--all adds ${others} fixed, closed or hidden.` : null;
  print(paragraphs([heading, caveat, hint].filter(Boolean).join(" "), ...findings.map(entryOf)));
}

export function define(command: Command): void {
  const format = new Option("--format <format>", "prompt is for a coding agent");
  command
    .addOption(repoOption())
    .addOption(prOption("(default: that of the current branch)"))
    .addOption(format.choices(FORMATS).default("text"))
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .option("--all", "list fixed, closed and hidden findings too")
    .action(list);
}
