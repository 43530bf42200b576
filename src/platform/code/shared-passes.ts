import { setTimeout as sleep } from "node:timers/promises";

import { collectMatches } from "./matches.ts";
import type { CodeSource, FileVisitor, Scan } from "./source.ts";

function allOf(visitors: readonly FileVisitor[]): FileVisitor {
  return {
    wants: (path) => visitors.some((visitor) => visitor.wants(path)),
    isFull: () => visitors.every((visitor) => visitor.isFull()),
    add(path, bytes) {
      for (const visitor of visitors) if (visitor.wants(path)) visitor.add(path, bytes);
    },
  };
}

/**
 * Runs one pass at a time, so that memory does not multiply, and gives each pass every visitor that
 * is waiting. `pass` may hand over files that are not wanted.
 */
export function sharePasses(pass: Scan): Pick<CodeSource, "search" | "scan"> {
  let running: Promise<unknown> = Promise.resolve();
  let next: { visitors: FileVisitor[]; ended: ReturnType<Scan> } | null = null;

  async function passAfter(previous: Promise<unknown>, visitors: FileVisitor[]): ReturnType<Scan> {
    // The pause lets the other tool calls of a turn join.
    await Promise.allSettled([previous, sleep(0)]);
    next = null;
    return pass(allOf(visitors));
  }

  const scan: Scan = (visitor) => {
    if (!next) {
      const visitors: FileVisitor[] = [];
      next = { visitors, ended: passAfter(running, visitors) };
      running = next.ended;
    }
    next.visitors.push(visitor);
    return next.ended;
  };

  return {
    scan,
    async search(query) {
      const collector = collectMatches(query);
      return collector.result((await scan(collector)).isCut);
    },
  };
}
