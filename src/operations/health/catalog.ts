import type { Operation } from "../operation.ts";
import { diagnose } from "./diagnose.ts";

export const healthOperations: Operation[] = [diagnose];
