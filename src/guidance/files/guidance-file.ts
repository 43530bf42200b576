import { countOf } from "../../platform/text/lines.ts";
import type { Format, Loaded, Passage } from "../formats/format.ts";
import type { BaseFiles } from "./base-files.ts";

/** One file of guidance, loaded. Plain data, so that it can be cached. */
export interface GuidanceFile extends Pick<
  Loaded,
  "skip" | "config" | "topic" | "onlyIfReferredTo"
> {
  kind: Format["kind"];
  path: string;
  /** Where its text is, after symbolic links. */
  realPath: string;
  folder: string;
  passages: Passage[];
  /** The files that it imports and links to. They apply wherever it does. */
  imports: string[];
  links: string[];
  /** Why no review is given it. */
  leftOut?: string;
  warnings: string[];
}

const MAX_WARNINGS = 10;
const MAX_FILTERS = 1000;

export function leftOutFile(
  kind: Format["kind"],
  path: string,
  leftOut: string,
  warnings: string[] = [],
): GuidanceFile {
  return {
    kind,
    path,
    realPath: path,
    folder: "",
    passages: [],
    imports: [],
    links: [],
    leftOut,
    warnings,
  };
}

function trimmed(passage: Passage): Passage[] {
  const text = passage.text.toWellFormed().trim();
  const above = passage.text.slice(0, passage.text.length - passage.text.trimStart().length);
  return text ? [{ ...passage, text, line: passage.line + above.split("\n").length - 1 }] : [];
}

/** Bytes that are not UTF-8 were replaced on the way in. The rest of the file still holds. */
function encodingWarnings(text: string): string[] {
  const index = text.indexOf("\uFFFD");
  if (index === -1) return [];
  const line = text.slice(0, index).split("\n").length;
  return [`line ${line}: a character is not UTF-8, and is lost. Save it as UTF-8.`];
}

export async function loadFile(
  base: BaseFiles,
  path: string,
  format: Format,
): Promise<GuidanceFile> {
  const { kind } = format;
  const reading = await base.read(path);
  if ("cause" in reading) {
    const ignored = `is ignored: ${reading.cause}.`;
    return leftOutFile(kind, path, `It ${ignored}`, [`${path} ${ignored}`]);
  }
  const { text, realPath } = reading;
  if (text.trim() === "") return leftOutFile(kind, path, "It is blank.");

  const folder = format.path.exec(path)?.groups?.folder ?? "";
  const {
    unused,
    warnings: mistakes = [],
    ...loaded
  } = format.load({ path, text, folder }, base.hasPath);
  if ((loaded.skip?.length ?? 0) > MAX_FILTERS) {
    mistakes.push(`it has over ${countOf(MAX_FILTERS, "filter")}, so none of them has an effect.`);
    loaded.skip = [];
  }
  const passages = loaded.passages?.flatMap(trimmed) ?? [];
  const all = [...encodingWarnings(text), ...mistakes];
  const shown = all.slice(0, MAX_WARNINGS);
  if (all.length > shown.length)
    shown.push(`${countOf(all.length - shown.length, "more warning")}.`);

  const warnings = shown.map((warning) => `${path}: ${warning}`);
  const file = {
    ...loaded,
    kind,
    path,
    realPath,
    folder,
    passages,
    imports: [],
    links: [],
    warnings,
  };
  const settings = Object.keys(loaded.config ?? {}).length + (loaded.skip?.length ?? 0);
  if (passages.length + settings > 0) return file;
  return {
    ...file,
    leftOut: mistakes[0]
      ? `Nothing in it could be read: ${mistakes[0]}`
      : (unused ?? "It says nothing."),
  };
}
