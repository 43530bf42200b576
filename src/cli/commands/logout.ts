import type { Command } from "commander";

import { forgetLogin } from "../login-file.ts";
import { print } from "../terminal.ts";

export function define(command: Command): void {
  command.action(() => {
    forgetLogin();
    print("Logged out. The token stays valid until it is revoked in Settings.");
  });
}
