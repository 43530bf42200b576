// Every npm script starts here, so that a fresh clone needs no set-up step of its own.
import { installMissingDependencies, isCheckout, root } from "./checkout.js";
import { handOver, toolEnvironment } from "./node-runtime.js";

if (isCheckout) {
  installMissingDependencies();
  const [command = "node", ...args] = process.argv.slice(2);
  handOver(command, args, toolEnvironment(root));
} else {
  // An installed package gets here through the build command of wrangler.toml.
  console.error("This package is built already. Its scripts run only in a checkout.");
}
