import type { Context } from "../../install/operations/context.ts";
import type { Draft } from "../revisions.ts";
import type { SkillTarget } from "../skills/store.ts";

export interface OpenedTarget {
  target: SkillTarget;
  /** As the API spells it. */
  name: string;
  /** Spread into a draft: it signs the revision, and audits it in the same batch. */
  byActor: Pick<Draft, "author" | "alongside">;
}

/**
 * Turns `team`, `own` or `repo:owner/name` into a tier that the actor may use. `own` is always the
 * actor's, so no request can name another person's skill.
 */
export async function openSkillTarget(context: Context, named: string): Promise<OpenedTarget> {
  const author = context.actor.account;
  // A personal skill is private, so it leaves no trace in the audit log.
  if (named === "own") return { target: `own:${author.id}`, name: named, byActor: { author } };

  const repository =
    named === "team" ? null : await context.repository(named.slice("repo:".length));
  const name = repository ? `repo:${repository.name}` : named;
  const alongside: Draft["alongside"] = (revision) => [
    context.audit({
      action: "skill.save",
      subject: name,
      repositoryId: repository?.id,
      before: revision > 1 ? { revision: revision - 1 } : null,
      after: { revision },
    }),
  ];
  const target: SkillTarget = repository ? `repo:${repository.id}` : "team";
  return { target, name, byActor: { author, alongside } };
}
