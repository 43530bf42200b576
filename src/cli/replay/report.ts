import type { LearningReplay, ReplayScore, ReplayTotals } from "../../contract/history.ts";
import { countOf } from "../../platform/text/lines.ts";

function tally({ hidden, total }: ReplayTotals["kept"]): string {
  const counts = `${hidden.toLocaleString("en-US")} of ${total.toLocaleString("en-US")}`;
  return total === 0 ? counts : `${counts} (${((100 * hidden) / total).toFixed(1)}%)`;
}

export function filterReport({ dropped, kept }: ReplayTotals): string {
  const lines = [
    `Replayed ${countOf(dropped.total + kept.total, "finding")}.`,
    `Rejected findings removed: ${tally(dropped)}`,
    `Kept findings lost:        ${tally(kept)}`,
  ];
  if (dropped.hidden + kept.hidden === 0) {
    lines.push(
      "Nothing was hidden: the filter hides only once its record shows that this is safe.",
    );
  }
  return lines.join("\n");
}

function scoreTable(heading: string, { from, dropped, kept, filter, audits }: ReplayScore): string {
  const rows = [
    [`${heading}, from row ${from}`, "Learnings", "Word filter"],
    ["Rejected findings removed", tally(dropped), tally(filter.dropped)],
    ["Kept findings lost", tally(kept), tally(filter.kept)],
    ["Covered, but shown as audits", String(audits), ""],
  ];
  return rows
    .map(([name = "", own = "", other]) => `${name.padEnd(32)}${own.padEnd(24)}${other}`.trimEnd())
    .join("\n");
}

function learningLines(learning: LearningReplay["learnings"][number]): string {
  const { id, repo, status, kind, scope, text, sources, record, hid, reason } = learning;
  const trial = record
    ? ` On trial it matched ${record.rejected.matched} of ${record.rejected.tried} rejected and ${record.kept.matched} of ${record.kept.tried} kept.`
    : "";
  return [
    `${id} (${[status, kind, repo, scope].filter(Boolean).join(", ")}): ${text}`,
    `  From ${countOf(sources, "rejection")}.${trial} It hid ${hid.dropped} rejected and ${hid.kept} kept.`,
    ...(reason ? [`  ${reason}`] : []),
  ].join("\n");
}

export function learningReport(result: LearningReplay): string {
  const { decisions, distillations, every, dropped, kept, from, secondHalf, learnings } = result;
  const count = dropped.total + kept.total;
  const nothing =
    distillations === 0
      ? `Nothing was learned: that takes ${countOf(every, "earlier rejection")} with a "note" in one repository.`
      : "Nothing was learned: no reason recurred across pull requests.";
  return [
    `Scored ${count.toLocaleString("en-US")} of ${countOf(decisions, "finding")}, with ${countOf(distillations, "distillation")}.`,
    ...(from < secondHalf.from ? [scoreTable("All scored", result)] : []),
    scoreTable("Second half", secondHalf),
    learnings.length > 0 ? learnings.map(learningLines).join("\n") : nothing,
  ].join("\n\n");
}
