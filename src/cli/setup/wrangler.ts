import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { stripVTControlCharacters } from "node:util";

import { z } from "zod";

import { Fault } from "../../platform/fault.ts";
import { packageRoot } from "../package-root.ts";

/** A line of the file that `WRANGLER_OUTPUT_FILE_PATH` names. */
const OutputRecord = z.object({
  type: z.string(),
  message: z.string().optional(),
  version_id: z.string().nullish(),
  targets: z.array(z.string()).nullish(),
});
type OutputRecord = z.infer<typeof OutputRecord>;

interface CallOptions {
  /** Secrets travel here, where no process list or shell history shows them. */
  input?: string;
  /** Gives wrangler the terminal, for its progress and its own questions. */
  isShown?: boolean;
}

export type Wrangler = (
  args: string[],
  options?: CallOptions,
) => Promise<{ stdout: string; records: OutputRecord[] }>;

function wranglerScript(): string {
  if (process.env.WINNOW_WRANGLER) return process.env.WINNOW_WRANGLER;
  const manifest = createRequire(import.meta.url).resolve("wrangler/package.json");
  return join(dirname(manifest), "bin", "wrangler.js");
}

function readRecords(file: string): OutputRecord[] {
  const lines = readFileSync(file, "utf8").split("\n").filter(Boolean);
  return lines.map((line) => OutputRecord.parse(JSON.parse(line)));
}

function commandName(args: string[]): string {
  return ["wrangler", ...args.slice(0, 3).filter((arg) => /^[a-z\d]+$/.test(arg))].join(" ");
}

/** Only standard error has the notes in which Cloudflare explains a refusal. */
function reasonOf(records: OutputRecord[], stderr: string): string {
  const message = records.findLast(({ type }) => type === "command-failed")?.message ?? "";
  const printed = stripVTControlCharacters(stderr);
  return (printed.includes(message) ? printed : `${message} ${printed}`).trim() || "it was stopped";
}

/** Without `accountId`, wrangler chooses the account as it always does. */
export function openWrangler(accountId?: string): Wrangler {
  return async (args, { input, isShown } = {}) => {
    const folder = mkdtempSync(join(tmpdir(), "winnow-wrangler-"));
    const outputFile = join(folder, "output.jsonl");
    try {
      writeFileSync(outputFile, "");
      const child = spawn(process.execPath, [wranglerScript(), ...args], {
        cwd: packageRoot(),
        env: {
          WRANGLER_SEND_METRICS: "false",
          ...process.env,
          ...(accountId && { CLOUDFLARE_ACCOUNT_ID: accountId }),
          WRANGLER_OUTPUT_FILE_PATH: outputFile,
          // The operator's own choices could hide the JSON, or log the secrets to a file.
          WRANGLER_LOG: "log",
          WRANGLER_LOG_SANITIZE: "true",
        },
        stdio: isShown ? ["inherit", process.stderr, "inherit"] : "pipe",
      });
      // A wrangler that fails early closes the pipe, and its exit status says why.
      child.stdin?.on("error", () => {}).end(input);
      const [stdout, stderr] = await Promise.all([
        child.stdout ? text(child.stdout) : "",
        child.stderr ? text(child.stderr) : "",
        once(child, "close"),
      ]);
      const records = readRecords(outputFile);
      if (child.exitCode === 0) return { stdout, records };
      throw new Fault("upstream", `${commandName(args)} failed: ${reasonOf(records, stderr)}`);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  };
}

export async function readJson<Schema extends z.ZodType>(
  wrangler: Wrangler,
  args: string[],
  schema: Schema,
): Promise<z.output<Schema>> {
  const { stdout } = await wrangler(args);
  try {
    // A notice, such as the one about a proxy, can come first.
    return schema.parse(JSON.parse(stdout.slice(Math.max(0, stdout.search(/^[[{]/m)))));
  } catch (cause) {
    throw new Fault("upstream", `${commandName(args)} did not print the expected JSON.`, { cause });
  }
}
