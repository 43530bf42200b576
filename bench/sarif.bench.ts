// Validates the export against OASIS's schema for SARIF 2.1.0, which is not part of this repository.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { Ajv } from "ajv";
import addFormats from "ajv-formats";

import type { FindingContent } from "../src/contract/finding-content.ts";
import { Category, SEVERITIES } from "../src/contract/vocabulary.ts";
import { toSarif } from "../src/findings/sarif.ts";
import type { BenchOptions, BenchResult } from "./benchmark.ts";

const SCHEMA = "sarif-schema-2.1.0.json";
const PATHS = ["a.ts", "my dir/café.ts", "a#b?c%20.ts", "c:d\\e[1].ts", "日本語.py", "\ud800.ts"];
const PLACES = [
  { line: 3, endLine: null, quote: "run(a);" },
  { line: 3, endLine: 4, quote: "if (a)\n  run(a);" },
  { line: 1, endLine: null, quote: "" },
  { line: null, endLine: null, quote: "" },
];

function everyKindOfFinding(): FindingContent[] {
  const text = { title: "See [this](1)", body: "Uses {0}.\r\n😀", rationale: "", confidence: 0.9 };
  const unset = { suggestion: null, rule: null, criticalPath: null, replyTo: null };
  return SEVERITIES.flatMap((severity) =>
    Category.options.flatMap((category) =>
      PATHS.flatMap((path) =>
        PLACES.map((place) => ({ ...text, ...unset, ...place, path, severity, category })),
      ),
    ),
  );
}

export default function sarif({ data }: BenchOptions): BenchResult {
  const file = data && join(data, SCHEMA);
  if (!file || !existsSync(file)) return { skipped: `needs --data DIR with ${SCHEMA}.` };
  // It is written for draft 4, and uses nothing that draft 7 reads otherwise but these two keys.
  const { $schema: _draft, id: _id, ...schema } = JSON.parse(readFileSync(file, "utf8"));
  const ajv = new Ajv({ allErrors: true, strict: false, unicodeRegExp: false });
  const validate = addFormats.default(ajv).compile(schema);
  const errorsIn = (log: unknown): number =>
    validate(JSON.parse(JSON.stringify(log))) ? 0 : (validate.errors?.length ?? 1);

  const findings = everyKindOfFinding();
  const log = toSarif(findings);
  const damaged = JSON.parse(JSON.stringify(log).replace('"startLine":3', '"startLine":0'));
  return [
    { label: "Findings exported", value: findings.length },
    { label: "Schema errors", value: errorsIn(log), atMost: 0 },
    { label: "Schema errors with no findings", value: errorsIn(toSarif([])), atMost: 0 },
    { label: "Schema errors with one planted", value: errorsIn(damaged), atLeast: 1 },
  ];
}
