import type { FindingContent } from "../../contract/finding-content.ts";
import type { Effort } from "../../contract/vocabulary.ts";
import { TOOL_ALLOWANCE } from "../effort.ts";
import type { PromptGuidance, ReviewInput } from "../input.ts";
import type { LoadedDiffs } from "../reading.ts";
import { changeOverview, threadsSection } from "./change.ts";
import { fencedRecords, paragraphs, section } from "./listing.ts";
import { GROUND_RULES } from "./request.ts";
import { surroundingsSections } from "./surroundings.ts";

const MAX_RAISED_SHOWN = 60;

const HOW_TO_LOOK = `The diff shows each changed function whole where there was room, so read nothing that is already in view. First work out every suspicion from what you have. If none depends on code that you cannot see, answer at once. Otherwise ask for all of it in one turn: every read and search side by side. Read the function that you need, not its file, and give a search the \`context_lines\` that spare a read after it. Then answer. Take a further turn only when a result leaves a likely bug unsettled.`;

const OUTPUT_CONTRACT = `# Output contract

Whatever the text above says about files to write, commands to run or formats, your final message is one JSON object, \`review.json\`. The author reads it: be plain and specific, with no praise or filler.

\`comments\` has one entry for each distinct problem, worst first, and is empty if there is none.
- \`path\`, \`line\`, \`end_line\`: the fewest lines that show the problem, numbered as at the head, changed lines if possible. \`end_line\` is null for one line; both are null for a whole file.
- \`quote\`: exactly those lines, whole, without the number prefix. A comment whose quote is not at the head is discarded, so for removed code quote the nearest line that remains.
- \`severity\`: critical (exploitable, loses data or takes the service down), high (wrong in ordinary use), medium (wrong in a plausible edge case), low (real but minor), nit (polish).
- \`category\`: security only for a weakness that someone could exploit; rules for a broken team rule.
- \`title\`: the fault, in under 12 words. \`body\`: what triggers it, what goes wrong and the fix, in up to four sentences of Markdown.
- \`suggestion\`: code that replaces exactly the quoted lines, with their indentation and no neighbouring line. Null unless committing it alone fixes the problem.
- \`rationale\`: the evidence. Cite every place that it rests on as \`path:line\` or \`path:from-to\`, with the path from the root: a second reviewer is shown just those lines. Say that something is missing or undefined only after a read or search confirmed it.
- \`confidence\`: from 0 to 1, that the problem is real.
- \`rule\`: the team rule broken, quoted. \`critical_path\`: the glob of the profile's critical path concerned. \`reply_to\`: the id of the existing thread that this belongs in. Each is otherwise null.

\`assessment\`: one sentence on the change's overall risk. \`explainer\`: what it does, in up to three. \`analysis\`: what you checked and what you could not. None of these repeats a comment.`;

export interface Role {
  name: string;
  brief: string;
}

const PANEL: Role[] = [
  {
    name: "correctness",
    brief:
      "Trace each changed behaviour from its callers to its effects. Look for wrong logic and boundaries, callers broken by a changed contract, unhandled failures, races, leaks, unsafe migrations, and work that grows with the data.",
  },
  {
    name: "security",
    brief:
      "This is a defensive review for the code's owners. Follow each input that an outsider controls to where it is used. Look for injection, missing authentication, ownership or tenant checks, exposed secrets or personal data, unsafe paths, URLs and deserialisation, misused cryptography, and widened permissions in CI or infrastructure. Name the input, the route it takes and the harm; write no exploit.",
  },
  {
    name: "docs and best practices",
    brief:
      "Look for broken team rules, documentation, comments and examples that the change makes false, risky new behaviour with no test, tests that cannot fail, and code that rebuilds what the repository already has. Cite the rule or the existing code each time.",
  },
];

/** Null stands for the single reviewer, who covers everything. */
export function rolesFor(effort: Effort): (Role | null)[] {
  return effort === "deep" ? PANEL : [null];
}

export function reviewerInstructions(guidance: PromptGuidance): string {
  return paragraphs(
    `You review a pull request for the team that owns this repository. ${GROUND_RULES}`,
    guidance.skill,
    guidance.library,
    guidance.context,
    guidance.language ?? "",
    OUTPUT_CONTRACT,
  );
}

export function reviewerOverview(input: ReviewInput, loaded: LoadedDiffs): string {
  return paragraphs(
    input.effort === "quick" ? "" : input.guidance.profile,
    input.memory.forReviewers,
    changeOverview(input, loaded),
    surroundingsSections(input.surroundings),
    threadsSection(input.threads),
  );
}

interface Assignment {
  role: Role | null;
  isSplit: boolean;
  /** What the part's first reader raised. */
  raised: readonly FindingContent[];
}

export function reviewerTask(input: ReviewInput, { role, isSplit, raised }: Assignment): string {
  const known = raised
    .slice(0, MAX_RAISED_SHOWN)
    .map(({ path, line, severity, category, title }) => ({
      path,
      line,
      severity,
      category,
      title,
    }));
  const subject = input.effort === "quick" ? "this small change" : "the diff";
  const task = paragraphs(
    `Review ${subject}. ${HOW_TO_LOOK} You have at most ${TOOL_ALLOWANCE[input.effort]} tool calls.`,
    input.increment
      ? "This is a later round: the diff holds only what is new since the last review. Comment on that, and on what it breaks."
      : "",
    isSplit ? "Other reviewers have the other parts. Comment only on what this part causes." : "",
    role
      ? `You are one of a panel of three; leave the other subjects to the others. Your role: ${role.name}. ${role.brief}`
      : "",
  );
  return paragraphs(
    known.length === 0
      ? ""
      : section(
          "Already raised",
          `Repeat one only if it is more serious than it says.\n\n${fencedRecords("raised", known)}`,
        ),
    section("Your task", task),
  );
}
