import type { RepositoryClient } from "../../github/app.ts";
import { secretValues } from "../../platform/variables.ts";
import type { LeasedScope } from "../../pulls/scope.ts";
import { lastLineOf } from "./markers.ts";
import type { SanitiseOptions } from "./sanitise.ts";
import { pacedWrites } from "./write-pace.ts";

/** The pull request to post on, and how. */
export interface PublishTarget {
  client: RepositoryClient;
  number: number;
  style: "inline" | "comment";
  secrets: string[];
  /** An earlier attempt may have posted, so markers are looked for before anything is written. */
  isRetry: boolean;
  /** Waits for the write's turn. Throws once another worker may be posting. */
  beforeWrite(): Promise<void>;
}

interface Authored {
  user: { login: string } | null;
  body?: string | null;
}

export function sanitiseOptions({ client, secrets }: PublishTarget): SanitiseOptions {
  return { secrets, webUrl: client.webUrl };
}

export function pullParameters({ client, number }: PublishTarget): {
  owner: string;
  repo: string;
  pull_number: number;
} {
  return { owner: client.owner, repo: client.repo, pull_number: number };
}

/** What the App itself wrote, from every page. Others' posts are not kept in memory. */
export async function ownPosts<Post extends Authored>(
  { client }: PublishTarget,
  pages: AsyncIterable<{ data: Post[] }>,
): Promise<Post[]> {
  const login = (await client.botLogin()).toLowerCase();
  const own: Post[] = [];
  for await (const { data } of pages) {
    own.push(...data.filter((post) => post.user?.login.toLowerCase() === login));
  }
  return own;
}

export function findMarked<Post extends Authored>(
  posts: readonly Post[],
  marker: string,
): Post | undefined {
  return posts.find((post) => lastLineOf(post.body ?? "") === marker);
}

export function publishTarget(scope: LeasedScope, isRetry: boolean): PublishTarget {
  const { client, number, assertLease } = scope;
  const secrets = secretValues(scope.install.env);
  const beforeWrite = pacedWrites(scope.settings.pacer.write_seconds, assertLease);
  return { client, number, beforeWrite, isRetry, secrets, style: scope.repositorySettings.publish };
}
