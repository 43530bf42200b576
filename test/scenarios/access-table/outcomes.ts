import {
  EVERYONE_TRUSTED,
  MARK,
  REPO_READERS,
  REPO_WRITERS,
  REVIEW_WRITERS,
  type Row,
  type World,
} from "./row.ts";

const inRepo = ({ repo }: World) => ({ repo: repo.name });
const history = ({ repo }: World) => ({
  rows: [{ repo: repo.name, pr: 1, body: `A ${MARK} remark`, outcome: "kept" }],
});

const READS = [
  "GET /analytics/outcomes",
  "GET /analytics/outcomes/eval-export",
  "GET /misses",
  "GET /misses/cases",
  "GET /history/imports",
  "GET /history/rows",
] as const;

export const rows: Row[] = [
  { operation: "GET /replay/learn", input: inRepo, allowed: REPO_READERS },
  {
    operation: "POST /replay/learn",
    input: (world) => ({ ...inRepo(world), budgetUsd: 1 }),
    allowed: REVIEW_WRITERS,
    alsoAccept: [409],
  },
  ...READS.flatMap((operation) => [
    { operation, allowed: EVERYONE_TRUSTED },
    { operation, when: "it names a repository", input: inRepo, allowed: REPO_READERS },
  ]),
  {
    operation: "POST /analytics/outcomes/consolidate",
    arrange: async ({ sandbox, repo }) => {
      await sandbox.github.actions.publishAdvisory({ repo: repo.name, summary: `A ${MARK} leak` });
      await sandbox.settle();
    },
    input: inRepo,
    allowed: REVIEW_WRITERS,
  },
  {
    operation: "POST /history/import",
    arrange: (world) => world.sandbox.as("owner").post("/history/import", inRepo(world)),
    input: inRepo,
    allowed: REPO_WRITERS,
  },
  {
    operation: "POST /history/rows/remove",
    input: ({ repo }) => ({ rows: [{ repo: repo.name, pr: 2, body: "Gone", outcome: "kept" }] }),
    allowed: REPO_WRITERS,
  },
  {
    operation: "POST /history/rows",
    arrange: (world) => world.sandbox.as("owner").post("/history/rows", history(world)),
    input: history,
    allowed: REPO_WRITERS,
  },
];
