import type { Operation } from "../../install/operations/operation.ts";
import { diagnose } from "./diagnose.ts";

export const healthOperations: Operation[] = [diagnose];
