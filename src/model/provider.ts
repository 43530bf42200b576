import Anthropic from "@anthropic-ai/sdk";
import type { Message } from "@anthropic-ai/sdk/resources/messages";

import { type CallFailure, classifyFailure } from "./failure.ts";
import type { ModelRequest } from "./model.ts";

export const ANTHROPIC_URL = "https://api.anthropic.com";

export interface Connection {
  apiKey: string;
  /** Undefined means Anthropic itself. */
  baseUrl: string | undefined;
  signal?: AbortSignal;
}

export type Attempt = { kind: "answered"; message: Message } | CallFailure;

/** One request, never repeated and not metered: only `meteredModel` may call this. */
export async function attemptCall(connection: Connection, request: ModelRequest): Promise<Attempt> {
  const { apiKey, baseUrl = ANTHROPIC_URL, signal } = connection;
  // The SDK's own retries would be calls that nothing reserved.
  const client = new Anthropic({ apiKey, baseURL: baseUrl, maxRetries: 0 });
  try {
    // Streamed, because the SDK refuses a long answer otherwise and proxies drop idle connections.
    const stream = client.messages.stream(request, { signal });
    const { parsed_output: _, ...message } = await stream.finalMessage();
    return { kind: "answered", message };
  } catch (error) {
    return classifyFailure(error, apiKey, request.model);
  }
}
