import { z } from "zod";

import { BranchName } from "../../contract/api/branch.ts";
import type { Actor } from "../../install/access/actor.ts";
import type { Install } from "../../install/install.ts";
import { invoke } from "../../install/operations/operation.ts";
import { findPull } from "../../pipeline/operations/branch.ts";
import { Fault } from "../../platform/fault.ts";

// An agent knows its branch, and seldom the number of its pull request.

export interface Caller {
  install: Install;
  actor: Actor;
}

export type Arguments = Record<string, unknown>;

/** The same input, with `branch` allowed wherever it takes a pull request's `number`. */
export function takingBranch(input: z.ZodObject): z.ZodObject {
  const { number } = input.shape;
  if (!number) return input;
  return input.safeExtend({
    number: z.optional(number),
    branch: BranchName.optional().describe("The pull request's branch, in place of its number"),
  });
}

export async function withNumber(
  caller: Caller,
  { branch, ...given }: Arguments,
): Promise<Arguments> {
  if (branch === undefined) return given;
  if (given.number !== undefined) throw new Fault("invalid", "Give number or branch, not both.");
  return { ...given, ...(await invoke(findPull, caller, { repo: given.repo, branch })) };
}
