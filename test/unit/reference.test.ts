import { globSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

import { expect, test } from "vitest";

import { REFERENCE } from "../support/reference.ts";

const read = (page: string) => readFileSync(page, "utf8");

test("the generated reference agrees with the code; `npm run docs` rewrites it", async () => {
  const unplaced = new Set(Object.keys(REFERENCE));
  for (const page of globSync("docs/**/*.md")) {
    const blocks = [...read(page).matchAll(/<!-- generated:(\S+) -->\n[^]*?<!-- end -->/g)];
    let text = read(page);
    for (const [block, name] of blocks) {
      const body = await REFERENCE[name!]!();
      text = text.replace(block, () => `<!-- generated:${name} -->\n${body}\n\n<!-- end -->`);
      unplaced.delete(name!);
    }
    if (blocks.length) await expect(text).toMatchFileSnapshot(resolve(page));
  }
  expect([...unplaced]).toEqual([]);
});
