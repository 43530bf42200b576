import { Argument, type Command } from "commander";

import { rateFinding } from "../../contract/api/verdicts.ts";
import { Rating, REASONS } from "../../contract/verdict.ts";
import { isReasonFor, reasonNamed } from "../../learning/verdicts/reasons.ts";
import { parsedBy, prOption, repoOption } from "../flags.ts";
import { type Listed, type Named, openFindings } from "../pull/findings-of-pull.ts";
import { type OutputOptions, printData } from "../terminal.ts";

const Label = rateFinding.input.shape.finding.toUpperCase();

/** A reason counts only as an argument of its own, so a quoted sentence is always a note. */
function groundsOf(
  rating: Rating,
  words: string[],
): { reason: string | null; note: string | null } {
  const named = reasonNamed(words[0] ?? "");
  const reason = named && isReasonFor(rating, named) ? named : null;
  return { reason, note: words.slice(reason ? 1 : 0).join(" ") || null };
}

function outcomeOf({ status, verdicts }: Listed, rating: Rating): string {
  const dispute = rating === "down" ? verdicts?.at(-1)?.dispute : null;
  if (dispute?.state === "pending") {
    return "A token's word closes nothing by itself, so it is being checked against the code.";
  }
  return [`It is ${status.replace("_", " ")}.`, dispute?.reason].filter(Boolean).join(" ");
}

async function rate(
  label: string,
  rating: Rating,
  words: string[],
  options: OutputOptions & Named & { reason?: string; note?: string },
): Promise<void> {
  const pull = await openFindings(options);
  const said = groundsOf(rating, words);
  const grounds = { reason: options.reason ?? said.reason, note: options.note ?? said.note };
  const { finding, isReaction } = await pull.rate({ finding: label, rating, ...grounds });
  const subject = `${label} of ${pull.repo}#${pull.number}`;
  printData(options, { finding }, () =>
    isReaction
      ? `Gave ${subject} a ${rating === "up" ? "👍" : "👎"}.${grounds.reason || grounds.note ? " Only an install keeps a reason." : ""}`
      : `Rated ${subject} ${rating}${grounds.reason ? ` (${grounds.reason})` : ""}. ${outcomeOf(finding, rating)}`,
  );
}

export function define(command: Command): void {
  const reasons = `for down ${REASONS.down.join(", ")}; for up ${REASONS.up.join(", ")}`;
  command
    .argument("<finding>", "such as F3", parsedBy(Label))
    .addArgument(new Argument("<rating>", "whether it helped").choices(Rating.options))
    .argument("[why...]", `a reason (${reasons}), a note, or both`)
    .option("--reason <reason>", "the reason, as a flag")
    .option("--note <text>", "the note, as a flag")
    .addOption(repoOption())
    .addOption(prOption("(default: that of the current branch)"))
    .option("--json", "print the finding as JSON")
    .action(rate);
}
