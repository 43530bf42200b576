import { isProtected } from "../../contract/vocabulary.ts";
import { JUDGEMENT_FORMAT } from "../answers/judgement.ts";
import { converse } from "../conversation.ts";
import { TOOL_ALLOWANCE } from "../effort.ts";
import type { Head } from "../evidence/head.ts";
import type { EarlierFinding, EnginePorts, ReviewInput } from "../input.ts";
import type { EngineFailure, ProposedFinding, Ruling } from "../outcome.ts";
import { judgePrompt } from "../prompts/judge.ts";
import type { FileDiff } from "../reading.ts";
import { entriesSeenWhole, memoryTool } from "../tools/memory.ts";
import { toolsFor } from "../tools/toolbox.ts";
import { type Candidate, type Docket, drawUpDockets } from "./docket.ts";
import { readRulings, reconcileRuling } from "./rulings.ts";
import { applyVerdicts } from "./verdicts.ts";

interface Trial {
  input: ReviewInput;
  diffs: readonly FileDiff[];
  head: Head;
}

interface Judged {
  findings: ProposedFinding[];
  rulings: Ruling[];
  failures: EngineFailure[];
}

function standing(findings: readonly ProposedFinding[]): Candidate[] {
  return findings.flatMap((finding, index) => (finding.hidden ? [] : [{ id: index + 1, finding }]));
}

/** Hears one docket and records what came of it in `judged`. */
async function hear(
  key: string,
  docket: Docket,
  judged: Judged,
  { input, diffs, head }: Trial,
  ports: EnginePorts,
): Promise<void> {
  const entries = docket.withMemory ? input.memory.entries : [];
  const outcome = await converse(
    {
      key,
      prompt: judgePrompt(input, docket, diffs),
      format: JUDGEMENT_FORMAT,
      tools: [
        ...toolsFor(input.guidance, ports),
        ...(docket.withMemory ? [memoryTool(entries)] : []),
      ],
      // However small the change, each matter may need a read and a search.
      allowance: Math.max(
        TOOL_ALLOWANCE[input.effort],
        2 * (docket.candidates.length + docket.toRule.length),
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
  const citable = entriesSeenWhole(entries, outcome.calls);
  for (const [id, finding] of applyVerdicts(docket, outcome.answer.verdicts, citable)) {
    judged.findings[id - 1] = finding;
  }
  judged.rulings.push(...(await readRulings(docket.toRule, outcome.answer.rulings, head)));
}

/**
 * With anything protected at stake, the judge first hears everything with no memory in view, so
 * that duplicates still meet. Memory is then weighed against what is left and unprotected.
 */
export async function runJudge(
  proposed: readonly ProposedFinding[],
  trial: Trial,
  ports: EnginePorts,
): Promise<Judged> {
  const { earlier, memory } = trial.input;
  const judged: Judged = { findings: [...proposed], rulings: [], failures: [] };

  async function sit(
    candidates: Candidate[],
    toRule: EarlierFinding[],
    withMemory: boolean,
  ): Promise<void> {
    const dockets = drawUpDockets({ candidates, toRule, earlier, withMemory });
    for (const [index, docket] of dockets.entries()) {
      if (judged.failures.some((failure) => failure.refused)) return;
      const key = `${withMemory ? "judge-with-memory" : "judge"}-${index + 1}`;
      await hear(key, docket, judged, trial, ports);
    }
  }

  const candidates = standing(proposed);
  const toRule = earlier.filter((finding) => finding.needsRuling);
  const hasMemory = memory.forJudge !== "" && candidates.length > 0;
  const anyProtected =
    candidates.some(({ finding }) => isProtected(finding)) || toRule.some(isProtected);

  await sit(candidates, toRule, hasMemory && !anyProtected);
  if (hasMemory && anyProtected) {
    const unprotected = standing(judged.findings).filter(({ finding }) => !isProtected(finding));
    await sit(unprotected, [], true);
  }
  const rulings = judged.rulings.map((ruling) => reconcileRuling(ruling, judged.findings));
  return { ...judged, rulings };
}
