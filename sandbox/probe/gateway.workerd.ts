// Every fetch of the Worker in the sandbox passes through here.
export default {
  fetch(request, env) {
    const { origin } = new URL(request.url);
    if (env.ALLOWED_ORIGINS.includes(origin)) return fetch(request);
    const refusal = `The sandbox refused a request to ${origin}: it is not a stand-in.`;
    console.error(refusal);
    throw new Error(refusal);
  },
} satisfies ExportedHandler<{ ALLOWED_ORIGINS: string[] }>;
