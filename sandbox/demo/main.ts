// `npm start`: the same as `winnow demo`.
import { Command } from "commander";

import { define } from "../../src/cli/commands/demo.ts";
import { exitWith, fromCaller } from "../command-line.ts";

const command = new Command("npm start --");
define(command);
process.chdir(fromCaller("."));
await command.parseAsync().catch(exitWith);
