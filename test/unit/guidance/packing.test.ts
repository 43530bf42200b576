import * as fc from "fast-check";
import { expect, test } from "vitest";

import { fateOf, gather, marksIn, skillFile } from "./fixtures.ts";

const prose = (mark: string, chars: number) =>
  `${mark}\n${Array.from({ length: chars / 40 }, (_, n) => `${mark.toLowerCase()} says ${n}.`.padEnd(39, ".")).join("\n")}`;
const agentFiles = true;

test("the nearest scope comes first, and what does not fit is cut and named", async () => {
  const gathered = await gather(
    {
      "REVIEW.md": prose("ROOT-RULES", 30_000),
      "a/AGENTS.md": prose("OUTER-FOLDER", 10_000),
      "a/b/AGENTS.md": prose("INNER-FOLDER", 20_000),
    },
    { paths: ["a/b/c.ts"], agentFiles },
  );
  expect(marksIn(gathered.prompt.context)).toEqual(["INNER-FOLDER", "OUTER-FOLDER", "ROOT-RULES"]);
  expect(gathered.prompt.context).toMatch(/\.\n\[section trimmed for length\]$/);
  expect(gathered.sources!.slice(1).map(({ state }) => state)).toEqual(["read", "read", "cut"]);
  expect(gathered.warnings).toEqual([
    expect.stringMatching(/^REVIEW.md was trimmed.*guidance_chars/),
  ]);
});

test("no number of packages pushes out the root file, a rule or a note", async () => {
  const packages = Array.from({ length: 30 }, (_, n) => `p${n}`);
  const files = Object.fromEntries(packages.map((it) => [`${it}/AGENTS.md`, prose(it, 5000)]));
  const gathered = await gather(
    { ...files, "REVIEW.md": prose("ROOT-RULES", 3000) },
    {
      paths: packages.map((it) => `${it}/a.ts`),
      rules: [{ name: "Short", text: "A-RULE", enabled: true }],
      notes: [{ kind: "patterns", text: "A-NOTE" }],
      agentFiles,
    },
  );
  expect(marksIn(gathered.prompt.context)).toEqual(["ROOT-RULES", "A-RULE", "A-NOTE"]);
  expect(gathered.prompt.context).toMatch(/Left out for length: p\d+\/AGENTS.md/);
});

test("a text or a paragraph is given once, for every file that any copy applies to", async () => {
  const shared = "SHARED-TEXT is a paragraph that two files both hold.";
  const gathered = await gather(
    {
      "REVIEW.md": `OWN-TEXT\n\n${shared}`,
      "AGENTS.md": `# Agents\n\n${shared}\n\nMORE-TEXT`,
      "a/AGENTS.md": "COPIED-TEXT",
      "b/AGENTS.md": "COPIED-TEXT\r\n",
    },
    { paths: ["a/x.ts", "b/x.ts"], agentFiles },
  );
  expect(marksIn(gathered.prompt.context)).toEqual([
    "COPIED-TEXT",
    "OWN-TEXT",
    "SHARED-TEXT",
    "MORE-TEXT",
  ]);
  expect(gathered.prompt.context).toContain("Applies to files in `a/`; files in `b/`");
  expect(fateOf(gathered, "b/AGENTS.md")?.reason).toBe("It repeats a/AGENTS.md.");
});

test("a risk path rules out a quick review", async () => {
  const empty = { summary: "", critical_paths: [], review_rules: [], do_not_flag: [], revision: 1 };
  const profile = { ...empty, risk_paths: [{ label: "Schema", glob: "db/**" }] };
  const { prompt } = await gather({}, { paths: ["db/a.sql", "a.ts"], profile });
  expect(prompt.profiledPaths).toEqual(["db/a.sql"]);
});

test("the budget is never passed, and every source is accounted for", async () => {
  const text = fc
    .array(fc.tuple(fc.constantFrom("word ", "😀", "`", "```\n", "é\n", "\n\n"), fc.nat(400)), {
      minLength: 1,
      maxLength: 6,
    })
    .map((runs) => `x${runs.map(([run, count]) => `${run.repeat(count)}\n`).join("")}x`);
  const NAMES = ["REVIEW.md", "AGENTS.md", "src/AGENTS.md", "best_practices.md", "b/AGENTS.md"];
  const texts = fc.array(text, { minLength: 7, maxLength: 7 });
  const property = fc.asyncProperty(
    texts,
    fc.integer({ min: 1000, max: 12_000 }),
    async (all, budgetChars) => {
      const files = Object.fromEntries(NAMES.map((name, index) => [name, all[index]!]));
      const gathered = await gather(
        { ...files, ".winnow/config.toml": 'focus = ["Tax"]\n[skills]\nenabled = true' },
        {
          budgetChars,
          agentFiles,
          notes: [{ kind: "patterns", text: all[5]! }],
          library: [skillFile("s", all[6])],
        },
      );
      const { context, library } = gathered.prompt;
      expect(context.length + library.length).toBeLessThanOrEqual(budgetChars);
      expect((context + library).isWellFormed()).toBe(true);
      for (const name of [...NAMES, "patterns", "s"]) {
        const { state, reason } = fateOf(gathered, name)!;
        if (state !== "read") expect(reason).toMatch(/\w/);
        else if (reason === null && files[name]) expect(context).toContain(files[name]);
      }
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 60 });
});
