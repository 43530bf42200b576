import Anthropic from "@anthropic-ai/sdk";
import { afterAll, beforeEach, describe, expect, it } from "vitest";

import { startModel } from "../../../sandbox/model/server.ts";

const standIn = await startModel();
afterAll(() => standIn.close());
beforeEach(() => standIn.reset());

const client = new Anthropic({ apiKey: standIn.apiKey, baseURL: standIn.url, maxRetries: 0 });
const marked = (text: string) => ({ type: "text", text, cache_control: { type: "ephemeral" } });
const user = (content: unknown) => ({ role: "user", content });
const base = { model: "claude-sonnet-5-6", max_tokens: 1000, messages: [user("Hello")] };
const LONG = "word ".repeat(1000);

function send(changes: object = {}, content: any[] = [{ type: "text", text: "Hi" }]) {
  standIn.enqueue({ content });
  return client.messages.create({ ...base, ...changes } as any);
}

const object = (properties: object, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});
const output = (schema: object) => ({ output_config: { format: { type: "json_schema", schema } } });
const many = (count: number, schema: object) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`p${index}`, schema]));
const tool = (name: string) => ({ name, input_schema: object({}), strict: true });

describe("answers", () => {
  it("streams the same message that it sends whole", async () => {
    const content: any[] = [
      { type: "text", text: "漢🧪\n".repeat(150) },
      { type: "tool_use", name: "read", input: { path: "a".repeat(500) } },
    ];
    const whole = await send({}, content);
    standIn.enqueue({ content });
    const streamed = await client.messages.stream(base as any).finalMessage();

    for (const message of [whole, streamed]) {
      expect(message.content).toMatchObject([{ type: "thinking" }, ...content]);
      expect(message).toMatchObject({ stop_reason: "tool_use", usage: standIn.log[0]!.usage! });
    }
  });

  it("breaks off at max_tokens", async () => {
    const message = await send({ max_tokens: 42 }, [{ type: "text", text: LONG }]);
    expect(message).toMatchObject({ stop_reason: "max_tokens", usage: { output_tokens: 42 } });
    expect(message.content[1]).toMatchObject({ text: LONG.slice(0, 40) });
  });

  it("meters a call that fails after taking effect, and no other failure", async () => {
    standIn.faults.add({ status: 529, times: 1 });
    standIn.faults.add({ status: 529, times: 1, afterEffect: true });
    standIn.enqueue({ content: [], stopReason: "max_tokens" });
    const call = () => client.messages.stream(base as any).finalMessage();
    await expect(call()).rejects.toMatchObject({ status: 529 });
    await expect(call()).rejects.toMatchObject({ status: undefined, type: "overloaded_error" });
    expect(standIn.log).toMatchObject([
      { usage: null },
      { usage: { output_tokens: 32 }, broken: true },
    ]);
  });

  it("counts tokens and describes models", async () => {
    const { model, messages } = base as any;
    const { input_tokens } = await client.messages.countTokens({ model, messages });
    expect((await send()).usage.input_tokens).toBe(input_tokens);
    expect(await client.models.retrieve("claude-haiku-4-5")).toMatchObject({ max_tokens: 64_000 });
    await expect(client.models.retrieve("claude-next")).rejects.toMatchObject({ status: 404 });
  });
});

