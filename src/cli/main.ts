import { Command } from "commander";

import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../platform/fault.ts";
import { evalCommand } from "./commands/eval.ts";
import { replayCommand } from "./commands/replay.ts";

const program = new Command("winnow")
  .description(manifest.description)
  .version(manifest.version)
  .addCommand(replayCommand())
  .addCommand(evalCommand());

try {
  await program.parseAsync();
} catch (error) {
  // A message can quote its input, whose line ends and escape codes must not reach a terminal.
  console.error(`winnow: ${messageOf(error).replaceAll(/\p{Cc}+/gu, " ")}`);
  process.exitCode = 1;
}
