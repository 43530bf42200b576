import { ADMIN_IN_PERSON, ADMINS, EVERYONE_TRUSTED, type Row } from "./row.ts";

export const rows: Row[] = [
  { operation: "GET /settings", allowed: EVERYONE_TRUSTED },
  { operation: "GET /settings/account", input: () => ({ name: "writer" }), allowed: ADMINS },
  { operation: "POST /settings", input: () => ({ budget: { daily_usd: 41 } }), allowed: ADMINS },
  {
    operation: "POST /settings",
    when: "it names the default gate",
    input: () => ({ repository_defaults: { gate: null } }),
    allowed: ADMIN_IN_PERSON,
  },
];
