import type { Finding } from "../../findings/store.ts";
import type { Allowance, Thumb } from "../../github/reactions.ts";
import { accountOf, type User } from "../../github/user.ts";
import { isTrusted } from "../../install/access/trust.ts";
import { commit } from "../../platform/database.ts";
import type { PullScope } from "../../pulls/scope.ts";
import { about, decisionId } from "../decisions/decision.ts";
import { tallyOf } from "../decisions/tally.ts";
import { applyVerdict, placeInLog } from "./apply.ts";
import { authorityOn } from "./authority.ts";
import { followVerdicts } from "./follow.ts";
import { forgetReaction, saveReaction, type SeenReaction } from "./reactions.ts";
import { readFindingLog } from "./settle.ts";

interface Poll {
  scope: PullScope;
  /** Null when no request is left to ask with. */
  trusts: (user: User) => Promise<boolean | null>;
}

/** One of our comments: its thumbs now, and those that it had at the last look. */
interface Reacted {
  finding: Finding;
  commentId: number;
  thumbs: Thumb[];
  known: SeenReaction[];
}

export function openPoll(scope: PullScope, allowance: Allowance): Poll {
  const answers = new Map<number, boolean>();
  async function trusts(user: User): Promise<boolean | null> {
    if (!answers.has(user.id) && allowance.requests > 0) {
      allowance.requests -= 1;
      answers.set(user.id, await isTrusted(scope.client, scope.settings.access, user));
    }
    return answers.get(user.id) ?? null;
  }
  return { scope, trusts };
}

/** Returns the verdict that it became, or null if it only repeats its giver's verdict. */
async function rate(
  scope: PullScope,
  { number }: Finding,
  thumb: Thumb,
  key: string,
): Promise<string | null> {
  const rated = await readFindingLog(scope, number);
  const account = accountOf(thumb.user);
  const authority = await authorityOn(scope, rated.finding, { account, kind: "person" });
  const at = placeInLog(thumb.createdAt, rated.log);
  const verdict = { kind: thumb.rating, account, authority, key, at };
  const own = tallyOf(rated.log).verdicts.find(
    (each) => each.actorId === account.id && each.authority === authority,
  );
  // A bare 👎 must not replace a reason and a note. A retry finds its own verdict here, and goes on.
  const id = decisionId({ ...about(rated.finding), kind: thumb.rating, key, at });
  if (own?.kind === thumb.rating && own.id !== id) return null;
  return applyVerdict(scope, rated.finding, verdict);
}

async function remember(
  { install, repositoryId, number }: PullScope,
  reacted: Reacted,
  thumb: Thumb,
  verdictId: string | null,
): Promise<void> {
  const reaction: SeenReaction = {
    repositoryId,
    pullNumber: number,
    id: thumb.id,
    commentId: reacted.commentId,
    userId: thumb.user.id,
    rating: thumb.rating,
    decisionId: verdictId,
  };
  await commit(install.db, [saveReaction(install.db, reaction)]);
}

/** Retracts a removed thumb that is its giver's latest verdict. Their other thumb then counts. */
async function takeBack({ scope }: Poll, reacted: Reacted, gone: SeenReaction): Promise<void> {
  const rated = await readFindingLog(scope, reacted.finding.number);
  const own = tallyOf(rated.log).verdicts.find(({ id }) => id === gone.decisionId);
  // An earlier attempt may have stopped halfway.
  if (!own) return followVerdicts(scope, reacted.finding.number);
  const key = `reaction-removed:${gone.id}`;
  const other = reacted.thumbs.find(
    ({ user, rating }) => user.id === gone.userId && rating !== gone.rating,
  );
  if (other) {
    const revived = { ...other, createdAt: Math.max(other.createdAt, own.at) };
    return remember(scope, reacted, other, await rate(scope, rated.finding, revived, key));
  }
  // GitHub does not say when it went, so it must not cancel anything that came after it.
  const { authority, at } = own;
  const account = { id: gone.userId, login: own.actorLogin ?? "" };
  await applyVerdict(scope, rated.finding, { kind: "retracted", account, authority, key, at });
}

export async function takeThumbs(poll: Poll, reacted: Reacted): Promise<void> {
  const { scope } = poll;
  const { db } = scope.install;
  const { finding, thumbs, known } = reacted;
  // Removals first, so that a thumb that was taken off and put back counts as new.
  for (const gone of known.filter(({ id }) => thumbs.every((thumb) => thumb.id !== id))) {
    if (gone.decisionId !== null) await takeBack(poll, reacted, gone);
    await commit(db, [forgetReaction(db, gone)]);
  }
  const added = thumbs.filter((thumb) => known.every(({ id }) => id !== thumb.id));
  for (const thumb of added.sort((a, b) => a.createdAt - b.createdAt || a.id - b.id)) {
    const isTrustedRater = await poll.trusts(thumb.user);
    if (isTrustedRater === null) continue;
    const key = `reaction:${thumb.id}`;
    const verdictId = isTrustedRater ? await rate(scope, finding, thumb, key) : null;
    await remember(scope, reacted, thumb, verdictId);
  }
}
