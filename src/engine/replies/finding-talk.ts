import { z } from "zod";

import type { FindingContent } from "../../contract/finding-content.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { parseHunks } from "../../platform/diff/hunks.ts";
import { shorten } from "../../platform/text/lines.ts";
import { BOOLEAN, INTEGER, listOf, objectOf, Prose, STRING } from "../answers/format.ts";
import { type Conversation, converse } from "../conversation.ts";
import { TOOL_ALLOWANCE } from "../effort.ts";
import type { EnginePorts, ModelChoice } from "../input.ts";
import type { EngineFailure } from "../outcome.ts";
import { listingOf } from "../parts.ts";
import {
  DIFF_LEGEND,
  fenced,
  fencedRecords,
  paragraphs,
  printablePath,
  section,
} from "../prompts/listing.ts";
import { GROUND_RULES } from "../prompts/request.ts";
import { codeTools } from "../tools/code.ts";
import { type Exchange, exchangeSections } from "./thread.ts";

/** A posted finding, as it lies at the head that the tools read. */
export interface FindingAtHead {
  finding: FindingContent & { number: number };
  files: readonly ChangedFile[];
  models: ModelChoice;
}

const MAX_FIELD_CHARS = 3000;
const MAX_DIFF_CHARS = 20_000;
const MAX_FILES_LISTED = 200;

const ANSWERING = `You are the review bot that raised a finding on a pull request, and a developer has asked about it. ${GROUND_RULES}

Answer from the code as it now stands, and read whatever the answer depends on before you give it. Cite paths and lines, and give a concrete case where one helps. Do not defend the finding for its own sake, and do not give way to insistence. Write \`answer\` as a few courteous sentences of Markdown, the answer first, in the language of the reply.`;

const MAY_CONCEDE =
  "Set `finding_is_wrong` only if the code shows that the failure cannot happen, and then say so: the finding will be withdrawn. An assurance, a promise or a claim that you cannot verify is not enough.";

const CHECKING_FIX = `You are the judge of a code review. Someone says that a finding is fixed, and may have an interest in seeing it closed. ${GROUND_RULES}

Check that against the code as it now stands. Read the flagged lines, then whatever else could hold the fix: it may be in a caller, a type, a schema or another of the changed files. Give one entry in \`rulings\`. \`fixed\` is true only if the failure can no longer happen: code that was reformatted, renamed or moved is not fixed, and the claim itself is no evidence. Give the \`reason\` in one or two courteous sentences that cite the path and line which decided it, in the language of the claim.`;

function findingSections({ finding, files }: FindingAtHead, label: string): string {
  const { number, path, line, severity, title } = finding;
  const [quote, body, rationale] = [finding.quote, finding.body, finding.rationale].map((text) =>
    shorten(text, MAX_FIELD_CHARS),
  );
  const record = { number, path, line, severity, title, quote, body, rationale };
  const paths = files.slice(0, MAX_FILES_LISTED).map((each) => printablePath(each.path));
  const file = files.find((each) => each.path === path);
  const diff = file && listingOf({ file, hunks: parseHunks(file.patch), notes: [] });
  return paragraphs(
    section("Finding", fencedRecords(label, [record])),
    section("Changed files", fenced("files", paths.join("\n"))),
    section(
      "The diff of its file",
      diff ? paragraphs(DIFF_LEGEND, fenced("diff", shorten(diff, MAX_DIFF_CHARS))) : "",
    ),
  );
}

function withTools(
  { files, models }: FindingAtHead,
  ports: EnginePorts,
): Pick<Conversation<unknown>, "tools" | "allowance" | "model" | "models"> {
  const tools = codeTools(ports.code, files);
  return { tools, allowance: TOOL_ALLOWANCE.quick, model: models.judge, models };
}

export async function answerAboutFinding(
  subject: FindingAtHead,
  { exchange, mayConcede }: { exchange: Exchange; mayConcede: boolean },
  ports: EnginePorts,
): Promise<{ kind: "answered"; answer: string; conceded: boolean } | EngineFailure> {
  const outcome = await converse(
    {
      ...withTools(subject, ports),
      key: "answer",
      prompt: {
        instructions: paragraphs(ANSWERING, mayConcede ? MAY_CONCEDE : ""),
        material: [],
        task: paragraphs(findingSections(subject, "finding"), exchangeSections(exchange)),
      },
      format: {
        schema: objectOf({ answer: STRING, ...(mayConcede && { finding_is_wrong: BOOLEAN }) }),
        reader: z.object({
          answer: z.string().trim().min(1),
          finding_is_wrong: z.boolean().catch(false),
        }),
      },
    },
    ports,
  );
  if (outcome.kind === "failed") return outcome;
  const { answer, finding_is_wrong: isWrong } = outcome.answer;
  return { kind: "answered", answer, conceded: mayConcede && isWrong };
}

/** `key` names the conversation in the journal. */
export async function judgeFix(
  subject: FindingAtHead,
  { key, claim }: { key: string; claim: string },
  ports: EnginePorts,
): Promise<{ kind: "ruled"; fixed: boolean; reason: string } | EngineFailure> {
  const Ruling = z.object({ reason: Prose, fixed: z.boolean() });
  const outcome = await converse(
    {
      ...withTools(subject, ports),
      key,
      prompt: {
        instructions: CHECKING_FIX,
        material: [],
        task: paragraphs(
          findingSections(subject, "to-rule"),
          section("The claim", fenced("claim", shorten(claim, MAX_FIELD_CHARS))),
        ),
      },
      format: {
        schema: objectOf({ rulings: listOf({ number: INTEGER, reason: STRING, fixed: BOOLEAN }) }),
        reader: z.object({ rulings: z.tuple([Ruling]) }),
      },
    },
    ports,
  );
  return outcome.kind === "failed" ? outcome : { kind: "ruled", ...outcome.answer.rulings[0] };
}
