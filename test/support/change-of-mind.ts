import { replay } from "../../src/learning/replay/replay.ts";
import { simulatedHistory } from "./simulated-team.ts";

const WATCHED_AFTER = 1500;

/** Replays a team that drops every style finding for a while, and from then on keeps them all. */
export async function changeOfMind(
  findingsBefore: number,
  seed: number,
): Promise<{ hiddenBefore: number; lostAfter: number; backedOffAfter: number }> {
  const history = simulatedHistory(
    findingsBefore + WATCHED_AFTER,
    (topic, index) => topic === "style" && index < findingsBefore,
    seed,
  );
  const hidden: boolean[] = [];
  await replay(history, (row) => hidden.push(row.hidden));
  const [before, after] = [hidden.slice(0, findingsBefore), hidden.slice(findingsBefore)];
  return {
    hiddenBefore: before.filter(Boolean).length,
    lostAfter: after.filter(Boolean).length,
    backedOffAfter: after.lastIndexOf(true) + 1,
  };
}
