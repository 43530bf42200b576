import { REPO_PEOPLE, REPO_READERS, REVIEW_WRITERS, type Row, type World } from "./row.ts";

const first = ({ pull }: World) => ({ ...pull.ref, finding: "F1" });

// In this order F1 is dismissed, reopened, and left open for the other rows.
export const rows: Row[] = [
  {
    operation: "POST /feedback",
    input: (world) => ({ ...first(world), rating: "up" }),
    allowed: REVIEW_WRITERS,
  },
  {
    operation: "POST /findings/suppressed",
    input: ({ repo }) => ({ repo: repo.name, findings: [] }),
    allowed: REPO_READERS,
  },
  { operation: "POST /findings/dismiss", input: first, allowed: REVIEW_WRITERS },
  { operation: "POST /findings/reopen", input: first, allowed: REPO_PEOPLE, alsoAccept: [409] },
  { operation: "POST /findings/unhide", input: first, allowed: REPO_PEOPLE, alsoAccept: [409] },
];
