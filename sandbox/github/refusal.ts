import type { ContentfulStatusCode } from "hono/utils/http-status";

/** Something that GitHub would not do. The API answers with `status`, a control route with 400. */
export class Refusal extends Error {
  readonly status: ContentfulStatusCode;
  readonly errors: unknown[] | undefined;

  constructor(status: ContentfulStatusCode, message: string, errors?: unknown[]) {
    super(message);
    this.status = status;
    this.errors = errors;
  }
}

export function found<Value>(value: Value | null | undefined, message = "Not Found"): Value {
  if (value === undefined || value === null) throw new Refusal(404, message);
  return value;
}

export function refuseUnless(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Refusal(422, message);
}
