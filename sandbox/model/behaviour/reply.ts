import { z } from "zod";

import { type Behaviour, STAND_IN } from "./behaviour.ts";
import { lookAround } from "./code-view.ts";
import { judge } from "./judge.ts";
import { fencedRecords, type Transcript } from "./transcript.ts";

const Remark = z.object({ body: z.string() });

/** The first that matches decides. */
const INTENTS: [intent: string, pattern: RegExp][] = [
  ["question", /\?/],
  ["reject", /false positive|intentional|intended|on purpose|by design|won'?t ?fix|not a problem/i],
  ["reject", /not worth|duplicate|we don'?t/i],
  ["fixed", /\b(?:fixed|done|addressed)\b/i],
  ["accept", /good catch|thank|you're right|agreed|will fix/i],
];

const REASONS: [reason: string, pattern: RegExp][] = [
  [
    "not-worth-fixing",
    /intentional|intended|on purpose|by design|won'?t ?fix|not worth|we don'?t/i,
  ],
  ["duplicate", /duplicate of/i],
];

function firstMatch(table: [string, RegExp][], text: string): string | undefined {
  return table.find(([, pattern]) => pattern.test(text))?.[0];
}

function mayAskForReview({ system }: Transcript): boolean {
  return system.includes("- `review`:");
}

/** Reads a reply by a few English phrases. A mention outside a thread is a request for a review. */
export const replyReader: Behaviour = {
  answersWith: "intent",
  move(transcript, { reply }) {
    const text = fencedRecords(transcript.prompt, "reply", Remark)[0]?.body ?? "";
    const intent =
      reply?.intent ??
      (mayAskForReview(transcript) ? "review" : (firstMatch(INTENTS, text) ?? "other"));
    const reason = reply?.reason ?? firstMatch(REASONS, text) ?? "false-positive";
    return { answer: { intent, reason: intent === "reject" ? reason : "none" } };
  },
};

/** Answers a question about a finding, or about the whole change. */
export const answerer: Behaviour = {
  answersWith: "answer",
  move(transcript, script) {
    const look = lookAround(transcript, script, 0);
    if (look) return look;
    const answer = script.reply?.text ?? `${STAND_IN} It cannot answer questions.`;
    const mayConcede = transcript.answerFields.includes("finding_is_wrong");
    return { answer: { answer, ...(mayConcede && { finding_is_wrong: script.concede ?? false }) } };
  },
};

/** Rules on a claimed fix as the judge would in a round. */
export const fixChecker: Behaviour = {
  answersWith: "rulings",
  move(transcript, script) {
    const move = judge.move(transcript, script);
    return "answer" in move
      ? { answer: z.object({ rulings: z.unknown() }).parse(move.answer) }
      : move;
  },
};
