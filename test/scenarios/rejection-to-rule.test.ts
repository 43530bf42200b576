import { expect, test } from "vitest";
import { z } from "zod";

import { roleOf } from "../../sandbox/model/behaviour/answer.ts";
import { fencedRecords, readTranscript } from "../../sandbox/model/behaviour/transcript.ts";
import type { Pull } from "../../sandbox/scenario/pull.ts";
import type { Repo } from "../../sandbox/scenario/repo.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();

const get = async (path: string, query = {}) => (await sandbox.as("owner").get(path, query)).body;
const post = (path: string, body: object) => sandbox.as("owner").post(path, body);

const WORTH_KEEPING = "Total overflows for large carts";
let filesSoFar = 0;

/** A pull request that draws one finding for each title, and what its reviewer was told. */
async function review(repo: Repo, titles: string[]) {
  const findings = [...titles, WORTH_KEEPING].map((title) => {
    filesSoFar += 1;
    const path = `src/api/file${filesSoFar}.ts`;
    return { path, line: 1, severity: "low", category: "style", title, body: `${title}.` };
  });
  sandbox.model.script({ findings });
  const files = findings.map(({ path }) => [path, `export const here = "${path}";\n`]);
  const pull = await repo.openPull({ files: Object.fromEntries(files) });
  await sandbox.settle();

  const request = sandbox.model.requests.findLast((each) => roleOf(each) === "reviewer");
  const { system, prompt } = readTranscript(request);
  const told = `${system}\n${prompt}`;
  const recalled = fencedRecords(told, "dropped", z.object({ finding: z.string() }));
  return { pull, told, window: recalled.map(({ finding }) => finding) };
}

async function untick(pull: Pull) {
  const [run] = (await get("/runs", pull.ref)).runs;
  const kept = run.findings.filter(({ title }: any) => title === WORTH_KEEPING);
  const findings = kept.map(({ id }: any) => ({ id }));
  expect((await post("/runs/post", { runId: run.id, findings })).status).toBe(200);
  await sandbox.settle();
}

async function thumbDown(pull: Pull) {
  const unwanted = pull.inlineComments().filter(({ body }) => !body.includes(WORTH_KEEPING));
  for (const comment of unwanted) await pull.react(comment, "-1", { user: "writer2" });
  await sandbox.settle({ cron: true });
}

test.each([
  {
    mode: "staged",
    reject: untick,
    titles: ["Missing JSDoc comment", "JSDoc comment is missing here", "Export missing its JSDoc"],
  },
  {
    mode: "auto",
    reject: thumbDown,
    titles: ["Magic string literal", "Another magic string", "String literals should be named"],
  },
])("in $mode mode, a complaint rejected three times becomes a rule", async (story) => {
  const { mode, reject, titles } = story;
  const repo = await sandbox.repo();
  const inRepo = { repo: repo.name };
  await post("/repos/settings", { ...inRepo, mode, shareMemory: false });

  const first = await review(repo, titles.slice(0, 2));
  await reject(first.pull);
  expect((await get("/suggestions", inRepo)).suggestions).toEqual([]);
  const second = await review(repo, titles.slice(2));
  await reject(second.pull);

  expect((await review(repo, [])).window.toSorted()).toEqual(titles.toSorted());
  const calls = sandbox.model.log.length;
  const { suggestions } = await get("/suggestions", inRepo);
  expect(suggestions).toMatchObject([{ count: 3, pullRequests: 2, draft: null }]);
  const [{ signature, findings }] = suggestions;
  const links = [second, first, first].map(({ pull }) => pull.url);
  expect(findings.map(({ url }: any) => url)).toEqual(links);

  const { draft } = (await post("/suggestions/draft", { signature })).body;
  expect((await post("/suggestions/accept", { signature })).status).toBe(200);
  expect(sandbox.model.log).toHaveLength(calls + 1);
  const { teamRules, saved } = await get("/skills", { target: "team" });
  expect(teamRules).toContain(draft.text);
  expect(saved.author.login).toBe("owner");
  expect(saved.message).toContain("from 3 findings");

  const later = await review(repo, titles);
  expect(later.told).toContain(draft.text);
  expect(later.window).toEqual([]);

  await reject(later.pull);
  expect((await get("/suggestions", inRepo)).suggestions).toEqual([]);
  expect((await get("/suggestions/clusters", inRepo)).clusters).toMatchObject([
    { status: "promoted", count: 6, rule: draft.text },
  ]);
  expect((await get("/suggestions/promoted", inRepo)).count).toBe(1);
});
