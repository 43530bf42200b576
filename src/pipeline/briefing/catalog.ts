import type { Operation } from "../../install/operations/operation.ts";
import { getBriefing } from "./briefing.ts";
import { getKnowledge, replaceKnowledge } from "./knowledge.ts";
import { getInstallGuidance, getPolicy, previewGuidance } from "./preview.ts";

/** What a review would be told. These show guidance and memory together, so they sit above both. */
export const briefingOperations: Operation[] = [
  getKnowledge,
  replaceKnowledge,
  getBriefing,
  previewGuidance,
  getInstallGuidance,
  getPolicy,
];
