import { startSandbox } from "../sandbox/sandbox.ts";
import type { BenchResult } from "./benchmark.ts";
import { fillInstall } from "./filled-install.ts";

const REPOSITORIES = 5;
const ROUTES = [
  "/insights",
  "/insights?windowDays=90",
  "/analytics/address-rate?windowDays=30",
  "/decisions",
];

async function rowsRead(decisions: number): Promise<number[]> {
  const sandbox = await startSandbox();
  try {
    await fillInstall(sandbox, { decisions, repositories: REPOSITORIES });
    const owner = sandbox.as("owner");
    await owner.get("/me");
    const counts: number[] = [];
    for (const route of ROUTES) {
      const use = await sandbox.databaseUse(async () => {
        const { status } = await owner.get(route);
        if (status !== 200) throw new Error(`${route} answered ${status}.`);
      });
      counts.push(use.rowsRead);
    }
    return counts;
  } finally {
    await sandbox.close();
  }
}

export default async function insights(): Promise<BenchResult> {
  const [small, large] = [await rowsRead(10_000), await rowsRead(100_000)];
  return ROUTES.flatMap((route, index) => {
    const [before = Number.NaN, after = Number.NaN] = [small[index], large[index]];
    return [
      { label: `${route}: D1 rows read at 10,000 decisions`, value: before },
      { label: `${route}: growth to 100,000`, value: after / before, unit: "×", atMost: 1.2 },
    ];
  });
}
