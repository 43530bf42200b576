import { z } from "zod";

import { ApiError } from "../../src/contract/client.ts";
import { humanize } from "./format.ts";

const LEADING_KEY = /^([a-z]\w*): (?=((?:is|must) )?)/;

function labelOf(key: string): string {
  return humanize(key.replaceAll(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)).replace(
    /^Api/,
    "API",
  );
}

function wordsFor({ status, code, message }: ApiError, input: object): string {
  if (status === 401) return "Your sign-in had ended, so this was not done. Try it again.";
  if (code === "unexpected")
    return `Winnow did not answer (HTTP ${status}). Try again in a moment.`;
  const [prefix = "", key = "", verb] = LEADING_KEY.exec(message) ?? [];
  if (!(key in input)) return message;
  return `${labelOf(key)}${verb ? " " : ": "}${message.slice(prefix.length)}`;
}

/** The API words its errors for a programmer, and a browser says only "Failed to fetch". */
export function forPeople(cause: unknown, input: object): unknown {
  if (cause instanceof ApiError) {
    return new ApiError(cause.status, { code: cause.code, message: wordsFor(cause, input) });
  }
  if (cause instanceof TypeError) {
    return new Error("Winnow cannot be reached. Check your connection.", { cause });
  }
  if (cause instanceof z.ZodError) {
    return new Error("Winnow was updated after this page loaded. Reload the page.", { cause });
  }
  return cause;
}
