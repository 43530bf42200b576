import type { Operation } from "../../../install/operations/operation.ts";
import { listImports, startImport } from "./from-github.ts";
import { exportRows, importRows, removeRows } from "./rows.ts";

export const historyOperations: Operation[] = [
  removeRows,
  exportRows,
  importRows,
  listImports,
  startImport,
];
