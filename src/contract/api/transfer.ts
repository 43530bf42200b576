import { z } from "zod";

import { endpoint, NoInput, pageInput, pageOutput, RepoName, Timestamp } from "../endpoint.ts";
import { PartName } from "../export-records.ts";
import { Account } from "../vocabulary.ts";

export const EXPORT_FORMAT = "winnow-export";
export const EXPORT_VERSION = 1;
export const MAX_RECORDS_PER_RESTORE = 100;

export const ExportedRepository = z.object({
  id: z.int().positive().describe("GitHub's id"),
  name: RepoName,
  isPrivate: z.boolean(),
});
export type ExportedRepository = z.infer<typeof ExportedRepository>;

const ExportHead = z.object({
  format: z.literal(EXPORT_FORMAT),
  version: z.literal(
    EXPORT_VERSION,
    `this Winnow reads version ${EXPORT_VERSION}. Upgrade it to restore a later one`,
  ),
  exportedAt: Timestamp,
  exportedBy: Account,
  repositories: z
    .array(ExportedRepository)
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, "an id is repeated"),
});

/** `manifest.json` */
export const Manifest = ExportHead.extend({
  counts: z
    .record(PartName, z.int().nonnegative().default(0))
    .describe("The records in each part. An older export lacks the newer parts"),
});
export type Manifest = z.infer<typeof Manifest>;

const AnyRecords = z.array(z.looseObject({})).describe("Lines of the part's file, texts inline");

export const describeExport = endpoint({
  method: "GET",
  path: "/export",
  summary: "Give an export's manifest, without its counts",
  input: NoInput,
  output: ExportHead,
});

export const exportRecords = endpoint({
  method: "GET",
  path: "/export/records",
  summary: "Export one part of what the team taught. A page may be empty and yet not the last",
  input: z.strictObject({ part: PartName, cursor: pageInput.cursor }),
  output: z.object({ records: AnyRecords, ...pageOutput }),
});

export const RepositoryMatch = z.object({
  name: z.string().describe("As the export has it"),
  installedAs: z.string().nullable().describe("Null: its records wait under its GitHub id"),
  matchedBy: z.enum(["id", "name"]),
});
export type RepositoryMatch = z.infer<typeof RepositoryMatch>;

export const beginRestore = endpoint({
  method: "POST",
  path: "/restore",
  summary: "Begin to restore an export into an empty install, or learn where to resume",
  input: z.strictObject({ manifest: Manifest }),
  output: z.object({
    restoreId: z.string(),
    repositories: z.array(RepositoryMatch),
    done: z.int().describe("Records restored so far, counted through all parts in their order"),
  }),
});

export const restoreRecords = endpoint({
  method: "POST",
  path: "/restore/records",
  summary: "Restore the next records of an export. Sending them again changes nothing",
  // One library skill may fill a row of D1, and JSON's escapes add to that.
  maxBodyBytes: 8_000_000,
  input: z.strictObject({
    restoreId: z.string(),
    part: PartName,
    from: z.int().nonnegative().describe("How many records of the part come before these"),
    records: AnyRecords.min(1).max(MAX_RECORDS_PER_RESTORE),
  }),
  output: z.object({
    clashes: z
      .array(z.int())
      .describe("Places in the part, from 0, of records left out for one that the install has"),
  }),
});

/** How many records the parts before `part` hold. */
export function recordsBefore(counts: Manifest["counts"], part: PartName): number {
  const earlier = PartName.options.slice(0, PartName.options.indexOf(part));
  return earlier.reduce((sum, name) => sum + counts[name], 0);
}
