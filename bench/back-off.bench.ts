import { changeOfMind } from "../test/support/change-of-mind.ts";
import type { BenchResult, Figure } from "./benchmark.ts";

const SEEDS = [1, 2, 3, 4, 5];

export default async function backOff(): Promise<BenchResult> {
  const figures: Figure[] = [];
  for (const findingsBefore of [300, 1000, 5000]) {
    const teams = await Promise.all(SEEDS.map((seed) => changeOfMind(findingsBefore, seed)));
    const label = `Change after ${findingsBefore} findings, worst of ${SEEDS.length} simulated teams`;
    figures.push(
      {
        label: `${label}: findings until it stops`,
        value: Math.max(...teams.map((team) => team.backedOffAfter)),
      },
      {
        label: `${label}: kept findings lost`,
        value: Math.max(...teams.map((team) => team.lostAfter)),
      },
    );
  }
  return figures;
}
