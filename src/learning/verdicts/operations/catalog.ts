import type { Operation } from "../../../install/operations/operation.ts";
import { dismissFinding, rateFinding } from "./rate.ts";
import { checkSuppression } from "./suppressed.ts";
import { reopenFinding, unhideFinding } from "./undo.ts";

export const verdictsOperations: Operation[] = [
  checkSuppression,
  dismissFinding,
  rateFinding,
  reopenFinding,
  unhideFinding,
];
