import { z } from "zod";

import type { Account } from "../contract/vocabulary.ts";
import type { GitHubApp, RepositoryClient } from "./app.ts";
import { hasStatus } from "./fault.ts";
import { askRepositories, type InstalledRepository } from "./repository-batch.ts";

/** A Worker holds this many connections open at once. */
const CONCURRENT_CHECKS = 6;
const WRITING_ROLES = ["ADMIN", "MAINTAIN", "WRITE"];

const Collaborators = z.object({
  collaborators: z.object({
    edges: z.array(
      z.object({ permission: z.string(), node: z.object({ databaseId: z.number() }) }),
    ),
  }),
});

/** Asks GitHub, because a payload's `author_association` says nothing about write access. */
export async function hasWritePermission(
  { api, owner, repo }: RepositoryClient,
  account: Account,
): Promise<boolean> {
  try {
    const { data } = await api.request(
      "GET /repos/{owner}/{repo}/collaborators/{username}/permission",
      { owner, repo, username: account.login },
    );
    // A login can pass to someone else; an id cannot.
    return data.user?.id === account.id && ["admin", "write"].includes(data.permission);
  } catch (error) {
    if (hasStatus(error, 404)) return false;
    throw error;
  }
}

function askInBatches(
  github: GitHubApp,
  repositories: readonly InstalledRepository[],
  { id, login }: Account,
): Promise<Map<number, boolean>> {
  return askRepositories(github, repositories, {
    fields: "collaborators(login: $login, first: 1) { edges { permission node { databaseId } } }",
    variables: { login },
    answer: Collaborators.transform(({ collaborators: { edges } }) =>
      edges.some(
        ({ node, permission }) => node.databaseId === id && WRITING_ROLES.includes(permission),
      ),
    ),
  });
}

/** Whether the account may write to each, by its id. One that a batch leaves out is asked alone. */
export async function readWritePermissions(
  github: GitHubApp,
  repositories: readonly InstalledRepository[],
  account: Account,
): Promise<Map<number, boolean>> {
  const answers = await askInBatches(github, repositories.length > 1 ? repositories : [], account);
  async function askAlone(repository: InstalledRepository): Promise<void> {
    try {
      answers.set(repository.id, await hasWritePermission(github.repository(repository), account));
    } catch (error) {
      // A suspended installation closes its own repositories, and no others.
      if (!hasStatus(error, 403)) throw error;
      answers.set(repository.id, false);
    }
  }
  const left = repositories.filter(({ id }) => !answers.has(id));
  for (let start = 0; start < left.length; start += CONCURRENT_CHECKS) {
    await Promise.all(left.slice(start, start + CONCURRENT_CHECKS).map(askAlone));
  }
  return answers;
}
