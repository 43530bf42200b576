import { z } from "zod";

import { splitLines } from "../../platform/text/lines.ts";
import { extensionOf } from "./names.ts";

export const NOTEBOOK_NOTE = "a notebook, shown as its cells without outputs or metadata";

const Notebook = z.object({
  cells: z.array(
    z.object({ cell_type: z.string(), source: z.union([z.string(), z.array(z.string())]) }),
  ),
});

/** A line as it is shown, with the line of the file that holds it. */
export interface Row {
  text: string;
  line: number;
}

export function isNotebook(path: string): boolean {
  return extensionOf(path) === "ipynb";
}

/** Code as a notebook's JSON spells it, but for spacing. */
export function asStoredInNotebook(code: string): string {
  const lines = code.split("\n").map((line) => JSON.stringify(line).slice(1, -1));
  return lines.join('\\n","');
}

function parseCells(json: string): z.infer<typeof Notebook>["cells"] | undefined {
  try {
    return Notebook.safeParse(JSON.parse(json)).data?.cells;
  } catch {
    return undefined;
  }
}

/** Null for a file that is not a notebook after all, which is then shown as it is. */
export function notebookRows(json: string): Row[] | null {
  const cells = parseCells(json);
  if (!cells) return null;
  // Jupyter gives each line of a cell a line of the file. Any other layout only blurs the numbers.
  const lines = splitLines(json);
  const starts = lines.flatMap((line, index) => (/^\s*"source"\s*:/.test(line) ? index + 1 : []));
  return cells.flatMap(({ cell_type, source }, index) => {
    const start = starts[index] ?? 1;
    const step = lines[start - 1]?.trimEnd().endsWith("[") ? 1 : 0;
    const code = splitLines([source].flat().join("")).map((text, offset) => ({
      text,
      line: Math.min(lines.length, start + step * (offset + 1)),
    }));
    return [{ text: `# %% ${JSON.stringify(cell_type)} cell`, line: start }, ...code];
  });
}