describe("rejections", () => {
  it("wants a bearer key that it knows, and this API version", async () => {
    const status = async (headers: Record<string, string>) =>
      (await fetch(`${standIn.url}/v1/models/claude-sonnet-5-6`, { headers })).status;
    const version = { "anthropic-version": "2026-10-21" };
    const authorization = "Bearer other-key";
    expect(await status({ ...version, "x-api-key": standIn.apiKey })).toBe(401);
    expect(await status({ ...version, authorization })).toBe(401);
    standIn.acceptKey("other-key");
    expect(await status({ ...version, authorization })).toBe(200);
    expect(await status({ "anthropic-version": "2023-06-01", authorization })).toBe(400);
  });

  it.each([
    ["temperature", { temperature: 0 }],
    ["tool_choice", { tools: [tool("a")], tool_choice: { type: "any" } }],
    ["prefill", { messages: [user("Hello"), { role: "assistant", content: "{" }] }],
    ["thinking", { thinking: { type: "disabled" } }],
    ["effort", { model: "claude-haiku-4-5", output_config: { effort: "low" } }],
    ["claude-next", { model: "claude-next" }],
    ["max_tokens", { model: "claude-haiku-4-5", max_tokens: 64_001, stream: true }],
    ["too long", { model: "claude-haiku-4-5", system: "漢".repeat(200_001) }],
    ["non-whitespace", { messages: [user(" ")] }],
    ["surrogate", { messages: [user("🧪".slice(0, 1))] }],
    ["tools.0.name", { tools: [tool("read file")] }],
    [
      "maximum of 4",
      { system: ["a", "b", "c", "d"].map(marked), cache_control: { type: "ephemeral" } },
    ],
    ["additionalProperties", output(object({ a: { type: "array", items: { type: "object" } } }))],
    ["minimum", output(object({ a: { anyOf: [{ type: "integer", minimum: 1 }] } }))],
    ["minItems", output({ type: "array", minItems: 2 })],
    ["oneOf", output({ oneOf: [] })],
    ["recursion", output(object({ a: { $ref: "#" } }))],
    ["external", output({ $ref: "other.json" })],
    ["25 optional", output(object(many(25, { type: "string" }), []))],
    ["17 union", output(object(many(17, { type: ["string", "null"] })))],
    ["21 strict", { tools: Object.keys(many(21, {})).map(tool) }],
  ])("names the fault: %s", async (named, changes) => {
    await expect(send(changes)).rejects.toThrow(named);
    expect(standIn.log[0]!.usage).toBeNull();
  });

  it("allows a property that is named like a keyword", async () => {
    await send(output(object({ minimum: { type: "integer" } })));
    expect(standIn.log[0]!.status).toBe(200);
  });

  it("holds a tool loop to complete answers and an unedited history", async () => {
    const { content } = await send({}, [{ type: "tool_use", name: "read", input: {} }]);
    const result = { type: "tool_result", tool_use_id: (content[1] as any).id, content: "text" };
    const loop = (answer: unknown, first: unknown = "Hello", echo = content) => ({
      messages: [user(first), { role: "assistant", content: echo }, user(answer)],
    });

    await expect(send(loop("Go on", "Hello", content.slice(0, 1)))).rejects.toThrow("final block");
    await expect(send(loop("Go on"))).rejects.toThrow("without a tool_result");
    await expect(send(loop([marked("Note"), result]))).rejects.toThrow("before any text");
    await expect(send(loop([result, result]))).rejects.toThrow("answers no tool_use");
    await expect(send(loop([result], "Edited"))).rejects.toThrow("signature");
    await expect(send({ ...loop([result]), system: "New" })).rejects.toThrow("signature");
    await expect(send(loop([result], "Hello", content.slice(1)))).rejects.toThrow("dropped");
    expect((await send(loop([result], [marked("Hello")]))).stop_reason).toBe("end_turn");
  });
});

describe("the cache", () => {
  const cached = { system: [marked(LONG)] };
  async function readAndWritten(changes: object) {
    const { usage } = await send(changes);
    return [usage.cache_read_input_tokens, usage.cache_creation_input_tokens];
  }

  it("reads an exact prefix, for one model, effort and schema", async () => {
    const [, size] = await readAndWritten(cached);
    expect(size).toBeGreaterThan(1250);
    expect(await readAndWritten({ ...cached, messages: [user("Other")] })).toEqual([size, 0]);
    for (const change of [
      { system: [marked(`${LONG}.`)] },
      { tools: [tool("a")] },
      { model: "claude-opus-5-6" },
      { output_config: { effort: "low" } },
      output(object({})),
    ]) {
      expect((await readAndWritten({ ...cached, ...change }))[0]).toBe(0);
    }
  });

  it("skips a prefix under the model's minimum", async () => {
    expect(await readAndWritten({ ...cached, model: "claude-haiku-4-5" })).toEqual([0, 0]);
  });

  it("looks back 20 blocks from a breakpoint", async () => {
    const [, size] = await readAndWritten(cached);
    const after = (count: number, text: string) => ({
      system: LONG,
      messages: [user(Array.from({ length: count }, () => ({ type: "text", text })))],
      cache_control: { type: "ephemeral" },
    });
    expect((await readAndWritten(after(19, "a")))[0]).toBe(size);
    expect((await readAndWritten(after(20, "b")))[0]).toBe(0);
  });
});
