import type { Script } from "./script.ts";
import type { Transcript } from "./transcript.ts";

export interface ToolUse {
  name: string;
  input: Record<string, unknown>;
}

/** A turn of tool calls, or the final answer. */
export type Move = { tools: ToolUse[] } | { answer: unknown };

export interface Behaviour {
  /** A property that only this kind of request has at the top of its output schema. */
  answersWith: string;
  move(transcript: Transcript, script: Script): Move;
}

export const STAND_IN = "This comes from a stand-in model, which only matches a few patterns.";
