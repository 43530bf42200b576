// Locally a Worker and its Durable Objects share one isolate, so this state sees them all.
const running = new Set<{ label: string }>();
let started = 0;

export function noteActivity(): void {
  started += 1;
}

export function activityCount(): number {
  return started;
}

export function runningWork(): string[] {
  return [...running].map(({ label }) => `${label} is running`);
}

export async function whileRunning<T>(label: string, work: () => T | Promise<T>): Promise<T> {
  const task = { label };
  noteActivity();
  running.add(task);
  try {
    return await work();
  } finally {
    running.delete(task);
  }
}

/** Makes what a handler leaves to `waitUntil` count as running work. */
export function watchBackground(context: ExecutionContext): ExecutionContext {
  const waitUntil = context.waitUntil.bind(context);
  context.waitUntil = (promise) => waitUntil(whileRunning("a waitUntil task", () => promise));
  return context;
}
