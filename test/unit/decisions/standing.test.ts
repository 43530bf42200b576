import { expect, test } from "vitest";

import type { DecisionKind } from "../../../src/contract/decision.ts";
import { asRow, type NewDecision } from "../../../src/learning/decisions/decision.ts";
import { standingRow } from "../../../src/learning/decisions/log.ts";

const person = (id: number) => ({ account: { id, login: `u${id}` }, authority: "person" as const });
const agent = (id: number) => ({ ...person(id), authority: "agent" as const });

type Step = [DecisionKind, NewDecision["by"]?];
const [ann, bob] = [person(1), person(2)];
const stories: [string, Step[], string | null, string][] = [
  ["a fix keeps it", [["fixed"]], "kept", "fixed"],
  ["a down outweighs a fix and an up", [["fixed"], ["down", ann], ["up", bob]], "dropped", "noise"],
  [
    "a rater's later verdict replaces the earlier",
    [
      ["down", ann],
      ["up", ann],
    ],
    "kept",
    "fixed",
  ],
  [
    "a token does not replace its owner",
    [
      ["down", ann],
      ["up", agent(1)],
    ],
    "dropped",
    "noise",
  ],
  ["an agent's down waits for the judge", [["down", agent(1)]], null, "open"],
  [
    "a conceded down is noise",
    [
      ["down", agent(1)],
      ["conceded", agent(1)],
    ],
    null,
    "noise",
  ],
  [
    "a person lifts every rejection",
    [
      ["dropped", ann],
      ["down", ann],
      ["withdrawn", bob],
    ],
    null,
    "open",
  ],
  [
    "an agent lifts none",
    [
      ["down", ann],
      ["withdrawn", agent(2)],
    ],
    "dropped",
    "noise",
  ],
  ["a finding that returns is open again", [["fixed"], ["posted"]], null, "open"],
  ["weak outcomes move nothing", [["thread_resolved"], ["unaddressed"]], null, "open"],
];

test.each(stories)("%s, in either order of arrival", (_name, steps, standing, bucket) => {
  const subject = { repositoryId: 1, pullNumber: 1, findingId: "f" };
  const all = [["posted"] as Step, ...steps].map(([kind, by], at) => ({
    ...subject,
    kind,
    by,
    at,
    key: String(at),
  }));
  for (const arrived of [all, all.toReversed()]) {
    expect(standingRow(arrived.map((each, turn) => asRow(each, turn)))).toMatchObject({
      standing,
      bucket,
    });
  }
});
