import { sideBySide } from "../../platform/side-by-side.ts";
import { JUDGEMENT_FORMAT } from "../answers/judgement.ts";
import { CONVERSATIONS_AT_ONCE, converse } from "../conversation.ts";
import { TOOL_ALLOWANCE } from "../effort.ts";
import type { Head } from "../evidence/head.ts";
import type { EarlierFinding, EnginePorts, ReviewInput } from "../input.ts";
import { type Graded, mayHide } from "../may-hide.ts";
import type { EngineFailure, ProposedFinding, Ruling } from "../outcome.ts";
import { judgePrompt } from "../prompts/judge.ts";
import { entriesSeenWhole, memoryTool } from "../tools/memory.ts";
import { toolsFor } from "../tools/toolbox.ts";
import { applyJudgements, type JudgedBatch } from "./apply.ts";
import { type Candidate, type JudgeBatch, splitIntoBatches } from "./batches.ts";
import { gatherExhibits, type Seen } from "./exhibits.ts";
import { readRulings, reconcileRuling } from "./rulings.ts";

interface JudgeContext {
  input: ReviewInput;
  seen: Seen;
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

async function judgeBatch(
  key: string,
  batch: JudgeBatch,
  { input, seen, head }: JudgeContext,
  ports: EnginePorts,
): Promise<(JudgedBatch & { kind: "judged"; rulings: Ruling[] }) | EngineFailure> {
  const atIssue = [...batch.candidates.map(({ finding }) => finding), ...batch.toRule];
  const exhibits = await ports.journal.once(`${key}/exhibits`, () =>
    gatherExhibits(atIssue, seen, ports.code, batch.toRule.length > 0),
  );
  const entries = batch.withMemory ? input.memory.entries : [];
  const outcome = await converse(
    {
      key,
      prompt: judgePrompt(input, batch, exhibits),
      format: JUDGEMENT_FORMAT,
      tools: [...toolsFor(input, ports), ...(batch.withMemory ? [memoryTool(entries)] : [])],
      // However small the change, each finding may need a read and a search.
      allowance: Math.max(TOOL_ALLOWANCE[input.effort], 2 * atIssue.length),
      model: input.models.judge,
      models: input.models,
    },
    ports,
  );
  if (outcome.kind === "failed") return outcome;
  return {
    kind: "judged",
    batch,
    judgements: outcome.answer.verdicts,
    citable: {
      entries: entriesSeenWhole(entries, outcome.calls),
      blockOn: input.guidance.blockOn ?? input.memory.blockOn ?? [],
    },
    rulings: await readRulings(batch.toRule, outcome.answer.rulings, head),
  };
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
    if (judged.failures.some((failure) => failure.refused)) return;
    const batches = splitIntoBatches({ candidates, toRule, earlier, withMemory });
    const outcomes = await sideBySide(batches, CONVERSATIONS_AT_ONCE, (batch, index) =>
      judgeBatch(
        `${withMemory ? "judge-with-memory" : "judge"}-${index + 1}`,
        batch,
        context,
        ports,
      ),
    );
    const judgedBatches = outcomes.filter((outcome) => outcome.kind === "judged");
    judged.findings = applyJudgements(judged.findings, judgedBatches);
    judged.rulings.push(...judgedBatches.flatMap(({ rulings }) => rulings));
    judged.failures.push(...outcomes.filter((outcome) => outcome.kind === "failed"));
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
