import type { RunOutput } from "../../../contract/run-output.ts";
import { describeChange } from "../../../engine/describe.ts";
import type { Described } from "../../../engine/outcome.ts";
import { findIssueComment } from "../../../findings/publish/issue-comment.ts";
import { descriptionMarker } from "../../../findings/publish/markers.ts";
import { publishDescription } from "../../../findings/publish/publish-description.ts";
import { renderDescription } from "../../../findings/publish/render-description.ts";
import { audienceOf, publishTarget, sanitiseOptions } from "../../../findings/publish/target.ts";
import { countPostAttempt } from "../../../pulls/runs/store.ts";
import type { VerbDefinition } from "../verb.ts";

export const describe: VerbDefinition<Described, Extract<RunOutput, { verb: "describe" }>> = {
  noun: "description",
  guidance: "describe",
  models: ({ reviewer }) => [reviewer],

  async run({ input }, ports) {
    const result = await describeChange(input, ports);
    return result.kind === "failed" ? result : { kind: "done", result };
  },

  async store(_job, { pull: { commits } }, { description, coverage, shortfall }) {
    const output = { verb: "describe", description, coverage, shortfall, commits } as const;
    return { kind: "storable", output, decisions: [], statements: [] };
  },

  async post(scope, { id: runId, headSha, output }) {
    const target = publishTarget(scope, await countPostAttempt(scope.install.db, runId));
    const { url } = await publishDescription(target, { ...output, runId, headSha });
    return { url, decisions: [], statements: [] };
  },

  async preview(scope, { id: runId, headSha, output }) {
    const options = await sanitiseOptions(audienceOf(scope), output);
    const body = renderDescription({ ...output, runId, headSha }, scope.number, options);
    return { body, comments: [], leftOut: [] };
  },

  async isPosted(target, runId) {
    return (await findIssueComment(target, descriptionMarker(runId))) !== undefined;
  },
};
