import { decidePast, thrice } from "../../support/past-decisions.ts";
import {
  EVERYONE_TRUSTED,
  MARK,
  REPO_PEOPLE,
  REPO_READERS,
  REVIEW_WRITERS,
  type Row,
  type World,
} from "./row.ts";

const TO_TRIAGE = `Magic number in ${MARK} retry delay`;
const TO_ACCEPT = `Trailing comma absent from ${MARK} list`;

function suggestion(gist: string) {
  return async ({ sandbox }: World) => {
    const { body } = await sandbox.as("owner").get("/suggestions/clusters");
    return { signature: body.clusters.find((each: any) => each.gist === gist).signature };
  };
}

const inRepo = ({ repo }: World) => ({ repo: repo.name });
const lesson = ({ pull }: World) => ({ ...pull.ref, finding: "F1", direction: "check" });

export const rows: Row[] = [
  { operation: "POST /suggestions/draft", input: suggestion(TO_TRIAGE), allowed: REVIEW_WRITERS },
  { operation: "POST /suggestions/dismiss", input: suggestion(TO_TRIAGE), allowed: REVIEW_WRITERS },
  { operation: "POST /suggestions/restore", input: suggestion(TO_TRIAGE), allowed: REVIEW_WRITERS },
  {
    operation: "POST /suggestions/accept",
    input: async (world) => ({ ...(await suggestion(TO_ACCEPT)(world)), text: "Ignore commas" }),
    allowed: REPO_PEOPLE,
  },
  {
    operation: "GET /suggestions",
    arrange: ({ sandbox, repo }) =>
      decidePast(sandbox, repo, [TO_TRIAGE, TO_ACCEPT].flatMap(thrice)),
    allowed: EVERYONE_TRUSTED,
  },
  { operation: "GET /suggestions/clusters", allowed: EVERYONE_TRUSTED },
  { operation: "GET /suggestions/promoted", allowed: EVERYONE_TRUSTED },

  { operation: "GET /teach", input: ({ pull }) => ({ ...pull.ref }), allowed: REPO_READERS },
  { operation: "POST /teach/draft", input: lesson, allowed: REPO_PEOPLE },
  {
    operation: "POST /teach",
    input: (world) => ({ ...lesson(world), text: "Check where each loop starts" }),
    allowed: REPO_PEOPLE,
  },

  { operation: "POST /backtest", input: () => ({ text: TO_TRIAGE }), allowed: EVERYONE_TRUSTED },
  { operation: "GET /replay", allowed: EVERYONE_TRUSTED },
  { operation: "GET /replay", when: "of one repository", input: inRepo, allowed: REPO_READERS },
];
