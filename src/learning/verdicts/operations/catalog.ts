import type { Operation } from "../../../install/operations/operation.ts";
import { dismissFinding, rateFinding } from "./rate.ts";
import { reopenFinding, unhideFinding } from "./undo.ts";

export const verdictsOperations: Operation[] = [
  dismissFinding,
  rateFinding,
  reopenFinding,
  unhideFinding,
];
