import { getSkill } from "../../../src/contract/api/skills.ts";
import type { Sandbox } from "../../sandbox.ts";
import type { Pull } from "../../scenario/pull.ts";
import { DAYS, leaveReviewWaiting } from "./story.ts";
import { Team } from "./team.ts";

const WAITING_FOR_MS = 20 * 60_000;

/** The team's skill is made on first use, and its history must begin before the team edits it. */
export async function seedTeamSkill(sandbox: Sandbox): Promise<void> {
  const team = new Team(sandbox);
  await team.startDay(Math.max(...DAYS.map(([daysAgo]) => daysAgo)));
  await team.as("owner")(getSkill, { target: "team" });
  await sandbox.setClock(null);
}

/** Winds the clock back, plays up to the present, and returns the pull request that waits. */
export async function playSampleTeam(sandbox: Sandbox): Promise<Pull> {
  const team = new Team(sandbox);
  for (const [daysAgo, ...steps] of DAYS) {
    await team.startDay(daysAgo);
    for (const step of steps) await step(team);
    await sandbox.settle();
  }
  await sandbox.setClock(new Date(Date.now() - WAITING_FOR_MS));
  const waiting = await leaveReviewWaiting(team);
  await sandbox.setClock(null);
  sandbox.model.script({});
  return waiting;
}
