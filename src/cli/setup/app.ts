import { randomBytes } from "node:crypto";

import { anonymousApi } from "../../github/anonymous.ts";
import { APP_SECRET_NAMES, redeemManifestCode } from "../../github/manifest.ts";
import { Fault, messageOf } from "../../platform/fault.ts";
import { tell } from "../terminal.ts";
import { chooseAppRights } from "./app-rights.ts";
import { type Deployment, githubAddresses, store } from "./deployment.ts";
import { registerApp } from "./manifest-flow.ts";
import { MAX_APP_NAME } from "./options.ts";
import { chooseOrg } from "./questions.ts";

async function redeem({ progress }: Deployment, code: string): Promise<void> {
  const created = await redeemManifestCode(anonymousApi(githubAddresses(progress).apiUrl), code);
  if (created) {
    const { app, secrets } = created;
    // Stored with the credentials, so that the Worker never acts for this App on another account.
    const owner = app.owner?.id ? { ALLOWED_OWNER_IDS: String(app.owner.id) } : undefined;
    progress.save({ manifestCode: undefined, app, unstoredSecrets: { ...secrets, ...owner } });
    return;
  }
  progress.save({ manifestCode: undefined });
  throw new Fault(
    "conflict",
    "GitHub no longer hands out the credentials of the App that was just made. Delete that App on GitHub, and run winnow setup again.",
  );
}

async function storeCredentials({ wrangler, progress }: Deployment): Promise<void> {
  await store(wrangler, progress.saved.unstoredSecrets ?? {}).catch((cause: unknown) => {
    const advice = `The App's credentials wait in ${progress.path}. Run winnow setup again.`;
    throw new Fault("upstream", `${advice} (${messageOf(cause)})`, { cause });
  });
  progress.save({ unstoredSecrets: undefined });
  tell("The App's credentials are stored in Cloudflare.");
}

/** Takes an App that exists on GitHub the rest of the way. False if none was under way. */
export async function finishApp(deployment: Deployment): Promise<boolean> {
  const { manifestCode, unstoredSecrets } = deployment.progress.saved;
  if (!manifestCode && !unstoredSecrets) return false;
  if (manifestCode) await redeem(deployment, manifestCode);
  await storeCredentials(deployment);
  return true;
}

/** Part of an App's secrets is someone's work by hand, which a new App would overwrite. */
export function needsApp(alreadySet: Set<string>, isNewAppWanted = false): boolean {
  const missing = APP_SECRET_NAMES.filter((name) => !alreadySet.has(name));
  if (isNewAppWanted || missing.length === APP_SECRET_NAMES.length) return true;
  if (missing.length === 0) return false;
  throw new Fault(
    "misconfigured",
    `The Worker has a GitHub App's secrets, but not ${missing.join(", ")}. Store what is missing with npx wrangler secret put, or pass --new-app.`,
  );
}

export async function createApp(deployment: Deployment): Promise<void> {
  const { options, progress, workerUrl } = deployment;
  const org = await chooseOrg(options);
  // An App's name is unique across GitHub. Its page there lets the person change this one.
  const name = `winnow-${org ?? randomBytes(3).toString("hex")}`.slice(0, MAX_APP_NAME);
  const githubUrl = githubAddresses(progress).webUrl;
  const rights = await chooseAppRights(options, org);
  await registerApp(
    {
      ...rights,
      name: options.appName ?? name,
      org,
      githubUrl,
      workerUrl,
      pagesUrl: options.pagesUrl,
    },
    options,
    (manifestCode) => progress.save({ manifestCode }),
  );
  await finishApp(deployment);
}
