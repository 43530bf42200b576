import { startSandbox } from "../sandbox/sandbox.ts";
import type { Figure } from "./benchmark.ts";
import { filledPath, fillInstall } from "./filled-install.ts";

const REPOSITORIES = 5;
const FILES = 10;

/** `GET /recall` runs the very queries of a review's recall, and few others. */
async function rowsRead(decisions: number): Promise<number> {
  const sandbox = await startSandbox();
  try {
    const [repo] = await fillInstall(sandbox, { decisions, repositories: REPOSITORIES });
    const query = new URLSearchParams({ repo: repo?.name ?? "" });
    for (let n = 0; n < FILES; n += 1) query.append("paths", filledPath(n));
    const owner = sandbox.as("owner");
    await owner.get("/me");
    const use = await sandbox.databaseUse(async () => {
      const { body } = await owner.fetch(`/api/v1/recall?${query.toString()}`);
      if (body.dropped.shown !== 24 || body.memory.entries.length !== 100) {
        throw new Error("Recall was not full.");
      }
    });
    return use.rowsRead;
  } finally {
    await sandbox.close();
  }
}

export default async function recall(): Promise<Figure[]> {
  const small = await rowsRead(10_000);
  const large = await rowsRead(100_000);
  return [
    { label: "D1 rows read for one review's recall, 10,000 decisions", value: small },
    { label: "The same, 100,000 decisions", value: large },
    { label: "Growth", value: large / small, unit: "times", atMost: 1.2 },
  ];
}
