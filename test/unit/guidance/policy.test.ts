import { describe, expect, test } from "vitest";

import type { Category, Severity } from "../../../src/contract/vocabulary.ts";
import { parsePolicyFile } from "../../../src/guidance/policy/policy-file.ts";
import { applyPolicy, resolvePolicy } from "../../../src/guidance/policy/policy.ts";
import { SAVED_AS } from "./fixtures.ts";

const POLICY =
  "## Severity\nReport medium and up.\nMax findings: 20\n## Noise\nCap: 2\n## Skip\n- `**/fixtures/**`\n## Focus\n- Arrondi décimal\n## Gate\nBlock on critical.\n";

describe("the policy file", () => {
  test.each([
    ...SAVED_AS,
    ["capitals", (text: string) => text.replace(/^[^-].*$/gm, (line) => line.toUpperCase())],
    [
      "stray spaces",
      (text: string) => text.replace(/^[^-].*$/gm, (it) => ` ${it.replaceAll(" ", " \u00a0")} `),
    ],
    ["bold lines for headings", (text: string) => text.replace(/^## (.*)$/gm, "**$1**")],
    ["a bold label under Skip", (text: string) => text.replace("## Skip", "## Skip\n**Tests**")],
    ["underlined headings", (text: string) => text.replace(/^## (.*)$/gm, "\n$1\n---")],
  ])("reads the same with %s", (_, save) => {
    expect(parsePolicyFile(save(POLICY))).toEqual({
      stated: {
        minSeverity: "medium",
        maxFindings: 20,
        maxNits: 2,
        skip: ["**/fixtures/**"],
        focus: ["Arrondi décimal"],
        blockOn: ["critical"],
      },
      warnings: [],
    });
  });

  test.each([
    ["## Severity\nMinimum: **High**", { minSeverity: "high" }],
    ["## Severity: medium+", { minSeverity: "medium" }],
    ["## Severity\nOnly report critical and high.", { minSeverity: "high" }],
    ["## Severity\nReport above low.", { minSeverity: "medium" }],
    ["## Severity\nDon't report anything below medium.", { minSeverity: "medium" }],
    ["## Severity\n- Critical: data is lost.\n\nReport low and up.", { minSeverity: "low" }],
    ["### Noise budget\nAt most 0 nits", { maxNits: 0 }],
    ["## Gate\nBlock on high.", { blockOn: ["critical", "high"] }],
    ["## Severity gate\nCritical", { blockOn: ["critical"] }],
    ["## Gate\nNever block.", { blockOn: [] }],
    ["## Skip\n* *.{a,b}, `c d` (old)\n```\nvendor/\n```", { skip: ["*.{a,b}", "c d", "vendor/"] }],
    ["## Skip\n- `a`\n<!--\n- `b`\n-->\n## Skipping lunch\n- `c`", { skip: ["a"] }],
    ["## Skip\n- `a`\n## Delegate\nBlock on nit", { skip: ["a"] }],
    ["## Skip\nDo not review:\n- `a`\n### Generated code\n- `b`", { skip: ["a", "b"] }],
    [
      "## Severity\nBlock on critical, report medium",
      { minSeverity: "medium", blockOn: ["critical"] },
    ],
    ["## Severity\nReport medium\nand up.", { minSeverity: "medium" }],
    ["## Severity\nNever report anything below\nhigh.", { minSeverity: "high" }],
    ["## Severity\nreport low\nmax findings 5", { minSeverity: "low", maxFindings: 5 }],
    ["## Severity\nmax findings 5\nlow and up", { minSeverity: "low", maxFindings: 5 }],
    ["## Severity\nReport low and up (max. 5 findings)", { minSeverity: "low", maxFindings: 5 }],
    ["## Severity\nMax findings: 5 (critical ones first)", { maxFindings: 5 }],
    ["## Severity\nReport:\n\n- critical\n- high\n- medium", { minSeverity: "medium" }],
    [
      "## Severity\nOur settings:\n- Low\n- Max findings: 5",
      { minSeverity: "low", maxFindings: 5 },
    ],
    ["## Skip\nA tool writes these.\n- docs/ (not code)", { skip: ["docs/"] }],
    ["## Severity and noise\nReport everything.\nCap: 2", { minSeverity: "nit", maxNits: 2 }],
    ["## Noise\nCap:\n2", { maxNits: 2 }],
    ["## Gate\nBlock on:\n- `critical`\n- `high`", { blockOn: ["critical", "high"] }],
    ["## Gate\n- Critical\n- High", { blockOn: ["critical", "high"] }],
    ["## Skip\n- \\*.snap.\n- 'a/**'\n- “b/”\n- `c`;", { skip: ["*.snap", "a/**", "b/", "c"] }],
  ])("reads %j", (text, stated) => expect(parsePolicyFile(text)).toEqual({ stated, warnings: [] }));

  test.each([
    "## Severity\nReport meduim and up.",
    "## Severity\nDo not report low.",
    "## Severity\nOnly report medium.",
    "## Severity\nMax findings: 1,000",
    "## Severity\nMax findings: 0",
    "## Noise\nCap: two",
    "## Noise\nCap: -1",
    "## Noise\nCap: 2.5",
    "## Gate\nDo not block on high.",
    "## Skip\n- everything in the vendor folder",
    "## Skip\n- `gen/**` except `gen/api.ts`",
    "## Skip\n- `src\\gen\\**`",
    "## Skip\nNever skip:\n- `api/**`",
    "## Skip\n**Always review:**\n\n- `api/**`",
    "## Gate\nDo not block on\nlow.",
    "## Gate\nNever block on:\n- low findings\n- nits",
    "## Severity\nIgnore:\n- low\n- nit",
    "## Severity\nLevel: severe",
    "## Noise\nMax 3 low findings",
    "## Skip\n### Always review\n- `src/auth/`",
    "## Skip\n### Needs a second look\n- `src/auth/`",
    "## Skip\nHigh risk:\n- `src/auth/`",
    "## Skip\nThese must be read.\n- `src/auth/`",
    "## Skip\n- `src/auth/` (always review)",
    "\n## Never skip\n- `src/auth/`",
    "## Skip\nSecond pair of eyes\n- `src/auth/`",
    "## Gate\nReport medium.",
    "## Gate\nBlock on critical and low.",
    "## Gate\nBlock up to medium.",
    "## Gate\nBlock on critical, warn on medium.",
    "## Gate\nMedium is advisory.",
    "## Gate\n### Does not block\n- Low",
    "## Severity\n### For tests\nReport high and up.",
    "## Severity\nMax 5 findings per file",
    "## Noise\nKeep it quiet.",
  ])("warns of %j with its line, and sets nothing", (text) => {
    expect(parsePolicyFile(text)).toEqual({
      stated: {},
      warnings: [expect.stringMatching(/^line 2/)],
    });
  });

  test("what is understood holds beside what is not", () => {
    const text =
      "## Skip\n- `a`\n### Do not skip\n- `b`\n## Gate\nBlock on critical, report medium.";
    expect(parsePolicyFile(text)).toEqual({
      stated: { skip: ["a"], blockOn: ["critical"] },
      warnings: [expect.stringMatching(/^line 3/), expect.stringMatching(/^line 6.*report medium/)],
    });
  });

  test("warns of a contradiction, a broken heading and a file that sets nothing", () => {
    expect(parsePolicyFile("## Noise\nCap: 1\nCap: 2")).toEqual({
      stated: { maxNits: 1 },
      warnings: [expect.stringContaining("contradicts")],
    });
    expect(parsePolicyFile("##Severity\nhigh").warnings).toEqual([
      expect.stringContaining("line 1"),
      expect.stringContaining("no heading names"),
    ]);
  });
});

describe("applying a policy", () => {
  const policy = (stated = {}) => resolvePolicy({ minSeverity: "nit", maxFindings: 12 }, stated);
  const finding = (severity: Severity, category: Category = "correctness", path = "a.ts") => ({
    severity,
    category,
    path,
  });
  const hidden = (...args: Parameters<typeof applyPolicy>) => applyPolicy(...args).map(Boolean);

  test("the caps keep the most severe, wherever they stand", () => {
    const findings = [finding("low"), finding("high"), finding("nit"), finding("medium")];
    expect(hidden(policy({ maxFindings: 2 }), findings)).toEqual([true, false, true, false]);
    expect(hidden(policy(), Array(4).fill(finding("nit")))).toEqual([false, false, false, true]);
  });

  test("no threshold or cap hides a protected or blocking finding", () => {
    const strict = { ...policy({ maxFindings: 1, maxNits: 0 }), minSeverity: "critical" as const };
    const findings = [finding("critical"), finding("critical"), finding("nit", "security")];
    const others = [finding("high"), finding("medium")];
    expect(hidden(strict, [...findings, ...others])).toEqual([false, false, false, false, true]);
  });

  test("only the policy file, which also says what blocks, can ask for critical findings alone", () => {
    const settings = { minSeverity: "critical", maxFindings: 20 } as const;
    const hidesHigh = (stated = {}) =>
      hidden(resolvePolicy(settings, stated), [finding("high")])[0];
    expect(hidesHigh()).toBe(false);
    expect(hidesHigh({ minSeverity: "critical" })).toBe(true);
    expect(hidesHigh({ minSeverity: "critical", blockOn: ["critical", "high"] })).toBe(false);
  });

  test("a finding in a skipped file is hidden with the cause, and takes no room", () => {
    const findings = [finding("critical", "security", "gen/a.ts"), finding("low")];
    expect(applyPolicy(policy({ skip: ["gen"], maxFindings: 1 }), findings)).toEqual([
      { by: "policy", reason: "The policy skips this file.", ref: null },
      null,
    ]);
  });

  test("a finding in a file that was read, although Skip matches it, is shown", () => {
    const findings = [finding("low", "correctness", "gen/a.ts")];
    expect(hidden(policy({ skip: ["gen"] }), findings, ["gen/a.ts"])).toEqual([false]);
  });
});
