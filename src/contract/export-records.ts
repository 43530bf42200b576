import { z } from "zod";

import { GateResult } from "./api/gate.ts";
import { ClusterOutcome } from "./api/suggestions.ts";
import { Authority, DecisionKind, OutcomeKind } from "./decision.ts";
import { Timestamp } from "./endpoint.ts";
import { RuleSource } from "./finding-content.ts";
import { LibrarySkill, Note, Rule, SkillSelector } from "./guidance.ts";
import {
  DistilledSource,
  LearningKind,
  LearningLevel,
  LearningSource,
  LearningStatus,
  TrialRecord,
} from "./learning.ts";
import { MissSource, MissState } from "./miss.ts";
import { Intent } from "./reply.ts";
import { RepositorySettings, Settings } from "./settings.ts";
import { REASONS } from "./verdict.ts";
import {
  Account,
  Category,
  FindingStatus,
  LearnedHiding,
  HiddenBy,
  Severity,
} from "./vocabulary.ts";

// One line of each file of an export. A field named in `REPOSITORY_FIELDS` holds GitHub ids from the
// manifest, and null in place of one means the whole install.

export const REPOSITORY_FIELDS = ["repositoryId", "repositoryIds", "origins", "overrideOf"];

const id = z.string().min(1);
const repositoryId = z.int().positive();
const text = z.string();
const optionalText = text.nullable();
const optionalInt = z.int().nullable();

const Defaults = z.object({
  repository_defaults: RepositorySettings.partial(),
  skills: Settings.shape.skills.partial(),
});

const revision = {
  revision: z.int().positive(),
  author: Account.nullable(),
  message: text,
  savedAt: Timestamp,
  /** Null if it cleared the document. */
  markdown: optionalText,
  /** The install had lost the text, so the revision is restored as one that clears. */
  isTextLost: z.literal(true).optional(),
};

const Revision = z.discriminatedUnion("document", [
  z.object({ document: z.literal("team"), ...revision }),
  z.object({ document: z.literal("own"), userId: z.int(), ...revision }),
  z.object({ document: z.enum(["repo", "profile"]), repositoryId, ...revision }),
]);

const Pull = z.object({ repositoryId, number: z.int() });
const Vote = z.object({
  account: Account,
  isAgent: z.boolean(),
  pull: Pull.nullable(),
  at: Timestamp,
});

const Learning = z.object({
  id: z.int().positive(),
  text,
  scope: optionalText,
  kind: LearningKind,
  level: LearningLevel,
  state: z.enum([...LearningStatus.exclude(["expired"]).options, "deleted"]),
  reason: optionalText,
  repositoryId: repositoryId.nullable(),
  origins: z.array(repositoryId),
  source: LearningSource,
  added: Vote.nullable(),
  proposal: Vote.nullable(),
  confirmation: Vote.nullable(),
  evidence: z.array(z.object({ pullNumber: z.int(), number: z.int() })),
  sources: z.array(DistilledSource).default([]),
  trial: TrialRecord.nullable().default(null),
  hits: z.int().nonnegative(),
  lastHit: Pull.nullable(),
  createdAt: Timestamp,
  stoppedAt: Timestamp.nullable(),
  expiresAt: Timestamp,
  newestPull: z.int(),
  revision: z.int().nonnegative(),
  key: id,
});

const Promotion = z.object({
  id,
  rule: text,
  source: z.enum(["suggestion", "teach"]),
  overrideOf: repositoryId.nullable(),
  findings: z.int(),
  repositoryIds: z.array(repositoryId),
  by: Account,
  at: Timestamp,
});

const Anchor = z.object({
  findingId: id,
  repositoryId,
  severity: Severity,
  path: text,
  gist: text,
  at: Timestamp,
});

const Score = z.object({
  findingId: id,
  repositoryId,
  pullNumber: optionalInt,
  score: z.number().nullable(),
  choice: z.enum(["show", "audit", "hide"]),
});

const complaint = {
  severity: Severity,
  category: Category,
  path: text,
  line: optionalInt,
  title: text,
  body: text,
  quote: text,
  criticalPath: optionalText,
};

const Decision = z.object({
  id,
  kind: DecisionKind,
  at: Timestamp,
  by: Account.nullable(),
  authority: Authority,
  reason: optionalText,
  note: optionalText,
  editedBody: optionalText,
  repositoryId,
  pullNumber: optionalInt,
  findingId: id.nullable(),
  findingNumber: optionalInt,
  ...complaint,
  fingerprint: optionalText,
  runId: optionalText,
  skill: optionalText,
  isDry: z.boolean(),
  isImported: z.boolean(),
  isInferred: z.boolean().default(false),
});

