import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";

import { z } from "zod";

import { documentOf, recordSchema } from "../../admin/transfer/records.ts";
import { Manifest } from "../../contract/api/transfer.ts";
import { describeIssues } from "../../contract/describe-issues.ts";
import { PartName, type Records } from "../../contract/export-records.ts";
import { Fault, messageOf } from "../../platform/fault.ts";
import { parseJson } from "../../platform/text/json-lines.ts";
import { cleanText, countOf } from "../../platform/text/lines.ts";
import { fileText } from "../file-chunks.ts";
import { fileLines } from "./file-lines.ts";
import { fileOf, MANIFEST_FILE } from "./layout.ts";

const MAX_FILE_BYTES = 2_000_000;

const FileReference = z.strictObject({ file: z.string() });

export async function readManifest(folder: string): Promise<Manifest> {
  const path = join(folder, MANIFEST_FILE);
  if (!existsSync(path)) {
    throw new Fault("invalid", `${folder} is not an export: it has no ${MANIFEST_FILE}.`);
  }
  const manifest = Manifest.safeParse(parseJson(await fileText(path, MAX_FILE_BYTES), path));
  if (manifest.success) return manifest.data;
  throw new Fault("invalid", `${path}: ${describeIssues(manifest.error)}`);
}

/** An export may come from anyone, so neither a path nor a link may lead out of it. */
function textOf(folder: string, file: string): string {
  const root = realpathSync(folder);
  const named = resolve(root, file);
  const path = existsSync(named) ? realpathSync(named) : named;
  if (!path.startsWith(root + sep)) throw new Fault("invalid", "is outside the export");
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Fault("invalid", "is missing");
  if (stats.size === 0) throw new Fault("invalid", "is empty");
  if (stats.size > MAX_FILE_BYTES) {
    throw new Fault("too_large", `is over ${countOf(MAX_FILE_BYTES, "byte")}`);
  }
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) throw new Fault("invalid", "is not UTF-8 text");
  return cleanText(bytes.toString());
}

function withTexts(value: unknown, read: (file: string) => string): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => withTexts(item, read));
  const reference = "file" in value ? FileReference.safeParse(value).data : undefined;
  if (reference) return read(reference.file);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, withTexts(item, read)]),
  );
}

function lineSchema<Name extends PartName>(
  folder: string,
  { repositories }: Manifest,
  part: Name,
): z.ZodType<Records[Name]> {
  const ids = new Map(repositories.map(({ id }) => [id, id]));
  return z.preprocess(
    (line, context) =>
      withTexts(line, (file) => {
        try {
          return textOf(folder, file);
        } catch (error) {
          context.addIssue(`${file} ${messageOf(error)}`);
          return "";
        }
      }),
    recordSchema(part, ids),
  );
}

/** Each record, with the texts of its Markdown files in place. */
export function readRecords(
  folder: string,
  manifest: Manifest,
  part: PartName,
): AsyncIterable<Records[PartName]> {
  return fileLines(join(folder, fileOf(part)), lineSchema(folder, manifest, part));
}

/** A history with a gap could not be restored past it. */
function inSequence(schema: z.ZodType<Records["revisions"]>): z.ZodType {
  const latest = new Map<string, number>();
  return schema.superRefine((record, context) => {
    const expected = (latest.get(documentOf(record)) ?? 0) + 1;
    if (record.revision !== expected) context.addIssue(`revision: expected ${expected}`);
    latest.set(documentOf(record), record.revision);
  });
}

/** Reads every line and every file that one names, and throws at the first that is damaged. */
export async function checkExport(folder: string): Promise<Manifest> {
  const manifest = await readManifest(folder);
  for (const part of PartName.options) {
    const path = join(folder, fileOf(part));
    // An older export has no file for a newer part.
    if (manifest.counts[part] === 0 && !existsSync(path)) continue;
    const schema =
      part === "revisions"
        ? inSequence(lineSchema(folder, manifest, part))
        : lineSchema(folder, manifest, part);
    let count = 0;
    for await (const _ of fileLines(path, schema)) count += 1;
    const listed = manifest.counts[part];
    if (count !== listed) {
      const found = countOf(count, "record");
      throw new Fault("invalid", `${path} has ${found}, but ${MANIFEST_FILE} counts ${listed}.`);
    }
  }
  return manifest;
}
