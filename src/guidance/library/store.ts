import { eq } from "drizzle-orm";

import { type LibraryEntry, LibrarySkill } from "../../contract/guidance.ts";
import { type Database, inList, type Statement } from "../../platform/database.ts";
import { librarySkills } from "../tables.ts";
import type { Library } from "./library.ts";
import shippedJson from "./shipped.generated.json" with { type: "json" };

function shippedSkills(): LibrarySkill[] {
  return LibrarySkill.array().parse(shippedJson);
}

async function listUploaded(db: Database): Promise<LibraryEntry[]> {
  const { name, folder, chars, oversized, description } = librarySkills;
  const rows = await db
    .select({ name, folder, chars, oversized, description })
    .from(librarySkills)
    .orderBy(folder, name);
  return rows.map((row) => ({ ...row, origin: "uploaded" }));
}

/** Uploaded skills come first, and one takes the place of a shipped skill of its name. */
export function installLibrary(db: Database): Library {
  return {
    async list() {
      const uploaded = await listUploaded(db);
      const taken = new Set(uploaded.map(({ name }) => name));
      return [...uploaded, ...shippedSkills().filter(({ name }) => !taken.has(name))];
    },
    async read(names) {
      const rows = await db.select().from(librarySkills).where(inList(librarySkills.name, names));
      const uploaded = rows.map((row): LibrarySkill => ({ ...row, origin: "uploaded" }));
      const byName = new Map([...shippedSkills(), ...uploaded].map((it) => [it.name, it]));
      return names.flatMap((name) => byName.get(name) ?? []);
    },
  };
}

/** Replaces an uploaded skill of the same name, references and all. */
export function putLibrarySkill(db: Database, skill: LibrarySkill): Statement {
  const { origin: _origin, ...row } = skill;
  return db
    .insert(librarySkills)
    .values(row)
    .onConflictDoUpdate({ target: librarySkills.name, set: row });
}

export function removeLibrarySkill(db: Database, name: string): Statement {
  return db.delete(librarySkills).where(eq(librarySkills.name, name));
}
