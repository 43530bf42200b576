import { ADMIN_IN_PERSON, EVERYONE_TRUSTED, REPO_READERS, REPO_WRITERS, type Row } from "./row.ts";

export const rows: Row[] = [
  { operation: "GET /repos", allowed: EVERYONE_TRUSTED },
  {
    operation: "GET /repos/settings",
    input: ({ repo }) => ({ repo: repo.name }),
    allowed: REPO_READERS,
  },
  {
    operation: "POST /repos/settings",
    input: ({ repo }) => ({ repo: repo.name, maxFindings: 13 }),
    allowed: REPO_WRITERS,
  },
  {
    operation: "POST /repos/settings",
    when: "it names the gate",
    input: ({ repo }) => ({ repo: repo.name, gate: "advisory" }),
    allowed: ADMIN_IN_PERSON,
  },
];
