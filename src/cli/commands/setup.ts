import { type Command, Option } from "commander";

import { readOptions } from "../setup/options.ts";
import { setUp } from "../setup/setup.ts";

export function define(command: Command): void {
  const account = new Option("--account <id>", "the Cloudflare account, by id or name");
  const personal = new Option("--personal", "create the App for your own GitHub account");
  const adminId = new Option("--admin-id <id>", "the first admin's numeric GitHub id");
  command
    .addOption(account.env("CLOUDFLARE_ACCOUNT_ID"))
    .option("--org <name>", "create the App for this GitHub organisation")
    .addOption(personal.conflicts("org"))
    .option("--app-name <name>", "the App's name, unique on GitHub")
    .option("--new-app", "create an App although the install has one, and switch to it")
    .option(
      "--public",
      "let people outside the App's owner sign in; others' installations are ignored",
    )
    .option("--no-public", "create a private App")
    .option("--resolve-threads", "ask for Contents write, to resolve the thread of a fixed finding")
    .option("--no-resolve-threads", "ask only to read the code")
    .option("--handle <name>", "the name to answer to in comments, in place of @claude")
    .option("--agent-files", "have reviews follow AGENTS.md, CLAUDE.md and their like")
    .option("--no-agent-files", "have reviews leave those files out")
    .option("--review-authors <logins>", "coding agents whose pull requests are reviewed unasked")
    .option("--exempt-authors <logins>", "dependency bots whose pull requests pass the gate")
    .option("--admin <login>", "the first admin's GitHub login")
    .addOption(adminId.conflicts("admin"))
    .option("--anthropic-key-file <file>", "holds the model key; - reads standard input")
    .option("--anthropic-url <url>", "a gateway in front of Anthropic's API")
    .option("--pull-requests <count>", "how many the team opens a month, to propose caps from")
    .option("--monthly-usd <dollars>", "the monthly cap, in place of the proposal")
    .option("--daily-usd <dollars>", "the daily cap, in place of the proposal")
    .option("--github-url <url>", "the address of your Enterprise Server")
    .option("--github-api-url <url>", "its API, if that is not at /api/v3")
    .option("--url <url>", "the Worker's own domain, in place of workers.dev")
    .option("--pages-url <url>", "the dashboard's address on Pages, as a second place to sign in")
    .option("--port <port>", "the local port that GitHub sends the browser back to")
    .option("--no-open", "print addresses, and open no browser")
    .option("--live", "turn DRY_RUN off, so that Winnow posts to GitHub")
    .action((flags: unknown) => setUp(readOptions(flags)));
}
