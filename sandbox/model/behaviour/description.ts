import { countOf } from "../../../src/platform/text/lines.ts";
import type { Behaviour } from "./behaviour.ts";
import { filesInDiff, lookAround } from "./code-view.ts";
import { fencedLines } from "./transcript.ts";

export const description: Behaviour = {
  answersWith: "how_to_test",
  move(transcript, script) {
    const look = lookAround(transcript, script, 1);
    if (look) return look;

    const [titleLine = ""] = fencedLines(transcript.prompt, "pull-request");
    const changes = filesInDiff(transcript).map(({ path, rows, removed }) => ({
      path,
      change: `Adds ${countOf(rows.filter((row) => row.added).length, "line")} and removes ${removed}.`,
    }));
    return {
      answer: {
        type: /\bfix/i.test(titleLine) ? "Bug fix" : "Feature",
        summary: "This description comes from a stand-in model, which only counts changed lines.",
        changes,
        how_to_test: "Run the project's tests. The stand-in model cannot tell which ones matter.",
      },
    };
  },
};
