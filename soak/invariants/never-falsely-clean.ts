import { z } from "zod";

import { roleOf } from "../../sandbox/model/behaviour/answer.ts";
import { readTranscript } from "../../sandbox/model/behaviour/transcript.ts";
import type { ModelCall } from "../../sandbox/model/server.ts";
import { BLOCKING_BUG, stampsIn } from "../code.ts";
import type { Evidence } from "../evidence.ts";

type PullEvidence = Evidence["pulls"][number];

const Pass = z.object({ conclusion: z.literal("success"), head_sha: z.string().optional() });

/** The file versions that a reviewer was shown in a conversation that it answered in full. */
function stampsReviewed({ request, reply, broken }: ModelCall): string[] {
  const isAnswer = reply?.content.some(
    (block) => block.type === "text" && block.text.includes('"assessment"'),
  );
  if (broken || !isAnswer || reply?.stop_reason !== "end_turn" || roleOf(request) !== "reviewer")
    return [];
  return stampsIn(readTranscript(request).prompt);
}

function unreadFiles(files: Record<string, string>, reviewed: ReadonlySet<string>): string[] {
  return Object.entries(files)
    .filter(([, text]) => !stampsIn(text).every((stamp) => reviewed.has(stamp)))
    .map(([path]) => path);
}

/** Going by the requests, since a pass that was later taken back still allowed a merge. */
function passedHeads({ world, githubRequests }: Evidence, { story }: PullEvidence): string[] {
  const passes = githubRequests.flatMap(({ path, body }) => {
    const { data } = Pass.safeParse(body);
    return data ? (data.head_sha ?? path.split("/").at(-1)) : [];
  });
  return [...story.heads.keys()].filter((sha) => {
    const checks = world.sandbox.github.read.checkRuns({ repo: story.repo.name, sha });
    return passes.includes(sha) || checks.some(({ id }) => passes.includes(String(id)));
  });
}

function falsePasses(
  evidence: Evidence,
  pull: PullEvidence,
  reviewed: ReadonlySet<string>,
): string[] {
  const { heads, disputed } = pull.story;
  return passedHeads(evidence, pull).flatMap((sha) => {
    const files = heads.get(sha) ?? {};
    const blocking = Object.keys(files).filter(
      (path) => files[path]?.includes(BLOCKING_BUG) && !disputed.has(path),
    );
    return [
      ...unreadFiles(files, reviewed).map((path) => `the gate passed ${sha} with ${path} unread`),
      ...blocking.map((path) => `the gate passed ${sha} with a critical fault in ${path}`),
    ];
  });
}

function falseReviews(
  { story, runs, posts }: PullEvidence,
  reviewed: ReadonlySet<string>,
): string[] {
  return runs.flatMap(({ id, head_sha }) => {
    const review = posts.find(({ marker }) => marker === `review:${id}`);
    if (!review || review.body.includes("This review is partial")) return [];
    return unreadFiles(story.heads.get(head_sha ?? "") ?? {}, reviewed).map(
      (path) => `review ${id} left ${path} unread, and does not say that it is partial`,
    );
  });
}

export function neverFalselyClean(evidence: Evidence): string[] {
  const reviewed = new Set(evidence.modelCalls.flatMap(stampsReviewed));
  return evidence.pulls.flatMap((pull) =>
    [...falsePasses(evidence, pull, reviewed), ...falseReviews(pull, reviewed)].map(
      (breach) => `${pull.name}: ${breach}.`,
    ),
  );
}
