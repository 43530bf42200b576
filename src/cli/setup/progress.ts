import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { z } from "zod";

import { Registration } from "../../github/registration.ts";
import { Fault } from "../../platform/fault.ts";
import { configFolder, writePrivateFile } from "../login-file.ts";

const Saved = z.object({
  githubUrl: z.string().optional(),
  githubApiUrl: z.string().optional(),
  /** GitHub has made the App, and this fetches its credentials, once and within the hour. */
  manifestCode: z.string().optional(),
  /** GitHub will not show these again, so they stay here until Cloudflare has them. */
  unstoredSecrets: z.record(z.string(), z.string()).optional(),
  app: Registration.optional(),
});
type Saved = z.infer<typeof Saved>;

/** What a later run cannot find out by asking Cloudflare. One file for each install. */
export class Progress {
  readonly path: string;
  saved: Saved = {};

  constructor(accountId: string, worker: string) {
    this.path = join(configFolder(), `setup-${accountId}-${worker}.json`);
    if (!existsSync(this.path)) return;
    try {
      this.saved = Saved.parse(JSON.parse(readFileSync(this.path, "utf8")));
    } catch {
      // The parser's own message could quote a secret.
      throw new Fault("invalid", `${this.path} cannot be read. Mend it, or move it away.`);
    }
  }

  /** Undefined removes a key. */
  save(changes: Saved): void {
    this.saved = { ...this.saved, ...changes };
    writePrivateFile(this.path, `${JSON.stringify(this.saved, null, 2)}\n`);
  }
}
