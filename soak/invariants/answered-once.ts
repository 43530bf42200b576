import { type Evidence, isGivenUp } from "../evidence.ts";
import { query, type Reply, type Story, STRANGER } from "../world.ts";

interface ReplyRow {
  comment_id: number;
  intent: string | null;
  is_done: 0 | 1;
  waits_because: string | null;
  /** Its writer has a verdict on its finding, from this reply or one that it yielded to. */
  is_rated: 0 | 1;
}

/** After so many answers in a thread, only a mention is read. */
const ANSWERS_IN_A_THREAD = 3;

const REPLY_ROWS = `select comment_id, intent, is_done, waits_because,
    (repository_id, number, finding_number, author_id) in (select repository_id, pull_number,
      finding_number, actor_id from decisions where source = 'verdict') as is_rated
  from replies`;

function faultIn(evidence: Evidence, story: Story, reply: Reply, row?: ReplyRow): string | null {
  const thread = story.pull.botReplies(reply.threadId);
  const marker = encodeURIComponent(`answer:comment:pulls:${reply.commentId}`);
  const answers = thread.filter(({ body }) => body.includes(`${marker} -->`)).length;
  if (answers > 1) return `was answered ${answers} times`;
  if (reply.user === STRANGER) return row || answers > 0 ? "is a stranger's, and was heeded" : null;
  if (isGivenUp(evidence, reply.commentId)) return null;
  if (!row) return "was never stored";
  if (!row.is_done) {
    return row.waits_because !== null && evidence.start.hasTightCap ? null : "is still waiting";
  }

  // The stored reading counts, since a spoiled answer of the model rightly reads as `other`.
  const { intent } = row;
  if (intent === "other" || intent === "accept") {
    if (answers > 0) return `needed no answer, as \`${intent}\`, and got one`;
  }
  if (intent === "other" || thread.length >= ANSWERS_IN_A_THREAD) return null;
  if (intent === "accept" || intent === "reject") return row.is_rated ? null : "left no verdict";
  return answers === 1 ? null : `was read as \`${intent}\`, and never answered`;
}

export async function answeredOnce(evidence: Evidence): Promise<string[]> {
  const rows = await query<ReplyRow>(evidence.world, REPLY_ROWS);
  const rowOf = new Map(rows.map((row) => [row.comment_id, row]));
  return evidence.pulls.flatMap(({ name, story }) =>
    story.replies.flatMap((reply) => {
      const fault = faultIn(evidence, story, reply, rowOf.get(reply.commentId));
      return fault ? `${name}: reply ${reply.commentId} ${fault}.` : [];
    }),
  );
}
