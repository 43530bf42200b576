// A stand-in for the `wrangler` program, named by WINNOW_WRANGLER. It hands its arguments to the
// stand-in account at STAND_IN_CLOUDFLARE_URL, and reaches nothing else.
import { appendFileSync } from "node:fs";
import { text } from "node:stream/consumers";

import type { Call, Outcome } from "./account.ts";

const {
  STAND_IN_CLOUDFLARE_URL = "",
  CLOUDFLARE_ACCOUNT_ID,
  WRANGLER_OUTPUT_FILE_PATH,
} = process.env;
const args = process.argv.slice(2);
const call: Call = {
  args,
  input: args[0] === "secret" ? await text(process.stdin) : "",
  accountId: CLOUDFLARE_ACCOUNT_ID,
};

const response = await fetch(STAND_IN_CLOUDFLARE_URL, {
  method: "POST",
  body: JSON.stringify(call),
});
const { stdout = "", record, error }: Outcome = JSON.parse(await response.text());

const written = error ? { type: "command-failed", version: 1, message: error } : record;
if (written && WRANGLER_OUTPUT_FILE_PATH) {
  appendFileSync(WRANGLER_OUTPUT_FILE_PATH, `${JSON.stringify(written)}\n`);
}
process.stdout.write(stdout);
if (error) {
  console.error(error);
  process.exitCode = 1;
}
