import type { Operation } from "../../install/operations/operation.ts";
import { getLibrarySkill, listLibrary, removeLibrarySkill, uploadLibrary } from "./library.ts";
import {
  buildProfile,
  getProfile,
  getProfileRevision,
  listProfileRevisions,
  restoreProfileRevision,
  saveProfile,
} from "./profile.ts";
import { addRule, deleteRule, editRule, listNotes, listRules, saveNote } from "./rules.ts";
import {
  addSkillRule,
  clearSkill,
  getSkill,
  getSkillRevision,
  getSkillSelector,
  listSkillRevisions,
  resolveSkill,
  restoreBuiltInSkill,
  restoreSkillRevision,
  saveSkill,
  setSkillSelector,
} from "./skills.ts";

export const guidanceOperations: Operation[] = [
  getSkill,
  saveSkill,
  clearSkill,
  listSkillRevisions,
  getSkillRevision,
  restoreSkillRevision,
  restoreBuiltInSkill,
  addSkillRule,
  getSkillSelector,
  setSkillSelector,
  resolveSkill,
  listLibrary,
  getLibrarySkill,
  uploadLibrary,
  removeLibrarySkill,
  listRules,
  addRule,
  editRule,
  deleteRule,
  listNotes,
  saveNote,
  getProfile,
  buildProfile,
  saveProfile,
  listProfileRevisions,
  getProfileRevision,
  restoreProfileRevision,
];
