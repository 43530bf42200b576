// npm runs `prepare`, and not `prepack`, when it installs this package from git. It also runs it
// after installing a checkout's own dependencies, where a build would only delay `npm start`.
import { realpathSync } from "node:fs";

import { root } from "./checkout.js";
import { handOver } from "./node-runtime.js";

const project = process.env.npm_config_local_prefix ?? root;

if (realpathSync(project) !== realpathSync(root)) {
  handOver(process.execPath, ["bin/launch.js", "node", "scripts/build-package.ts"], process.env);
}
