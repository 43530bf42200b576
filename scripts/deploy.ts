import { deploy } from "../src/cli/setup/deploy.ts";
import { openWrangler } from "../src/cli/setup/wrangler.ts";
import { tell } from "../src/cli/terminal.ts";
import { messageOf } from "../src/platform/fault.ts";

try {
  const url = await deploy(openWrangler());
  tell(`Deployed and migrated. To check it: winnow doctor ${url ?? "URL"}`);
} catch (error) {
  tell(messageOf(error));
  process.exitCode = 1;
}
