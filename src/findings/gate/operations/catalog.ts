import type { Operation } from "../../../install/operations/operation.ts";
import { overrideGate } from "./override.ts";

export const gateOperations: Operation[] = [overrideGate];
