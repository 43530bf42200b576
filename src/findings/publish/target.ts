import type { RepositorySettings, Settings } from "../../contract/settings.ts";
import type { Post, PullTarget } from "../../github/posts.ts";
import { findCredentials } from "../../platform/text/credentials.ts";
import { secretValues } from "../../platform/variables.ts";
import { lastLineOf } from "./markers.ts";
import type { SanitiseOptions } from "./sanitise.ts";
import { pacedWrites } from "./write-pace.ts";

/** The pull request to post on, and how. */
export interface PublishTarget extends PullTarget {
  style: "inline" | "comment";
  secrets: string[];
  /** An earlier attempt may have posted, so markers are looked for before anything is written. */
  isRetry: boolean;
  /** Waits for the write's turn. Throws once another worker may be posting. */
  beforeWrite(): Promise<void>;
}

/** For a post made from `content`. A credential anywhere in it is masked in every part. */
export async function sanitiseOptions(
  { client, secrets }: Audience,
  content: unknown,
): Promise<SanitiseOptions> {
  return { secrets: [...secrets, ...(await findCredentials(content))], webUrl: client.webUrl };
}

export function findMarked<Listed extends Post>(
  posts: readonly Listed[],
  marker: string,
): Listed | undefined {
  return posts.find((post) => lastLineOf(post.body ?? "") === marker);
}

/** All that rendering needs to know of where a post will go. */
export type Audience = Pick<PublishTarget, "client" | "secrets">;

/** The part of a pull request's scope that posting needs. The command line has no bindings. */
interface Scope extends PullTarget {
  install: { env: object };
  settings: Settings;
  repositorySettings: RepositorySettings;
}

export function audienceOf({ client, install }: Scope): Audience {
  return { client, secrets: secretValues(install.env) };
}

export function publishTarget(
  scope: Scope & { assertLease: () => Promise<void> },
  isRetry: boolean,
): PublishTarget {
  const { number, assertLease } = scope;
  const beforeWrite = pacedWrites(scope.settings.pacer.write_seconds, assertLease);
  return {
    ...audienceOf(scope),
    number,
    beforeWrite,
    isRetry,
    style: scope.repositorySettings.publish,
  };
}
