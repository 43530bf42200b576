import type { Settings } from "../../contract/settings.ts";
import { findingsOfPull } from "../../findings/store.ts";
import type { Install } from "../../install/install.ts";
import type { Repository } from "../../install/repositories/store.ts";
import { covers } from "../../platform/text/path-scope.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import { openPullScope } from "../../pulls/scope.ts";
import { storedPull } from "../../pulls/store.ts";
import { authorityOf } from "../decisions/authority.ts";
import { stakesOf } from "../verdicts/stakes.ts";
import { isSamePull } from "./lifecycle.ts";
import type { Author } from "./store.ts";
import type { Vote } from "./tables.ts";

/** Who says something about a learning, where and when. */
export interface LearningRequest {
  install: Install;
  settings: Settings;
  repository: Repository;
  author: Author;
  pull: PullKey | null;
  /** The first comment of the review thread in which it is said. */
  threadId: number | null;
  at: number;
  /** Names the event, if it can be delivered again. */
  key?: string;
  /** The revision of the learning that its author was looking at. */
  editedFrom?: number;
}

/** In a finding's thread a word is about that finding, and elsewhere about all in its scope. */
async function hasStake(
  request: LearningRequest,
  key: PullKey,
  scope: string | null,
): Promise<boolean> {
  const { install, settings, repository, author, threadId } = request;
  const pull = key.repositoryId === repository.id ? await storedPull(install.db, key) : undefined;
  if (pull?.state !== "open" || pull.authorId !== author.account.id) return false;

  const findings = await findingsOfPull(install.db, key);
  const inThread = findings.filter((each) => threadId !== null && each.threadId === threadId);
  const concerned = (
    inThread.length > 0 ? inThread : findings.filter(({ path }) => covers(scope, path))
  ).filter(({ status }) => status === "open" || status === "staged");
  if (concerned.length === 0) return false;

  const stakes = await stakesOf(await openPullScope(install, settings, repository, key.number));
  return concerned.some((finding) => authorityOf(author, finding, stakes) === "agent");
}

/** `source` is where the learning was added: an author gains nothing by confirming it elsewhere. */
export async function voteOf(
  request: LearningRequest,
  scope: string | null,
  source: PullKey | null = null,
): Promise<Vote> {
  const { author, pull, at } = request;
  const isAgent =
    author.kind === "agent" ||
    (pull !== null && (await hasStake(request, pull, scope))) ||
    (source !== null && !isSamePull(pull, source) && (await hasStake(request, source, scope)));
  return { account: author.account, isAgent, pull, at };
}
