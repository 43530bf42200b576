import { z } from "zod";

import { significantWords } from "../../../src/platform/text/tokenizer.ts";
import type { Behaviour } from "./behaviour.ts";
import { fencedRecords } from "./transcript.ts";

const FalsePositive = z.object({ id: z.int(), title: z.string(), note: z.string().nullable() });

/** It takes the word that most notes have in common for their cause, and repeats one such note. */
export const learning: Behaviour = {
  answersWith: "shared_cause",
  move({ prompt }) {
    const uses = fencedRecords(prompt, "false-positives", FalsePositive).flatMap((record) =>
      Array.from(significantWords(record.note ?? record.title), (word) => ({ word, ...record })),
    );
    const groups = [...Map.groupBy(uses, ({ word }) => word).values()];
    const [largest = []] = groups.sort((a, b) => b.length - a.length);
    const [first] = largest;
    const cause = first ? (first.note ?? `"${first.title}" is untrue of this code.`) : "";
    return { answer: { shared_cause: cause.slice(0, 300), ids: largest.map(({ id }) => id) } };
  },
};
