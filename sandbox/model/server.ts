import { setTimeout as sleep } from "node:timers/promises";

import type { MessageCreateParamsBase } from "@anthropic-ai/sdk/resources/messages";

import { messageOf } from "../../src/platform/fault.ts";
import { createFaultList, type FaultList } from "../faults.ts";
import { serveOnLoopback } from "../loopback.ts";
import { type ErrorAnswer, errorResponse, Rejection } from "./api-error.ts";
import { answer } from "./behaviour/answer.ts";
import { PromptCache } from "./cache.ts";
import { describeModel } from "./catalogue.ts";
import { type Breakage, streamResponse } from "./event-stream.ts";
import { promptSize } from "./prompt.ts";
import { type Answer, buildReply, type Reply, type Usage } from "./reply.ts";
import {
  acceptCountRequest,
  acceptMessageRequest,
  bearerKey,
  checkHeaders,
} from "./request-rules.ts";
import type { ModelScript } from "./script.ts";

const API_KEY = "sk-ant-stand-in-0000000000000000";
const MAX_REQUEST_BYTES = 32_000_000;

/** A one-off answer. Without `content` or `stopReason`, the usual one is given. */
export interface RawAnswer extends Partial<Answer> {
  /** Reported in place of what was counted. */
  usage?: Partial<Usage>;
  /** Turns the request away, unmetered. A spend limit is status 429 with its `errorCode`. */
  error?: ErrorAnswer;
  /** The call is metered, and then its stream breaks. */
  breakage?: Breakage;
}

/** One `POST /v1/messages`, listed when it arrives. */
export interface ModelCall {
  request: MessageCreateParamsBase;
  /** What was metered. Null for a request that was turned away. */
  usage: Usage | null;
  /** What a metered call was answered, whether or not all of it arrived. */
  reply?: Reply;
  status: number;
  apiKey: string;
  /** True when the call was metered but its answer broke off before the final usage. */
  broken: boolean;
  /** Why it was turned away. */
  error?: string;
}

export interface StandInModel {
  url: string;
  apiKey: string;
  log: ModelCall[];
  faults: FaultList;
  /** Replaces the script. */
  script(script: ModelScript): void;
  /** Each answers one valid request, in order. */
  enqueue(...answers: RawAnswer[]): void;
  acceptKey(key: string): void;
  /** For a caller in another process, which has the address but not the key. */
  acceptAnyKey(): void;
  /** Forgets the script, queued answers, faults, accepted keys, the cache and the log. */
  reset(): void;
  close(): Promise<void>;
}

interface State {
  log: ModelCall[];
  faults: FaultList;
  cache: PromptCache;
  /** Null accepts any. */
  keys: Set<string> | null;
  queued: RawAnswer[];
  script: ModelScript;
}

async function bodyOf(http: Request): Promise<unknown> {
  const text = await http.text();
  if (Buffer.byteLength(text) > MAX_REQUEST_BYTES) throw new Rejection("Request too large", 413);
  try {
    return JSON.parse(text);
  } catch {
    throw new Rejection("The request body is not valid JSON");
  }
}

function rejectionOf(error: unknown): ErrorAnswer {
  if (error instanceof Rejection) return { status: error.status, message: error.message };
  return { status: 500, message: `The stand-in model crashed: ${messageOf(error)}` };
}

function turnAway(call: ModelCall, error: ErrorAnswer): Response {
  call.status = error.status;
  call.error = error.message;
  return errorResponse(error);
}

async function think(delayMs: number | undefined): Promise<void> {
  // Unreferenced, so that a long delay does not keep a closed sandbox's process alive.
  if (delayMs) await sleep(delayMs, undefined, { ref: false });
}

async function answerCall(state: State, http: Request, call: ModelCall): Promise<Response> {
  checkHeaders(http.headers, state.keys);
  const fault = state.faults.take("POST", "/v1/messages");
  if (fault && !fault.afterEffect) return turnAway(call, fault);
  const { request, prompt } = acceptMessageRequest(call.request);
  // A probe has room for one token, so no queued answer is meant for it.
  const raw = (request.max_tokens > 1 && state.queued.shift()) || {};
  if (raw.error) return turnAway(call, raw.error);

  const breakage: Breakage | undefined = fault ? { how: "error", error: fault } : raw.breakage;
  const { content = [], refusalCategory } = raw;
  // An answer that an error ends never got to its limit, and is billed for what it streamed.
  const endsSooner = breakage?.how === "error" && raw.stopReason === "max_tokens";
  const stopReason = endsSooner ? "end_turn" : raw.stopReason;
  const natural = content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn";
  const given: Answer =
    raw.content || stopReason
      ? { content, stopReason: stopReason ?? natural, refusalCategory }
      : answer(call.request, state.script);
  const cached = state.cache.lookUp(request, prompt, call.apiKey);
  const reply = buildReply(request, prompt, given, cached.usage);
  call.usage = breakage?.how === "early" ? null : Object.assign(reply.usage, raw.usage);
  call.reply = reply;
  call.broken = breakage !== undefined;

  const thought = think(state.script.delayMs).then(() => cached.store());
  if (request.stream) return streamResponse(reply, breakage, thought);
  await thought;
  if (!breakage) return Response.json(reply);
  return turnAway(call, breakage.how === "cut" ? { status: 502 } : breakage.error);
}

async function createMessage(state: State, http: Request): Promise<Response> {
  // Logged as sent. Nothing reads it as this type until `acceptMessageRequest` has passed it.
  const request = (await bodyOf(http)) as MessageCreateParamsBase;
  const apiKey = bearerKey(http.headers);
  const call: ModelCall = { request, usage: null, status: 200, apiKey, broken: false };
  state.log.push(call);
  return answerCall(state, http, call).catch((error) => turnAway(call, rejectionOf(error)));
}

async function route(state: State, http: Request): Promise<Response> {
  const { pathname } = new URL(http.url);
  const target = `${http.method} ${pathname}`;
  if (target === "POST /v1/messages") return createMessage(state, http);

  checkHeaders(http.headers, state.keys);
  const fault = state.faults.take(http.method, pathname);
  if (fault) return errorResponse(fault);
  if (target === "POST /v1/messages/count_tokens") {
    return Response.json({ input_tokens: promptSize(acceptCountRequest(await bodyOf(http))) });
  }
  const model = /^GET \/v1\/models\/([^/]+)$/.exec(target)?.[1];
  if (model) return Response.json(describeModel(model));
  throw new Rejection(`The stand-in model has no route ${target}`, 404);
}

/** A stand-in for Anthropic's Messages API. It runs no model: see `behaviour/`. */
export async function startModel(options: { port?: number } = {}): Promise<StandInModel> {
  const state: State = {
    log: [],
    faults: createFaultList(),
    cache: new PromptCache(),
    keys: new Set([API_KEY]),
    queued: [],
    script: {},
  };
  const server = await serveOnLoopback(
    (http) => route(state, http).catch((error) => errorResponse(rejectionOf(error))),
    options.port,
  );
  return {
    url: server.url,
    apiKey: API_KEY,
    log: state.log,
    faults: state.faults,
    script(script) {
      state.script = script;
    },
    enqueue(...answers) {
      state.queued.push(...answers);
    },
    acceptKey(key) {
      state.keys?.add(key);
    },
    acceptAnyKey() {
      state.keys = null;
    },
    reset() {
      Object.assign(state, { keys: new Set([API_KEY]), queued: [], script: {} });
      state.log.length = 0;
      state.faults.clear();
      state.cache.clear();
    },
    close: () => server.close(),
  };
}
