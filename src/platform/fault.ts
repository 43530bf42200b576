export type FaultCode =
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "not_found"
  | "conflict"
  /** The pull request is merged or closed. */
  | "not_open"
  | "too_large"
  | "over_budget"
  | "rate_limited"
  /** GitHub or the model provider failed. */
  | "upstream"
  /** Only the operator can mend it. */
  | "misconfigured";

interface FaultOptions {
  cause?: unknown;
  retryable?: boolean;
  /** Set when the other side said how long to wait. */
  retryAfterSeconds?: number;
}

/** A failure whose message is written for people: it names the cause and holds no secret. */
export class Fault extends Error {
  override readonly name = "Fault";
  readonly code: FaultCode;
  readonly retryable: boolean;
  readonly retryAfterSeconds: number | undefined;

  constructor(code: FaultCode, message: string, options: FaultOptions = {}) {
    super(message, { cause: options.cause });
    this.code = code;
    this.retryAfterSeconds = options.retryAfterSeconds;
    this.retryable = options.retryable ?? options.retryAfterSeconds !== undefined;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
