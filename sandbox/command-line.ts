import { resolve } from "node:path";

/** npm runs scripts in the package's folder, and says in INIT_CWD where it was called. */
export function fromCaller(path: string): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}

export function exitWith(error: unknown): never {
  console.error(error instanceof Error ? error.message : String(error));
  process.exit(1);
}
