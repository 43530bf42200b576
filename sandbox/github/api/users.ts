import { findAccount, installedRepos } from "../hub.ts";
import type { Account, Installation, Repository } from "../records.ts";
import { found } from "../refusal.ts";
import { installationShape, profileShape } from "../shapes/accounts.ts";
import { repositoryShape } from "../shapes/repositories.ts";
import { callerOf, reaches } from "./access.ts";
import { paged, type Answer, type Call, type Route } from "./call.ts";

function publicProfile(call: Call, account: Account | undefined): Answer {
  callerOf(call, "anonymous", "installation", "workflow", "user");
  return { json: profileShape(call.hub, found(account).login) };
}

/** Read access is enough to be listed. */
function reposOfUser(call: Call, installation: Installation): Repository[] {
  return installedRepos(call.hub, installation).filter((repo) =>
    reaches(callerOf(call, "user"), repo),
  );
}

function installationsOfUser(call: Call): Installation[] {
  callerOf(call, "user");
  return call.hub.state.installations.filter(
    (installation) => reposOfUser(call, installation).length > 0,
  );
}

export const USER_ROUTES: Route[] = [
  { on: "GET /user", handle: (call) => publicProfile(call, callerOf(call, "user").account) },
  {
    on: "GET /user/installations",
    handle: (call) =>
      paged(
        call,
        installationsOfUser(call),
        (item) => installationShape(call.hub, item),
        "installations",
      ),
  },
  {
    on: "GET /user/installations/:id/repositories",
    handle(call) {
      const installation = found(
        installationsOfUser(call).find(({ id }) => String(id) === call.params.id),
      );
      return paged(
        call,
        reposOfUser(call, installation),
        (repo) => repositoryShape(call.hub, repo),
        "repositories",
      );
    },
  },
  {
    on: "GET /user/:id{[0-9]+}",
    handle: (call) =>
      publicProfile(
        call,
        call.hub.state.accounts.find(({ id }) => String(id) === call.params.id),
      ),
  },
  {
    on: "GET /users/:login",
    handle: (call) => publicProfile(call, findAccount(call.hub, call.params.login ?? "")),
  },
];
