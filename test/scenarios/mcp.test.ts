import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";

import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();

const REVISIONS = {
  "2026-07-28": { mode: { pin: "2026-07-28" } },
  "2025-11-25": { mode: "legacy" },
} as const;

async function connect(revision: keyof typeof REVISIONS, user: string, scopes: string[]) {
  const headers = { authorization: `Bearer ${await sandbox.token(user, scopes)}` };
  const options = { versionNegotiation: REVISIONS[revision] };
  const client = new Client({ name: "test", version: "1" }, options);
  const url = new URL("/mcp", sandbox.url);
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
  onTestFinished(() => client.close());
  return client;
}

test.each(["2026-07-28", "2025-11-25"] as const)(
  "the official client lists and calls every tool on revision %s",
  async (revision) => {
    const rules = "## docs/**\nWrap prose.\n\n## src/**\nKeep money in cents.\n";
    const repository = await sandbox.repo({ files: { ".winnow/rules.md": rules } });
    const repo = repository.name;
    const pull = await repository.openPull({ files: { "src/a.ts": "eval(input);\n" } });
    await sandbox.settle();
    const client = await connect(revision, "writer2", ["reviews:write", "repos:write"]);
    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    const { tools } = await client.listTools();

    const called = new Set<string>();
    async function call(name: string, input: object = {}): Promise<any> {
      called.add(name);
      const result = await client.callTool({ name, arguments: { ...input } });
      expect(result.isError, JSON.stringify(result.content)).toBeFalsy();
      return result.structuredContent;
    }

    expect((await call("list_repos")).repos).toContainEqual(expect.objectContaining({ repo }));
    expect(await call("update_repo_settings", { repo, maxFindings: 5 })).toMatchObject({
      maxFindings: 5,
    });

    const { markdown } = await call("get_knowledge", { repo });
    const edited = markdown.replace("## Rules\n", "## Rules\n\n### Time\n\nStore UTC.\n");
    expect((await call("replace_knowledge", { repo, markdown: edited })).markdown).toContain("UTC");

    const text = "The gateway validates every amount.";
    const { learning } = await call("add_learning", { repo, text, scope: "src" });
    const rated = await call("rate_learning", { repo, id: learning.id, rating: "up" });
    expect([learning.status, rated.learning.status]).toEqual(["candidate", "candidate"]);
    expect((await call("list_learnings", { repo })).learnings).toMatchObject([{ text }]);
    expect((await call("get_guidance", { repo, paths: ["src/b.ts"] })).learnings).toEqual([]);

    const person = sandbox.as("writer");
    await person.post("/learnings/feedback", { repo, id: learning.id, rating: "up" });
    await person.post("/skills/rules", { target: "team", text: "Name every timeout." });
    const guidance = await call("get_guidance", { repo, paths: ["src/b.ts"] });
    expect(guidance.learnings).toMatchObject([{ text }]);
    expect(guidance.teamRules).toContain("Name every timeout.");
    expect(guidance.context).toMatch(/money in cents[^]*Store UTC/);
    expect(guidance.context).not.toContain("Wrap prose");

    const { runId } = await call("trigger_review", pull.ref);
    await sandbox.settle();
    expect((await call("get_review", pull.ref)).runs[0]).toMatchObject({
      id: runId,
      status: "staged",
    });
    expect((await call("list_findings", pull.ref)).findings).toMatchObject([{ label: "F1" }]);
    const verdict = await call("rate_finding", { ...pull.ref, finding: "F1", rating: "up" });
    expect(verdict.finding.label).toBe("F1");

    expect(called).toEqual(new Set(tools.map(({ name }) => name)));
    expect(called.size).toBe(12);
  },
);

test.each(["2026-07-28", "2025-11-25"] as const)(
  "an agent finds its findings by branch, briefly or in full, on revision %s",
  async (revision) => {
    const repository = await sandbox.repo();
    const repo = repository.name;
    const names = ["a", "b", "c", "d", "e"];
    const files = Object.fromEntries(names.map((name) => [`src/${name}.ts`, `eval(${name});\n`]));
    const pull = await repository.openPull({ branch: "fix/cart", files });
    await sandbox.settle();
    const client = await connect(revision, "writer2", ["reviews:write"]);
    await client.listTools();
    const call = (name: string, input: object): Promise<any> =>
      client.callTool({ name, arguments: { repo, ...input } });

    const brief = await call("get_review", { branch: "fix/cart" });
    expect(brief.structuredContent.findings).toHaveLength(5);
    expect(brief.content[0].text.length).toBeLessThan(4000);
    const full = await call("get_review", { branch: "fix/cart", detail: "full" });
    const route = await sandbox.as("writer2").get("/pulls", pull.ref);
    expect(full.structuredContent).toEqual(route.body);

    const rating = { branch: "fix/cart", finding: "F2", rating: "up" };
    expect((await call("rate_finding", rating)).structuredContent.finding.number).toBe(pull.number);
    const missing = await call("list_findings", { branch: "nowhere" });
    expect(missing.content[0].text).toContain("no pull request from the branch nowhere");
    expect((await call("get_review", { branch: "fix/cart", number: 1 })).isError).toBe(true);

    await sandbox.as("owner").post("/findings/dismiss", { ...pull.ref, finding: "F5" });
    const named = { repo, branch: "fix/cart", number: "" };
    const { messages } = await client.getPrompt({ name: "fix_findings", arguments: named });
    const labels = JSON.stringify(messages).match(/F\d(?= \()/g);
    expect(labels).toEqual(["F1", "F2", "F3", "F4"]);
  },
);

test("a tool is refused as its operation is, with the cause", async () => {
  const { name: repo } = await sandbox.repo();
  await sandbox.settle();
  async function refusal(scopes: string[], name: string, input: Record<string, unknown>) {
    const client = await connect("2026-07-28", "writer", scopes);
    const result = await client.callTool({ name, arguments: input });
    expect(result.isError).toBe(true);
    return JSON.stringify(result.content);
  }
  expect(await refusal(["read"], "add_learning", { repo, text: "A." })).toContain("reviews:write");
  expect(await refusal(["read"], "get_knowledge", { repo: "acme/none" })).toContain("not_found");
  expect(await refusal(["read"], "get_knowledge", { repo: "none" })).toContain("owner/name");
  const gate = { repo, gate: "off" };
  expect(await refusal(["repos:write"], "update_repo_settings", gate)).toContain("admin");
});

test("it takes a token and no cookie, and no call from another origin", async () => {
  const agent = sandbox.as({ token: await sandbox.token("writer", ["read"]) });
  const post = { method: "POST", body: "{}" };
  expect((await sandbox.as(null).fetch("/mcp", post)).status).toBe(401);
  expect((await sandbox.as("writer").fetch("/mcp", post)).status).toBe(401);
  const foreign = { ...post, headers: { origin: "https://elsewhere.example" } };
  expect((await agent.fetch("/mcp", foreign)).status).toBe(403);
  expect((await agent.fetch("/mcp")).status).toBe(405);
});
