import { z } from "zod";

import { ApiError } from "../../src/contract/client.ts";
import { formatCount, humanize, plural } from "./format.ts";

const UNITS: Record<string, string> = { string: "character", array: "item" };

function amountOf(origin: string, bound: number | bigint): string {
  const unit = UNITS[origin];
  return unit ? plural(Number(bound), unit) : formatCount(Number(bound));
}

/** zod's own words for these are a programmer's. A schema's own message comes before them. */
export const plainMessages: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "too_big") return `Enter at most ${amountOf(issue.origin, issue.maximum)}.`;
  if (issue.code === "too_small") {
    const bound = issue.inclusive === false ? "more than" : "at least";
    return `Enter ${bound} ${amountOf(issue.origin, issue.minimum)}.`;
  }
  if (issue.code !== "invalid_type") return undefined;
  if (issue.expected === "int") return "Enter a whole number.";
  return issue.expected === "number" ? "Enter a number, such as 12 or 0.5." : undefined;
};

interface Request {
  schema: z.ZodType;
  input: object;
}

function about(key: string, problem: string): string {
  const words = key.replaceAll(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  const label = humanize(words).replace(/^Api/, "API");
  return /^(?:is|must) /.test(problem) ? `${label} ${problem}` : `${label}: ${problem}`;
}

function wordsFor({ status, code, message }: ApiError, { schema, input }: Request): string {
  if (status === 401) return "Your sign-in had ended, so this was not done. Try it again.";
  if (code === "unexpected")
    return `Winnow did not answer (HTTP ${status}). Try again in a moment.`;
  const issue =
    status === 400 && schema.safeParse(input, { error: plainMessages }).error?.issues[0];
  if (issue && issue.path.length === 1) return about(String(issue.path[0]), issue.message);

  const [prefix = "", key = ""] = /^(\w+): /.exec(message) ?? [];
  if (!(key in input)) return message;
  if (status === 409 && key === "revision") {
    return "Someone saved first, so nothing was changed. This now shows their revision: look at it, then try again.";
  }
  return about(key, message.slice(prefix.length));
}

/** The API words its errors for a programmer, and a browser says only "Failed to fetch". */
export function forPeople(cause: unknown, request: Request): unknown {
  if (cause instanceof ApiError) {
    return new ApiError(cause.status, { code: cause.code, message: wordsFor(cause, request) });
  }
  if (cause instanceof TypeError) {
    return new Error("Winnow cannot be reached. Check your connection.", { cause });
  }
  if (cause instanceof z.ZodError) {
    return new Error("Winnow was updated after this page loaded. Reload the page.", { cause });
  }
  return cause;
}
