import type { Operation } from "../../../install/operations/operation.ts";
import { replayDecisions, runBacktest } from "./backtest.ts";
import {
  acceptSuggestion,
  dismissSuggestion,
  draftSuggestion,
  restoreSuggestion,
} from "./decide.ts";
import { listClusters, listPromotions, listSuggestions } from "./list.ts";
import { draftTeaching, getTeaching, teach } from "./rule-from-finding.ts";

export const suggestionsOperations: Operation[] = [
  acceptSuggestion,
  dismissSuggestion,
  draftSuggestion,
  draftTeaching,
  getTeaching,
  listClusters,
  listPromotions,
  listSuggestions,
  replayDecisions,
  restoreSuggestion,
  runBacktest,
  teach,
];
