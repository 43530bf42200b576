import { startSandbox, type Sandbox } from "../sandbox.ts";
import { Pull } from "../scenario/pull.ts";
import { modelVars } from "../services.ts";
import { postedReview, whereToGo, whyNoReview } from "./report.ts";
import { openSamplePull } from "./sample.ts";
import { playSampleTeam, seedTeamSkill } from "./team/play.ts";

export interface DemoOptions {
  /** Stops the sandbox once the review is printed. Otherwise it plays the sample team and stays up. */
  once?: boolean;
  /** A local git repository, which is only read. Without it, a sample is reviewed. */
  repo?: string;
  base?: string;
  /** Defaults to `HEAD`. */
  head?: string;
  /** Reviews with Anthropic's API, and is billed, instead of with the stand-in. */
  realModelKey?: string;
  realModelUrl?: string;
  bundleDir?: string;
  print?: (text: string) => void;
}

interface LocalChange {
  dir: string;
  base: string;
  head: string;
}

// A run is aborted after 13 minutes, and a real model may use them.
const REVIEW_TIMEOUT_MS = 15 * 60_000;

const STAND_IN_NOTICE =
  "This review comes from a stand-in model that matches a few patterns in the diff. It shows how\n" +
  "Winnow works, not how well Claude reviews. Set ANTHROPIC_API_KEY to use the real model.";
const REAL_MODEL_NOTICE = "This review comes from Claude, billed to your ANTHROPIC_API_KEY.";
const SAMPLE_NOTICE =
  "Filling the dashboard with sample data: three weeks of a made-up team in the sample/ repositories,\n" +
  "reviewed by a scripted stand-in model. Its rates and costs say nothing about Claude. One moment…";

function localChange({ repo, base, head }: DemoOptions): LocalChange | undefined {
  if (repo === undefined && base === undefined && head === undefined) return undefined;
  if (!repo) throw new Error("--base and --head need --repo DIR, a local git repository.");
  if (!base) throw new Error("--repo needs --base REF, the commit that the change starts from.");
  return { dir: repo, base, head: head ?? "HEAD" };
}

async function openLocalPull({ github }: Sandbox, change: LocalChange): Promise<Pull> {
  const opened = await github.actions.openLocalPull({ repo: "local/repository", ...change });
  if (github.read.pull(opened).size.changedFiles === 0) {
    throw new Error(`Nothing to review: ${change.head} changes no file since ${change.base}.`);
  }
  return new Pull(github, opened);
}

/** Winnow works in the background, so a person at a terminal is told what the wait is for. */
function showProgress(step: string): void {
  if (process.stderr.isTTY) console.error(`${step}…`);
}

/** While `work` runs, the Worker has neither the real key nor the real model's address. */
async function withStandInModel<T>(
  sandbox: Sandbox,
  { realModelKey, realModelUrl }: DemoOptions,
  work: () => Promise<T>,
): Promise<T> {
  if (!realModelKey) return work();
  await sandbox.restart({ vars: modelVars(sandbox.model, {}) });
  const result = await work();
  await sandbox.restart({ vars: modelVars(sandbox.model, { realModelKey, realModelUrl }) });
  return result;
}

/** Has one pull request reviewed by the whole product, prints what was posted, and stays up. */
export async function runDemo(options: DemoOptions): Promise<void> {
  const { realModelKey, realModelUrl, bundleDir, print = console.log } = options;
  const change = localChange(options);
  showProgress("Starting the Worker and a stand-in GitHub");
  const sandbox = await startSandbox({ realModelKey, realModelUrl, bundleDir });
  try {
    if (!options.once) await seedTeamSkill(sandbox);
    const pull = await (change ? openLocalPull(sandbox, change) : openSamplePull(sandbox));
    showProgress(`Reviewing with ${realModelKey ? "Claude" : "a stand-in model"}`);
    await sandbox.settle({ timeoutMs: REVIEW_TIMEOUT_MS });

    const review = postedReview(sandbox, pull);
    if (!review) throw new Error(`No review was posted: ${whyNoReview(sandbox, pull)}`);
    print(`${review}\n\n${realModelKey ? REAL_MODEL_NOTICE : STAND_IN_NOTICE}`);
    if (options.once) return await sandbox.close();

    print(`\n${SAMPLE_NOTICE}`);
    const waiting = await withStandInModel(sandbox, options, () => playSampleTeam(sandbox));
    print(whereToGo(sandbox, pull, waiting));
  } catch (error) {
    await sandbox.close();
    throw error;
  }
}
