import { afterAll, afterEach, beforeAll, expect } from "vitest";

import { startSandbox, type Sandbox, type SandboxOptions } from "../../sandbox/sandbox.ts";

const NOT_IMPLEMENTED = 501;

/** Starts one sandbox for the test file, and resets it after each test. */
export function useSandbox(options: Pick<SandboxOptions, "vars"> = {}): Sandbox {
  let started: Sandbox | undefined;

  function current(): Sandbox {
    if (!started) throw new Error("The sandbox is up only inside tests and hooks.");
    return started;
  }

  beforeAll(async () => {
    started = await startSandbox({ vars: options.vars });
  });

  afterEach(async ({ task }) => {
    const sandbox = current();
    const unknownRoutes = sandbox.github.log
      .filter(({ status }) => status === NOT_IMPLEMENTED)
      .map(({ method, path }) => `${method} ${path}`);
    if (task.result?.state === "fail" || unknownRoutes.length > 0) {
      const requests = sandbox.github.log.map((r) => `${r.status} ${r.method} ${r.path}`);
      console.error(`The Worker's log:\n${sandbox.worker.log.text()}`);
      console.error(`Its requests to GitHub:\n${requests.join("\n")}`);
    }
    await sandbox.reset();
    expect(unknownRoutes, "requests to routes that the stand-in GitHub does not know").toEqual([]);
  });

  afterAll(() => started?.close());

  // A file names its sandbox at the top, before any hook has run.
  return new Proxy({} as Sandbox, {
    get(_target, key) {
      const value = Reflect.get(current(), key);
      return typeof value === "function" ? value.bind(current()) : value;
    },
  });
}
