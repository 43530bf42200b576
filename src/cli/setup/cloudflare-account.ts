import { z } from "zod";

import { Fault, messageOf } from "../../platform/fault.ts";
import { ask } from "../ask.ts";
import { tell } from "../terminal.ts";
import { openWrangler, readJson } from "./wrangler.ts";

const Identity = z.object({ accounts: z.array(z.object({ id: z.string(), name: z.string() })) });
type Account = z.infer<typeof Identity>["accounts"][number];

async function listAccounts(): Promise<Account[]> {
  return (await readJson(openWrangler(), ["whoami", "--json"], Identity)).accounts;
}

async function signedInAccounts(): Promise<Account[]> {
  try {
    return await listAccounts();
  } catch (error) {
    if (!messageOf(error).includes("loggedIn")) throw error;
  }
  if (!process.stdin.isTTY) {
    const advice = "Run npx wrangler login, or set CLOUDFLARE_API_TOKEN.";
    throw new Fault("unauthenticated", `You are not signed in to Cloudflare. ${advice}`);
  }
  await openWrangler()(["login"], { isShown: true });
  return listAccounts();
}

async function choose(accounts: Account[], wanted: string | undefined): Promise<Account> {
  const [first] = accounts;
  if (!first) throw new Fault("forbidden", "This Cloudflare sign-in reaches no account.");
  if (!wanted && accounts.length === 1) return first;
  const choices = accounts.map(({ id, name }) => `${name} (${id})`).join(", ");
  const answer =
    wanted ??
    (await ask({
      message: `Which Cloudflare account? ${choices}`,
      flag: `--account with one of ${choices}`,
    }));
  const chosen = accounts.find(({ id, name }) => answer === id || answer === name);
  if (chosen) return chosen;
  throw new Fault("not_found", `No Cloudflare account ${answer}. There is: ${choices}`);
}

/** The id of an account that is ready for a deploy, as far as wrangler can tell beforehand. */
export async function checkAccount(wanted: string | undefined): Promise<string> {
  const { id, name } = await choose(await signedInAccounts(), wanted);
  tell(`Cloudflare account: ${name}. It needs the Workers Paid plan.`);
  await openWrangler(id)(["r2", "bucket", "list"]).catch((cause: unknown) => {
    const advice = `Turn it on at https://dash.cloudflare.com/${id}/r2/overview`;
    throw new Fault("misconfigured", `R2 cannot be used. ${advice} (${messageOf(cause)})`);
  });
  return id;
}
