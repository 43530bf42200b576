import { digest } from "../../src/platform/text/digest.ts";
import { HOUR, MINUTE } from "../../src/platform/time.ts";
import { now } from "../clock.ts";
import { traitsOf } from "./catalogue.ts";
import { type Prefix, promptSize } from "./prompt.ts";
import type { PromptRequest } from "./request.ts";

/** A breakpoint finds an earlier entry only within this many blocks, its own included. */
const LOOK_BACK = 20;
const LIFETIMES = { "5m": 5 * MINUTE, "1h": HOUR };

export interface PromptUsage {
  input_tokens: number;
  cache_creation_input_tokens: number;
  cache_read_input_tokens: number;
  cache_creation: { ephemeral_5m_input_tokens: number; ephemeral_1h_input_tokens: number };
}

interface Lookup {
  usage: PromptUsage;
  /** Call when the response begins. Until then, simultaneous requests all pay for the write. */
  store(): void;
}

export class PromptCache {
  readonly #entries = new Map<string, { lifetime: number; expiresAt: number }>();

  lookUp(request: PromptRequest, prompt: Prefix[], apiKey: string): Lookup {
    const { model, output_config: config } = request;
    const scope = JSON.stringify([apiKey, model, config?.effort, config?.format]);
    const keyOf = (prefix: Prefix): string => digest(scope, prefix.name);
    const { cacheMinimum } = traitsOf(model);
    const breakpoints = prompt.filter(({ ttl, tokens }) => ttl && tokens >= cacheMinimum);

    const hit = prompt
      .filter((_, index) => prompt.slice(index, index + LOOK_BACK).some(({ ttl }) => ttl))
      .findLast((prefix) => this.#renew(keyOf(prefix)));
    const read = hit?.tokens ?? 0;
    const written = breakpoints.filter(({ tokens }) => tokens > read);
    const cached = written.at(-1)?.tokens ?? read;
    const keptAnHour = written.findLast(({ ttl }) => ttl === "1h")?.tokens ?? read;

    return {
      usage: {
        input_tokens: promptSize(prompt) - cached,
        cache_creation_input_tokens: cached - read,
        cache_read_input_tokens: read,
        cache_creation: {
          ephemeral_5m_input_tokens: cached - keptAnHour,
          ephemeral_1h_input_tokens: keptAnHour - read,
        },
      },
      store: () => {
        for (const prefix of breakpoints) {
          const lifetime = LIFETIMES[prefix.ttl ?? "5m"];
          this.#entries.set(keyOf(prefix), { lifetime, expiresAt: now() + lifetime });
        }
      },
    };
  }

  clear(): void {
    this.#entries.clear();
  }

  #renew(key: string): boolean {
    const entry = this.#entries.get(key);
    if (!entry || entry.expiresAt <= now()) return false;
    entry.expiresAt = now() + entry.lifetime;
    return true;
  }
}
