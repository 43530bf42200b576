import type { Install } from "../install.ts";

export async function pollReactions(_install: Install, _now: number): Promise<void> {}
