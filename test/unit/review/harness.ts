import { structuredPatch } from "diff";
import { afterAll, beforeAll, beforeEach } from "vitest";

import { roleOf } from "../../../sandbox/model/behaviour/answer.ts";
import { type StandInModel, startModel } from "../../../sandbox/model/server.ts";
import skill from "../../../skills/global-review.md";
import type { FindingContent } from "../../../src/contract/finding-content.ts";
import { reviewChange } from "../../../src/engine/engine.ts";
import type { EnginePorts, Journal, ReviewInput } from "../../../src/engine/input.ts";
import type { Model } from "../../../src/model/model.ts";
import { anthropicProvider } from "../../../src/model/provider.ts";
import { sharePasses } from "../../../src/platform/code/shared-passes.ts";
import type { CodeSource } from "../../../src/platform/code/source.ts";
import type { ChangedFile } from "../../../src/platform/diff/changed-file.ts";

type Tree = Record<string, string>;

export function changedFile(path: string, before?: string, after?: string): ChangedFile {
  const { hunks } = structuredPatch(path, path, before ?? "", after ?? "", "", "", { context: 3 });
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const range = (start: number, length: number) => `${length ? start : start - 1},${length}`;
  let status: ChangedFile["status"] = before === undefined ? "added" : "modified";
  if (after === undefined) status = "removed";
  return {
    path,
    previousPath: null,
    status,
    additions: lines.filter((line) => line.startsWith("+")).length,
    deletions: lines.filter((line) => line.startsWith("-")).length,
    patch: hunks
      .flatMap((hunk) => [
        `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
        ...hunk.lines,
      ])
      .join("\n"),
    blobSha: null,
  };
}

export function numberedLines(count: number, replaced: Record<number, string> = {}) {
  const lines = Array.from({ length: count }, (_, i) => replaced[i + 1] ?? `step(${i + 1});`);
  return `${lines.join("\n")}\n`;
}

export function finding(fields: Partial<FindingContent> = {}): FindingContent {
  return {
    path: "a.ts",
    line: 1,
    endLine: null,
    quote: "",
    severity: "medium",
    category: "correctness",
    title: "A title",
    body: "A body.",
    suggestion: null,
    confidence: 0.9,
    rationale: "",
    rule: null,
    criticalPath: null,
    replyTo: null,
    ...fields,
  };
}

export function codeOf(tree: Tree): CodeSource & { reads: string[]; passes: { count: number } } {
  const reads: string[] = [];
  const passes = { count: 0 };
  return {
    reads,
    passes,
    async readFile(path) {
      reads.push(path);
      const text = tree[path];
      if (text === undefined) return { kind: "missing" };
      return text.includes("\0") ? { kind: "binary" } : { kind: "text", text };
    },
    listFiles: async () => ({ paths: Object.keys(tree), truncated: false }),
    ...sharePasses(async (visitor) => {
      passes.count += 1;
      for (const [path, text] of Object.entries(tree)) visitor.add(path, Buffer.from(text));
      return { isCut: false };
    }),
  };
}

function memoryJournal(): Journal {
  const stored = new Map<string, string>();
  return {
    async once(key, work) {
      if (!stored.has(key)) stored.set(key, JSON.stringify(await work()));
      return JSON.parse(stored.get(key)!);
    },
  };
}

/** A pull request that turns `base` into `head`, and the ports to review it through. */
export function pullRequest(model: Model, base: Tree, head: Tree) {
  const paths = [...new Set([...Object.keys(base), ...Object.keys(head)])];
  const files = paths
    .filter((path) => base[path] !== head[path])
    .map((path) => changedFile(path, base[path], head[path]));
  const input: ReviewInput = {
    change: {
      title: "A change",
      body: "",
      author: "writer",
      baseRef: "main",
      files,
      totalFiles: files.length,
    },
    guidance: {
      skill,
      library: "",
      libraryOnDemand: false,
      context: "",
      profile: "",
      skippedPaths: [],
      profiledPaths: [],
    },
    effort: "standard",
    models: {
      reviewer: "claude-sonnet-5-6",
      judge: "claude-sonnet-5-6",
      fallback: "claude-opus-5-5",
      maxTokens: 16_000,
    },
    today: "2026-12-25",
    increment: null,
    memory: { forReviewers: "", forJudge: "", entries: [] },
    threads: [],
    earlier: [],
  };
  const code = codeOf(head);
  const ports: EnginePorts = {
    code,
    model,
    journal: memoryJournal(),
    readLibrary: async () => null,
    libraryBudgetChars: 32_000,
  };
  async function review() {
    const outcome = await reviewChange(input, ports);
    if (outcome.kind === "failed") throw new Error(outcome.reason);
    return outcome;
  }
  return { input, ports, code, review, run: () => reviewChange(input, ports) };
}

/** The strict stand-in over HTTP: it rejects a rewritten history, a bad schema or a prefill. */
export function useStandIn() {
  let server: StandInModel;
  beforeAll(async () => {
    server = await startModel();
  });
  beforeEach(() => server.reset());
  afterAll(() => server.close());

  const model: Model = {
    async call(request) {
      const attempt = await anthropicProvider({ apiKey: server.apiKey, baseUrl: server.url })(
        request,
      );
      if (attempt.kind !== "answered") throw new Error(server.log.at(-1)?.error);
      return attempt;
    },
  };
  return {
    model,
    get server() {
      return server;
    },
    /** Each request so far as JSON, or only those made of one role. */
    sent: (role?: string) =>
      server.log
        .filter((call) => !role || roleOf(call.request) === role)
        .map((call) => JSON.stringify(call.request)),
  };
}

export function saying(answer: unknown) {
  const text = typeof answer === "string" ? answer : JSON.stringify(answer);
  return { content: [{ type: "text" as const, text }] };
}
