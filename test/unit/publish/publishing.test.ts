import { describe, expect, test } from "vitest";

import type { Pull } from "../../../sandbox/scenario/pull.ts";
import { findingNumberIn, reviewMarker } from "../../../src/findings/publish/markers.ts";
import type { ReviewPost } from "../../../src/findings/publish/posts.ts";
import { publishDescription } from "../../../src/findings/publish/publish-description.ts";
import { publishNotice } from "../../../src/findings/publish/publish-notice.ts";
import { publishReview } from "../../../src/findings/publish/publish-review.ts";
import type { PublishTarget } from "../../../src/findings/publish/target.ts";
import { pacedWrites } from "../../../src/findings/publish/write-pace.ts";
import { useRepository } from "../code/stand-in-github.ts";
import { liveContent } from "./live-content.ts";
import { changedFile, coverage, finding, reviewPost } from "./posts.ts";

const { github, client, repo, requests } = await useRepository({ "README.md": "Shop\n" });
const RETRY = { isRetry: true };
const PATCH = "@@ -0,0 +1,3 @@\n+a\n+b\n+c";

function openPull() {
  return repo.openPull({ files: { "a.ts": "a\nb\nc\n" } });
}

function targetOf(pull: Pull, changes: Partial<PublishTarget> = {}): PublishTarget {
  const defaults = { style: "inline" as const, secrets: [], isRetry: false };
  return { client, number: pull.number, beforeWrite: async () => {}, ...defaults, ...changes };
}

function publish(pull: Pull, post: Partial<ReviewPost>, target: Partial<PublishTarget> = {}) {
  const files = [changedFile("a.ts", PATCH)];
  const whole = reviewPost({ headSha: pull.headSha, files, ...post });
  return publishReview(targetOf(pull, target), whole);
}

function failNextPost(path: string, status: number, afterEffect = false) {
  github.faults.add({ method: "POST", path, status, times: 1, afterEffect });
}

/** A pull request whose first round started the threads of F1 and F2. */
async function withThreads() {
  const pull = await openPull();
  const findings = [finding(), finding({ number: 2, line: 2 })];
  const { comments } = await publish(pull, { runId: "run-0", findings });
  return { pull, first: comments[0]!.threadId, second: comments[1]!.threadId };
}

test("each write but the first waits its turn, and the lease is checked after the wait", async () => {
  const steps: string[] = [];
  const beforeWrite = pacedWrites(0.02, async () => void steps.push("lease"));
  for (let write = 0; write < 2; write += 1) {
    queueMicrotask(() => steps.push("meanwhile"));
    await beforeWrite();
  }
  expect(steps).toEqual(["lease", "meanwhile", "meanwhile", "lease"]);
});

