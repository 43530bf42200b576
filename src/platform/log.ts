/** Ids and counts only: a log line holds no secret and no source code. */
type Fields = Record<string, string | number | boolean | null | undefined>;

export interface Log {
  info(event: string, fields?: Fields): void;
  warn(event: string, fields?: Fields): void;
  error(event: string, error: unknown, fields?: Fields): void;
  /** A log whose every line also carries these fields. */
  with(fields: Fields): Log;
}

/** drizzle puts a failed query's parameters, which can be source code, in its own message. */
function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if ("params" in error && error.cause) return describeError(error.cause);
  return `${error.name}: ${error.message}`;
}

export function createLog(context: Fields = {}): Log {
  function line(level: string, event: string, fields?: Fields): string {
    return JSON.stringify({ level, event, ...context, ...fields });
  }
  return {
    info: (event, fields) => console.log(line("info", event, fields)),
    warn: (event, fields) => console.warn(line("warn", event, fields)),
    error: (event, error, fields) =>
      console.error(line("error", event, { ...fields, error: describeError(error) })),
    with: (fields) => createLog({ ...context, ...fields }),
  };
}
