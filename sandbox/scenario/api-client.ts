type Query = Record<string, string | number | boolean | undefined>;

// A scenario asserts on an answer's shape, or names the type that it expects.
type Unchecked = ReturnType<typeof JSON.parse>;

export interface Answer<Body = Unchecked> {
  status: number;
  headers: Headers;
  /** Parsed if it is JSON, otherwise the text. */
  body: Body;
}

/** Calls `/api/v1` as a person, an agent or nobody. No status is thrown: a refusal is an answer. */
export class ApiClient {
  readonly #app: string;
  readonly #credentials: () => Promise<Record<string, string>>;

  constructor(app: string, credentials: () => Promise<Record<string, string>>) {
    this.#app = app;
    this.#credentials = credentials;
  }

  get<Body = Unchecked>(path: string, query: Query = {}): Promise<Answer<Body>> {
    const url = new URL(`/api/v1${path}`, this.#app);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    return this.fetch(url.href);
  }

  post<Body = Unchecked>(path: string, body: unknown = {}): Promise<Answer<Body>> {
    const headers = { "content-type": "application/json" };
    return this.fetch(`/api/v1${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  }

  /** Any request to the app, with no prefix added. Its own headers win over the credentials. */
  async fetch<Body = Unchecked>(path: string, init: RequestInit = {}): Promise<Answer<Body>> {
    const headers = new Headers(await this.#credentials());
    new Headers(init.headers).forEach((value, name) => headers.set(name, value));
    const response = await fetch(new URL(path, this.#app), {
      redirect: "manual",
      ...init,
      headers,
    });
    const text = await response.text();
    const isJson = text !== "" && /json\s*(;|$)/.test(response.headers.get("content-type") ?? "");
    const body = isJson ? JSON.parse(text) : text;
    return { status: response.status, headers: response.headers, body };
  }
}
