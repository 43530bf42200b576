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

export type Service = "github" | "model";

interface FaultOptions {
  cause?: unknown;
  /** The service that is failing, if the fault is its outage and not this request's own. */
  outage?: Service;
  retryable?: boolean;
  /** Set when the other side said how long to wait. */
  retryAfterSeconds?: number;
}

/** A failure whose message is written for people: it names the cause and holds no secret. */
export class Fault extends Error {
  override readonly name = "Fault";
  readonly code: FaultCode;
  readonly retryable: boolean;
  readonly outage: Service | undefined;
  readonly retryAfterSeconds: number | undefined;

  constructor(code: FaultCode, message: string, options: FaultOptions = {}) {
    super(message, { cause: options.cause });
    this.code = code;
    this.retryAfterSeconds = options.retryAfterSeconds;
    this.outage = options.outage;
    this.retryable =
      options.retryable ?? (options.outage ?? options.retryAfterSeconds) !== undefined;
  }
}

export function isOutage(error: unknown): error is Fault & { outage: Service } {
  return error instanceof Fault && error.outage !== undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
