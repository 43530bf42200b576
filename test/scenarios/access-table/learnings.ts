import {
  ADMINS,
  EVERYONE_TRUSTED,
  MARK,
  REPO_READERS,
  REVIEW_WRITERS,
  type Row,
  type World,
} from "./row.ts";

const inRepo = ({ repo }: World) => ({ repo: repo.name });
const lesson = (world: World) => ({ ...inRepo(world), text: `${MARK} ${crypto.randomUUID()}` });

async function added(world: World, level = "repository") {
  const { body } = await world.sandbox.as("owner").post("/learnings", { ...lesson(world), level });
  return { ...inRepo(world), id: body.learning.id };
}

export const rows: Row[] = [
  {
    operation: "GET /learnings",
    arrange: (world) => Promise.all([added(world), added(world, "install")]),
    allowed: EVERYONE_TRUSTED,
  },
  { operation: "GET /learnings", when: "of one repository", input: inRepo, allowed: REPO_READERS },
  { operation: "GET /recall", input: inRepo, allowed: REPO_READERS },
  { operation: "POST /learnings", input: lesson, allowed: REVIEW_WRITERS },
  {
    operation: "POST /learnings",
    when: "for the install",
    input: (world) => ({ ...lesson(world), level: "install" }),
    allowed: ADMINS,
  },
  {
    operation: "POST /learnings",
    when: "for one pull request",
    input: (world) => ({ ...lesson(world), ...world.pull.ref, level: "pull_request" }),
    allowed: ["writer", "admin"],
  },
  {
    operation: "POST /learnings/feedback",
    input: async (world) => ({ ...(await added(world)), rating: "down" }),
    allowed: REVIEW_WRITERS,
  },
  {
    operation: "POST /learnings/edit",
    input: async (world) => ({ ...(await added(world)), kind: "avoid" }),
    allowed: REVIEW_WRITERS,
  },
  { operation: "POST /learnings/delete", input: (world) => added(world), allowed: REVIEW_WRITERS },
  {
    operation: "POST /learnings/delete",
    when: "at install level",
    input: (world) => added(world, "install"),
    allowed: ADMINS,
  },
];
