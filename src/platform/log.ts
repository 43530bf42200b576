import { redact } from "./text/redact.ts";

/** Ids and counts only: a log line holds no secret and no source code. */
type Fields = Record<string, string | number | boolean | null | undefined>;

export interface Log {
  info(event: string, fields?: Fields): void;
  warn(event: string, fields?: Fields): void;
  error(event: string, error: unknown, fields?: Fields): void;
  /** A log whose every line also carries these fields. */
  with(fields: Fields): Log;
}

const MAX_ERROR_CHARACTERS = 1000;

function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // Either can be source code: drizzle's message holds the query's parameters, and a parser's
  // quotes its input.
  if ("params" in error && error.cause) return describeError(error.cause);
  if (error instanceof SyntaxError) return error.name;
  return `${error.name}: ${error.message}`;
}

/** `secrets` are taken out of error messages, which other people's code writes. */
export function createLog(context: Fields = {}, secrets: readonly string[] = []): Log {
  function line(level: string, event: string, fields?: Fields): string {
    return JSON.stringify({ level, event, ...context, ...fields });
  }
  return {
    info: (event, fields) => console.log(line("info", event, fields)),
    warn: (event, fields) => console.warn(line("warn", event, fields)),
    error(event, error, fields) {
      const described = redact(describeError(error), secrets).slice(0, MAX_ERROR_CHARACTERS);
      console.error(line("error", event, { ...fields, error: described }));
    },
    with: (fields) => createLog({ ...context, ...fields }, secrets),
  };
}
