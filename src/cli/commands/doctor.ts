import type { Command } from "commander";

import { Fault } from "../../platform/fault.ts";
import { connectTo, type Connection, installUrl } from "../connection.ts";
import { describeChecks } from "../doctor/describe.ts";
import { examine } from "../doctor/examine.ts";
import { readLogin } from "../login-file.ts";
import { type OutputOptions, printData } from "../terminal.ts";

export function define(command: Command): void {
  command
    .argument("[url]", "the install; by default WINNOW_URL, or the one that you logged in to")
    .option("--json", "print every check as JSON")
    .action(async (address: string | undefined, options: OutputOptions) => {
      const named = address ?? (process.env.WINNOW_URL?.trim() || readLogin()?.url);
      if (!named) throw new Fault("invalid", "No install is named. Run: winnow doctor URL");
      const url = installUrl(named);
      const health = await examine(url, connectionFor(url));
      printData(options, health, describeChecks);
      if (health.ok) return;
      const failed = health.checks.filter(({ status }) => status === "failed");
      throw new Fault("misconfigured", `Failed: ${failed.map(({ name }) => name).join(", ")}.`);
    });
}

/** A token is optional here, and goes only to the install that it belongs to. */
function connectionFor(url: string): Connection | undefined {
  const stored = readLogin();
  const ownUrl = process.env.WINNOW_URL?.trim() || stored?.url;
  const given = process.env.WINNOW_TOKEN?.trim();
  if (given && (!ownUrl || installUrl(ownUrl) === url)) return connectTo({ url, token: given });
  return stored?.url === url ? connectTo(stored) : undefined;
}
