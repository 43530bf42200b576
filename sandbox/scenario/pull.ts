import type { ActionName, Actions, PullRef } from "../github/actions/inputs.ts";
import type { CheckRun, IssueComment, Reaction, ReviewComment } from "../github/records.ts";
import type { Readers, StandInGitHub } from "../github/server.ts";
import { BOT } from "../github/store.ts";

/** An action's input, less what the object that it is called on already knows. */
export type Details<Name extends ActionName, Known extends string = never> = Partial<
  Omit<NonNullable<Parameters<Actions[Name]>[0]>, "repo" | "number" | Known>
>;

type CommentRef = number | { id: number };
type Actor = Details<"markReady">;

function idOf(comment: CommentRef): number {
  return typeof comment === "number" ? comment : comment.id;
}

/**
 * A pull request on the stand-in GitHub. Its author acts, unless `user` names another. An action
 * resolves once its webhooks were delivered; a reader returns a copy of what is there now.
 */
export class Pull {
  readonly repo: string;
  readonly number: number;
  readonly #github: StandInGitHub;

  constructor(github: StandInGitHub, { repo, number }: PullRef) {
    this.repo = repo;
    this.number = number;
    this.#github = github;
  }

  /** To spread into an API call or any of `github.actions`. */
  get ref(): PullRef {
    return { repo: this.repo, number: this.number };
  }

  get url(): string {
    return `${this.#github.url}/${this.repo}/pull/${this.number}`;
  }

  get headSha(): string {
    return this.#github.read.headSha(this.ref);
  }

  async push(change: Details<"push">): Promise<string> {
    return (await this.#github.actions.push({ ...this.#byAuthor, ...change })).headSha;
  }

  markReady(by: Actor = {}): Promise<void> {
    return this.#github.actions.markReady({ ...this.#byAuthor, ...by });
  }

  label(label: string, by: Actor = {}): Promise<void> {
    return this.#github.actions.label({ ...this.#byAuthor, label, ...by });
  }

  /** `owner` merges, since not every author may. */
  merge(how: Details<"merge"> = {}): Promise<{ sha: string }> {
    return this.#github.actions.merge({ ...this.ref, ...how });
  }

  close(by: Actor = {}): Promise<void> {
    return this.#github.actions.closePull({ ...this.#byAuthor, ...by });
  }

  reopen(by: Actor = {}): Promise<void> {
    return this.#github.actions.reopenPull({ ...this.#byAuthor, ...by });
  }

  comment(body: string, by: Actor = {}): Promise<{ id: number }> {
    return this.#github.actions.comment({ ...this.#byAuthor, body, ...by });
  }

  reply(to: CommentRef, body: string, by: Actor = {}): Promise<{ id: number }> {
    return this.#github.actions.comment({ ...this.#byAuthor, replyTo: idOf(to), body, ...by });
  }

  react(to: CommentRef, content: Reaction["content"], by: Actor = {}): Promise<{ id: number }> {
    return this.#github.actions.react({ ...this.#byAuthor, commentId: idOf(to), content, ...by });
  }

  resolve(thread: CommentRef, by: Actor = {}): Promise<void> {
    const commentId = idOf(thread);
    return this.#github.actions.resolveThread({ ...this.#byAuthor, commentId, ...by });
  }

  async applySuggestion(comment: CommentRef, by: Actor = {}): Promise<string> {
    const input = { ...this.#byAuthor, commentId: idOf(comment), ...by };
    return (await this.#github.actions.applySuggestion(input)).headSha;
  }

  /** The App's submitted reviews, without the empty ones that GitHub wraps replies in. */
  reviews(): ReturnType<Readers["reviews"]> {
    return byApp(this.#github.read.reviews(this.ref)).filter(
      ({ implicit, state }) => !implicit && state !== "PENDING",
    );
  }

  /** The threads that the App started on the diff. */
  inlineComments(): ReviewComment[] {
    return byApp(this.#github.read.reviewComments(this.ref)).filter(
      ({ inReplyTo }) => inReplyTo === null,
    );
  }

  /** The App's replies, in one thread or in all. */
  botReplies(thread?: CommentRef): ReviewComment[] {
    return byApp(this.#github.read.reviewComments(this.ref)).filter(
      ({ inReplyTo }) => inReplyTo !== null && inReplyTo === idOf(thread ?? inReplyTo),
    );
  }

  /** The App's comments in the conversation. */
  botComments(): IssueComment[] {
    return byApp(this.#github.read.issueComments(this.ref));
  }

  /** The App's reactions to a comment. */
  botReactions(comment: CommentRef): Reaction["content"][] {
    const reactions = this.#github.read.reactions({ repo: this.repo, commentId: idOf(comment) });
    return byApp(reactions).map(({ content }) => content);
  }

  checks(): CheckRun[] {
    return structuredClone(this.#github.read.checkRuns(this.ref));
  }

  get #byAuthor(): PullRef & { user: string } {
    return { ...this.ref, user: this.#github.read.pull(this.ref).user };
  }
}

function byApp<Item extends { user: string }>(items: Item[]): Item[] {
  return structuredClone(items.filter(({ user }) => user === BOT));
}
