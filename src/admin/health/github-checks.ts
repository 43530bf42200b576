import { WEBHOOK_PATH } from "../../contract/api/health.ts";
import { lostDeliveries, recentDeliveries, succeeded } from "../../github/deliveries.ts";
import { hasStatus } from "../../github/fault.ts";
import { missingGrants, requiredGrants } from "../../github/grants.ts";
import { listInstallations } from "../../github/installations.ts";
import {
  installPage,
  readRegistration,
  readWebhookUrl,
  type Registration,
  settingsPage,
} from "../../github/registration.ts";
import type { Install } from "../../install/install.ts";
import { listRepositories } from "../../install/repositories/store.ts";
import { isAllowedOwner } from "../../install/repositories/sync.ts";
import { messageOf } from "../../platform/fault.ts";
import { readSecret } from "../../platform/variables.ts";
import { failed, notice, ok, put, type CheckResult, type CheckResults } from "./result.ts";

interface Subject extends Install {
  app: Registration;
  settingsUrl: string;
}

const MAX_NAMED_OWNERS = 10;

function checkPermissions({ app, variables, settingsUrl }: Subject): CheckResult {
  const { permissions } = missingGrants(app, requiredGrants(variables.GITHUB_URL));
  if (permissions.length === 0) return ok("The App has every permission that it needs.");
  return failed(
    `The App lacks ${permissions.join(", ")}.`,
    `Grant it at ${settingsUrl}/permissions, then accept the change on the installation.`,
  );
}

function checkEvents({ app, variables, settingsUrl }: Subject): CheckResult {
  const { events } = missingGrants(app, requiredGrants(variables.GITHUB_URL));
  if (events.length === 0) return ok("The App hears every event that it needs.");
  return failed(
    `The App does not hear ${events.join(", ")}.`,
    `Subscribe at ${settingsUrl}/permissions`,
  );
}

function checkClientId({ app, env }: Subject): CheckResult {
  if (!app.client_id || app.client_id === readSecret(env, "GITHUB_CLIENT_ID")) {
    return ok("GITHUB_CLIENT_ID is this App's.");
  }
  return failed(
    "GITHUB_CLIENT_ID is not this App's.",
    `echo ${app.client_id} | ${put("GITHUB_CLIENT_ID")}`,
  );
}

async function checkInstallation({ app, github, variables }: Subject): Promise<CheckResult> {
  const all = await listInstallations(github);
  const served = all.filter(({ target_id }) => isAllowedOwner(variables, target_id));
  const ignored = all.filter((each) => !served.includes(each)).map(({ target_id }) => target_id);
  const others = `It is ignored on the accounts that ALLOWED_OWNER_IDS lacks: ${ignored.slice(0, MAX_NAMED_OWNERS).join(", ")}.`;
  if (served.length === 0) {
    const message = ignored.length > 0 ? others : "The App is installed nowhere.";
    return failed(message, `Install it at ${installPage(app)}`);
  }
  for (const installation of served) {
    const page = installation.html_url;
    if (installation.suspended_at) return failed("It is suspended.", `Unsuspend it at ${page}`);
    const { permissions } = missingGrants(installation, app);
    if (permissions.length > 0) {
      return failed(`It has not accepted ${permissions.join(", ")}.`, `Accept it at ${page}`);
    }
  }
  if (ignored.length === 0) return ok("The App is installed.");
  return notice(others, `If one is yours, add its id: ${put("ALLOWED_OWNER_IDS")}`);
}

async function checkRepositories({ app, db }: Subject): Promise<CheckResult> {
  const { length } = (await listRepositories(db)).filter(({ removedAt }) => removedAt === null);
  if (length > 0) return ok(`${length} installed.`);
  return failed(
    "No repository is installed.",
    `Choose some at ${installPage(app)}. If you have, open a pull request in one.`,
  );
}

async function checkWebhook({ github, settingsUrl }: Subject): Promise<CheckResult> {
  const url = await readWebhookUrl(github.asApp());
  if (url && URL.parse(url)?.pathname === WEBHOOK_PATH) return ok(`Sent to ${url}`);
  return failed(
    `The App's webhook URL does not end in ${WEBHOOK_PATH}.`,
    `Set it to the Worker's address and that path, at ${settingsUrl}`,
  );
}

function deliveryFix(status: number, settingsUrl: string): string {
  if (status === 401) {
    return `Set a new webhook secret at ${settingsUrl}, and store it: ${put("GITHUB_WEBHOOK_SECRET")}`;
  }
  if (status >= 500) return "Find the cause in the Worker's log: npx wrangler tail";
  return `Check that GitHub can reach the webhook URL, at ${settingsUrl}/advanced`;
}

async function checkDeliveries({ github, settingsUrl }: Subject): Promise<CheckResult> {
  const deliveries = await recentDeliveries(github.asApp(), 1);
  const [newest] = deliveries;
  const lost = lostDeliveries(deliveries).size;
  if (!newest) return ok("GitHub has sent none in three days.");
  if (lost === 0) return ok("The recent ones all arrived.");
  if (succeeded(newest)) {
    return notice(
      `The latest arrived, and ${lost} before it did not.`,
      `Cron asks for them again unless DRY_RUN is on. Or redeliver them at ${settingsUrl}/advanced`,
    );
  }
  const status = newest.status_code;
  const answer = status === 0 ? "no answer" : `HTTP ${status}`;
  return failed(
    `${lost} did not arrive. The latest got ${answer}.`,
    deliveryFix(status, settingsUrl),
  );
}

const CHECKS: Record<string, (subject: Subject) => CheckResult | Promise<CheckResult>> = {
  "client id": checkClientId,
  permissions: checkPermissions,
  events: checkEvents,
  installation: checkInstallation,
  repositories: checkRepositories,
  webhook: checkWebhook,
  deliveries: checkDeliveries,
};

function unanswered(error: unknown): CheckResult {
  return failed(messageOf(error), "Mend any failed secret, check GITHUB_URL, and try again.");
}

function refusedApp(error: unknown, apiUrl: string): CheckResult {
  if (hasStatus(error, 401)) {
    return failed(
      "GitHub rejects GITHUB_PRIVATE_KEY: it was deleted, or is not a key of the App GITHUB_APP_ID.",
      `Generate a key in the App's settings, then: ${put("GITHUB_PRIVATE_KEY")} < key.pem`,
    );
  }
  if (!hasStatus(error, 404)) return unanswered(error);
  return failed(
    `${apiUrl} knows no App with the id GITHUB_APP_ID.`,
    `Check GITHUB_URL and GITHUB_API_URL, or: ${put("GITHUB_APP_ID")}`,
  );
}

/** Only reads, so it works under DRY_RUN. */
export async function checkGitHub(install: Install): Promise<CheckResults> {
  let app: Registration;
  try {
    app = await readRegistration(install.github.asApp());
  } catch (error) {
    return { app: refusedApp(error, install.github.apiUrl) };
  }
  const subject = { ...install, app, settingsUrl: settingsPage(install.variables.GITHUB_URL, app) };
  const results: CheckResults = { app: ok(`GitHub accepts the key of ${app.slug}.`) };
  for (const [name, check] of Object.entries(CHECKS)) {
    results[name] = await Promise.resolve(check(subject)).catch(unanswered);
  }
  return results;
}
