import Anthropic from "@anthropic-ai/sdk";
import type { Message } from "@anthropic-ai/sdk/resources/messages";

import { type CallFailure, classifyFailure } from "./failure.ts";
import type { ModelRequest } from "./model.ts";

export const ANTHROPIC_URL = "https://api.anthropic.com";

export interface Connection {
  apiKey: string;
  /** Undefined means Anthropic itself. */
  baseUrl: string | undefined;
}

export type Attempt = { kind: "answered"; message: Message } | CallFailure;

interface AttemptOptions {
  signal?: AbortSignal;
  /** Called once, when the answer begins to arrive. */
  onStart?: () => void;
}

/** One request, never repeated and not metered: only `meteredModel` may call it. */
export type Provider = (request: ModelRequest, options?: AttemptOptions) => Promise<Attempt>;

/** The most that `probeRequest` can use. */
export const PROBE_TOKENS = { prompt: 100, output: 1 };

/** The smallest request that still needs the model to run. */
export function probeRequest(model: string): ModelRequest {
  return { model, max_tokens: PROBE_TOKENS.output, messages: [{ role: "user", content: "Hi" }] };
}

export function anthropicProvider({ apiKey, baseUrl = ANTHROPIC_URL }: Connection): Provider {
  // The SDK's own retries would be calls that nothing reserved.
  const client = new Anthropic({ apiKey, baseURL: baseUrl, maxRetries: 0 });
  return async (request, { signal, onStart } = {}) => {
    let arrived: Message | undefined;
    try {
      // Streamed, because the SDK refuses a long answer otherwise and proxies drop idle connections.
      const stream = client.messages.stream(request, { signal });
      stream.on("streamEvent", (event, snapshot) => {
        arrived = snapshot;
        if (event.type === "message_start") onStart?.();
      });
      const { parsed_output: _, ...message } = await stream.finalMessage();
      return { kind: "answered", message };
    } catch (error) {
      return classifyFailure(error, apiKey, request.model, arrived);
    }
  };
}
