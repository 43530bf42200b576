import { expect, test } from "vitest";

import type { FindingContent } from "../../../src/contract/finding-content.ts";
import { toSarif } from "../../../src/findings/sarif.ts";

const FINDING: FindingContent = {
  path: "src/my café.ts",
  line: 3,
  endLine: 4,
  quote: "if (a)\n  run(a);",
  severity: "high",
  category: "security",
  title: "See [this](1)",
  body: "Uses {0}.",
  suggestion: null,
  confidence: 0.9,
  rationale: "",
  rule: null,
  criticalPath: null,
  replyTo: null,
};

const hashes = (...args: Parameters<typeof toSarif>) =>
  toSarif(...args).runs[0]!.results!.map(
    (result) => result.partialFingerprints!.primaryLocationLineHash,
  );

test("it has every field that GitHub code scanning requires", () => {
  const text = { text: expect.stringMatching(/\w/) };
  const location = (region: object) => [
    { physicalLocation: { artifactLocation: { uri: "src/my%20caf%C3%A9.ts" }, region } },
  ];
  const wholeFile = { ...FINDING, category: "docs" as const, line: null, endLine: null, quote: "" };
  const rule = (id: string) => ({ id, shortDescription: text, fullDescription: text, help: text });
  expect(toSarif([FINDING, wholeFile])).toMatchObject({
    $schema: expect.stringContaining("sarif"),
    version: "2.1.0",
    runs: [
      {
        tool: {
          driver: { name: "Winnow", rules: [rule("winnow/security/high"), rule("winnow/docs")] },
        },
        results: [
          {
            ruleId: "winnow/security/high",
            level: "error",
            message: { text: "See \\[this\\](1)\n\nUses {{0}}." },
            locations: location({ startLine: 3, startColumn: 1, endLine: 4, endColumn: 10 }),
          },
          { locations: location({ startLine: 1, startColumn: 1, endLine: 1, endColumn: 2 }) },
        ],
      },
    ],
  });
});

test("a fingerprint survives a move, a rewording and the closing of its neighbour", () => {
  const neighbour = { ...FINDING, title: "Another complaint" };
  const [first, second] = hashes([FINDING, neighbour]);
  expect(first).not.toBe(second);
  expect(hashes([{ ...FINDING, line: 30, endLine: 31, body: "Reworded" }])).toEqual([first]);
  expect(hashes([FINDING, neighbour], (finding) => finding === neighbour)).toEqual([second]);
});
