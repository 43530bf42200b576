import type { Operation } from "../../operations/operation.ts";
import { listAudit, listAuditActions } from "./audit.ts";
import { getMe } from "./me.ts";
import { createToken, listTokens, revokeToken } from "./tokens.ts";

export const accessOperations: Operation[] = [
  getMe,
  createToken,
  listTokens,
  revokeToken,
  listAudit,
  listAuditActions,
];