describe("an inline review", () => {
  test("takes one write and one read, and its receipt names each finding's comment", async () => {
    const pull = await openPull();
    const findings = [finding({ endLine: 2, suggestion: "z" }), finding({ number: 2, line: 9 })];
    const receipt = await publish(pull, { findings });

    expect(requests()).toEqual(["POST /pulls/N/reviews", "GET /pulls/N/reviews/N/comments"]);
    expect(pull.reviews()).toMatchObject([{ state: "COMMENTED", commitId: pull.headSha }]);
    const [comment] = pull.inlineComments();
    expect(comment).toMatchObject({ startLine: 1, line: 2 });
    expect(comment!.body).toContain("```suggestion\nz\n```");
    expect(findingNumberIn(comment!.body)).toBe(1);
    expect(receipt).toEqual({
      url: expect.stringContaining(pull.url),
      comments: [{ number: 1, commentId: comment!.id, threadId: comment!.id }],
      leftOut: [],
    });
  });

  test.each([502, 422])(
    "that is stored and then answered with %i is not repeated",
    async (status) => {
      const pull = await openPull();
      const post = { findings: [finding()] };
      failNextPost("/reviews$", status, true);
      const receipt = await publish(pull, post).catch(() => publish(pull, post, RETRY));
      expect(pull.reviews()).toHaveLength(1);
      expect(receipt.comments).toMatchObject([{ commentId: pull.inlineComments()[0]!.id }]);
    },
  );

  test("that was stored is in a retry's receipt, even if its findings are now out of date", async () => {
    const pull = await openPull();
    const receipt = await publish(pull, { reviewedSince: "abc1234", findings: [finding()] });
    expect(await publish(pull, { reviewedSince: "abc1234" }, RETRY)).toEqual(receipt);
  });

  test("answers a person even when nothing is new", async () => {
    const pull = await openPull();
    await publish(pull, { reviewedSince: "abc1234", answersPerson: true });
    expect(pull.reviews()).toMatchObject([{ body: expect.stringContaining("No new findings") }]);
  });

  test("survives a leftover pending review and a refused anchor together", async () => {
    const pull = await openPull();
    await github.actions.review({ ...pull.ref, user: "winnow[bot]", event: "PENDING" });
    await github.actions.review({ ...pull.ref, user: "writer2", event: "PENDING" });
    const files = [changedFile("a.ts", "@@ -0,0 +50,1 @@\n+not in the real diff")];
    const receipt = await publish(pull, { files, findings: [finding({ line: 50 })] });

    expect(receipt.comments).toEqual([]);
    expect(pull.reviews()[0]!.body).toContain("The loop skips the last item.");
    const pending = github.read.reviews(pull.ref).filter(({ state }) => state === "PENDING");
    expect(pending).toMatchObject([{ user: "writer2" }]);
  });

  test("that GitHub refuses even without comments is a fault", async () => {
    const pull = await openPull();
    github.faults.add({ method: "POST", status: 422, path: "/reviews$", times: 9 });
    await expect(publish(pull, { findings: [finding()] })).rejects.toMatchObject({ status: 422 });
    expect(requests().filter((line) => line.startsWith("POST"))).toHaveLength(2);
  });

  test("that is too long loses whole findings, least severe first, and a retry knows which", async () => {
    const pull = await openPull();
    const body = `${"word ".repeat(76)}😀\n\n\`\`\`ts\nopen(😀`;
    const findings = Array.from({ length: 200 }, (_, index) =>
      finding({ number: index + 1, line: null, body, severity: index < 150 ? "nit" : "high" }),
    );
    const receipt = await publish(pull, { findings });

    const posted = pull.reviews()[0]!.body;
    const kept = 200 - receipt.leftOut.length;
    expect(Math.max(...receipt.leftOut)).toBe(150);
    expect(posted.match(/open\(😀\n {2}```/g)).toHaveLength(kept);
    expect(posted).toContain(`${200 - kept} more findings did not fit`);
    expect(posted.endsWith(reviewMarker("run-1"))).toBe(true);
    expect(liveContent(posted)).not.toContain("unclosed block");
    expect(await publish(pull, { findings }, RETRY)).toEqual(receipt);
  });
});

describe("replies", () => {
  const fixed = (commentId: number) => [{ number: 1, title: "", commentId, reason: "Mended." }];

  test("go into their threads once, even when the post fails halfway", async () => {
    const { pull, first, second } = await withThreads();
    const reopened = finding({ number: 2, replyTo: second, reopened: true, suggestion: "z" });
    const post = { findings: [reopened], fixed: fixed(first) };
    failNextPost("/replies$", 502, true);
    await expect(publish(pull, post)).rejects.toMatchObject({ retryable: true });
    const receipt = await publish(pull, post, RETRY);

    expect(pull.botReplies(first)).toMatchObject([{ body: expect.stringContaining("is fixed") }]);
    const [reply, ...others] = pull.botReplies(second);
    expect(others).toEqual([]);
    expect(reply!.body).toContain("reopened");
    expect(reply!.body).not.toContain("```suggestion");
    expect(receipt.comments).toEqual([{ number: 2, commentId: reply!.id, threadId: second }]);
    expect(pull.inlineComments()).toHaveLength(2);
  });

  test("are all that a push round with nothing new posts, unless it was partial", async () => {
    const { pull, first } = await withThreads();
    const post = { reviewedSince: "abc1234", fixed: fixed(first) };
    expect((await publish(pull, post)).url).toBeNull();
    expect([pull.reviews().length, pull.botReplies().length]).toEqual([1, 1]);

    await publish(pull, { runId: "run-2", reviewedSince: "abc1234", shortfall: "Cut off." });
    expect(pull.reviews()[1]!.body).toContain("partial");
  });

  test("to a deleted thread: a finding joins the review, and a fix is skipped", async () => {
    const { pull, first, second } = await withThreads();
    await github.actions.deleteComment({ repo: repo.name, commentId: first });
    await github.actions.deleteComment({ repo: repo.name, commentId: second });
    const findings = [finding({ number: 2, replyTo: second })];
    const { comments } = await publish(pull, { findings, fixed: fixed(first) });
    expect(pull.botReplies()).toEqual([]);
    expect(comments).toMatchObject([{ number: 2, threadId: pull.inlineComments()[0]!.id }]);
  });

  test("stop with the lease", async () => {
    const { pull, first } = await withThreads();
    let checks = 0;
    const beforeWrite = async () => {
      if ((checks += 1) > 1) throw new Error("lease lost");
    };
    const post = { findings: [finding({ number: 3 })], fixed: fixed(first) };
    await expect(publish(pull, post, { beforeWrite })).rejects.toThrow("lease lost");
    expect([pull.reviews().length, pull.botReplies().length]).toEqual([1, 1]);
  });
});

describe("an issue comment", () => {
  test("is the only write of the comment style", async () => {
    const { pull, first } = await withThreads();
    github.log.length = 0;
    await publish(pull, { findings: [finding({ replyTo: first })] }, { style: "comment" });
    expect(requests()).toEqual(["POST /issues/N/comments"]);
    expect(pull.botComments()[0]!.body).toContain("The loop skips the last item.");
  });

  test("with a forged marker does not count, and ours is found on the second page", async () => {
    const pull = await openPull();
    const retry = () => publish(pull, {}, { style: "comment", ...RETRY });
    for (let index = 1; index <= 114; index += 1) {
      await pull.comment(index === 3 ? `Mine\n\n${reviewMarker("run-1")}` : `Comment ${index}`);
    }
    const { url } = await retry();
    for (let index = 116; index <= 120; index += 1) await pull.comment(`Comment ${index}`);

    expect((await retry()).url).toBe(url);
    const [ours, ...repeats] = pull.botComments();
    expect(repeats).toEqual([]);
    expect(url).toContain(`-${ours!.id}`);
  });

  test("carries a description in one request with only a body", async () => {
    const pull = await openPull();
    const description = { type: "Fix", summary: "Sum.", changes: [], howToTest: "Run it." };
    const extent = { coverage: coverage(), shortfall: null };
    const post = { runId: "run-1", headSha: pull.headSha, commits: 1, description, ...extent };
    await publishDescription(targetOf(pull), post);
    expect(requests()).toEqual(["POST /issues/N/comments"]);
    expect(github.log.at(-1)!.body).toEqual({ body: expect.stringMatching(/^## Description: PR/) });

    await publishDescription(targetOf(pull, RETRY), post);
    expect(pull.botComments()).toHaveLength(1);
  });

  test("gives each notice once", async () => {
    const pull = await openPull();
    for (const key of ["budget:day -->", "budget:day -->", "size"]) {
      await publishNotice(targetOf(pull), { key, text: "Not reviewed. Ask @owner." });
    }
    const firstLines = pull.botComments().map(({ body }) => body.split("\n")[0]);
    expect(firstLines).toEqual(Array(2).fill("Not reviewed. Ask `@owner`."));
  });
});
