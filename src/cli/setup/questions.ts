import { text as readText } from "node:stream/consumers";

import { confirm, isCancel, text } from "@clack/prompts";
import type { z } from "zod";

import { describeIssues } from "../../contract/describe-issues.ts";
import { DEFAULT_SETTINGS } from "../../install/settings/defaults.ts";
import { checkAvailability } from "../../model/availability.ts";
import { Fault } from "../../platform/fault.ts";
import { parseInput } from "../../platform/parse.ts";
import { ask } from "../ask.ts";
import { fileChunks } from "../file-chunks.ts";
import { tell } from "../terminal.ts";
import { type Caps, dailyCapFor, monthlyCapFor } from "./caps.ts";
import { personId } from "./github-accounts.ts";
import { Dollars, Login, PullRequests, type SetupOptions } from "./options.ts";

/** A question with a default, which a blank answer takes, and so does a script. */
export async function offer<Answer>(
  message: string,
  schema: z.ZodType<Answer>,
): Promise<Answer | undefined> {
  if (!process.stdin.isTTY) return undefined;
  const answer = await text({
    message,
    output: process.stderr,
    validate(value) {
      const error = value?.trim() ? schema.safeParse(value).error : undefined;
      return error && describeIssues(error);
    },
  });
  if (isCancel(answer)) throw new Fault("invalid", "Cancelled.");
  return answer?.trim() ? schema.parse(answer) : undefined;
}

/** Undefined where there is no terminal to ask in. */
export async function offerYes(
  message: string,
  initialValue: boolean,
): Promise<boolean | undefined> {
  if (!process.stdin.isTTY) return undefined;
  const answer = await confirm({ message, initialValue, output: process.stderr });
  if (isCancel(answer)) throw new Fault("invalid", "Cancelled.");
  return answer;
}

export async function chooseOrg({ org, personal }: SetupOptions): Promise<string | undefined> {
  if (org || personal) return org;
  return offer("Which organisation owns the repositories? Leave blank for your own.", Login);
}

export async function chooseAdmin(options: SetupOptions, apiUrl: string): Promise<number> {
  if (options.adminId) return options.adminId;
  const question = { message: "The GitHub login of the first admin", flag: "--admin LOGIN" };
  return personId(apiUrl, options.admin ?? parseInput(Login, await ask(question)));
}

async function readModelKey({ anthropicKeyFile }: SetupOptions): Promise<string> {
  if (anthropicKeyFile) return readText(fileChunks(anthropicKeyFile));
  if (process.env.ANTHROPIC_API_KEY) {
    tell("Using the ANTHROPIC_API_KEY of this shell.");
    return process.env.ANTHROPIC_API_KEY;
  }
  const flag = "--anthropic-key-file FILE, or set ANTHROPIC_API_KEY";
  return ask({ message: "The Anthropic API key that pays for reviews", flag, isSecret: true });
}

export async function chooseModelKey(options: SetupOptions): Promise<string> {
  const apiKey = (await readModelKey(options)).trim();
  if (!/^[!-~]+$/.test(apiKey)) throw new Fault("invalid", "That is not an Anthropic API key.");
  const connection = { apiKey, baseUrl: options.anthropicUrl };
  const answer = await checkAvailability(connection, DEFAULT_SETTINGS.models.reviewer);
  if (answer.kind === "key_rejected") {
    throw new Fault("invalid", "The model provider rejects that API key. It was not stored.");
  }
  if (answer.kind !== "available") tell("The key could not be tried. Run winnow doctor later.");
  return apiKey;
}

async function chooseMonthlyCap({ monthlyUsd, pullRequests }: SetupOptions): Promise<number> {
  if (monthlyUsd !== undefined) return monthlyUsd;
  if (pullRequests !== undefined) return monthlyCapFor(pullRequests);
  const message = "About how many pull requests does the team open a month?";
  const count = parseInput(PullRequests, await ask({ message, flag: "--pull-requests COUNT" }));
  const proposed = monthlyCapFor(count);
  const question = `The most to spend on the model a month. Leave blank for $${proposed}.`;
  return (await offer(question, Dollars)) ?? proposed;
}

export async function chooseCaps(options: SetupOptions): Promise<Caps> {
  const monthlyUsd = await chooseMonthlyCap(options);
  return { monthly_usd: monthlyUsd, daily_usd: options.dailyUsd ?? dailyCapFor(monthlyUsd) };
}
