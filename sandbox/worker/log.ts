import { existsSync, readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { join } from "node:path";

export interface LogLine {
  level: string;
  message: string;
}

const MAX_LINES = 50_000;
const BUNDLE_POSITION = /(?:file:\/\/)?[\w./-]{0,300}\bworker\.js:(\d+):(\d+)/g;

/** What the Worker and workerd print. It outlives a restart. */
export class WorkerLog {
  /** Oldest first. Past 50,000, the older half is dropped. */
  readonly lines: LogLine[] = [];
  /** Hears each line as it is printed. */
  listener: ((line: LogLine) => void) | undefined;
  readonly #sourceMapFile: string;
  #sourceMap: SourceMap | undefined;

  constructor(bundleFolder: string) {
    this.#sourceMapFile = join(bundleFolder, "modules", "worker.js.map");
  }

  add({ level, message }: LogLine): void {
    const line = { level, message: this.withSourcePositions(message) };
    if (this.lines.push(line) > MAX_LINES) this.lines.splice(0, MAX_LINES / 2);
    this.listener?.(line);
  }

  clear(): void {
    this.lines.length = 0;
  }

  text(): string {
    return this.lines.map(({ level, message }) => `[${level}] ${message}`).join("\n");
  }

  /** Turns stack frames of the minified bundle into files and lines of `src/`. */
  withSourcePositions(text: string): string {
    if (!text.includes("worker.js:") || !existsSync(this.#sourceMapFile)) return text;
    this.#sourceMap ??= new SourceMap(JSON.parse(readFileSync(this.#sourceMapFile, "utf8")));
    return text.replace(BUNDLE_POSITION, (position, line: string, column: string) => {
      const origin = this.#sourceMap?.findOrigin(Number(line), Number(column));
      if (!origin || !("fileName" in origin)) return position;
      return `${origin.fileName.replace(/^(\.\.\/)+/, "")}:${origin.lineNumber}`;
    });
  }
}
