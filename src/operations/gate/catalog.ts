import type { Operation } from "../operation.ts";
import { overrideGate } from "./override.ts";

export const gateOperations: Operation[] = [overrideGate];
