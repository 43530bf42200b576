import { githubApp, type GitHubApp } from "../github/app.ts";
import { type Database, openDatabase } from "../platform/database.ts";
import { createLog, type Log } from "../platform/log.ts";
import { readVariables, secretValues, type Variables } from "../platform/variables.ts";

/** What every job and operation starts from. */
export interface Install {
  env: Env;
  db: Database;
  variables: Variables;
  github: GitHubApp;
  log: Log;
}

// Kept between invocations so that installation tokens are reused. It holds no request's data.
const opened = new WeakMap<Env, Install>();

export function openInstall(env: Env): Install {
  const known = opened.get(env);
  if (known) return known;
  const variables = readVariables(env);
  const github = githubApp(env, variables);
  const log = createLog({}, secretValues(env));
  const install = { env, db: openDatabase(env.DB), variables, github, log };
  opened.set(env, install);
  return install;
}
