import type { Coverage, Description, SkipReason } from "../contract/run-output.ts";
import type { ChangedFile } from "../platform/diff/changed-file.ts";
import { DESCRIPTION_FORMAT } from "./answers/description.ts";
import { converse } from "./conversation.ts";
import { coverageOf, type MissedPart, shortfallOf } from "./coverage.ts";
import { TOOL_ALLOWANCE } from "./effort.ts";
import type { DescribeInput, EnginePorts } from "./input.ts";
import type { Described, EngineFailure } from "./outcome.ts";
import { type Part, splitIntoParts } from "./parts.ts";
import { changeOverview, diffSection } from "./prompts/change.ts";
import { describerInstructions, describerTask } from "./prompts/describer.ts";
import { loadDiffs } from "./reading.ts";
import { toolsFor } from "./tools/toolbox.ts";

/** A change of only lockfiles or renames is still described, from its file list. */
const NO_DIFF: Part = { paths: [], text: "No file has a diff to show." };

const STATUS_WORD = { added: "Added", modified: "Changed", removed: "Deleted", renamed: "Renamed" };
const SKIP_NOTE: Partial<Record<SkipReason, string>> = {
  lockfile: " (lockfile)",
  generated: " (generated)",
  vendored: " (vendored)",
  minified: " (minified)",
  binary: " (binary)",
};

/** One row for each changed file and no other: the model's first, in its order. */
function tableOf(
  drafts: readonly Description[],
  files: readonly ChangedFile[],
  coverage: Coverage,
): Description["changes"] {
  const changed = new Set(files.map((file) => file.path));
  const rows = new Map<string, string>();
  for (const { path, change } of drafts.flatMap((draft) => draft.changes)) {
    if (changed.has(path) && change !== "" && !rows.has(path)) rows.set(path, change);
  }
  const notes = new Map([
    ...coverage.skipped.map(({ path, reason }) => [path, SKIP_NOTE[reason]] as const),
    ...coverage.unread.map(({ path }) => [path, " (not read)"] as const),
  ]);
  for (const { path, status } of files) {
    if (!rows.has(path)) rows.set(path, `${STATUS_WORD[status]}${notes.get(path) ?? ""}.`);
  }
  return Array.from(rows, ([path, change]) => ({ path, change }));
}

/** Reads the whole change. When it is split, each part revises the summary of those before. */
export async function describeChange(
  input: DescribeInput,
  ports: EnginePorts,
): Promise<Described | EngineFailure> {
  const loaded = loadDiffs(input, null);
  const parts = loaded.diffs.length > 0 ? splitIntoParts(loaded.diffs) : [NO_DIFF];
  const instructions = describerInstructions(input.guidance);
  const overview = changeOverview(input, loaded);
  const drafts: Description[] = [];
  const missed: MissedPart[] = [];

  for (const [index, part] of parts.entries()) {
    const material = [overview, diffSection(part, index, parts.length)];
    const outcome =
      missed.find(({ failure }) => failure.refused)?.failure ??
      (await converse(
        {
          key: `part-${index + 1}/describer`,
          prompt: { instructions, material, task: describerTask(input, drafts.at(-1)) },
          format: DESCRIPTION_FORMAT,
          tools: toolsFor(input, ports),
          allowance: TOOL_ALLOWANCE[input.effort],
          model: input.models.reviewer,
          models: input.models,
        },
        ports,
      ));
    if (outcome.kind === "answered") drafts.push(outcome.answer);
    else missed.push({ part, failure: outcome });
  }

  const problems = missed.map(({ failure }) => failure.reason);
  const latest = drafts.at(-1);
  if (!latest) {
    const refusal = missed.find(({ failure }) => failure.refused)?.failure;
    return { kind: "failed", refused: false, ...refusal, reason: [...new Set(problems)].join(" ") };
  }
  const coverage = coverageOf(input.change, loaded, missed);
  return {
    kind: "described",
    description: { ...latest, changes: tableOf(drafts, input.change.files, coverage) },
    coverage,
    shortfall: shortfallOf(coverage, problems),
  };
}
