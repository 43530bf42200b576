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

export function formatOf(path: string): Format | undefined {
  return FORMATS.find((format) => format.path.test(path));
}
