import { z } from "zod";

import * as api from "../../contract/api/library.ts";
import type { LibrarySkill } from "../../contract/guidance.ts";
import { operation } from "../../install/operations/operation.ts";
import { cursorAfter, readCursor } from "../../install/operations/paging.ts";
import { commit, type Database } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { readSkillFolders } from "../library/skill-folders.ts";
import * as store from "../library/store.ts";
import { skillWarnings } from "./length-warnings.ts";

async function requireSkill(db: Database, name: string): Promise<LibrarySkill> {
  const [skill] = await store.installLibrary(db).read([name]);
  if (!skill) throw new Fault("not_found", `The library has no skill named "${name}".`);
  return skill;
}

export const listLibrary = operation(
  api.listLibrary,
  { scope: "read" },
  async ({ cursor, limit }, { db }) => {
    const entries = await store.installLibrary(db).list();
    const start = readCursor(z.int().min(0), cursor) ?? 0;
    const end = start + limit;
    const nextCursor = end < entries.length ? cursorAfter(end) : null;
    return { skills: entries.slice(start, end), nextCursor };
  },
);

export const getLibrarySkill = operation(
  api.getLibrarySkill,
  { scope: "read" },
  async ({ name }, { db }) => ({ skill: await requireSkill(db, name) }),
);

export const uploadLibrary = operation(
  api.uploadLibrary,
  { scope: "admin" },
  async ({ files }, context) => {
    const { db, audit } = context;
    const { skills, skipped, warnings } = readSkillFolders(files, "uploaded");
    if (skills.length + skipped.length === 0) {
      throw new Fault("invalid", "files: none is named SKILL.md, so there is no skill to add.");
    }
    if (skills.length > api.MAX_UPLOAD_SKILLS) {
      const limit = `An upload holds at most ${api.MAX_UPLOAD_SKILLS} skills`;
      throw new Fault("too_large", `${limit}; this one has ${skills.length}. Send it in parts.`);
    }
    const known = new Set((await store.installLibrary(db).list()).map(({ name }) => name));
    const after = skills.map(({ name }) => name);
    const before = after.filter((name) => known.has(name));
    if (skills.length > 0) {
      await commit(db, [
        ...skills.map((skill) => store.putLibrarySkill(db, skill)),
        audit({ action: "library.upload", subject: "library", before, after }),
      ]);
    }
    const stored = skills.map((skill) => ({ ...skill, replaced: known.has(skill.name) }));
    return { skills: stored, skipped, warnings: [...warnings, ...skillWarnings(context, skills)] };
  },
);

export const removeLibrarySkill = operation(
  api.removeLibrarySkill,
  { scope: "admin" },
  async ({ name }, { db, audit }) => {
    const skill = await requireSkill(db, name);
    if (skill.origin === "shipped") {
      throw new Fault(
        "invalid",
        `"${name}" comes from skills/library/. Delete its folder and deploy, or leave it out of skills.paths.`,
      );
    }
    await commit(db, [
      store.removeLibrarySkill(db, name),
      audit({ action: "library.remove", subject: name, before: skill, after: null }),
    ]);
    return { removed: name };
  },
);
