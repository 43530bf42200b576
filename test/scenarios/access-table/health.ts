import { ADMINS, type Row } from "./row.ts";

export const rows: Row[] = [{ operation: "GET /doctor", allowed: ADMINS }];
