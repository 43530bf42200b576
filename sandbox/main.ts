// npm run sandbox -- --ready FILE [--state DIR] [--var NAME=VALUE]…
import { rmSync } from "node:fs";
import { parseArgs } from "node:util";

import { exitWith, fromCaller } from "./command-line.ts";
import { startSandbox } from "./sandbox.ts";
import { writeJsonAtomically } from "./state.ts";

function parseVariable(pair: string): [string, string] {
  const [, name, value] = /^(\w+)=(.*)$/s.exec(pair) ?? [];
  if (name === undefined || value === undefined) {
    throw new Error(`--var takes NAME=VALUE, not "${pair}".`);
  }
  return [name, value];
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      ready: { type: "string" },
      state: { type: "string" },
      var: { type: "string", multiple: true, default: [] },
    },
  });
  const vars = Object.fromEntries(values.var.map(parseVariable));
  const readyFile = values.ready && fromCaller(values.ready);
  // One left by an earlier start would say too soon that this one is up.
  if (readyFile) rmSync(readyFile, { force: true });

  const stateDir = values.state ? fromCaller(values.state) : undefined;
  // So that work which a stop cut off goes on at once.
  const resuming = stateDir && { PROBE_LAPSE_LEASES: "1", PROBE_KEEP_MESSAGES: "1" };
  const sandbox = await startSandbox({ vars: { ...resuming, ...vars }, stateDir });
  sandbox.model.acceptAnyKey();
  sandbox.worker.log.listener = ({ message }) => console.error(message);
  await sandbox.worker.probe("resendKeptMessages");

  const addresses = {
    app: sandbox.url,
    control: sandbox.controlUrl,
    model: sandbox.model.url,
    github: sandbox.github.apiUrl,
  };
  const { webhookSecret } = sandbox.github.credentials;
  if (readyFile) writeJsonAtomically(readyFile, { ...addresses, webhookSecret });
  console.log(`App              ${addresses.app}`);
  console.log(`Control          ${addresses.control}`);
  console.log(`Stand-in GitHub  ${sandbox.github.url}`);
  console.log(`Stand-in model   ${addresses.model}`);
}

// Miniflare itself ends workerd and this process on SIGINT, SIGTERM and SIGHUP.
await main().catch(exitWith);
