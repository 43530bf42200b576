import Anthropic, { NotFoundError } from "@anthropic-ai/sdk";

import { SECOND } from "../platform/time.ts";
import { classifyFailure } from "./failure.ts";
import { ANTHROPIC_URL, type Connection } from "./provider.ts";

export type Availability =
  | { kind: "available" | "key_rejected" | "unknown_model" }
  | { kind: "unanswered"; detail: string };

/** Asks for the model's description, which tests the key and costs nothing. */
export async function checkAvailability(
  { apiKey, baseUrl = ANTHROPIC_URL }: Connection,
  model: string,
): Promise<Availability> {
  const client = new Anthropic({ apiKey, baseURL: baseUrl, maxRetries: 0, timeout: 20 * SECOND });
  try {
    await client.models.retrieve(model);
    return { kind: "available" };
  } catch (error) {
    if (error instanceof NotFoundError) return { kind: "unknown_model" };
    const { cause, detail } = classifyFailure(error, apiKey, model);
    return cause === "key_rejected" ? { kind: cause } : { kind: "unanswered", detail };
  }
}
