import type { Operation } from "../../../install/operations/operation.ts";
import { describeExport, exportRecords } from "./export.ts";
import { beginRestore, restoreRecords } from "./restore.ts";

export const transferOperations: Operation[] = [
  describeExport,
  exportRecords,
  beginRestore,
  restoreRecords,
];
