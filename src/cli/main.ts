import { enableCompileCache } from "node:module";

import { Command } from "commander";

import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../platform/fault.ts";
import { COMMANDS } from "./catalog.ts";
import { allowMarkdownImports } from "./markdown-imports.ts";
import { isCheckout } from "./package-root.ts";
import { tell } from "./terminal.ts";

async function run(args: string[]): Promise<void> {
  const program = new Command("winnow")
    .description(manifest.description)
    .version(manifest.version)
    .configureOutput({ outputError: (text) => tell(text.replace(/^error:/, "winnow:")) });
  const named = args.find((arg) => Object.hasOwn(COMMANDS, arg));
  for (const [name, entry] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(entry.summary);
    if (name === named) (await entry.load()).define(command);
  }
  await program.parseAsync(args, { from: "user" });
}

function fail(error: unknown): void {
  tell(`winnow: ${messageOf(error)}`);
  if (process.env.WINNOW_DEBUG) console.error(error);
  process.exitCode = 1;
}

// A reader such as `head` may close the pipe before all is printed.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(error);
});
enableCompileCache();
if (isCheckout()) allowMarkdownImports();
await run(process.argv.slice(2)).catch(fail);
