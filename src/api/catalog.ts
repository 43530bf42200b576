import { recoveryOperations } from "../admin/failed-jobs/catalog.ts";
import { healthOperations } from "../admin/health/catalog.ts";
import { transferOperations } from "../admin/transfer/operations/catalog.ts";
import { gateOperations } from "../findings/gate/operations/catalog.ts";
import { guidanceOperations } from "../guidance/operations/catalog.ts";
import { accessOperations } from "../install/access/operations/catalog.ts";
import type { Operation } from "../install/operations/operation.ts";
import { repositoriesOperations } from "../install/repositories/operations/catalog.ts";
import { settingsOperations } from "../install/settings/operations/catalog.ts";
import { historyOperations } from "../learning/history/operations/catalog.ts";
import { insightsOperations } from "../learning/insights/operations/catalog.ts";
import { learningsOperations } from "../learning/learnings/operations/catalog.ts";
import { missesOperations } from "../learning/misses/operations.ts";
import { outcomesOperations } from "../learning/outcomes/operations/catalog.ts";
import { replayOperations } from "../learning/replay/operations.ts";
import { suggestionsOperations } from "../learning/suggestions/operations/catalog.ts";
import { verdictsOperations } from "../learning/verdicts/operations/catalog.ts";
import { briefingOperations } from "../pipeline/briefing/catalog.ts";
import { runsOperations } from "../pipeline/operations/catalog.ts";
import { findingsOperations } from "../pipeline/operations/findings.ts";
import { stagingOperations } from "../pipeline/staging/operations.ts";
import { spendOperations } from "../spend/operations/catalog.ts";

/** Every operation, by the area under which the OpenAPI description lists it. */
export const CATALOG: Record<string, Operation[]> = {
  access: accessOperations,
  findings: findingsOperations,
  gate: gateOperations,
  guidance: [...guidanceOperations, ...briefingOperations],
  health: healthOperations,
  history: historyOperations,
  insights: insightsOperations,
  learnings: learningsOperations,
  misses: missesOperations,
  outcomes: outcomesOperations,
  recovery: recoveryOperations,
  replay: replayOperations,
  repositories: repositoriesOperations,
  runs: runsOperations,
  settings: settingsOperations,
  spend: spendOperations,
  staging: stagingOperations,
  suggestions: suggestionsOperations,
  transfer: transferOperations,
  verdicts: verdictsOperations,
};
