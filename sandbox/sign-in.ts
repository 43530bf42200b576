/** The app turned a sign-in or a token down. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

async function refusalOf(response: Response): Promise<Refusal> {
  const text = await response.text();
  const isJson = response.headers.get("content-type")?.includes("json");
  const message: string = (isJson && JSON.parse(text).error?.message) || text;
  return new Refusal(response.status >= 400 ? response.status : 502, message);
}

/** The cookies that a browser would hold for the app. */
class CookieJar {
  readonly #values = new Map<string, string>();

  take(response: Response): void {
    for (const header of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(header) ?? [];
      if (name === undefined) continue;
      if (value && !/;\s*max-age=0\b/i.test(header)) this.#values.set(name, value);
      else this.#values.delete(name);
    }
  }

  header(): string {
    return [...this.#values].map(([name, value]) => `${name}=${value}`).join("; ");
  }
}

async function redirectOf(response: Response): Promise<URL> {
  const location = response.headers.get("location");
  if (location === null) throw await refusalOf(response);
  await response.body?.cancel();
  return new URL(location, response.url);
}

/** Does what a browser does, and returns a value for the `Cookie` header. */
export async function signIn(app: string, user: string): Promise<string> {
  const cookies = new CookieJar();
  const login = await fetch(`${app}/auth/login`, { redirect: "manual" });
  cookies.take(login);

  const authorize = await redirectOf(login);
  // Where GitHub would ask for a password, the stand-in takes this parameter's word.
  authorize.searchParams.set("login", user);
  const consent = await fetch(authorize, { redirect: "manual" });
  if (consent.status === 404)
    throw new Refusal(404, `The stand-in GitHub has no user ${user} who may sign in.`);
  const callback = await redirectOf(consent);

  const headers = { cookie: cookies.header() };
  const answer = await fetch(callback, { redirect: "manual", headers });
  if (answer.status >= 400) throw await refusalOf(answer);
  await answer.body?.cancel();
  cookies.take(answer);
  return cookies.header();
}

export async function createToken(app: string, cookie: string, scopes: string[]): Promise<string> {
  const response = await fetch(`${app}/api/v1/tokens`, {
    method: "POST",
    headers: { cookie, origin: app, "content-type": "application/json" },
    body: JSON.stringify({ name: `sandbox ${crypto.randomUUID().slice(0, 8)}`, scopes }),
  });
  if (!response.ok) throw await refusalOf(response);
  const { token }: { token: string } = JSON.parse(await response.text());
  return token;
}
