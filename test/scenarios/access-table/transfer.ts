import { PartName } from "../../../src/contract/export-records.ts";
import { ADMINS, EVERYONE_TRUSTED, type Row } from "./row.ts";

const manifest = {
  format: "winnow-export",
  version: 1,
  exportedAt: "2026-01-01T00:00:00.000Z",
  exportedBy: { id: 1, login: "owner" },
  repositories: [],
  counts: Object.fromEntries(PartName.options.map((part) => [part, 0])),
};

export const rows: Row[] = [
  { operation: "GET /export", allowed: EVERYONE_TRUSTED },
  ...PartName.options.map((part): Row => ({
    operation: "GET /export/records",
    when: part,
    input: () => ({ part }),
    allowed: EVERYONE_TRUSTED,
  })),
  { operation: "POST /restore", input: () => ({ manifest }), allowed: ADMINS, alsoAccept: [409] },
  {
    operation: "POST /restore/records",
    input: () => ({ restoreId: "none", part: "rules", from: 0, records: [{}] }),
    allowed: ADMINS,
    alsoAccept: [409],
  },
];
