import { FindingContent } from "../../../contract/finding-content.ts";
import type { RunOutput } from "../../../contract/run-output.ts";
import { stateOf } from "../../../findings/background.ts";
import { hasNotice, publishNotice } from "../../../findings/publish/publish-notice.ts";
import { sanitise } from "../../../findings/publish/sanitise.ts";
import { audienceOf, publishTarget, sanitiseOptions } from "../../../findings/publish/target.ts";
import { findingsOfPull } from "../../../findings/store.ts";
import { NOTHING_RECALLED } from "../../../learning/recall/recall.ts";
import { collapseSpace, shorten } from "../../../platform/text/lines.ts";
import { readThreads } from "../review/threads.ts";
import type { VerbDefinition } from "../verb.ts";
import { type Answered, answerQuestion } from "./answer.ts";

type Output = Extract<RunOutput, { verb: "ask" }>;

const MAX_QUOTED_CHARS = 200;

/** The conversation has no threads, so an answer shows which question it is for. */
function textOf({ question, answer }: Output): string {
  return `> ${shorten(collapseSpace(question), MAX_QUOTED_CHARS)}\n\n${answer}`;
}

export const ask: VerbDefinition<Answered, Output> = {
  noun: "answer",
  guidance: "review",
  models: ({ reviewer }) => [reviewer],
  run: ({ question, input }, ports) => answerQuestion(question?.text ?? "", input, ports),
  isPosted: hasNotice,

  async background(job, { pull }) {
    const { prompt: memory, ...recalled } = NOTHING_RECALLED;
    const threadId = job.ask.question?.threadId;
    const threads = threadId
      ? (await readThreads(job, pull)).filter(({ id }) => id === threadId)
      : [];
    const earlier = (await findingsOfPull(job.install.db, job))
      .filter(({ postedAt }) => postedAt !== null)
      .map((finding) => ({
        ...FindingContent.parse(finding),
        number: finding.number,
        state: stateOf(finding),
        needsRuling: false,
      }));
    return { memory, recalled, threads, earlier };
  },

  async store(_job, plan, answered) {
    const question = plan.question?.text ?? "";
    const output = { verb: "ask", question, ...answered, shortfall: null } as const;
    return { kind: "storable", output, decisions: [], statements: [] };
  },

  async post(scope, { id: key, output, question }) {
    const notice = { key, text: textOf(output), threadId: question?.threadId };
    const url = await publishNotice(publishTarget(scope, true), notice);
    return { url, decisions: [], statements: [] };
  },

  async preview(scope, { output }) {
    const text = textOf(output);
    const body = sanitise(text, await sanitiseOptions(audienceOf(scope), text));
    return { body, comments: [], leftOut: [] };
  },
};
