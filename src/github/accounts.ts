import type { Octokit } from "@octokit/core";
import { z } from "zod";

import { Account } from "../contract/vocabulary.ts";
import { hasStatus } from "./fault.ts";

const Profile = Account.extend({ type: z.string() });
/** `type` is `User`, `Bot` or `Organization`. */
export type Profile = z.infer<typeof Profile>;

/** By login, or by id if `name` is a number. Null if GitHub knows no such account. */
export async function findProfile(api: Octokit, name: string | number): Promise<Profile | null> {
  const route = typeof name === "number" ? "GET /user/{name}" : "GET /users/{name}";
  try {
    return Profile.parse((await api.request(route, { name })).data);
  } catch (error) {
    if (hasStatus(error, 404)) return null;
    throw error;
  }
}
