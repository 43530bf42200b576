import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join, relative } from "node:path";

const GENERATED = ["node_modules", "dist", ".wrangler", "tsconfig.tsbuildinfo"];

function* filesUnder(path: string): Generator<string> {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) yield path;
  if (!stats?.isDirectory()) return;
  for (const name of fs.readdirSync(path).sort()) {
    if (!GENERATED.includes(name)) yield* filesUnder(join(path, name));
  }
}

/** Changes when any file does under `inputs`, which are files or folders of `root`. */
export function hashOfFiles(root: string, inputs: string[]): string {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap((input) => [...filesUnder(join(root, input))])) {
    hash.update(`\0${relative(root, file)}\0`).update(fs.readFileSync(file));
  }
  return hash.digest("hex").slice(0, 16);
}
