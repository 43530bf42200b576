const ERROR_TYPES: Record<number, string> = {
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  504: "timeout_error",
  529: "overloaded_error",
};

export interface ErrorAnswer {
  status: number;
  message?: string;
  /** `enforced_spend_limit_reached`, say. */
  errorCode?: string;
  headers?: Record<string, string>;
}

/** Thrown for a request that the real API would turn away. */
export class Rejection extends Error {
  readonly status: number;

  constructor(message: string, status = 400) {
    super(message);
    this.status = status;
  }
}

export function errorBody({ status, message, errorCode }: ErrorAnswer): {
  type: "error";
  error: object;
  request_id: string;
} {
  const error = {
    type: ERROR_TYPES[status] ?? (status >= 500 ? "api_error" : "invalid_request_error"),
    message: message ?? "The stand-in model was told to fail.",
    details: errorCode === undefined ? undefined : { error_code: errorCode },
  };
  return { type: "error", error, request_id: `req_${crypto.randomUUID()}` };
}

/** What a caller in an unsupported region gets. It comes from the edge, in a shape of its own. */
const UNSUPPORTED_REGION = { type: "forbidden", message: "Request not allowed" };

export function errorResponse(answer: ErrorAnswer): Response {
  if (answer.status === 403 && answer.message === UNSUPPORTED_REGION.message) {
    return Response.json({ error: UNSUPPORTED_REGION }, { status: 403 });
  }
  return Response.json(errorBody(answer), { status: answer.status, headers: answer.headers });
}
