import type { Operation } from "../../../install/operations/operation.ts";
import { addLearning, deleteLearning, editLearning, rateLearning } from "./change.ts";
import { listLearnings } from "./list.ts";
import { getRecall } from "./recall.ts";

export const learningsOperations: Operation[] = [
  listLearnings,
  addLearning,
  rateLearning,
  editLearning,
  deleteLearning,
  getRecall,
];
