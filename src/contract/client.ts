import type { z } from "zod";

import { API_PREFIX, type Endpoint, ErrorBody } from "./endpoint.ts";

export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;
  readonly code: string;

  constructor(status: number, error: ErrorBody["error"]) {
    super(error.message);
    this.status = status;
    this.code = error.code;
  }
}

/** Calls an endpoint, and throws `ApiError` when the install refuses. */
export type ApiClient = <Input extends z.ZodObject, Output extends z.ZodType>(
  endpoint: Endpoint<Input, Output>,
  input: z.input<Input>,
  options?: { signal?: AbortSignal },
) => Promise<z.output<Output>>;

/** The path and query of a GET, which also serves as a download link. */
export function pathTo<Input extends z.ZodObject>(
  endpoint: Endpoint<Input>,
  input: z.input<Input>,
): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(input)) {
    for (const item of [value ?? []].flat()) {
      query.append(name, typeof item === "string" ? item : JSON.stringify(item));
    }
  }
  return `${API_PREFIX}${endpoint.path}${query.size > 0 ? `?${query.toString()}` : ""}`;
}

/** In the dashboard `baseUrl` is empty and the browser sends the cookie. */
export function createClient(baseUrl: string, headers: Record<string, string> = {}): ApiClient {
  return async (endpoint, input, options) => {
    const isRead = endpoint.method === "GET";
    const path = isRead ? pathTo(endpoint, input) : API_PREFIX + endpoint.path;
    const response = await fetch(baseUrl + path, {
      method: endpoint.method,
      headers: isRead ? headers : { ...headers, "content-type": "application/json" },
      body: isRead ? undefined : JSON.stringify(input),
      signal: options?.signal,
    });
    // A proxy in front of the install answers with a page of its own.
    const body: unknown = await response.json().catch(() => undefined);
    if (response.ok && body !== undefined) return endpoint.output.parse(body);
    const message = `${endpoint.path} answered HTTP ${response.status}, but not as Winnow does.`;
    const error = ErrorBody.safeParse(body).data?.error ?? { code: "unexpected", message };
    throw new ApiError(response.status, error);
  };
}
