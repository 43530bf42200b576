import { type Sandbox, startSandbox } from "../sandbox/sandbox.ts";
import type { BenchResult, Figure } from "./benchmark.ts";

// Times the preview, which is a review's guidance step and nothing else, in workerd. Each
// sample is the first large request of a newly started Worker, at a commit that it has not seen.

const SAMPLES = 3;
const TARGET_MS = 200;
const PATHS = Array.from({ length: 100 }, (_, n) => `services/s${n * 70}/src/file${n}.ts`);
const SENTENCE = "Amounts are integer cents, and every query names the tenant that it reads.\n";

function rulesFile(): string {
  let text = "";
  for (let n = 0; text.length < 999_000; n += 1) {
    text += `## services/s${n}/**/*.{ts,tsx}\n\n- ${SENTENCE}- ${SENTENCE}\n`;
  }
  return text;
}

function libraryFiles(): { path: string; text: string }[] {
  return Array.from({ length: 500 }, (_, n) => ({
    path: `skill-${n}/SKILL.md`,
    text: `---\nname: skill-${n}\ndescription: For TypeScript. ${SENTENCE}---\n${SENTENCE.repeat(60)}`,
  }));
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

async function preview(
  sandbox: Sandbox,
  repo: string,
  expectedKind: string,
): Promise<{ ms: number; requests: number }> {
  sandbox.github.log.length = 0;
  const start = performance.now();
  const { body } = await sandbox
    .as("owner")
    .post<{ given?: { kind: string }[] }>("/guidance/preview", {
      repo,
      paths: PATHS,
      branch: "main",
    });
  const ms = performance.now() - start;
  if (!body.given?.some(({ kind }) => kind === expectedKind)) {
    throw new Error(`No ${expectedKind} was given: ${JSON.stringify(body)}`);
  }
  return { ms, requests: sandbox.github.log.length };
}

async function measure(
  sandbox: Sandbox,
  label: string,
  files: Record<string, string>,
  kind: string,
): Promise<Figure[]> {
  const cold: number[] = [];
  const warm: number[] = [];
  const requests: number[] = [];
  for (let sample = 0; sample < SAMPLES; sample += 1) {
    const [first, bare, large] = [
      await sandbox.repo(),
      await sandbox.repo(),
      await sandbox.repo({ files }),
    ];
    await sandbox.settle();
    await sandbox.restart();
    await preview(sandbox, first.name, "skill");
    for (const added of [cold, warm]) {
      const without = await preview(sandbox, bare.name, "skill");
      const loaded = await preview(sandbox, large.name, kind);
      added.push(loaded.ms - without.ms);
      if (added === warm) requests.push(loaded.requests);
    }
  }
  const time = { unit: "ms", atMost: TARGET_MS };
  return [
    { label: `${label}: added at a new commit`, value: median(cold), ...time },
    { label: `${label}: added at a commit seen before`, value: median(warm), ...time },
    { label: `${label}: GitHub requests at that commit`, value: Math.max(...requests), atMost: 1 },
  ];
}

/** 500 packages of 100 files, whose listing GitHub cuts, each with guidance of its own. */
function monorepoFiles(): Record<string, string> {
  const files: Record<string, string> = {
    "REVIEW.md": SENTENCE,
    ".winnow/config.toml": "agentFiles = true",
  };
  for (let n = 0; n < 50_000; n += 1) {
    const folder = `packages/service-${String(n % 500).padStart(3, "0")}`;
    const name = n < 500 ? "AGENTS.md" : `src/features/checkout/handlers/handler-${n}.ts`;
    files[`${folder}/${name}`] = n < 500 ? `The rule of ${folder}.` : "export {};\n";
  }
  return files;
}

async function monorepoRequests(sandbox: Sandbox): Promise<Figure[]> {
  const repo = await sandbox.repo({ files: monorepoFiles() });
  await sandbox.settle();
  async function requestsOfReview(name: string): Promise<number> {
    sandbox.github.log.length = 0;
    await repo.openPull({ files: { [`packages/service-499/${name}.ts`]: "charge();\n" } });
    await sandbox.settle();
    if (!JSON.stringify(sandbox.model.requests.at(-1)).includes("rule of packages/service-499")) {
      throw new Error("The review was not given the guidance of the last package.");
    }
    return sandbox.github.log.length;
  }
  const [first, warm] = [await requestsOfReview("first"), await requestsOfReview("warm")];
  await repo.commit({ "README.md": "Moves the base." });
  const label = "50,000 files: GitHub requests of a review";
  return [
    { label: `${label}, the first`, value: first },
    { label: `${label} at a commit seen before`, value: warm, atMost: 20 },
    { label: `${label} at the next commit`, value: await requestsOfReview("moved") },
  ];
}

export default async function guidance(): Promise<BenchResult> {
  const sandbox = await startSandbox();
  try {
    await sandbox.as("owner").post("/library", { files: libraryFiles() });
    const config = (loading: string): Record<string, string> => ({
      ".winnow/config.toml": `[skills]\nenabled = true\nloading = "${loading}"`,
    });
    return [
      ...(await measure(
        sandbox,
        "1 MB of rules",
        { ".winnow/rules.md": rulesFile() },
        "rules_file",
      )),
      ...(await measure(sandbox, "500 skills inline", config("inline"), "library")),
      ...(await measure(sandbox, "500 skills on demand", config("on_demand"), "library")),
      ...(await monorepoRequests(sandbox)),
    ];
  } finally {
    await sandbox.close();
  }
}
