// A person who leaves a page of the dashboard while it loads, and comes back.
import { setTimeout as sleep } from "node:timers/promises";

import type { Dice } from "./plan.ts";
import { openStories } from "./stories.ts";
import { COLLEAGUE, inBackground, type World } from "./world.ts";

/** GitHub's answer is kept back this long, for the cancellation to reach the Worker first. */
const CANCELLING_MS = 30;
const RELOAD_PATIENCE_MS = 60_000;

/** Cancels a page's requests as the Worker next asks GitHub anything, and then sends them again. */
export async function cancelRequests(world: World, dice: Dice): Promise<void> {
  const { sandbox } = world;
  const story = dice.pick(openStories(world));
  if (!story) return;
  const { repo, number } = story.pull;
  const paths = ["/repos", `/policy?repo=${repo}`, `/pulls?repo=${repo}&number=${number}`];
  const load = async (path: string, signal: AbortSignal): Promise<number> =>
    (await sandbox.as(COLLEAGUE).fetch(`/api/v1${path}`, { signal })).status;

  const leaving = new AbortController();
  sandbox.github.faults.interrupt(/./, () => {
    leaving.abort();
    return sleep(CANCELLING_MS);
  });
  await Promise.allSettled(paths.map((path) => load(path, leaving.signal)));

  for (const path of paths) {
    const patience = AbortSignal.timeout(RELOAD_PATIENCE_MS);
    const answered = load(path, patience).catch((error: unknown) => {
      if (patience.aborted) return null;
      throw error;
    });
    inBackground(
      world,
      answered.then((status) => world.reloads.push({ path, status, at: Date.now() })),
    );
  }
}
