import type { Operation } from "../../../install/operations/operation.ts";
import { listImports, startImport } from "./from-github.ts";
import { exportRows, importRows } from "./rows.ts";

export const historyOperations: Operation[] = [exportRows, importRows, listImports, startImport];
