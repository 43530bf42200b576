import { z } from "zod";

import { Effort, Severity } from "./vocabulary.ts";

const userIds = z
  .array(z.int({ error: "must be a numeric GitHub user id, not a login" }).positive())
  .max(1000);
const usd = z.number().min(0).max(1_000_000);
const seconds = z.number().min(0).max(86_400);
const modelName = z.string().trim().min(1).max(100);

/** It goes into prompts, so it may hold a name or a tag and nothing that reads as a sentence. */
const language = z
  .string()
  .trim()
  .regex(/^\p{L}[\p{L}\p{M}\d ()_-]{0,39}$/u, "must be a language, such as German or pt-BR");

export const RepositorySettings = z.strictObject({
  mode: z.enum(["auto", "staged", "off"]),
  publish: z.enum(["inline", "comment"]),
  gate: z.enum(["off", "advisory", "enforce"]),
  reviewPushes: z.boolean(),
  replies: z.boolean(),
  skipLabels: z.array(z.string().trim().min(1).max(100)).max(50),
  minSeverity: Severity,
  maxFindings: z.int().min(1).max(500),
  effort: z.enum(["auto", ...Effort.options]),
  language,
  agentFiles: z.boolean(),
  learningAttribution: z.boolean(),
  shareMemory: z.boolean(),
});
export type RepositorySettings = z.infer<typeof RepositorySettings>;

/** Dollars per million tokens. */
export const Price = z.strictObject({ input: usd, output: usd, cache_write: usd, cache_read: usd });
export type Price = z.infer<typeof Price>;

export const Settings = z.strictObject({
  access: z.strictObject({
    allowlist: userIds,
    writers: z.boolean(),
    review_authors: userIds,
    gate_exempt: userIds,
  }),
  budget: z.strictObject({
    enabled: z.boolean(),
    monthly_usd: usd,
    daily_usd: usd,
    repository_monthly_usd: usd.nullable(),
    run_usd: usd,
    max_reviews_per_pull_request: z.int().min(0),
    shared_drafts: z.boolean(),
  }),
  pacer: z.strictObject({
    push_seconds: seconds,
    mention_seconds: seconds,
    write_seconds: seconds.max(5),
  }),
  models: z.strictObject({
    reviewer: modelName,
    judge: modelName,
    drafter: modelName,
    fallback: modelName,
    max_tokens: z.int().min(1024).max(128_000),
  }),
  /** By model. These add to, or replace, the built-in prices. */
  prices: z.record(modelName, Price),
  limits: z.strictObject({
    max_changed_lines: z.int().min(1),
    guidance_chars: z.int().min(1000).max(400_000),
  }),
  jobs: z.strictObject({
    call_cutoff_seconds: seconds.positive(),
    abort_seconds: seconds.positive(),
    lease_seconds: seconds.positive(),
    retry_seconds: seconds.max(3600),
  }),
  skills: z.strictObject({
    enabled: z.boolean(),
    max_skills_tokens: z.int().min(1).max(200_000),
    loading: z.enum(["inline", "on_demand"]),
    paths: z.array(z.string().trim().min(1)).max(500),
  }),
  repository_defaults: RepositorySettings,
});
export type Settings = z.infer<typeof Settings>;

/** Some keys of `Section`. Null puts a key back to its default. */
export type Changes<Section> = { [Key in keyof Section]?: Section[Key] | null };
export type SettingsChanges = { [Name in keyof Settings]?: Changes<Settings[Name]> };

type NullishShape<Shape extends z.ZodRawShape> = {
  [Key in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Key]>>;
};

function changesTo<Shape extends z.ZodRawShape>(
  section: z.ZodObject<Shape>,
): z.ZodObject<NullishShape<Shape>, z.core.$strict> {
  const entries = Object.entries(section.shape).map(([key, value]) => [key, z.nullish(value)]);
  const shape: NullishShape<Shape> = Object.fromEntries(entries);
  return z.strictObject(shape);
}

export const RepositorySettingsChanges = changesTo(RepositorySettings);

export const SettingsChanges = z
  .strictObject({
    access: changesTo(Settings.shape.access),
    budget: changesTo(Settings.shape.budget),
    pacer: changesTo(Settings.shape.pacer),
    models: changesTo(Settings.shape.models),
    prices: z.record(modelName, Price.nullable()),
    limits: changesTo(Settings.shape.limits),
    jobs: changesTo(Settings.shape.jobs),
    skills: changesTo(Settings.shape.skills),
    repository_defaults: RepositorySettingsChanges,
  })
  .partial();
