import { z } from "zod";

import { shareWords } from "../../../src/platform/text/similarity.ts";
import { significantWords } from "../../../src/platform/text/tokenizer.ts";
import type { Behaviour } from "./behaviour.ts";
import { fencedRecords } from "./transcript.ts";

const Titled = z.object({ id: z.int(), title: z.string() });
const Rejection = Titled.extend({ reason: z.string().optional(), note: z.string().optional() });
const Worded = z.object({ text: z.string() });
const Missed = z.object({ id: z.int(), summary: z.string() });
export const UNWANTED = "The team does not want findings like";
const MOST_EXAMPLES = 3;

function areAlike(a: string, b: string): boolean {
  return shareWords(significantWords(a), significantWords(b));
}

/** The stand-in's learnings quote titles, and cover the findings whose title is like one. */
export function coversTitle(learning: string, title: string): boolean {
  return [...learning.matchAll(/“([^”]+)”/gu)].some(([, quoted = ""]) => areAlike(quoted, title));
}

function quoting(findings: readonly { title: string }[]): string {
  const titles = new Set(findings.map(({ title }) => `“${title.slice(0, 80)}”`));
  return [...titles].slice(0, MOST_EXAMPLES).join(", ");
}

/** Groups of two or more, each made of what is like its first member. */
function groupsOf<Row>(rows: readonly Row[], isAlike: (a: Row, b: Row) => boolean): Row[][] {
  const groups = Map.groupBy(rows, (row) => rows.find((other) => isAlike(other, row)) ?? row);
  return [...groups.values()].filter(({ length }) => length > 1);
}

/** It writes one learning for each group of rejections with like titles or the same note. */
export const distiller: Behaviour = {
  answersWith: "distilled",
  move({ prompt }) {
    const present = fencedRecords(prompt, "present", Worded);
    const uncovered = fencedRecords(prompt, "rejections", Rejection).filter(
      ({ title, note }) => !present.some(({ text }) => text === note || coversTitle(text, title)),
    );
    const distilled = groupsOf(
      uncovered,
      (a, b) => areAlike(a.title, b.title) || (a.note !== undefined && a.note === b.note),
    ).map((group) => {
      const why = (group[0]?.note ?? group[0]?.reason ?? "").slice(0, 160);
      const text = `${UNWANTED} ${quoting(group)}: ${why}`;
      const rejections = group.map(({ id }) => id);
      return { rejections, kind: "avoid", text, scope: null, replaces: [] };
    });
    return { answer: { distilled, retired: [] } };
  },
};

export const matcher: Behaviour = {
  answersWith: "matches",
  move({ prompt }) {
    const learnings = fencedRecords(prompt, "learnings", Worded.extend({ id: z.int() }));
    const matches = fencedRecords(prompt, "findings", Titled).flatMap(({ id, title }) =>
      learnings
        .filter(({ text }) => coversTitle(text, title))
        .map((each) => ({ finding: id, learning: each.id })),
    );
    return { answer: { matches } };
  },
};

/** It writes one check for each group of misses that are described in like words. */
export const checker: Behaviour = {
  answersWith: "checks",
  move({ prompt }) {
    const misses = fencedRecords(prompt, "misses", Missed).map(({ id, summary }) => {
      return { id, summary, title: summary.split("\n")[0] ?? "" };
    });
    const checks = groupsOf(
      misses,
      (a, b) => areAlike(a.title, b.title) || areAlike(a.summary, b.summary),
    ).map((group) => ({
      misses: group.map(({ id }) => id),
      text: `Check for faults like ${quoting(group)}.`,
      scope: null,
    }));
    return { answer: { checks } };
  },
};
