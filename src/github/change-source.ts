import { z } from "zod";

import {
  type Blob,
  type ChangeSource,
  firstBytes,
  type Found,
  type Place,
} from "../platform/code/change-source.ts";
import { tarEntries } from "../platform/code/tar-entries.ts";
import { Fault, messageOf } from "../platform/fault.ts";
import type { RepositoryClient } from "./app.ts";
import { bodyOf, fetchTarball } from "./code-source.ts";
import { hasStatus } from "./fault.ts";
import { queryGraph } from "./graphql.ts";
import type { Pull } from "./pulls.ts";

/** Folders and `.gitattributes` files are small, but any other text can be half a megabyte. */
const PLACES_A_QUERY = { all: 300, large: 50 };
/** The archive costs two requests, however many files are wanted from it. */
const BLOBS_BEFORE_ARCHIVE = 4;
const BLOBS_AFTER_ARCHIVE = 100;
const ARCHIVE_BYTES = 256_000_000;

const OBJECT_FIELDS = `fragment Fields on GitObject {
  ... on Tree { entries { name mode oid } }
  ... on Blob { text }
}`;

const GitObject = z.object({
  entries: z.array(z.object({ name: z.string(), mode: z.number(), oid: z.string() })).nullish(),
  text: z.string().nullish(),
});
const Objects = z.object({ repository: z.record(z.string(), GitObject.nullable()) });

function foundIn({ entries, text }: z.infer<typeof GitObject>): Found {
  if (!entries) return typeof text === "string" ? { text } : null;
  return {
    entries: entries.map(({ name, mode, oid }) => ({ name, mode: mode.toString(8), id: oid })),
  };
}

function* batchesOf(places: readonly Place[]): Generator<Place[]> {
  let batch: Place[] = [];
  let large = 0;
  for (const place of places) {
    batch.push(place);
    if (place.mayBeLarge) large += 1;
    if (batch.length < PLACES_A_QUERY.all && large < PLACES_A_QUERY.large) continue;
    yield batch;
    [batch, large] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** REST would take a request for each place, and its list of changed files has no modes. */
async function* inspect(
  client: RepositoryClient,
  places: readonly Place[],
): AsyncGenerator<[Place, Found]> {
  for (const batch of batchesOf(places)) {
    const names = batch.map((_, index) => `at${index}`);
    const query = `query ($owner: String!, $repo: String!, ${names.map((name) => `$${name}: String!`).join(", ")}) {
      repository(owner: $owner, name: $repo) {
        ${names.map((name) => `${name}: object(expression: $${name}) { ...Fields }`).join("\n")}
      }
    }
    ${OBJECT_FIELDS}`;
    const expressions = batch.map(({ commit, path }, index) => [`at${index}`, `${commit}:${path}`]);
    const { data } = await queryGraph(client, query, Object.fromEntries(expressions));
    const objects = Objects.safeParse(data).data?.repository;
    if (!objects) throw new Fault("upstream", "GitHub did not find the repository.");
    for (const [index, place] of batch.entries())
      yield [place, foundIn(objects[`at${index}`] ?? {})];
  }
}

async function fetchForkPoint(
  { api, owner, repo }: RepositoryClient,
  { baseRef, headSha }: Pick<Pull, "baseRef" | "headSha">,
): Promise<string> {
  const { data } = await api.request("GET /repos/{owner}/{repo}/compare/{basehead}", {
    owner,
    repo,
    basehead: `${baseRef}...${headSha}`,
    per_page: 1,
    // Only the first page carries the patches.
    page: 2,
  });
  return data.merge_base_commit.sha;
}

async function readBlob(
  { api, owner, repo }: RepositoryClient,
  id: string,
  maxBytes: number,
): Promise<Uint8Array | null> {
  try {
    const response = await api.request("GET /repos/{owner}/{repo}/git/blobs/{file_sha}", {
      owner,
      repo,
      file_sha: id,
      headers: { accept: "application/vnd.github.raw+json" },
      request: { parseSuccessResponseBody: false },
    });
    return await firstBytes(bodyOf(response), maxBytes);
  } catch (error) {
    if (hasStatus(error, 404) || (hasStatus(error, 403) && /too.large/i.test(error.message))) {
      return null;
    }
    throw error;
  }
}

async function openingsInArchive(
  tarball: ReadableStream<Uint8Array>,
  paths: ReadonlySet<string>,
  maxBytes: number,
): Promise<Map<string, Uint8Array>> {
  const openings = new Map<string, Uint8Array>();
  let passed = 0;
  try {
    for await (const { header, body } of tarEntries(tarball)) {
      // Everything lies in one folder, named after the commit.
      const path = header.name.slice(header.name.indexOf("/") + 1);
      if (paths.has(path)) openings.set(path, await firstBytes(body, maxBytes));
      else await body.cancel();
      passed += header.size;
      if (openings.size === paths.size || passed > ARCHIVE_BYTES) break;
    }
  } catch (cause) {
    const message = `The repository's archive could not be read: ${messageOf(cause)}`;
    throw new Fault("upstream", message, { cause, retryable: true });
  }
  return openings;
}

export function githubChange(
  client: RepositoryClient,
  pull: Pick<Pull, "baseRef" | "headSha">,
): ChangeSource {
  let forkPoint: Promise<string> | undefined;

  async function readOpenings(
    blobs: readonly Blob[],
    maxBytes: number,
  ): Promise<Map<string, Uint8Array>> {
    const paths = new Set(blobs.map(({ path }) => path));
    const openings =
      blobs.length > BLOBS_BEFORE_ARCHIVE
        ? await openingsInArchive(await fetchTarball(client, pull.headSha), paths, maxBytes)
        : new Map<string, Uint8Array>();
    // An archive leaves out whatever is marked `export-ignore`.
    const left = blobs.filter(({ path }) => !openings.has(path)).slice(0, BLOBS_AFTER_ARCHIVE);
    for (const { path, id } of left) {
      const opening = await readBlob(client, id, maxBytes);
      if (opening) openings.set(path, opening);
    }
    return openings;
  }

  return {
    base: `refs/heads/${pull.baseRef}`,
    head: pull.headSha,
    forkPoint: () => (forkPoint ??= fetchForkPoint(client, pull)),
    inspect: (places) => inspect(client, places),
    readBlob: (id, maxBytes) => readBlob(client, id, maxBytes),
    readOpenings,
  };
}
