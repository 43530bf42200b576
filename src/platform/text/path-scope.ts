import { isRepositoryPath } from "../code/paths.ts";
import { Fault } from "../fault.ts";

/** The folder and file names of a path. None for the scope that covers everything. */
export function namesOf(path: string | null): string[] {
  return path?.normalize("NFC").split("/").filter(Boolean) ?? [];
}

/** How many leading names two paths have in common. */
export function sharedDepth(a: readonly string[], b: readonly string[]): number {
  const parting = a.findIndex((name, index) => name !== b[index]);
  return parting === -1 ? a.length : parting;
}

/** By whole names in any letter case: `src/pay` covers `src/Pay/card.ts`, and not `src/payroll.ts`. */
export function covers(scope: string | null, path: string): boolean {
  const names = namesOf(scope?.toLowerCase() ?? null);
  return sharedDepth(names, namesOf(path.toLowerCase())) === names.length;
}

export function isSameScope(a: string | null, b: string | null): boolean {
  return covers(a, b ?? "") && covers(b, a ?? "");
}

/** The deepest folder that holds all the files. Null if that is the root. */
export function sharedFolder(paths: readonly string[]): string | null {
  const [first = [], ...others] = paths.map((path) => namesOf(path).slice(0, -1));
  const depth = Math.min(first.length, ...others.map((other) => sharedDepth(first, other)));
  return first.slice(0, depth).join("/") || null;
}

/** As in `src/api, src/ui`, `src/api src/ui` or `src/{api,ui}`. As one path, these cover nothing. */
export function namesSeveral(scope: string): boolean {
  const [root = ""] = namesOf(scope);
  return /[,;|]| and /u.test(scope) || (scope.includes("/") && scope.includes(` ${root}/`));
}

/** A scope as people write one: `./src`, `/src/`, `src/**` and `src\pay` all name a prefix. */
export function checkedScope(written: string | null): string | null {
  const scope = (written ?? "")
    .trim()
    .replaceAll("\\", "/")
    .replace(/^\.?\/|^\.$/, "")
    .replace(/(^|\/)(?:\*\*\/)?\*{1,2}$/, "$1");
  if (scope === "") return null;
  if (namesSeveral(scope)) {
    throw new Fault(
      "invalid",
      "A learning's scope is one folder or file. Add the learning once for each, or name the folder that holds them all.",
    );
  }
  if (!scope.includes("*") && isRepositoryPath(scope.replace(/\/$/, ""))) return scope;
  throw new Fault(
    "invalid",
    "A learning's scope is a folder or file of the repository, such as `src/billing`, with no wildcard or `..`.",
  );
}
