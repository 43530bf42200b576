import { type ActorKind, Scope } from "../../contract/api/access.ts";
import type { Account } from "../../contract/vocabulary.ts";
import { Fault } from "../../platform/fault.ts";
import type { Variables } from "../../platform/variables.ts";

export interface Actor {
  /** For an agent, the token's owner. */
  account: Account;
  kind: ActorKind;
  tokenId: string | null;
  /** With those that they imply, and without any that the account has since lost. */
  scopes: Scope[];
  /** The account is an admin's, so it sees everything. To act as one takes the `admin` scope. */
  isAdmin: boolean;
}

/** What an action asks of whoever attempts it. */
export interface Requirement {
  /** `admin` is held only by an admin in person or by an admin's `admin` token. */
  scope: Scope;
  /** No token will do. */
  person?: boolean;
  /** The account must be an admin's, whichever scope the action takes. */
  admin?: boolean;
}

/** Every scope can read, and `admin` includes the rest. */
function effectiveScopes(granted: readonly Scope[], isAdmin: boolean): Scope[] {
  return Scope.options.filter((scope) => {
    if (scope === "admin" && !isAdmin) return false;
    return scope === "read" || granted.includes(scope) || granted.includes("admin");
  });
}

export function personActor(account: Account, variables: Variables): Actor {
  const isAdmin = variables.ADMIN_USER_IDS.includes(account.id);
  const scopes = effectiveScopes(Scope.options, isAdmin);
  return { account, kind: "person", tokenId: null, scopes, isAdmin };
}

export function agentActor(
  token: { id: string; owner: Account; scopes: Scope[] },
  variables: Variables,
): Actor {
  const { account, isAdmin } = personActor(token.owner, variables);
  const scopes = effectiveScopes(token.scopes, isAdmin);
  return { account, kind: "agent", tokenId: token.id, scopes, isAdmin };
}

/** `action` opens the refusal's sentence: "Changing gate". */
export function authorize(actor: Actor, requirement: Requirement, action: string): void {
  if ((requirement.admin || requirement.scope === "admin") && !actor.isAdmin) {
    throw new Fault("forbidden", `${action} needs an admin. ADMIN_USER_IDS names them.`);
  }
  if (requirement.person && actor.kind !== "person") {
    throw new Fault("forbidden", `${action} needs a person who is signed in, not an API token.`);
  }
  if (!actor.scopes.includes(requirement.scope)) {
    throw new Fault("forbidden", `${action} needs a token with the ${requirement.scope} scope.`);
  }
}
