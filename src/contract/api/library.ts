import { z } from "zod";

import { endpoint, pageInput, pageOutput } from "../endpoint.ts";
import { LibraryEntry, LibraryFile, LibrarySkill } from "../guidance.ts";

export const MAX_UPLOAD_BYTES = 10_000_000;
export const MAX_UPLOAD_FILES = 5000;
export const MAX_UPLOAD_SKILLS = 500;

const name = z.string().trim().min(1).max(200);

export const listLibrary = endpoint({
  method: "GET",
  path: "/library",
  summary: "List the library's skills, in order of priority",
  input: z.strictObject(pageInput),
  output: z.object({ skills: z.array(LibraryEntry), ...pageOutput }),
});

export const getLibrarySkill = endpoint({
  method: "GET",
  path: "/library/skill",
  summary: "Read a library skill with its references",
  input: z.strictObject({ name }),
  output: z.object({ skill: LibrarySkill }),
});

export const uploadLibrary = endpoint({
  method: "POST",
  path: "/library",
  summary: `Add or replace the skills in a tree of files: at most ${MAX_UPLOAD_SKILLS} skills and 10 MB`,
  maxBodyBytes: MAX_UPLOAD_BYTES,
  input: z.strictObject({
    files: z.array(z.strictObject(LibraryFile.shape)).min(1).max(MAX_UPLOAD_FILES),
  }),
  output: z.object({
    skills: z.array(LibraryEntry.extend({ replaced: z.boolean() })),
    skipped: z.array(z.object({ path: z.string(), cause: z.string() })),
    warnings: z.array(z.string()),
  }),
});

export const removeLibrarySkill = endpoint({
  method: "POST",
  path: "/library/remove",
  summary: "Remove an uploaded skill",
  input: z.strictObject({ name }),
  output: z.object({ removed: z.string() }),
});
