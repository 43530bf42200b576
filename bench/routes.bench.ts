import { z } from "zod";

import { type Sandbox, startSandbox } from "../sandbox/sandbox.ts";
import type { BenchOptions, Figure } from "./benchmark.ts";
import { fillInstall } from "./filled-install.ts";
import { fillReviews } from "./filled-reviews.ts";

const REPOSITORIES = 100;
const MOST_GROWTH = 2;
const SHOWN = 5;
/** Filters that match little or nothing, which is when a scan runs longest. */
const FILTERED = [
  "/findings?status=open",
  "/findings?status=hidden",
  "/findings?severity=critical",
  "/findings?category=security",
  "/runs?group=waiting",
  "/runs?group=active",
  "/runs?group=ended",
  "/runs?status=failed",
  "/insights?windowDays=7",
  "/insights?windowDays=90",
];

const Parameter = z.object({ name: z.string(), required: z.boolean().optional() });
const Description = z.object({
  paths: z.record(
    z.string(),
    z.object({ get: z.object({ parameters: z.array(Parameter).default([]) }).optional() }),
  ),
});

/** Every route that reads and needs no more than a repository, with one and without. */
async function readingRoutes(sandbox: Sandbox): Promise<string[]> {
  const { paths } = Description.parse((await sandbox.as(null).get("/openapi.json")).body);
  const plain = Object.entries(paths).flatMap(([path, { get }]) => {
    const needed = get?.parameters.filter(({ required }) => required).map(({ name }) => name);
    if (!needed || needed.some((name) => name !== "repo")) return [];
    const takesRepo = get?.parameters.some(({ name }) => name === "repo");
    return [...(needed.length === 0 ? [path] : []), ...(takesRepo ? [`${path}?repo=REPO`] : [])];
  });
  return [...plain, ...FILTERED.flatMap((route) => [route, `${route}&repo=REPO`])];
}

async function rowsRead(decisions: number): Promise<Map<string, number>> {
  const sandbox = await startSandbox();
  try {
    const [repo] = await fillInstall(sandbox, { decisions, repositories: REPOSITORIES });
    await fillReviews(sandbox);
    const owner = sandbox.as("owner");
    await owner.get("/me");
    const counts = new Map<string, number>();
    for (const route of await readingRoutes(sandbox)) {
      const use = await sandbox.databaseUse(async () => {
        const { status } = await owner.get(route.replace("REPO", repo?.name ?? ""));
        // A few routes want one of two optional inputs, and say so.
        if (status !== 200 && status !== 400) throw new Error(`${route} answered ${status}.`);
      });
      counts.set(route, use.rowsRead);
    }
    return counts;
  } finally {
    await sandbox.close();
  }
}

export default async function routes({ show }: BenchOptions): Promise<Figure[]> {
  const [small, large] = [await rowsRead(10_000), await rowsRead(100_000)];
  const growth = Array.from(large, ([route, rows]): Figure => {
    const before = small.get(route) ?? NaN;
    const label = `${route}: ${before} rows read, then ${rows}`;
    return { label, value: rows / before, unit: "×", atMost: MOST_GROWTH };
  }).toSorted((a, b) => b.value - a.value);
  const over = growth.filter(({ value }) => value > MOST_GROWTH).length;
  return [
    { label: "Requests measured, at 10,000 and at 100,000 decisions", value: growth.length },
    ...growth.slice(0, Math.max(over, Number(show ?? SHOWN))),
  ];
}
