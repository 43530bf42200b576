import { isRepositoryPath } from "../../platform/code/paths.ts";
import { claudeRules } from "./claude-rules.ts";
import { coderabbit } from "./coderabbit.ts";
import { copilotInstructions } from "./copilot.ts";
import { cursorRules } from "./cursor-rules.ts";
import { type Format, loadPlain } from "./format.ts";
import { prAgent } from "./pr-agent.ts";
import { skill } from "./skill.ts";
import { winnowRules } from "./winnow-rules.ts";
import { winnowConfig, winnowPolicy } from "./winnow.ts";

function plain(kind: Format["kind"], path: RegExp): Format {
  return { kind, path, load: loadPlain };
}

/** Where scopes are equally near, an earlier format is given its room first. */
export const FORMATS: Format[] = [
  winnowConfig,
  winnowPolicy,
  winnowRules,
  plain("rules_file", /^(?:\.claude\/)?review\.md$/i),
  plain("rules_file", /^(?:(?<folder>.+)\/)?\.cursor\/bugbot\.md$/i),
  plain("rules_file", /^\.github\/copilot-instructions\.md$/i),
  copilotInstructions,
  coderabbit,
  prAgent,
  plain("rules_file", /^(?:(?<folder>.+)\/)?\.greptile\/rules\.md$/i),
  plain("rules_file", /^\.gemini\/styleguide\.md$/i),
  plain("rules_file", /^best_practices\.md$/i),
  claudeRules,
  plain("agent_file", /^(?:(?<folder>.+?)\/)??(?:agents|(?:\.claude\/)?claude)\.md$/i),
  cursorRules,
  plain("agent_file", /^(?:(?<folder>.+)\/)?\.cursorrules$/i),
  skill,
];

/** For the files that a repository names under `sources.include`. */
export const INCLUDED: Format = plain("rules_file", /^/);

/** What every format's path ends in. It spares most files of a large tree a test for each format. */
const ENDING = /\.(?:mdc?|ya?ml|toml|cursorrules)$/i;

const LOOKALIKES: [RegExp, string][] = [
  [
    /^(?:\.winnow\/config\.(?!toml$)\w+|\.?winnow\.(?:toml|ya?ml|json))$/i,
    "The config file is .winnow/config.toml.",
  ],
  [/^\.github\/instructions\/.+\.md$/i, "Its name does not end in .instructions.md."],
  [/(?:^|\/)\.cursor\/rules\/.+\.md$/i, "Its name does not end in .mdc."],
  [/(?:^|\/)BUGBOT\.md$/, "It is not in a .cursor folder."],
  [/\/REVIEW\.md$/, "It is not at the root."],
  [
    /(?:^|\/)(?:greptile|\.greptile\/(?:config|files))\.json$/,
    "Of Greptile's files, only rules.md is read.",
  ],
];

export function formatOf(path: string): Format | undefined {
  const isPossible = ENDING.test(path) && isRepositoryPath(path);
  return isPossible ? FORMATS.find((format) => format.path.test(path)) : undefined;
}

/** Why a file that looks like guidance is not read. */
export function lookalikeReason(path: string): string | undefined {
  return LOOKALIKES.find(([pattern]) => pattern.test(path))?.[1];
}
