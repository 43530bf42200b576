import { decodeText } from "../../platform/code/file-content.ts";
import type { CodeSource } from "../../platform/code/source.ts";
import { Fault } from "../../platform/fault.ts";
import { sideBySide } from "../../platform/side-by-side.ts";

/** More files than this come from a pass, which costs the same two requests for any number. */
const MAX_SINGLE_READS = 4;
const MAX_BYTES = 3_000_000;

/** Context only saves tool calls, so a review goes on without what GitHub fails to give. */
export async function unlessUnavailable<Result>(work: Promise<Result>): Promise<Result | null> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Fault) return null;
    throw error;
  }
}

/** The texts of as many of the files as can be had. */
export async function readFiles(
  code: CodeSource,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const wanted = new Set(paths);
  const texts = new Map<string, string>();
  if (wanted.size <= MAX_SINGLE_READS) {
    await sideBySide([...wanted], MAX_SINGLE_READS, async (path) => {
      const content = await unlessUnavailable(code.readFile(path));
      if (content?.kind === "text") texts.set(path, content.text);
    });
    return texts;
  }
  let room = MAX_BYTES;
  await unlessUnavailable(
    code.scan({
      wants: (path) => wanted.has(path),
      isFull: () => wanted.size === 0,
      add(path, bytes) {
        wanted.delete(path);
        if (bytes.length > room) return;
        room -= bytes.length;
        texts.set(path, decodeText(bytes));
      },
    }),
  );
  return texts;
}
