import { EVERYONE_TRUSTED, MARK, PEOPLE, REPO_PEOPLE, REPO_READERS, type Row } from "./row.ts";

export const rows: Row[] = [
  { operation: "GET /me", allowed: EVERYONE_TRUSTED },
  { operation: "POST /tokens", input: () => ({ scopes: ["repos:write"] }), allowed: PEOPLE },
  {
    operation: "POST /tokens",
    when: "with the admin scope",
    input: () => ({ scopes: ["admin"] }),
    allowed: ["admin"],
  },
  {
    operation: "GET /tokens",
    arrange: ({ sandbox }) =>
      sandbox.as("writer").post("/tokens", { name: MARK, scopes: ["read"] }),
    allowed: PEOPLE,
  },
  {
    operation: "POST /tokens/revoke",
    when: "the token is the writer's",
    async input({ sandbox }) {
      const { body } = await sandbox.as("writer").post("/tokens", { scopes: ["read"] });
      return { id: body.id };
    },
    allowed: REPO_PEOPLE,
  },
  {
    operation: "GET /audit",
    arrange: ({ sandbox, repo }) =>
      sandbox.as("writer").post("/repos/settings", { repo: repo.name, skipLabels: [MARK] }),
    allowed: EVERYONE_TRUSTED,
  },
  { operation: "GET /audit/actions", allowed: EVERYONE_TRUSTED },
  {
    operation: "GET /audit/actions",
    when: "for one repository",
    input: ({ repo }) => ({ repo: repo.name }),
    allowed: REPO_READERS,
  },
  {
    operation: "GET /audit",
    when: "for one repository",
    input: ({ repo }) => ({ repo: repo.name }),
    allowed: REPO_READERS,
  },
];
