import { randomBytes } from "node:crypto";

import type { Health } from "../../contract/api/health.ts";
import { installPage } from "../../github/registration.ts";
import { Fault } from "../../platform/fault.ts";
import { describeChecks } from "../doctor/describe.ts";
import { print, tell } from "../terminal.ts";
import { changeAppRights } from "./app-rights.ts";
import { createApp, finishApp, needsApp } from "./app.ts";
import { showPage } from "./browser.ts";
import { capsAreChosen, storeCaps } from "./caps.ts";
import { checkAccount } from "./cloudflare-account.ts";
import { deploy, deployedNames } from "./deploy.ts";
import {
  awaitHealth,
  type Deployment,
  githubAddresses,
  namesAlreadySet,
  passes,
  store,
} from "./deployment.ts";
import { callbackUrl } from "./manifest-flow.ts";
import type { SetupOptions } from "./options.ts";
import { choosePreferences } from "./preferences.ts";
import { Progress } from "./progress.ts";
import { chooseAdmin, chooseCaps, chooseModelKey } from "./questions.ts";
import { openWrangler } from "./wrangler.ts";

async function openDeployment(options: SetupOptions): Promise<Deployment> {
  const accountId = await checkAccount(options.account);
  const wrangler = openWrangler(accountId);
  const progress = new Progress(accountId, deployedNames().worker);
  const { githubUrl, githubApiUrl } = options;
  if (githubUrl || githubApiUrl) {
    progress.save({ githubUrl: githubUrl ?? progress.saved.githubUrl, githubApiUrl });
  }

  const deployedUrl = await deploy(wrangler);
  const workerUrl = options.url ?? deployedUrl;
  if (!workerUrl) {
    throw new Fault("invalid", "The Worker has no workers.dev address. Pass its own with --url.");
  }
  tell(`Waiting for ${workerUrl}…`);
  const alreadySet = await namesAlreadySet(wrangler, await awaitHealth(workerUrl));
  return { options, wrangler, progress, workerUrl, alreadySet };
}

/** The addresses that flags give. An earlier run's count only while the install has no App. */
function addresses({ options, progress, alreadySet }: Deployment): Record<string, string> {
  const github = alreadySet.has("GITHUB_APP_ID") ? options : progress.saved;
  return {
    ...(github.githubUrl && { GITHUB_URL: github.githubUrl }),
    ...(github.githubApiUrl && { GITHUB_API_URL: github.githubApiUrl }),
    ...(options.anthropicUrl && { ANTHROPIC_BASE_URL: options.anthropicUrl }),
  };
}

/** Fills in what is missing and leaves the rest, so the same command line can run at each upgrade. */
async function storeValues(deployment: Deployment): Promise<void> {
  const { options, progress, alreadySet } = deployment;
  const values = addresses(deployment);
  if (!alreadySet.has("ADMIN_USER_IDS")) {
    values.ADMIN_USER_IDS = String(await chooseAdmin(options, githubAddresses(progress).apiUrl));
  } else if (options.admin ?? options.adminId) {
    tell("ADMIN_USER_IDS is set already, and stays as it is.");
  }
  if (!alreadySet.has("ANTHROPIC_API_KEY"))
    values.ANTHROPIC_API_KEY = await chooseModelKey(options);
  if (!alreadySet.has("APP_SECRET")) values.APP_SECRET = randomBytes(32).toString("base64url");
  if (options.live) values.DRY_RUN = "0";
  await store(deployment.wrangler, values);
}

async function setCaps({ options, wrangler }: Deployment): Promise<void> {
  if (await capsAreChosen(wrangler)) return tell("The spending caps stay as they are.");
  const caps = await chooseCaps(options);
  await storeCaps(wrangler, caps);
  tell(`Model spend is capped at $${caps.monthly_usd} a month and $${caps.daily_usd} a day.`);
}

function closingWords({ options, workerUrl }: Deployment, health: Health): string {
  const dryRun = passes(health, "DRY_RUN")
    ? "DRY_RUN is off: Winnow posts to GitHub."
    : "DRY_RUN is on: reviews are made and paid for, but wait in the dashboard, and nothing is written to GitHub.\nTo go live: winnow setup --live";
  const url = options.pagesUrl ?? workerUrl;
  return `Winnow is at ${url}\n${dryRun}\nTo check it: winnow login, then winnow doctor`;
}

/** Each step first looks at what is there, which is all that resuming and upgrading take. */
export async function setUp(options: SetupOptions): Promise<void> {
  const deployment = await openDeployment(options);
  const { progress, workerUrl } = deployment;
  // First, so that no question stands between waiting credentials and their removal from disk.
  const wasResumed = await finishApp(deployment);
  const isAppDue = !wasResumed && needsApp(deployment.alreadySet, options.newApp);
  await storeValues(deployment);
  await setCaps(deployment);
  if (isAppDue) await createApp(deployment);
  else if (options.pagesUrl)
    tell(`The App needs the callback URL ${callbackUrl(options.pagesUrl)}`);
  if (!isAppDue) await changeAppRights(deployment);
  const isAppNew = wasResumed || isAppDue;
  await choosePreferences(deployment, isAppNew);

  // Installing the App sends a webhook, which the Worker must be ready to accept.
  const health = await awaitHealth(
    workerUrl,
    (now) => now.ok && (!options.live || passes(now, "DRY_RUN")),
  );
  if (!health.ok) {
    print(describeChecks(health));
    throw new Fault("misconfigured", "The install is not healthy. Mend it, then run setup again.");
  }
  if (progress.saved.app) {
    const mayOpen = options.open && isAppNew;
    await showPage("Choose the repositories to review", installPage(progress.saved.app), mayOpen);
  }
  print(closingWords(deployment, health));
}
