import { type ErrorAnswer, errorBody } from "./api-error.ts";
import type { Reply, ReplyBlock } from "./reply.ts";

type Event = { type: string } & Record<string, unknown>;

/** `error` ends the answer with an error event, `early` sends only that, and `cut` says nothing. */
export type Breakage = { how: "error" | "early"; error: ErrorAnswer } | { how: "cut" };

function chunks(text: string): string[] {
  return text.match(/.{1,200}/gsu) ?? [];
}

function openingAndDeltas(block: ReplyBlock): [ReplyBlock, Event[]] {
  switch (block.type) {
    case "text":
      return [
        { ...block, text: "" },
        chunks(block.text).map((text) => ({ type: "text_delta", text })),
      ];
    case "thinking":
      return [
        { ...block, signature: "" },
        [{ type: "signature_delta", signature: block.signature }],
      ];
    case "tool_use":
      return [
        { ...block, input: {} },
        chunks(JSON.stringify(block.input)).map((partial_json) => ({
          type: "input_json_delta",
          partial_json,
        })),
      ];
  }
}

function blockEvents(block: ReplyBlock, index: number): Event[] {
  const [opening, deltas] = openingAndDeltas(block);
  return [
    { type: "content_block_start", index, content_block: opening },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

function endingOf(reply: Reply, breakage: Breakage | undefined): Event[] {
  if (breakage) return breakage.how === "cut" ? [] : [errorBody(breakage.error)];
  const { stop_reason, stop_sequence, stop_details, usage } = reply;
  const { cache_creation: _, ...totals } = usage;
  return [
    { type: "message_delta", delta: { stop_reason, stop_sequence, stop_details }, usage: totals },
    { type: "message_stop" },
  ];
}

/** As with the real API, the first event comes at once and the answer when the model has `thought`. */
export function streamResponse(
  reply: Reply,
  breakage: Breakage | undefined,
  thought: Promise<void>,
): Response {
  const usage = { ...reply.usage, output_tokens: 1 };
  const message = { ...reply, content: [], stop_reason: null, stop_details: null, usage };
  const answer: Event[] = [
    { type: "message_start", message },
    { type: "ping" },
    ...reply.content.flatMap(blockEvents),
  ];
  const events = [...(breakage?.how === "early" ? [] : answer), ...endingOf(reply, breakage)];
  const frames = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  async function* body(): AsyncGenerator<Uint8Array> {
    yield Buffer.from(frames.slice(0, 1).join(""));
    await thought;
    yield Buffer.from(frames.slice(1).join(""));
  }
  return new Response(ReadableStream.from(body()), {
    headers: { "content-type": "text/event-stream" },
  });
}
