import { z } from "zod";

import type { GitHubApp } from "./app.ts";
import { hasStatus } from "./fault.ts";
import { Registration } from "./registration.ts";

export interface RepositoryFacts {
  id: number;
  name: string;
  installationId: number;
  isPrivate: boolean;
}

const Installation = Registration.pick({ permissions: true, events: true }).extend({
  id: z.number(),
  /** The account that it is installed on. */
  target_id: z.number(),
  html_url: z.string(),
  suspended_at: z.string().nullish(),
});
export type Installation = z.infer<typeof Installation>;

export async function listInstallations(github: GitHubApp): Promise<Installation[]> {
  const listed = await github.asApp().paginate("GET /app/installations", { per_page: 100 });
  return z.array(Installation).parse(listed);
}

/** None for an installation that was deleted or suspended. */
export async function listInstalledRepositories(
  github: GitHubApp,
  installationId: number,
): Promise<(RepositoryFacts & { ownerId: number })[]> {
  try {
    const listed = await github
      .installation(installationId)
      .paginate("GET /installation/repositories", { per_page: 100 });
    return listed.map(({ id, full_name, private: isPrivate, owner }) => ({
      id: Number(id),
      name: full_name,
      isPrivate,
      installationId,
      ownerId: Number(owner.id),
    }));
  } catch (error) {
    // A token that we still hold for it gets 401.
    if (hasStatus(error, 401, 403, 404) && !(await isActive(github, installationId))) return [];
    throw error;
  }
}

async function isActive(github: GitHubApp, installationId: number): Promise<boolean> {
  const all = await listInstallations(github);
  return all.some(({ id, suspended_at }) => id === installationId && !suspended_at);
}
