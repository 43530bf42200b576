import { shorten } from "../../platform/text/lines.ts";
import { asksForRun } from "../../platform/text/mention.ts";
import { type FeedbackCommand, readFeedbackCommands } from "./feedback-commands.ts";
import { readSlashLines } from "./slash-lines.ts";
import { readMention, type Request, slashRequests, wholeQuestion } from "./verbs.ts";

export interface ReadComment {
  /** `/feedback` and `/remember`, in order. */
  feedback: FeedbackCommand[];
  /** Each verb once. */
  requests: Request[];
  /** Words that only a model can read: with a mention, or without. Null if the commands say it all. */
  wording: "addressed" | "plain" | null;
}

const MAX_QUESTION_LENGTH = 8000;

/** The whole grammar of a comment. `isInThread` is for a finding's thread. */
export function readComment(
  body: string,
  handles: readonly string[],
  isInThread: boolean,
): ReadComment {
  const { commands, prose } = readSlashLines(body, handles);
  const feedback = readFeedbackCommands(commands);
  const mention = readMention({ body, prose }, handles, isInThread);
  const asked = [
    ...(mention && mention.verb !== "other" ? [mention] : []),
    ...slashRequests(commands, isInThread),
  ];
  const requests = [...new Map(asked.map((each) => [each.verb, each])).values()].map((request) => {
    if (request.verb !== "ask") return request;
    // What follows `review` or `describe` must reach no model.
    const question = asksForRun(body, handles) ? request.question : wholeQuestion(body);
    return { ...request, question: shorten(question, MAX_QUESTION_LENGTH) };
  });

  if (requests.length > 0) return { feedback, requests, wording: null };
  if (mention) return { feedback, requests, wording: "addressed" };
  const isRated = commands.some(({ name }) => name === "feedback");
  // A line such as "/ignore this, it is intended" looked like a command, and is none.
  const hasWords = prose.length > 0 || commands.length > feedback.length;
  return { feedback, requests, wording: hasWords && !isRated ? "plain" : null };
}
