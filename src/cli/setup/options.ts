import { z } from "zod";

import { Settings } from "../../contract/settings.ts";
import { Fault } from "../../platform/fault.ts";
import { BaseUrl } from "../../platform/variables.ts";
import { installUrl } from "../connection.ts";

export const MAX_APP_NAME = 34;

const number = z
  .string()
  .trim()
  .min(1)
  .pipe(z.coerce.number<string>({ error: "must be a number" }));

export const Login = z
  .string()
  .trim()
  .transform((name) => name.replace(/^@/, ""))
  .pipe(z.string().regex(/^\w[\w-]{0,99}$/, "must be a name on GitHub"));
export const Handle = z
  .string()
  .trim()
  .transform((name) => name.replace(/^@/, ""))
  .pipe(z.string().regex(/^\w[\w-]{0,38}$/, "must be one word, such as winnow"));
const Author = z
  .string()
  .regex(/^\w[\w-]{0,99}(\[bot\])?$/, "must be logins, such as dependabot[bot]");
export const Authors = z
  .string()
  .transform((text) => text.split(/[\s,@]+/).filter(Boolean))
  .pipe(z.array(Author).min(1, "must name a login").max(20));
export const PullRequests = number.pipe(z.int().min(0).max(1_000_000));
export const Dollars = number.pipe(Settings.shape.budget.shape.monthly_usd);

const SetupOptions = z.object({
  account: z.string().optional(),
  org: Login.optional(),
  personal: z.boolean().optional(),
  appName: z.string().trim().min(1).max(MAX_APP_NAME).optional(),
  newApp: z.boolean().optional(),
  public: z.boolean().optional(),
  resolveThreads: z.boolean().optional(),
  handle: Handle.optional(),
  agentFiles: z.boolean().optional(),
  reviewAuthors: Authors.optional(),
  exemptAuthors: Authors.optional(),
  admin: Login.optional(),
  adminId: number.pipe(z.int().positive()).optional(),
  anthropicKeyFile: z.string().optional(),
  anthropicUrl: BaseUrl.optional(),
  pullRequests: PullRequests.optional(),
  monthlyUsd: Dollars.optional(),
  dailyUsd: Dollars.optional(),
  githubUrl: BaseUrl.optional(),
  githubApiUrl: BaseUrl.optional(),
  url: z.string().transform(installUrl).optional(),
  pagesUrl: z.string().transform(installUrl).optional(),
  port: number.pipe(z.int().min(0).max(65_535)).default(0),
  open: z.boolean(),
  live: z.boolean().optional(),
});
export type SetupOptions = z.infer<typeof SetupOptions>;

/** Before anything is deployed, so that a slip costs nothing. */
export function readOptions(flags: unknown): SetupOptions {
  const { data, error } = SetupOptions.safeParse(flags);
  if (data) return data;
  const problems = error.issues.map(({ path, message }) => {
    const flag = String(path[0]).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    return `--${flag}: ${message}`;
  });
  throw new Fault("invalid", problems.join("; "));
}
