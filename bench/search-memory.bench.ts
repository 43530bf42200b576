import { existsSync, readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { createGzip } from "node:zlib";

import { build } from "esbuild";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { packTar } from "modern-tar/fs";
import { unstable_readConfig } from "wrangler";
import { z } from "zod";

import { serveOnLoopback } from "../sandbox/loopback.ts";
import type { BenchResult, Figure } from "./benchmark.ts";
import { MB, peakIsolateBytes } from "./isolate-memory.ts";

const REPOSITORY_BYTES = 200 * MB;
const CONCURRENT_RUNS = 4;
const TARGET_MB = 100;
const NEEDLE = "needleInTheLastFile";
/** Mostly small files, with a few just under the size past which search skips a file. */
const FILE_SIZES = [...Array<number>(150).fill(6_000), ...Array<number>(20).fill(55_000), 990_000];

const WORK = {
  search: {
    label: "four concurrent searches in 200 MB",
    found: z.object({ matches: z.array(z.unknown()).length(1), stoppedAt: z.null() }),
  },
  context: {
    label: "context for four concurrent reviews from 200 MB",
    found: z.object({ related: z.string().includes(`(defines ${NEEDLE}`) }),
  },
};

/** All of it is text that has to be searched, and the only match is at the very end. */
function makeTarball(bytes: number): Promise<Buffer> {
  const lines = Array.from({ length: 40_000 }, (_, index) => {
    const name = (Math.imul(index + 1, 0x9e3779b1) >>> 0).toString(36);
    return `export const v${name} = compute(${index}, "${name}");\n`;
  });
  const text = Buffer.from(lines.join(""));
  const contents: Buffer[] = [];
  for (let total = 0; total < bytes; total += contents.at(-1)?.length ?? 0) {
    const start = total % 500_000;
    contents.push(
      text.subarray(start, start + (FILE_SIZES[contents.length % FILE_SIZES.length] ?? 0)),
    );
  }
  // The last file is nearly as long as any that is parsed.
  const last = `function ${NEEDLE}() {}\n${lines.slice(0, bytes > MB ? 3700 : 0).join("")}`;
  const files = [...contents, Buffer.from(last)].map((content, index) => ({
    type: "content" as const,
    target: `acme-large-0000000/src/file-${index}.ts`,
    content,
  }));
  return buffer(packTar(files).pipe(createGzip({ level: 1 })));
}

async function startWorker(githubUrl: string): Promise<Miniflare> {
  const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
  const config = unstable_readConfig({ config: here("../wrangler.toml") });
  const { outputFiles } = await build({
    entryPoints: [here("search-memory.workerd.ts")],
    bundle: true,
    write: false,
    format: "esm",
    external: ["node:*"],
  });
  return new Miniflare(
    convertV4MiniflareOptions({
      name: "search",
      cf: false,
      inspectorPort: 0,
      modules: true,
      script: outputFiles[0]?.text ?? "",
      compatibilityDate: config.compatibility_date,
      compatibilityFlags: config.compatibility_flags,
      bindings: { GITHUB_API_URL: githubUrl },
    }),
  );
}

/** A line of Linux's status file for the workerd that this process started last. */
function workerdBytes(field: "VmRSS" | "VmHWM"): number | null {
  const children = `/proc/self/task/${process.pid}/children`;
  if (!existsSync(children)) return null;
  const status = readFileSync(children, "utf8")
    .trim()
    .split(" ")
    .map((pid) => readFileSync(`/proc/${pid}/status`, "utf8"))
    .findLast((text) => text.startsWith("Name:\tworkerd"));
  const kilobytes = new RegExp(`${field}:\\s+(\\d+)`).exec(status ?? "")?.[1];
  return kilobytes ? Number(kilobytes) * 1_024 : null;
}

async function measure(work: keyof typeof WORK, githubUrl: string): Promise<Figure[]> {
  const worker = await startWorker(githubUrl);
  try {
    const run = async (sha: string): Promise<void> => {
      const url = new URL(`/${work}?sha=${sha}&text=${NEEDLE}`, await worker.ready);
      WORK[work].found.parse(await (await fetch(url)).json());
    };
    await run("small");
    const idle = workerdBytes("VmRSS");
    const isolate = await peakIsolateBytes(worker, "search", () =>
      Promise.all(Array.from({ length: CONCURRENT_RUNS }, () => run("large"))),
    );
    const peak = workerdBytes("VmHWM");

    const figure = (label: string, bytes: number): Figure => ({
      label: `${WORK[work].label}: ${label}`,
      value: Math.round(bytes / MB),
      unit: "MB",
      atMost: TARGET_MB,
    });
    return [
      figure("peak heap and buffers", isolate),
      // The process also holds what V8 does not count, such as zlib's state and socket buffers.
      ...(idle && peak ? [figure("peak growth of workerd", peak - idle)] : []),
    ];
  } finally {
    await worker.dispose();
  }
}

export default async function searchMemory(): Promise<BenchResult> {
  const [small, large] = [await makeTarball(1), await makeTarball(REPOSITORY_BYTES)];
  const github = await serveOnLoopback(
    (request) => new Response(request.url.endsWith("/large") ? large : small),
    0,
  );
  try {
    return [...(await measure("search", github.url)), ...(await measure("context", github.url))];
  } finally {
    await github.close();
  }
}
