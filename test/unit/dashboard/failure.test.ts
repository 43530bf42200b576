import { expect, test } from "vitest";

import { forPeople } from "../../../dashboard/ui/failure.ts";
import { createToken } from "../../../src/contract/api/access.ts";
import { rateLearning } from "../../../src/contract/api/learnings.ts";
import { saveSkill } from "../../../src/contract/api/skills.ts";
import { ApiError } from "../../../src/contract/client.ts";

const down = { repo: "acme/shop", id: "L1", rating: "down" };
const skill = { target: "team", markdown: "Be brief.", revision: 1 };

test.each([
  [
    400,
    "reason: Too big",
    rateLearning,
    { ...down, reason: "a".repeat(2001) },
    "Reason: Enter at most 2,000 characters.",
  ],
  [400, "scopes: Too small", createToken, { scopes: [] }, "Scopes: Enter at least 1 item."],
  [
    400,
    "repo: must be owner/name",
    rateLearning,
    { ...down, repo: "shop" },
    "Repo must be owner/name",
  ],
  [409, "revision: the current one is 2", saveSkill, skill, "Someone saved first"],
  [400, "line: 3 has no heading", saveSkill, skill, "line: 3 has no heading"],
])("%i %s is put in a person's words", (status, message, endpoint, input, words) => {
  const error = forPeople(new ApiError(status, { code: "any", message }), {
    schema: endpoint.input,
    input,
  });
  expect(error).toMatchObject({ status, message: expect.stringContaining(words) });
});
