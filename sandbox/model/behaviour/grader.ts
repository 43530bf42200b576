import { z } from "zod";

import { type Behaviour, STAND_IN } from "./behaviour.ts";
import { fencedLines, fencedRecords } from "./transcript.ts";

const Finding = z.object({ number: z.int(), path: z.string() });

/** Grades a trial. A finding catches the bug if the fix or the report names its file. */
export const grader: Behaviour = {
  answersWith: "caught_by",
  move({ prompt }) {
    const known = [...fencedLines(prompt, "fix"), ...fencedLines(prompt, "bug")].join("\n");
    const catches = fencedRecords(prompt, "findings", Finding).filter(({ path }) =>
      known.includes(path),
    );
    const [bug = "It was reported in words."] = fencedLines(prompt, "message");
    const caughtBy = catches.map(({ number }) => number);
    return { answer: { bug, is_bug: true, reason: STAND_IN, caught_by: caughtBy } };
  },
};
