// A Worker cannot list a folder, so wrangler runs this before each build. It parses
// skills/library/ into one JSON module, which also spares every cold start the YAML parser.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";

import { readSkillFolders } from "../src/guidance/library/skill-folders.ts";

const root = join(import.meta.dirname, "..");
const [folder = join(root, "skills/library")] = process.argv.slice(2);
const output = process.argv[3] ?? join(root, "src/guidance/library/shipped.generated.json");

const entries = existsSync(folder)
  ? readdirSync(folder, { recursive: true, withFileTypes: true })
  : [];
const files = entries
  .filter((entry) => !entry.isDirectory() && /\.md$/i.test(entry.name))
  .map((entry) => join(entry.parentPath, entry.name))
  .map((path) => ({ path: relative(folder, path), text: readFileSync(path, "utf8") }));

const { skills, skipped, warnings } = readSkillFolders(files, "shipped");
for (const { path, cause } of skipped) console.warn(`Skipped the skill ${path}: ${cause}.`);
for (const warning of warnings) console.warn(warning);

const json = `${JSON.stringify(skills, null, 2)}\n`;
// `wrangler dev` watches src/, and would rebuild for ever if this were written each time.
if (!existsSync(output) || readFileSync(output, "utf8") !== json) writeFileSync(output, json);
