import type { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

import { RepoName } from "../../contract/endpoint.ts";
import { reviewCaveat, toFix } from "../../findings/open-findings.ts";
import { paragraphs } from "../../findings/publish/body-limit.ts";
import { fixPrompt } from "../../findings/publish/fix-prompt.ts";
import { invoke } from "../../install/operations/operation.ts";
import { getPull } from "../../pipeline/operations/pull.ts";
import { Fault } from "../../platform/fault.ts";
import { explainError } from "../errors.ts";
import { type Caller, withNumber } from "./branch.ts";

const MAX_PROMPT_LENGTH = 40_000;

// A prompt's arguments are always text, and a client sends one that was left empty as "".
const Named = z.object({
  repo: RepoName,
  number: z.string().optional().describe("The pull request's number"),
  branch: z.string().optional().describe("Its branch, in place of the number"),
});

async function promptFor(caller: Caller, named: z.infer<typeof Named>): Promise<string> {
  const [branch, number] = [named.branch?.trim(), named.number?.trim().replace(/^#/, "")];
  if (!branch && !number) throw new Fault("invalid", "Give the pull request's number or branch.");
  const given = {
    repo: named.repo,
    ...(branch && { branch }),
    ...(number && { number: Number(number) }),
  };
  const pull = await invoke(getPull, caller, await withNumber(caller, given));
  const name = `${pull.repo}#${pull.number}`;
  const open = toFix(pull.findings);
  const caveat = reviewCaveat(pull);
  if (open.length === 0) return paragraphs(`${name} has no open finding.`, caveat);
  return paragraphs(
    fixPrompt(open, MAX_PROMPT_LENGTH),
    caveat,
    `These are the open findings of ${name}. For one that is wrong, call rate_finding with a down and a note on what in the code shows it.`,
  );
}

export function addFixPrompt(server: McpServer, caller: Caller): void {
  server.registerPrompt(
    "fix_findings",
    { description: "Fix the open findings of a pull request.", argsSchema: Named },
    async (named) => {
      const text = await promptFor(caller, named).catch((cause: unknown) => {
        const { code, message } = explainError(cause, caller.install.log);
        throw new Error(`${code}: ${message}`, { cause });
      });
      return { messages: [{ role: "user", content: { type: "text", text } }] };
    },
  );
}
