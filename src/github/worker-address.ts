import type { GitHubApp } from "./app.ts";

/** A queued job has no request to learn the Worker's address from, but GitHub delivers to it. */
export async function workerOrigin(github: GitHubApp): Promise<string | null> {
  const { data } = await github.asApp().request("GET /app/hook/config");
  return URL.parse(data.url ?? "")?.origin ?? null;
}
