import { MAX_NOTE_LENGTH } from "../../contract/verdict.ts";
import { type Account, Category, Severity } from "../../contract/vocabulary.ts";
import type { PastPull, PastThread } from "../../github/history.ts";
import type { User } from "../../github/user.ts";
import { shorten } from "../../platform/text/lines.ts";
import { authorityOf } from "../decisions/authority.ts";
import type { NewDecision, Subject } from "../decisions/decision.ts";
import type { PastReply } from "./past-replies.ts";
import { importedText } from "./rows.ts";

export interface ThreadContext {
  repositoryId: number;
  pull: PastPull;
  botLogin: string;
  isTrusted: (user: User) => boolean;
  reply?: PastReply | null;
}

interface Signal extends Pick<NewDecision, "reason" | "note" | "isInferred"> {
  kind: "up" | "down" | "fixed";
  by: User | null;
}

/** How `render-finding.ts` opens a comment. */
const HEADLINE = /^\*\*F\d+ · (\w+)\*\* \((\w+)[^)\n]*\): (.*)\n*/u;
const TRAILER = /\n<sub>(?:Useful|Wrong, or intended)\?[^]*$/u;

/** Everyone whose trust `threadDecision` asks about. */
export function peopleIn({ author, resolvedBy, votes }: PastThread): User[] {
  return [author, resolvedBy, ...votes.map(({ user }) => user)].filter((user) => user !== null);
}

/** Whether replies could settle it: its writer counts, and no vote has settled it already. */
export function isOpenToReplies(thread: PastThread, context: ThreadContext): boolean {
  const { author } = thread;
  return (
    author !== null && (author.isBot || context.isTrusted(author)) && !signalOf(thread, context)?.by
  );
}

function signalOfReply({ intent, reason, author, body }: PastReply): Signal {
  if (intent === "fixed") return { kind: "fixed", by: null };
  const note = shorten(body.trim(), MAX_NOTE_LENGTH);
  return { kind: intent === "reject" ? "down" : "up", by: author, reason, note, isInferred: true };
}

/** Who wrote it is told by account, never by text. A bot's comment needs a person's response. */
function signalOf(thread: PastThread, { pull, isTrusted, reply }: ThreadContext): Signal | null {
  const { author, resolvedBy } = thread;
  if (!author || !(author.isBot || isTrusted(author))) return null;

  const votes = thread.votes.filter(({ user }) => user.id !== author.id && isTrusted(user));
  const latest = [...new Map(votes.map((vote) => [vote.user.id, vote])).values()];
  const vote = latest.find(({ isUp }) => !isUp) ?? latest[0];
  if (vote) return { kind: vote.isUp ? "up" : "down", by: vote.user };
  if (reply && (pull.isMerged || reply.intent !== "fixed")) return signalOfReply(reply);

  if (!pull.isMerged) return null;
  const isResolved = resolvedBy !== null && isTrusted(resolvedBy);
  // People also resolve a bot's thread just to be rid of it, and code changes for many reasons.
  const wasActedOn = author.isBot
    ? isResolved && thread.isOutdated
    : isResolved || thread.isOutdated;
  return wasActedOn ? { kind: "fixed", by: null } : null;
}

/** Only this App's own comments say how severe they are. */
function contentOf({ author, body, path }: PastThread, botLogin: string): Partial<Subject> {
  const match = author?.login === botLogin ? HEADLINE.exec(body) : null;
  if (!match) return importedText({ body, path });
  const [headline, severity = "", category, title] = match;
  return {
    ...importedText({ title, body: body.slice(headline.length).replace(TRAILER, "").trim(), path }),
    severity: Severity.safeParse(severity.toLowerCase()).data,
    category: Category.safeParse(category).data,
  };
}

export function findingIdOf(repositoryId: number, { id }: PastThread): string {
  return `thread-${repositoryId}-${id}`;
}

/** What the team made of a past thread. Null if it shows nothing. */
export function threadDecision(thread: PastThread, context: ThreadContext): NewDecision | null {
  const signal = signalOf(thread, context);
  if (!signal) return null;
  const { repositoryId, pull } = context;
  const { by, ...decided } = signal;
  const content = contentOf(thread, context.botLogin);
  const { severity = "medium", category = "other" } = content;
  // A closed pull request has no gate left to hold.
  const stakes = { authorId: pull.authorId, blockOn: [] };
  const raterOf = (account: Account): NewDecision["by"] => ({
    account,
    authority: authorityOf({ account, kind: "person" }, { severity, category }, stakes),
  });
  return {
    repositoryId,
    pullNumber: pull.number,
    findingId: findingIdOf(repositoryId, thread),
    ...content,
    line: thread.line,
    ...decided,
    key: "import",
    at: thread.createdAt,
    by: by ? raterOf(by) : undefined,
    isImported: true,
  };
}
