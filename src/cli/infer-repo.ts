import { getInstallGuidance } from "../contract/api/guidance.ts";
import { ApiError, type ApiClient } from "../contract/client.ts";
import { RepoName } from "../contract/endpoint.ts";
import { Fault } from "../platform/fault.ts";
import { gitIn } from "./checkout/git.ts";
import { remoteNames } from "./checkout/refs.ts";

export function ifUnknown(error: unknown): undefined {
  if (error instanceof ApiError && ["not_found", "forbidden"].includes(error.code))
    return undefined;
  throw error;
}

/** The first remote of the checkout around the current folder that the install knows. */
export async function inferRepo(call: ApiClient): Promise<string> {
  const remotes = await remoteNames(gitIn(process.cwd()));
  for (const repo of remotes) {
    if (await call(getInstallGuidance, { repo, verb: "review" }).catch(ifUnknown)) return repo;
  }
  const cause =
    remotes.length === 0
      ? "This folder is not a checkout with a remote."
      : `The install does not know ${remotes.join(" or ")}.`;
  throw new Fault("invalid", `${cause} Name the repository as owner/name.`);
}

/** For a command whose first argument is the repository, unless the checkout names it. */
export async function takeRepo(
  call: ApiClient,
  given: readonly (string | undefined)[],
  { atLeast }: { atLeast: number },
): Promise<{ repo: string; rest: string[] }> {
  const words = given.filter((word) => word !== undefined);
  const [first = "", ...rest] = words;
  const isNamed = rest.length >= atLeast && RepoName.safeParse(first).success;
  return isNamed ? { repo: first, rest } : { repo: await inferRepo(call), rest: words };
}
