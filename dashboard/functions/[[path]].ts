interface PagesContext {
  request: Request;
  env: { WINNOW: { fetch: (request: Request) => Promise<Response> } };
}

/**
 * Pages runs this for the paths in public/_routes.json. The request keeps the Pages address, so the
 * Worker checks `Origin` against that address and has GitHub call back to it.
 */
export function onRequest({ request, env }: PagesContext): Promise<Response> {
  return env.WINNOW.fetch(request);
}
