// What a team may want from its first day. Each is offered with a new App, and a flag sets it at any time.
import { tell } from "../terminal.ts";
import { type Deployment, githubAddresses, store } from "./deployment.ts";
import { authorIds } from "./github-accounts.ts";
import { Authors, Handle } from "./options.ts";
import { offer, offerYes } from "./questions.ts";
import { addToList, storeSetting } from "./settings.ts";

const SHARED_HANDLE = "claude";
const SHARED_HANDLE_NOTICE =
  `Anthropic's own GitHub Action also answers to @${SHARED_HANDLE}, so where that runs, one comment starts both. ` +
  "For a name of Winnow's own: winnow setup --handle NAME";

const AUTHOR_LISTS = [
  {
    option: "reviewAuthors",
    key: "access.review_authors",
    question:
      "Which coding agents' pull requests should be reviewed unasked? Give logins, such as copilot-swe-agent[bot], or leave blank.",
    outcome: "are reviewed unasked",
  },
  {
    option: "exemptAuthors",
    key: "access.gate_exempt",
    question:
      "Which dependency bots' pull requests should pass the gate unreviewed? Give logins, such as dependabot[bot] renovate[bot], or leave blank.",
    outcome: "pass the gate unreviewed",
  },
] as const;

async function chooseHandle(deployment: Deployment, mayAsk: boolean): Promise<void> {
  const { options, progress, wrangler, alreadySet } = deployment;
  if (!options.handle && (!mayAsk || alreadySet.has("MENTION_HANDLES"))) return;
  if (!options.handle || options.handle.toLowerCase() === SHARED_HANDLE) tell(SHARED_HANDLE_NOTICE);
  const question = `Which name should Winnow answer to in comments? Leave blank for @${SHARED_HANDLE}.`;
  const handle = options.handle ?? (await offer(question, Handle));
  if (!handle) return;
  // People will also mention the bot by the name on its posts.
  const handles = [...new Set([handle, progress.saved.app?.slug ?? handle])];
  await store(wrangler, { MENTION_HANDLES: handles.join(",") });
  tell(`Winnow answers to ${handles.map((name) => `@${name}`).join(" and ")}.`);
}

async function chooseAuthors(deployment: Deployment, mayAsk: boolean): Promise<void> {
  const { options, progress, wrangler } = deployment;
  for (const { option, key, question, outcome } of AUTHOR_LISTS) {
    const logins = options[option] ?? (mayAsk ? await offer(question, Authors) : undefined);
    if (!logins) continue;
    await addToList(wrangler, key, await authorIds(githubAddresses(progress).apiUrl, logins));
    tell(`Pull requests by ${logins.join(", ")} ${outcome}.`);
  }
}

async function chooseAgentFiles({ options, wrangler }: Deployment, mayAsk: boolean): Promise<void> {
  const question = "Should reviews follow AGENTS.md, CLAUDE.md and other files for coding agents?";
  const isOn = options.agentFiles ?? (mayAsk ? await offerYes(question, true) : undefined);
  if (isOn === undefined) return;
  await storeSetting(wrangler, "repository_defaults.agentFiles", isOn);
  tell(`Reviews ${isOn ? "read" : "do not read"} the files written for coding agents.`);
}

export async function choosePreferences(deployment: Deployment, mayAsk: boolean): Promise<void> {
  await chooseHandle(deployment, mayAsk);
  await chooseAgentFiles(deployment, mayAsk);
  await chooseAuthors(deployment, mayAsk);
}
