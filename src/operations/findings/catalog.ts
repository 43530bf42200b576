import type { Operation } from "../operation.ts";
import { exportSarif, listFindings } from "./list.ts";

export const findingsOperations: Operation[] = [exportSarif, listFindings];
