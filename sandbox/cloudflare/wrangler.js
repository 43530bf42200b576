// A stand-in for the `wrangler` program, named by WINNOW_WRANGLER. It hands its arguments to the
// stand-in account at STAND_IN_CLOUDFLARE_URL, and reaches nothing else. A setup starts it about
// ten times, so it does without type stripping and `fetch`, which are slow to load.
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";

const { STAND_IN_CLOUDFLARE_URL, CLOUDFLARE_ACCOUNT_ID, WRANGLER_OUTPUT_FILE_PATH } = process.env;
const args = process.argv.slice(2);

/** @type {import("./account.ts").Call} */
const call = {
  args,
  input: args[0] === "secret" ? await text(process.stdin) : "",
  accountId: CLOUDFLARE_ACCOUNT_ID,
};
const sent = request(new URL(STAND_IN_CLOUDFLARE_URL ?? ""), { method: "POST" });
const [response] = await once(sent.end(JSON.stringify(call)), "response");

/** @type {import("./account.ts").Outcome} */
const { stdout = "", record, error } = JSON.parse(await text(response));
const written = error ? { type: "command-failed", version: 1, message: error } : record;
if (written && WRANGLER_OUTPUT_FILE_PATH) {
  appendFileSync(WRANGLER_OUTPUT_FILE_PATH, `${JSON.stringify(written)}\n`);
}
process.stdout.write(stdout);
if (error) {
  console.error(error);
  process.exitCode = 1;
}
