import { findingLabel } from "../../contract/finding-content.ts";
import { findingNumberIn } from "../../findings/publish/markers.ts";
import { type Finding, isClosed } from "../../findings/store.ts";
import { hasWritePermission } from "../../github/permissions.ts";
import type { PullTarget } from "../../github/posts.ts";
import { listThumbs } from "../../github/reactions.ts";
import type { User } from "../../github/user.ts";
import { authorityOf, type Stakes } from "../../learning/decisions/authority.ts";
import type { History } from "./history.ts";

interface Rated {
  findings: Finding[];
  /** Why a 👎 did not count. */
  notes: string[];
}

/** Who gave 👎 to any comment that carries the finding, in the thread that it began or joined. */
async function objectors(
  { client }: PullTarget,
  { comments }: History,
  { number, threadId }: Finding,
): Promise<User[]> {
  const rated = comments.filter(
    (comment) =>
      comment.threadId === threadId &&
      comment.thumbsDown > 0 &&
      findingNumberIn(comment.body) === number,
  );
  const users: User[] = [];
  for (const { id } of rated) {
    const thumbs = (await listThumbs(client, id, { requests: Infinity })) ?? [];
    users.push(...thumbs.filter(({ rating }) => rating === "down").map(({ user }) => user));
  }
  return users.filter(({ isBot }) => !isBot);
}

/**
 * A finding is closed for as long as it has the 👎 of someone who may write to the repository.
 * As on an install, its author's own does not close what is protected or blocks.
 */
export async function applyThumbs(
  target: PullTarget,
  history: History,
  findings: readonly Finding[],
  stakes: Stakes,
): Promise<Rated> {
  const writers = new Map<number, boolean>();
  async function mayWrite(user: User): Promise<boolean> {
    const answer = writers.get(user.id) ?? (await hasWritePermission(target.client, user));
    writers.set(user.id, answer);
    return answer;
  }

  const rated: Rated = { findings: [], notes: [] };
  for (const finding of findings) {
    const authorities = new Set<string>();
    for (const account of await objectors(target, history, finding)) {
      const speaker = { account, kind: "person" } as const;
      if (await mayWrite(account)) authorities.add(authorityOf(speaker, finding, stakes));
    }
    let { status } = finding;
    if (authorities.has("person")) status = "dismissed";
    // One whose comment was deleted stays as it was.
    else if (isClosed(status) && finding.commentId !== null) status = "open";
    if (status === "open" && authorities.has("agent")) {
      rated.notes.push(
        `${findingLabel(finding.number)} stays open: a critical, security or blocking finding needs the 👎 of someone other than the author.`,
      );
    }
    rated.findings.push({ ...finding, status });
  }
  return rated;
}
