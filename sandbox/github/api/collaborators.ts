import { findAccount, grantedRole } from "../hub.ts";
import type { Repository } from "../records.ts";
import { Refusal } from "../refusal.ts";
import { reaches, tokenHolder } from "./access.ts";
import type { Call } from "./call.ts";

/** Only the question about one login. */
export const COLLABORATOR_SCHEMA = `
  enum RepositoryPermission { ADMIN MAINTAIN WRITE TRIAGE READ }
  type RepositoryCollaboratorEdge { permission: RepositoryPermission!, node: User! }
  type RepositoryCollaboratorConnection { edges: [RepositoryCollaboratorEdge] }
  extend type Repository { collaborators(login: String!, first: Int!): RepositoryCollaboratorConnection }
`;

export function collaboratorsNode(call: Call, repo: Repository, login: string): object {
  if (!reaches(tokenHolder(call), repo)) {
    throw new Refusal(403, "You do not have permission to view repository collaborators.");
  }
  const account = findAccount(call.hub, login);
  const role = account ? grantedRole(repo, account) : "none";
  const node = { login: account?.login, databaseId: account?.id };
  return { edges: role === "none" ? [] : [{ permission: role.toUpperCase(), node }] };
}
