import { z } from "zod";

import * as api from "../../../contract/api/transfer.ts";
import type { PartName } from "../../../contract/export-records.ts";
import type { Context } from "../../../install/operations/context.ts";
import { operation } from "../../../install/operations/operation.ts";
import { syncAllInstallations } from "../../../install/repositories/sync.ts";
import { recordDecisions } from "../../../learning/decisions/record.ts";
import { commit } from "../../../platform/database.ts";
import { Fault } from "../../../platform/fault.ts";
import { parseInput } from "../../../platform/parse.ts";
import { digest } from "../../../platform/text/digest.ts";
import { countOf } from "../../../platform/text/lines.ts";
import { contentsOf } from "../emptiness.ts";
import { describeMatches, holdPlace, matchRepositories } from "../matching.ts";
import type { Target } from "../part.ts";
import { restorePart } from "../parts.ts";
import { advanceRestore, readRestore, type Restore, saveRestore } from "../progress.ts";
import { recordSchema } from "../records.ts";

const NEWER = ["misses", "learning-matches", "hidden-findings"];
/** The audit log gets their values, since they may move a gate. Of the rest it gets a count. */
const SETTINGS: PartName[] = ["defaults", "repository-settings"];

/** An export from before the newer parts keeps its id, so that its restore can be resumed. */
function restoreIdOf(manifest: api.Manifest): string {
  const isAbsent = (key: string, count: unknown): boolean => NEWER.includes(key) && count === 0;
  return digest(
    JSON.stringify(manifest, (key, value) => (isAbsent(key, value) ? undefined : value)),
  );
}

async function begin(context: Context, id: string, manifest: api.Manifest): Promise<Restore> {
  const { db } = context;
  const contents = await contentsOf(db);
  if (contents.length > 0) {
    throw new Fault(
      "conflict",
      `This install is not empty: it has ${new Intl.ListFormat("en-GB").format(contents)}. ` +
        "An export is restored only into an empty one, and nothing was changed.",
    );
  }
  // A new database has heard no webhook about the repositories that the App has long had.
  await syncAllInstallations(context.install);
  const { repositories, counts, exportedAt, exportedBy } = manifest;
  const ids = matchRepositories(repositories, await context.visibleRepositories());
  const restore = { id, counts, repositoryIds: [...ids], done: 0, startedAt: Date.now() };
  const after = { exportedAt, exportedBy, counts };
  await commit(db, [
    saveRestore(db, restore),
    ...repositories
      .filter((repository) => ids.get(repository.id) === repository.id)
      .map((repository) => holdPlace(db, repository, restore.startedAt)),
    context.audit({ action: "export.restore", subject: "manifest", before: null, after }),
  ]);
  return restore;
}

export const beginRestore = operation(
  api.beginRestore,
  { scope: "admin" },
  async ({ manifest }, context) => {
    const restoreId = restoreIdOf(manifest);
    const earlier = await readRestore(context.db);
    const { done, repositoryIds } =
      earlier?.id === restoreId ? earlier : await begin(context, restoreId, manifest);
    const known = await context.visibleRepositories();
    const repositories = describeMatches(manifest.repositories, new Map(repositoryIds), known);
    return { restoreId, repositories, done };
  },
);

/** How many of these records are restored already. They must leave no gap, and fit the manifest. */
function repeatsIn(restore: Restore, part: PartName, from: number, count: number): number {
  const { counts, done } = restore;
  if (from + count > counts[part]) {
    const listed = countOf(counts[part], "record");
    throw new Fault("invalid", `records: the manifest gives ${part} only ${listed}.`);
  }
  const repeats = done - api.recordsBefore(counts, part) - from;
  if (repeats >= 0) return repeats;
  throw new Fault("conflict", `${countOf(-repeats, "record")} must be restored before these.`);
}

export const restoreRecords = operation(
  api.restoreRecords,
  { scope: "admin" },
  async ({ restoreId, part, from, records: sent }, { db, install, audit }) => {
    const restore = await readRestore(db);
    if (restore?.id !== restoreId) {
      throw new Fault(
        "conflict",
        "restoreId: no such restore has begun. POST /restore begins one.",
      );
    }
    const repeats = repeatsIn(restore, part, from, sent.length);
    const schema = recordSchema(part, new Map(restore.repositoryIds));
    const checked = parseInput(z.object({ records: z.array(schema) }), { records: sent });
    const records = checked.records.slice(repeats);
    if (records.length === 0) return { clashes: [] };

    const after = SETTINGS.includes(part) ? records : { records: records.length };
    const target: Target = {
      db,
      env: install.env,
      startedAt: restore.startedAt,
      alsoCommit: [
        advanceRestore(db, restoreId, restore.done + records.length),
        audit({ action: "export.restore", subject: part, before: null, after }),
      ],
      recordDecisions: (decisions, also) => recordDecisions(install, decisions, also),
    };
    const placed = await restorePart(target, part, records);
    return {
      clashes: placed.flatMap((isPlaced, index) => (isPlaced ? [] : from + repeats + index)),
    };
  },
);
