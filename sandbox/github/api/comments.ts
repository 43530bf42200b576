import { z } from "zod";

import type { Anchor } from "../anchors.ts";
import {
  addIssueComment,
  addReaction,
  addReply,
  addReview,
  changeComment,
} from "../conversation.ts";
import { isReviewComment, submittedComments, type PullScope } from "../hub.ts";
import { REACTIONS, type IssueComment } from "../records.ts";
import { found, Refusal, refuseUnless } from "../refusal.ts";
import { issueCommentShape, reactionShape, reviewCommentShape } from "../shapes/comments.ts";
import { loginOf, NOT_ACCESSIBLE } from "./access.ts";
import {
  needing,
  paged,
  parseRequest,
  pullOf,
  sortedBy,
  type Answer,
  type RepoCall,
  type RepoRoute,
} from "./call.ts";

type Kind = "issues" | "pulls";
type Located = PullScope & { comment: IssueComment };

const side = z.enum(["LEFT", "RIGHT"]).optional();
export const anchorFields = {
  path: z.string(),
  body: z.string(),
  line: z.int().optional(),
  side,
  start_line: z.int().optional(),
  start_side: side,
};

const bodyRequest = z.strictObject({ body: z.string() });
const reactionRequest = z.strictObject({ content: z.enum(REACTIONS) });
const replyRequest = z.object({ body: z.string(), in_reply_to: z.int() });
const threadRequest = z.strictObject({
  ...anchorFields,
  commit_id: z.string(),
  subject_type: z.enum(["line", "file"]).default("line"),
});
const listQuery = z.object({
  since: z.iso.datetime({ offset: true }).optional(),
  sort: z.string().optional(),
  direction: z.enum(["asc", "desc"]).optional(),
});

export function toAnchor(
  fields: z.output<z.ZodObject<typeof anchorFields>>,
): Anchor & { body: string } {
  const { path, body, line, start_line: startLine, start_side: startSide } = fields;
  return { path, body, line, side: fields.side, startLine, startSide };
}

function shapeOf(scope: PullScope, comment: IssueComment): object {
  return isReviewComment(comment)
    ? reviewCommentShape(scope, comment)
    : issueCommentShape(scope, comment);
}

/** Of one pull request if the route names one, else of the repository. */
function commentsOf(call: RepoCall, kind: Kind): Located[] {
  const { hub, repo } = call;
  return (call.params.number ? [pullOf(call).pull] : repo.pulls)
    .flatMap((pull) =>
      (kind === "issues" ? pull.issueComments : submittedComments(pull)).map((comment) => ({
        hub,
        repo,
        pull,
        comment,
      })),
    )
    .toSorted((one, other) => one.comment.id - other.comment.id);
}

function listComments(call: RepoCall, kind: Kind): Answer {
  const { since, sort, direction } = parseRequest(listQuery, call.query);
  const all = commentsOf(call, kind).filter(
    ({ comment }) => !since || Date.parse(comment.updatedAt) >= Date.parse(since),
  );
  // `direction` counts only beside `sort`, and an issue's own list takes neither.
  const sortable = sort !== undefined && !(kind === "issues" && call.params.number);
  const ordered = sortable
    ? sortedBy(
        all,
        ({ comment }) => (sort.startsWith("updated") ? comment.updatedAt : comment.createdAt),
        direction,
      )
    : all;
  return paged(call, ordered, (located) => shapeOf(located, located.comment));
}

function sharedRoutes(kind: Kind): Record<string, RepoRoute["handle"]> {
  function locate(call: RepoCall): Located {
    return found(
      commentsOf(call, kind).find(({ comment }) => String(comment.id) === call.params.id),
    );
  }
  return {
    [`GET /${kind}/comments`]: (call) => listComments(call, kind),
    [`GET /${kind}/comments/:id`]: (call) => ({
      json: shapeOf(locate(call), locate(call).comment),
    }),
    [`PATCH /${kind}/comments/:id`]: (call) => {
      const located = locate(call);
      // GitHub would allow it. Refusing turns an edit of someone else's words into a failed test.
      if (located.comment.user !== loginOf(call)) throw new Refusal(403, NOT_ACCESSIBLE);
      changeComment(
        located,
        { user: loginOf(call) },
        located.comment,
        parseRequest(bodyRequest, call.body).body,
      );
      return { json: shapeOf(located, located.comment) };
    },
    [`GET /${kind}/comments/:id/reactions`]: (call) => {
      const reactions = locate(call).comment.reactions.filter(
        ({ content }) => (call.query.content ?? content) === content,
      );
      return paged(call, reactions, (reaction) => reactionShape(call.hub, reaction));
    },
    [`POST /${kind}/comments/:id/reactions`]: (call) => {
      const { content } = parseRequest(reactionRequest, call.body);
      const { reaction, created } = addReaction(
        call.hub,
        locate(call).comment,
        { user: loginOf(call) },
        content,
      );
      return { status: created ? 201 : 200, json: reactionShape(call.hub, reaction) };
    },
    [`GET /${kind}/:number/comments`]: (call) => listComments(call, kind),
  };
}

function created(scope: PullScope, comment: IssueComment): Answer {
  return { status: 201, json: shapeOf(scope, comment) };
}

async function createReviewComment(call: RepoCall): Promise<Answer> {
  const scope = pullOf(call);
  const reply = replyRequest.safeParse(call.body).data;
  if (reply)
    return created(scope, addReply(scope, { user: loginOf(call) }, reply.in_reply_to, reply.body));
  const request = parseRequest(threadRequest, call.body);
  refuseUnless(
    (request.subject_type === "file") === (request.line === undefined),
    'Give either a line or subject_type "file".',
  );
  const review = {
    user: loginOf(call),
    body: "",
    event: "COMMENT",
    commitId: request.commit_id,
    implicit: true,
  } as const;
  const { comments } = await addReview(scope, { ...review, comments: [toAnchor(request)] });
  return created(scope, found(comments[0]));
}

export const COMMENT_ROUTES = needing("pull_requests", {
  ...sharedRoutes("issues"),
  ...sharedRoutes("pulls"),
  "POST /issues/:number/comments": (call) => {
    const scope = pullOf(call);
    return created(
      scope,
      addIssueComment(scope, { user: loginOf(call) }, parseRequest(bodyRequest, call.body).body),
    );
  },
  "POST /pulls/:number/comments": createReviewComment,
  "POST /pulls/:number/comments/:id/replies": (call) => {
    const scope = pullOf(call);
    return created(
      scope,
      addReply(
        scope,
        { user: loginOf(call) },
        Number(call.params.id),
        parseRequest(bodyRequest, call.body).body,
      ),
    );
  },
});
