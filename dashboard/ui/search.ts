import { useNavigate } from "@tanstack/react-router";
import type { z } from "zod";

import { RepoName } from "../../src/contract/endpoint.ts";

/** A filter in the URL. A value that does not fit counts as absent, so an old link still opens. */
export function filter<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

/** Spread into the search schema of a page that has a `RepoPicker`. */
export const repoSearch = { repo: filter(RepoName) };

/** Changes some filters of the present page and keeps the rest. Undefined removes one. */
export function useSetSearch<Search extends object>(): (changes: Partial<Search>) => void {
  const navigate = useNavigate();
  return (changes) =>
    void navigate({ to: ".", search: (search) => ({ ...search, ...changes }), resetScroll: false });
}
