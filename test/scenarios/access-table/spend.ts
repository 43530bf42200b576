import { ADMINS, EVERYONE_TRUSTED, PEOPLE, REPO_READERS, type Row } from "./row.ts";

export const rows: Row[] = [
  { operation: "GET /budget", allowed: EVERYONE_TRUSTED },
  {
    operation: "GET /budget",
    when: "for one repository",
    input: ({ repo }) => ({ repo: repo.name }),
    allowed: REPO_READERS,
  },
  { operation: "GET /budget/ledger", allowed: EVERYONE_TRUSTED },
  { operation: "POST /budget/resume", allowed: ADMINS },
  { operation: "GET /me/key", allowed: EVERYONE_TRUSTED },
  { operation: "POST /me/key", input: () => ({ apiKey: "a-made-up-key" }), allowed: PEOPLE },
  { operation: "POST /me/key/remove", allowed: PEOPLE },
];
