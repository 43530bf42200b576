import { z } from "zod";

import type { Behaviour, ToolUse } from "./behaviour.ts";
import { type Row, rowsRead } from "./code-view.ts";
import { coversTitle, UNWANTED } from "./distillation.ts";
import type { Script } from "./script.ts";
import { fencedRecords, type Transcript } from "./transcript.ts";

const Finding = z.object({ path: z.string(), title: z.string(), quote: z.string() });
const Candidate = Finding.extend({ id: z.int() });
type Candidate = z.infer<typeof Candidate>;
const Earlier = Finding.extend({ number: z.int() });
type Earlier = z.infer<typeof Earlier>;
const Learning = z.object({ ref: z.string(), text: z.string() });

/** Leaves out what a formatter changes: spacing, the kind of quote, semicolons and commas. */
function essence(code: string): string {
  return code.replace(/[\s;,]/g, "").replace(/['`]/g, '"');
}

function whereItStands(quote: string, rows: readonly Row[]): Row[] | null {
  const wanted = essence(quote);
  const lines = rows.map((row) => essence(row.text));
  for (const [first, start] of lines.entries()) {
    let text = start;
    let last = first;
    while (start !== "" && text !== wanted && wanted.startsWith(text) && last + 1 < lines.length) {
      last += 1;
      text += lines[last];
    }
    if (text === wanted) return rows.slice(first, last + 1);
  }
  return null;
}

function unreadPages(toRule: readonly Earlier[], transcript: Transcript): ToolUse[] {
  return [...new Set(toRule.map(({ path }) => path))].flatMap((path) => {
    const { rows, length } = rowsRead(transcript, path);
    if (length !== null && rows.length >= length) return [];
    return [{ name: "read_file", input: { path, start_line: rows.length + 1 } }];
  });
}

function unopenedEntries({ calls, tools }: Transcript, script: Script): ToolUse[] {
  if (!tools.includes("open_memory")) return [];
  return (script.verdicts ?? [])
    .filter(({ open, ref }) => open && !calls.some(({ input }) => input.ref === ref))
    .map(({ ref }) => ({ name: "open_memory", input: { ref } }));
}

/** One title in one file, on the same code or in place of code that is gone. */
function earlierSelf(candidate: Candidate, earlier: Earlier[], gone: Earlier[]): number | null {
  function alike({ path, title }: Earlier): boolean {
    return path === candidate.path && title === candidate.title;
  }
  const onSameCode = earlier.filter(({ quote }) => essence(quote) === essence(candidate.quote));
  return [...onSameCode, ...gone].find(alike)?.number ?? null;
}

/** The learning, written by the stand-in distiller, that covers a candidate. */
function unwantedBy({ title }: Candidate, { prompt }: Transcript, script: Script): string | null {
  if (!(script.heedsLearnings ?? !script.findings)) return null;
  const covering = fencedRecords(prompt, "learnings", Learning).find(
    ({ text }) => text.startsWith(UNWANTED) && coversTitle(text, title),
  );
  return covering?.ref ?? null;
}

export const judge: Behaviour = {
  answersWith: "verdicts",
  move(transcript, script) {
    const candidates = fencedRecords(transcript.prompt, "candidates", Candidate);
    const elsewhere = fencedRecords(
      transcript.prompt,
      "elsewhere",
      Candidate.omit({ quote: true }),
    );
    const toRule = fencedRecords(transcript.prompt, "to-rule", Earlier);
    const earlier = [...toRule, ...fencedRecords(transcript.prompt, "earlier", Earlier)];

    const tools = [...unreadPages(toRule, transcript), ...unopenedEntries(transcript, script)];
    if (tools.length > 0 && !transcript.mustAnswer) return { tools };

    const places = new Map(
      toRule.map((each) => [each, whereItStands(each.quote, rowsRead(transcript, each.path).rows)]),
    );
    const gone = toRule.filter((finding) => finding.quote !== "" && !places.get(finding));

    const verdicts = candidates.map((candidate) => {
      const scripted = script.verdicts?.find(({ title }) => title === candidate.title);
      const original = [...candidates, ...elsewhere].find(
        ({ title }) => title === scripted?.duplicateOf,
      );
      const ref = scripted ? null : unwantedBy(candidate, transcript, script);
      return {
        id: candidate.id,
        reason: scripted
          ? "The stand-in judge was scripted to say so."
          : "The stand-in judge upholds it.",
        verdict: scripted?.verdict ?? (original ? "duplicate" : "upheld"),
        duplicate_of: original?.id ?? null,
        same_as: scripted?.sameAs ?? earlierSelf(candidate, earlier, gone),
        ref: scripted?.ref ?? null,
        severity: scripted?.severity ?? null,
        ...(ref && {
          verdict: "unwanted",
          ref,
          reason: `Its title is like one that ${ref} quotes.`,
        }),
      };
    });

    const rulings = toRule.map((finding) => {
      const again = verdicts.some(({ same_as }) => same_as === finding.number);
      const scripted = script.rulings?.find(({ number }) => number === finding.number);
      const fixed = scripted?.fixed ?? (gone.includes(finding) && !again);
      const rows = fixed ? null : places.get(finding);
      return {
        number: finding.number,
        reason: `The stand-in judge ${fixed ? "no longer finds" : "still finds"} the flagged code.`,
        fixed,
        line: rows?.[0]?.line ?? null,
        quote: rows?.map(({ text }) => text).join("\n") ?? null,
      };
    });
    return { answer: { verdicts, rulings } };
  },
};
