import type { ReactNode } from "react";

import { shortPath } from "./format.ts";

/** A place in a list. A long path is shortened, and whole in its tooltip. */
export function FilePath({ path, line = null }: { path: string; line?: number | null }): ReactNode {
  const short = shortPath(path);
  return (
    <span className="mono" title={short === path ? undefined : path}>
      {line === null ? short : `${short}:${line}`}
    </span>
  );
}
