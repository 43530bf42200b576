import { z } from "zod";

import { type Behaviour, STAND_IN } from "./behaviour.ts";
import { fencedLines, fencedRecords } from "./transcript.ts";

/** For each aim, a first wording and the one that a redraft alternates with it. */
const OPENINGS: Record<string, [string, string]> = {
  avoid: ["Do not raise", "Leave alone"],
  reword: ["Keep it brief when raising", "Follow the team's edits when raising"],
  check: ["Always check for", "Look in every change for"],
};

export const rule: Behaviour = {
  answersWith: "team_rule",
  move({ prompt }) {
    const [, aim = ""] = /^# Aim: (\w+)$/m.exec(prompt) ?? [];
    const [first, second] = OPENINGS[aim] ?? ["Consider", "Weigh"];
    const [finding] = fencedRecords(prompt, "evidence", z.object({ gist: z.string() }));
    const opening = fencedLines(prompt, "previous")[0]?.startsWith(first) ? second : first;
    const own = fencedLines(prompt, "start").join(" ");
    return {
      answer: {
        team_rule: own || `${opening} this: ${finding?.gist}`,
        reason: `${STAND_IN} It repeats the words that it was given.`,
      },
    };
  },
};
