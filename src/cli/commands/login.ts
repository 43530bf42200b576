import type { Command } from "commander";

import { getMe } from "../../contract/api/access.ts";
import { ask } from "../ask.ts";
import { connectTo, installUrl } from "../connection.ts";
import { fileText } from "../file-chunks.ts";
import { loginPath, saveLogin } from "../login-file.ts";
import { type OutputOptions, printData } from "../terminal.ts";

interface Options extends OutputOptions {
  url?: string;
  token?: string;
}

const MAX_TOKEN_BYTES = 1000;

async function tokenFor(url: string, given: string | undefined): Promise<string> {
  if (given === "-") return fileText(given, MAX_TOKEN_BYTES);
  const message = `An API token, from ${url}/settings`;
  return given || ask({ message, flag: "--token TOKEN", isSecret: true });
}

async function login(options: Options): Promise<void> {
  const { WINNOW_URL, WINNOW_TOKEN } = process.env;
  const question = { message: "The install's address", flag: "--url URL" };
  const url = installUrl(options.url || WINNOW_URL || (await ask(question)));
  const { call, token } = connectTo({
    url,
    token: await tokenFor(url, options.token ?? WINNOW_TOKEN),
  });
  const me = await call(getMe, {});
  saveLogin({ url, token });
  printData(
    options,
    { url, login: me.login, scopes: me.scopes, file: loginPath() },
    ({ file }) =>
      `Logged in to ${url} as ${me.login} (${me.scopes.join(", ")}). The token is in ${file}.`,
  );
}

export function define(command: Command): void {
  command
    .option("--url <url>", "the install's address")
    .option("--token <token>", "an API token; - reads standard input")
    .option("--json", "print the login as JSON")
    .action(login);
}
