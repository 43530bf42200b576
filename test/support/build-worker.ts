import { currentBundle } from "../../sandbox/worker/bundle.ts";

/** Runs once, and only when a scenario is selected. Each file then finds the bundle built. */
export async function setup(): Promise<void> {
  await currentBundle();
}
