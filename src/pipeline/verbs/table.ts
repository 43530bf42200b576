import type { RunOutput } from "../../contract/run-output.ts";
import type { Verb } from "../../contract/vocabulary.ts";
import { ask } from "./ask/verb.ts";
import { describe } from "./describe/verb.ts";
import { review } from "./review/verb.ts";
import type { VerbDefinition } from "./verb.ts";

/** A verb without a row here, or without an output of its own, does not compile. */
const VERBS: { [Name in Verb]: VerbDefinition<unknown, Extract<RunOutput, { verb: Name }>> } = {
  review,
  describe,
  ask,
};

export function verbOf(name: Verb): VerbDefinition {
  return VERBS[name];
}
