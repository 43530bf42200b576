import type { GitHubApp } from "./app.ts";
import { hasStatus } from "./fault.ts";

export interface RepositoryFacts {
  id: number;
  name: string;
  installationId: number;
  isPrivate: boolean;
}

/** None for an installation that was deleted or suspended. */
export async function listInstalledRepositories(
  github: GitHubApp,
  installationId: number,
): Promise<RepositoryFacts[]> {
  try {
    const listed = await github
      .installation(installationId)
      .paginate("GET /installation/repositories", { per_page: 100 });
    return listed.map(({ id, full_name, private: isPrivate }) => ({
      id: Number(id),
      name: full_name,
      isPrivate,
      installationId,
    }));
  } catch (error) {
    // A token that we still hold for it gets 401.
    if (hasStatus(error, 401, 403, 404) && !(await isActive(github, installationId))) return [];
    throw error;
  }
}

async function isActive(github: GitHubApp, installationId: number): Promise<boolean> {
  const all = await github.asApp().paginate("GET /app/installations", { per_page: 100 });
  return all.some(({ id, suspended_at }) => id === installationId && !suspended_at);
}
