import journal from "../../../migrations/meta/_journal.json" with { type: "json" };
import { type Health, type HealthCheck, healthOf } from "../../contract/api/health.ts";
import { readPrivateKey } from "../../github/app.ts";
import { messageOf } from "../../platform/fault.ts";
import {
  readSecret,
  readVariables,
  SECRET_NAMES,
  type SecretName,
  Variables,
} from "../../platform/variables.ts";
import { failed, notice, ok, put, type CheckResult } from "./result.ts";
import { checkOutage, checkPause } from "./service-checks.ts";

// Not an operation: it answers anyone, and has to when no install can be opened.

const BINDINGS: (keyof Env)[] = [
  "DB",
  "BUCKET",
  "PULL_REQUESTS",
  "SPEND_LEDGER",
  "EVENTS",
  "REVIEWS",
  "LEARNING",
  "DEAD_LETTERS",
];
const DEPLOY = "npm run deploy";
const MIGRATE = "npx wrangler d1 migrations apply DB --remote";

async function checkMigrations(db: D1Database | undefined): Promise<CheckResult> {
  if (!db) return failed("There is no database to migrate.", DEPLOY);
  try {
    const { results } = await db.prepare("select name from d1_migrations").all<{ name: string }>();
    const applied = new Set(results.map(({ name }) => name));
    const pending = journal.entries
      .map(({ tag }) => `${tag}.sql`)
      .filter((name) => !applied.has(name));
    if (pending.length === 0) return ok("All are applied.");
    return failed(`Not applied: ${pending.join(", ")}.`, MIGRATE);
  } catch (error) {
    if (messageOf(error).includes("no such table")) return failed("None is applied.", MIGRATE);
    return failed("The database does not answer.", "npx wrangler d1 info DB");
  }
}

function checkSecret(env: object, name: SecretName): CheckResult {
  const value = readSecret(env, name);
  if (!value) return failed("Not set.", put(name));
  if (name !== "GITHUB_PRIVATE_KEY") return ok("Set.");
  try {
    readPrivateKey(value);
    return ok("Set, and a readable key.");
  } catch {
    return failed("Not a PEM private key, as GitHub issues it.", `${put(name)} < key.pem`);
  }
}

function checkVariable(env: object, name: string): CheckResult {
  let variables: Variables;
  try {
    // Alone, so that one bad value does not hide the state of the others.
    variables = readVariables({ [name]: Reflect.get(env, name) });
  } catch (error) {
    return failed(messageOf(error), put(name));
  }
  if (name === "DRY_RUN" && variables.DRY_RUN) {
    const message = "On: every run waits as staged, and nothing is written to GitHub.";
    return notice(message, `echo 0 | ${put(name)}`);
  }
  if (name === "ADMIN_USER_IDS" && variables.ADMIN_USER_IDS.length === 0) {
    const message = "Not set, so nobody can change the install's settings.";
    return notice(message, put(name));
  }
  return ok("Valid.");
}

export async function reportHealth(env: Partial<Env>): Promise<Health> {
  const checks: HealthCheck[] = [];
  function add(group: HealthCheck["group"], name: string, result: CheckResult): void {
    checks.push({ group, name, ...result });
  }
  for (const name of BINDINGS) {
    add("bindings", name, env[name] ? ok("Bound.") : failed("Not bound.", DEPLOY));
  }
  add("migrations", "migrations", await checkMigrations(env.DB));
  for (const name of SECRET_NAMES) add("secrets", name, checkSecret(env, name));
  for (const name of Object.keys(Variables.shape)) add("variables", name, checkVariable(env, name));
  // These read the database and the ledger, so they wait until the install is sound.
  const { DB, SPEND_LEDGER } = env;
  if (DB && SPEND_LEDGER && healthOf(checks).ok) {
    add("jobs", "outage", await checkOutage(DB));
    add("model", "pause", await checkPause({ SPEND_LEDGER }));
  }
  return healthOf(checks);
}
