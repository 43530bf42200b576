// Who may sign in through the App, and whether it may resolve threads.
import { appsPage, settingsPage } from "../../github/registration.ts";
import { Fault } from "../../platform/fault.ts";
import { tell } from "../terminal.ts";
import { type Deployment, githubAddresses, store } from "./deployment.ts";
import { requireProfile } from "./github-accounts.ts";
import type { AppPlan } from "./manifest-flow.ts";
import type { SetupOptions } from "./options.ts";
import { offerYes } from "./questions.ts";

const OWNERS = "ALLOWED_OWNER_IDS";
const STORE_OWNERS = `store the numeric id of the App's owner: npx wrangler secret put ${OWNERS}`;

async function choosePublic(options: SetupOptions, org: string | undefined): Promise<boolean> {
  if (options.public) return true;
  const lockedOut = org
    ? `only members of ${org} sign in through a private App, so outside collaborators cannot`
    : "only you sign in through a private App of your own, so no teammate can";
  tell(
    `GitHub lets ${lockedOut} use the dashboard. A public App admits all who have write access, ` +
      "and Winnow ignores its installations on other accounts. To switch later: winnow setup --public",
  );
  return options.public ?? (await offerYes("Make the App public?", !org)) ?? false;
}

export async function chooseAppRights(
  options: SetupOptions,
  org: string | undefined,
): Promise<Pick<AppPlan, "isPublic" | "resolvesThreads">> {
  const isPublic = await choosePublic(options, org);
  const question =
    "Should Winnow resolve the thread of a fixed finding? GitHub requires Contents write for that, which would also let the App push.";
  const resolvesThreads = options.resolveThreads ?? (await offerYes(question, false)) ?? false;
  return { isPublic, resolvesThreads };
}

async function restrictToOwner(deployment: Deployment): Promise<void> {
  const { options, progress, wrangler, alreadySet } = deployment;
  if (alreadySet.has(OWNERS)) return;
  const owner = progress.saved.app?.owner;
  const login = owner?.login ?? options.org;
  if (!login) {
    throw new Fault(
      "invalid",
      `--public needs to know whose App it is. Pass --org, or ${STORE_OWNERS}`,
    );
  }
  const { apiUrl } = githubAddresses(progress);
  const id = owner?.id ?? (await requireProfile(apiUrl, login, STORE_OWNERS)).id;
  await store(wrangler, { [OWNERS]: String(id) });
  tell(`Winnow ignores installations on any account but ${login}.`);
}

/** GitHub has no API for changing an App that exists, so its owner is sent to the right page. */
export async function changeAppRights(deployment: Deployment): Promise<void> {
  const { options, progress } = deployment;
  const { webUrl } = githubAddresses(progress);
  const { app } = progress.saved;
  const pageOf = (tab: string): string =>
    app ? `${settingsPage(webUrl, app)}/${tab}` : appsPage(webUrl, options.org);
  if (options.public) {
    await restrictToOwner(deployment);
    tell(`Unless you have, make the App public at ${pageOf("advanced")}`);
  }
  if (options.resolveThreads && app?.permissions.contents !== "write") {
    tell(
      `Unless you have, set Contents to "Read and write" at ${pageOf("permissions")}, then accept the change on the installation.`,
    );
  }
}