const Finding = z.object({
  id,
  repositoryId,
  pullNumber: z.int(),
  number: z.int(),
  /** A staged finding is part of its run, and runs are not exported. Hidden ones have their own part. */
  status: FindingStatus.exclude(["staged", "hidden"]),
  ...complaint,
  endLine: optionalInt,
  suggestion: optionalText,
  confidence: z.number(),
  rationale: text,
  uneditedBody: optionalText,
  rule: optionalText,
  ruleSource: RuleSource.nullable().default(null),
  fingerprint: text,
  blobSha: optionalText,
  headSha: text,
  runId: text,
  replyTo: optionalInt,
  commentId: optionalInt,
  threadId: optionalInt,
  createdAt: Timestamp,
  postedAt: Timestamp.nullable(),
  /** Its rejections up to this time hide nothing any more. */
  liftedThrough: Timestamp.nullable(),
  /** It has fed a drafted learning. */
  isDrafted: z.boolean(),
});

/** What a team taught goes on hiding these, so they stay listed, counted and open to unhiding. */
const HiddenFinding = Finding.extend({
  status: z.literal("hidden"),
  hiddenBy: LearnedHiding,
  hiddenReason: optionalText,
  hiddenRef: optionalText,
});

const Merge = z.object({
  repositoryId,
  number: z.int(),
  at: Timestamp,
  headSha: text,
  baseRef: text,
  changedFiles: z.int(),
  findings: z.int(),
  wasReviewed: z.boolean(),
  gate: GateResult.shape.state.nullable(),
});

const Outcome = z.object({
  id,
  kind: OutcomeKind,
  at: Timestamp,
  detail: optionalText,
  summary: text,
  repositoryId,
  pullNumber: optionalInt,
  findingId: optionalText,
  findingNumber: optionalInt,
  fingerprint: optionalText,
  path: text,
  line: optionalInt,
  severity: Severity.nullable(),
  category: Category.nullable(),
  confidence: z.number().nullable(),
  isDry: z.boolean(),
});

const Miss = z.object({
  id,
  repositoryId,
  number: z.int(),
  source: MissSource,
  byNumber: optionalInt,
  commentId: optionalInt,
  summary: text,
  evidence: optionalText,
  paths: z.array(text),
  line: optionalInt,
  state: MissState,
  findingNumber: optionalInt,
  hiddenBy: HiddenBy.nullable(),
  suspended: z.array(text),
  headSha: text,
  baseSha: optionalText,
  fixSha: optionalText,
  at: Timestamp,
});

const Match = z.object({ findingId: id, learningId: z.int(), repositoryId, isAudit: z.boolean() });

const comment = { commentId: z.int(), authorId: z.int(), authorLogin: text, at: Timestamp };

const Reply = Pull.extend({
  ...comment,
  place: z.enum(["issues", "pulls"]),
  threadId: optionalInt,
  findingNumber: optionalInt,
  body: text,
  isAddressed: z.boolean(),
  intent: Intent.nullable(),
  reason: z.enum(REASONS.down).nullable(),
  isDone: z.boolean(),
});

const Answer = Pull.extend({
  key: id,
  threadId: z.int(),
  text,
  at: Timestamp,
  isHeld: z.boolean(),
});

/** The parts of an export, in the order in which they are restored. */
export const RECORDS = z.object({
  defaults: Defaults,
  "repository-settings": z.object({ repositoryId, settings: RepositorySettings.partial() }),
  learnings: Learning,
  revisions: Revision,
  "skill-selectors": z.object({ userId: z.int(), selector: SkillSelector }),
  library: LibrarySkill.omit({ origin: true }),
  "knowledge-revisions": z.object({ repositoryId: repositoryId.nullable(), revision: z.int() }),
  rules: Rule.extend({ id, repositoryId: repositoryId.nullable(), position: z.int() }),
  notes: Note.extend({ repositoryId }),
  promotions: Promotion,
  "promoted-findings": Anchor.extend({ promotionId: id, outcome: ClusterOutcome.nullable() }),
  dismissals: Anchor.extend({
    outcome: ClusterOutcome,
    signature: text,
    by: Account,
    note: optionalText,
  }),
  // A score counts only if it came before its decision, and a suppression is read off the log.
  scores: Score,
  decisions: Decision,
  findings: Finding,
  merges: Merge,
  outcomes: Outcome,
  misses: Miss,
  "learning-matches": Match,
  replies: Reply,
  answers: Answer,
  pauses: Pull.extend({ ...comment, isPaused: z.boolean() }),
  "hidden-findings": HiddenFinding,
});
export type Records = z.infer<typeof RECORDS>;

export const PartName = RECORDS.keyof();
export type PartName = z.infer<typeof PartName>;
