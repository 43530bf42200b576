import * as api from "../../contract/api/knowledge.ts";
import {
  type DocumentRevision,
  readKnowledgeDocument,
  type ReadOnlyContext,
  writeKnowledgeDocument,
} from "../../guidance/knowledge/document.ts";
import { withIds } from "../../guidance/knowledge/entries.ts";
import { INSTALL_WIDE, type Knowledge, readKnowledge } from "../../guidance/knowledge/store.ts";
import { entryWarnings } from "../../guidance/operations/length-warnings.ts";
import { editEntries } from "../../guidance/operations/rules.ts";
import type { Context } from "../../install/operations/context.ts";
import { operation } from "../../install/operations/operation.ts";
import type { Repository } from "../../install/repositories/store.ts";
import { reachOf } from "../../learning/learnings/operations/reach.ts";
import { memoryDigest } from "../../learning/recall/digest.ts";
import { Fault } from "../../platform/fault.ts";

async function readOnlyContext(context: Context, repo: string): Promise<ReadOnlyContext> {
  const { repository, sourceIds } = await reachOf(context, repo);
  const [{ rules }, memory] = await Promise.all([
    readKnowledge(context.db, INSTALL_WIDE),
    memoryDigest(context.db, repository.id, sourceIds),
  ]);
  const enabled = rules.filter((rule) => rule.enabled);
  return { installRules: enabled.map(({ name, text }) => `${name}: ${text}`), ...memory };
}

async function documentOf(
  context: Context,
  repository: Repository,
  { revision, rules, notes }: Knowledge,
): Promise<{ markdown: string }> {
  const document = { readAt: { repositoryId: repository.id, revision }, rules, notes };
  const readOnly = await readOnlyContext(context, repository.name);
  return { markdown: writeKnowledgeDocument(repository.name, document, readOnly) };
}

function refuseIfOutdated(
  readAt: DocumentRevision | null,
  repository: Repository,
  current: Knowledge,
): void {
  const advice = "Nothing was changed. Read the document again and apply your edit to that.";
  if (readAt?.repositoryId === repository.id) {
    if (readAt.revision === current.revision) return;
    throw new Fault("conflict", `The rules or notes changed after this was read. ${advice}`);
  }
  if (current.rules.length + current.notes.length === 0) return;
  const cause = readAt ? "was read from another repository" : "has no revision comment";
  const risk = `would overwrite the rules and notes of ${repository.name} unseen`;
  throw new Fault("conflict", `This document ${cause}, and ${risk}. ${advice}`);
}

export const getKnowledge = operation(
  api.getKnowledge,
  { scope: "read" },
  async ({ repo }, context) => {
    const repository = await context.repository(repo);
    return documentOf(context, repository, await readKnowledge(context.db, repository.id));
  },
);

export const replaceKnowledge = operation(
  api.replaceKnowledge,
  { scope: "repos:write" },
  async ({ repo, markdown }, context) => {
    const repository = await context.repository(repo);
    const { readAt, rules, notes } = readKnowledgeDocument(markdown);
    const after = await editEntries(context, repo, (current) => {
      refuseIfOutdated(readAt, repository, current);
      return { rules: withIds(rules, current.rules), notes };
    });
    const warnings = await entryWarnings(context, repo, after);
    return { ...(await documentOf(context, repository, after)), warnings };
  },
);
