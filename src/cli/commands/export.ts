import type { Command } from "commander";

import { connect } from "../connection.ts";
import { type OutputOptions, printData } from "../terminal.ts";
import { replaceExport } from "../transfer/destination.ts";
import { describeContents } from "../transfer/progress.ts";
import { writeExport } from "../transfer/write-export.ts";

export function define(command: Command): void {
  command
    .argument("[folder]", "a new or empty folder, or an earlier export", "winnow-export")
    .option("--json", "print the manifest as JSON")
    .action(async (folder: string, options: OutputOptions) => {
      const { call } = connect();
      const manifest = await replaceExport(folder, (unfinished) => writeExport(call, unfinished));
      printData(options, manifest, () =>
        [
          `Wrote ${describeContents(manifest)} to ${folder}.`,
          `It holds what ${manifest.exportedBy.login} may see, and nobody else's personal skill.`,
        ].join("\n"),
      );
    });
}
