import { parseInput } from "../../../src/platform/parse.ts";
import type { Behaviour } from "./behaviour.ts";
import { description } from "./description.ts";
import { dispute } from "./dispute.ts";
import { checker, distiller, matcher } from "./distillation.ts";
import { grader } from "./grader.ts";
import { judge } from "./judge.ts";
import { learning } from "./learning.ts";
import { profile } from "./profile.ts";
import { answerer, fixChecker, replyReader } from "./reply.ts";
import { reviewer } from "./reviewer.ts";
import { rule } from "./rule.ts";
import { Script } from "./script.ts";
import { readTranscript, type Transcript } from "./transcript.ts";

/** To answer another kind of request, write a `Behaviour` beside these and name it here. */
const BEHAVIOURS = {
  reviewer,
  judge,
  dispute,
  grader,
  description,
  learning,
  distiller,
  matcher,
  checker,
  profile,
  rule,
  replyReader,
  answerer,
  fixChecker,
} satisfies Record<string, Behaviour>;

export type Role = keyof typeof BEHAVIOURS;

export interface Answer {
  content: (
    | { type: "text"; text: string }
    | { type: "tool_use"; name: string; input: Record<string, unknown> }
  )[];
  stopReason: "end_turn" | "tool_use";
}

function roleIn({ answerFields }: Transcript): Role | null {
  // `Object.keys` forgets that these are the keys of a literal.
  const roles = Object.keys(BEHAVIOURS) as Role[];
  return roles.find((role) => answerFields.includes(BEHAVIOURS[role].answersWith)) ?? null;
}

/** What the body of a Messages request asks the model to be, going by its output schema. */
export function roleOf(request: unknown): Role | null {
  return roleIn(readTranscript(request));
}

function saying(text: string): Answer {
  return { content: [{ type: "text", text }], stopReason: "end_turn" };
}

/** The stand-in's next turn. It keeps no state: like a model, it has only the request. */
export function answer(request: unknown, script: unknown): Answer {
  const transcript = readTranscript(request);
  const role = roleIn(transcript);
  if (!role) return saying("This is a stand-in model. It has no answer to this kind of request.");
  const move = BEHAVIOURS[role].move(transcript, parseInput(Script, script));
  if ("answer" in move) return saying(JSON.stringify(move.answer));
  return {
    content: move.tools.map((use) => ({ type: "tool_use", ...use })),
    stopReason: "tool_use",
  };
}
