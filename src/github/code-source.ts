import { readFileStream } from "../platform/code/file-content.ts";
import { encodePath } from "../platform/code/paths.ts";
import type { CodeSource, FileContent } from "../platform/code/source.ts";
import { tarballSearch } from "../platform/code/tarball-search.ts";
import { createTextCache } from "../platform/code/text-cache.ts";
import type { RepositoryClient } from "./app.ts";
import { asFault, hasStatus } from "./fault.ts";

const FILE_CACHE_BYTES = 2_000_000;

/** Octokit's types know only parsed bodies. Left unparsed, `data` is the response's own stream. */
export function bodyOf({ data }: { data: unknown }): ReadableStream<Uint8Array> {
  return (data as ReadableStream<Uint8Array> | null) ?? new Blob([]).stream();
}

export async function fetchFile(
  { api, owner, repo }: RepositoryClient,
  sha: string,
  encodedPath: string,
): Promise<FileContent> {
  try {
    const response = await api.request("GET /repos/{owner}/{repo}/contents/{+path}", {
      owner,
      repo,
      path: encodedPath,
      ref: sha,
      headers: { accept: "application/vnd.github.raw+json" },
      request: { parseSuccessResponseBody: false },
    });
    // A folder or a submodule is described in JSON, whatever was asked for.
    if (response.headers["content-type"]?.startsWith("application/json")) {
      await bodyOf(response).cancel();
      return { kind: "missing" };
    }
    return await readFileStream(bodyOf(response));
  } catch (error) {
    if (hasStatus(error, 404)) return { kind: "missing" };
    // GitHub's answer for a file of over 100 MB.
    if (hasStatus(error, 403) && /too.large/i.test(error.message)) return { kind: "too_large" };
    throw asFault(error);
  }
}

async function fetchTree(
  { api, owner, repo }: RepositoryClient,
  sha: string,
): ReturnType<CodeSource["listFiles"]> {
  const { data } = await api.request("GET /repos/{owner}/{repo}/git/trees/{tree_sha}", {
    owner,
    repo,
    tree_sha: sha,
    recursive: "1",
  });
  const paths = data.tree.filter((entry) => entry.type === "blob").map((entry) => entry.path);
  return { paths, truncated: data.truncated };
}

export async function fetchTarball(
  { api, owner, repo }: RepositoryClient,
  sha: string,
): Promise<ReadableStream<Uint8Array>> {
  const response = await api.request("GET /repos/{owner}/{repo}/tarball/{ref}", {
    owner,
    repo,
    ref: sha,
    request: { parseSuccessResponseBody: false },
  });
  return bodyOf(response);
}

/** The repository at `sha`. A fork's head is read through the base repository, like any other. */
export function githubCode(client: RepositoryClient, sha: string): CodeSource {
  const cache = createTextCache(FILE_CACHE_BYTES);
  const textless = new Map<string, FileContent>();
  let tree: Awaited<ReturnType<typeof fetchTree>> | undefined;

  return {
    async readFile(path) {
      const encodedPath = encodePath(path);
      if (encodedPath === null) return { kind: "missing" };
      const text = cache.texts.get(path);
      if (text !== undefined) return { kind: "text", text };

      const content = textless.get(path) ?? (await fetchFile(client, sha, encodedPath));
      if (content.kind === "text") cache.add(path, content.text);
      else textless.set(path, content);
      return content;
    },
    async listFiles() {
      tree ??= await fetchTree(client, sha);
      return tree;
    },
    ...tarballSearch(() => fetchTarball(client, sha)),
  };
}
