import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

import { z } from "zod";

const port = z.int();
const Saved = z.object({
  appSecret: z.string(),
  ports: z.object({ app: port, control: port, github: port, model: port }),
});
type Saved = z.infer<typeof Saved>;

export interface State extends Saved {
  dir: string;
  isNew: boolean;
  isTemporary: boolean;
  /** Records the ports that were taken, for the next start. */
  save(ports: Saved["ports"]): void;
  /** Deletes the folder if it is a temporary one. */
  release(): void;
}

/** A reader that polls for the file never sees half of it. */
export function writeJsonAtomically(file: string, value: unknown): void {
  fs.mkdirSync(dirname(file), { recursive: true });
  const staging = `${file}.${process.pid}.tmp`;
  fs.writeFileSync(staging, `${JSON.stringify(value, null, 2)}\n`);
  fs.renameSync(staging, file);
}

function portIfFree(wanted: number): Promise<number> {
  return new Promise((resolve) => {
    const server = createServer().once("error", () => resolve(0));
    server.listen(wanted, "127.0.0.1", () => server.close(() => resolve(wanted)));
  });
}

/** Without `keptDir`, the state is a temporary folder that goes with the process. */
export async function openState(keptDir: string | undefined): Promise<State> {
  const isTemporary = keptDir === undefined;
  const dir = keptDir ?? fs.mkdtempSync(join(tmpdir(), "winnow-sandbox-"));
  const file = join(dir, "sandbox.json");
  const saved = fs.existsSync(file)
    ? Saved.parse(JSON.parse(fs.readFileSync(file, "utf8")))
    : undefined;
  const appSecret = saved?.appSecret ?? randomBytes(32).toString("hex");
  const ports = { app: 0, control: 0, github: 0, model: 0 };
  // Stored links and cookies name these ports, so each is kept unless something else took it.
  for (const name of Saved.shape.ports.keyof().options) {
    if (saved) ports[name] = await portIfFree(saved.ports[name]);
  }

  function release(): void {
    process.off("exit", release);
    if (isTemporary) fs.rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  }
  process.on("exit", release);

  const save = (taken: Saved["ports"]): void =>
    writeJsonAtomically(file, { appSecret, ports: taken });
  return { dir, isNew: !saved, isTemporary, appSecret, ports, save, release };
}
