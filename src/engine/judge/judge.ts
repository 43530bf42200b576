import { JUDGEMENT_FORMAT } from "../answers/judgement.ts";
import { converse } from "../conversation.ts";
import { TOOL_ALLOWANCE } from "../effort.ts";
import type { Head } from "../evidence/head.ts";
import type { EarlierFinding, EnginePorts, ReviewInput } from "../input.ts";
import { type Graded, mayHide } from "../may-hide.ts";
import type { EngineFailure, ProposedFinding, Ruling } from "../outcome.ts";
import { judgePrompt } from "../prompts/judge.ts";
import type { FileDiff } from "../reading.ts";
import { entriesSeenWhole, memoryTool } from "../tools/memory.ts";
import { toolsFor } from "../tools/toolbox.ts";
import { applyJudgements } from "./apply.ts";
import { type Candidate, type JudgeBatch, splitIntoBatches } from "./batches.ts";
import { readRulings, reconcileRuling } from "./rulings.ts";

interface JudgeContext {
  input: ReviewInput;
  diffs: readonly FileDiff[];
  head: Head;
}

interface Judged {
  findings: ProposedFinding[];
  rulings: Ruling[];
  failures: EngineFailure[];
}

function visibleCandidates(findings: readonly ProposedFinding[]): Candidate[] {
  return findings.flatMap((finding, index) => (finding.hidden ? [] : [{ id: index + 1, finding }]));
}

/** Judges one batch and records what came of it in `judged`. */
async function judgeBatch(
  key: string,
  batch: JudgeBatch,
  judged: Judged,
  { input, diffs, head }: JudgeContext,
  ports: EnginePorts,
): Promise<void> {
  const entries = batch.withMemory ? input.memory.entries : [];
  const outcome = await converse(
    {
      key,
      prompt: judgePrompt(input, batch, diffs),
      format: JUDGEMENT_FORMAT,
      tools: [
        ...toolsFor(input.guidance, ports),
        ...(batch.withMemory ? [memoryTool(entries)] : []),
      ],
      // However small the change, each finding may need a read and a search.
      allowance: Math.max(
        TOOL_ALLOWANCE[input.effort],
        2 * (batch.candidates.length + batch.toRule.length),
      ),
      model: input.models.judge,
      models: input.models,
    },
    ports,
  );
  if (outcome.kind === "failed") {
    judged.failures.push(outcome);
    return;
  }
  const { blockOn = [] } = input.memory;
  const citable = { entries: entriesSeenWhole(entries, outcome.calls), blockOn };
  for (const [id, finding] of applyJudgements(batch, outcome.answer.verdicts, citable)) {
    judged.findings[id - 1] = finding;
  }
  judged.rulings.push(...(await readRulings(batch.toRule, outcome.answer.rulings, head)));
}

/**
 * With anything protected or blocking at stake, the judge first checks everything with no memory in
 * view, so that duplicates still meet. Memory is then weighed against what it may reach of the rest.
 */
export async function runJudge(
  proposed: readonly ProposedFinding[],
  context: JudgeContext,
  ports: EnginePorts,
): Promise<Judged> {
  const { earlier, memory } = context.input;
  const judged: Judged = { findings: [...proposed], rulings: [], failures: [] };

  async function judgeInBatches(
    candidates: Candidate[],
    toRule: EarlierFinding[],
    withMemory: boolean,
  ): Promise<void> {
    const batches = splitIntoBatches({ candidates, toRule, earlier, withMemory });
    for (const [index, batch] of batches.entries()) {
      if (judged.failures.some((failure) => failure.refused)) return;
      const key = `${withMemory ? "judge-with-memory" : "judge"}-${index + 1}`;
      await judgeBatch(key, batch, judged, context, ports);
    }
  }

  const candidates = visibleCandidates(proposed);
  const toRule = earlier.filter((finding) => finding.needsRuling);
  const hasMemory = memory.forJudge !== "" && candidates.length > 0;
  const isInReach = (finding: Graded): boolean =>
    mayHide(finding, { kind: "memory", blockOn: memory.blockOn ?? [] });
  const allInReach = [...candidates.map(({ finding }) => finding), ...toRule].every(isInReach);

  await judgeInBatches(candidates, toRule, hasMemory && allInReach);
  if (hasMemory && !allInReach) {
    const inReach = visibleCandidates(judged.findings).filter(({ finding }) => isInReach(finding));
    await judgeInBatches(inReach, [], true);
  }
  const rulings = judged.rulings.map((ruling) => reconcileRuling(ruling, judged.findings));
  return { ...judged, rulings };
}
