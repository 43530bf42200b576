import { existsSync, readFileSync } from "node:fs";

import { writeJsonAtomically } from "../state.ts";
import { scriptSchema } from "./script.ts";
import type { StandInModel } from "./server.ts";

/** The script outlasts a restart. Its delay does not, since that is how a run is caught midway. */
export function keepingScript(model: StandInModel, file: string): StandInModel {
  if (existsSync(file)) model.script(scriptSchema.parse(JSON.parse(readFileSync(file, "utf8"))));
  return {
    ...model,
    script(script) {
      model.script(script);
      writeJsonAtomically(file, { ...script, delayMs: undefined });
    },
  };
}
