import { accessOperations } from "./access/catalog.ts";
import { findingsOperations } from "./findings/catalog.ts";
import { gateOperations } from "./gate/catalog.ts";
import { guidanceOperations } from "./guidance/catalog.ts";
import { healthOperations } from "./health/catalog.ts";
import { historyOperations } from "./history/catalog.ts";
import { insightsOperations } from "./insights/catalog.ts";
import { learningsOperations } from "./learnings/catalog.ts";
import type { Operation } from "./operation.ts";
import { outcomesOperations } from "./outcomes/catalog.ts";
import { recoveryOperations } from "./recovery/catalog.ts";
import { repositoriesOperations } from "./repositories/catalog.ts";
import { runsOperations } from "./runs/catalog.ts";
import { settingsOperations } from "./settings/catalog.ts";
import { spendOperations } from "./spend/catalog.ts";
import { stagingOperations } from "./staging/catalog.ts";
import { suggestionsOperations } from "./suggestions/catalog.ts";
import { transferOperations } from "./transfer/catalog.ts";
import { verdictsOperations } from "./verdicts/catalog.ts";

/** Every operation, by the area under which the OpenAPI description lists it. */
export const CATALOG: Record<string, Operation[]> = {
  access: accessOperations,
  findings: findingsOperations,
  gate: gateOperations,
  guidance: guidanceOperations,
  health: healthOperations,
  history: historyOperations,
  insights: insightsOperations,
  learnings: learningsOperations,
  outcomes: outcomesOperations,
  recovery: recoveryOperations,
  repositories: repositoriesOperations,
  runs: runsOperations,
  settings: settingsOperations,
  spend: spendOperations,
  staging: stagingOperations,
  suggestions: suggestionsOperations,
  transfer: transferOperations,
  verdicts: verdictsOperations,
};
