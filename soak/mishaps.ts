// What goes wrong around the Worker.
import type { InjectedFault } from "../sandbox/faults.ts";
import type { RawAnswer } from "../sandbox/model/server.ts";
import type { QueueName } from "../sandbox/probe/protocol.ts";
import { cancelRequests } from "./cancelling.ts";
import type { Dice } from "./plan.ts";
import { changeOf, pushTo, someStory } from "./stories.ts";
import { inBackground, waitForWorker, type World } from "./world.ts";

type Route = Pick<InjectedFault, "method" | "path">;

const POSTS: [Route, ...Route[]] = [
  { method: "POST", path: "/pulls/\\d+/reviews$" },
  { method: "POST", path: "/issues/\\d+/comments$" },
  { method: "POST", path: "/(reviews|comments|replies)$" },
];
const ROUTES: [Route, ...Route[]] = [
  ...POSTS,
  { path: "/check-runs" },
  { path: "/pulls/\\d+$" },
  { path: "/pulls/\\d+/files$" },
  { method: "GET", path: "/(reviews|comments)$" },
  { path: "/(contents|git|tarball)/" },
  { path: "/permission$" },
  {},
];
const SPOILED: [RawAnswer, ...RawAnswer[]] = [
  { stopReason: "refusal" },
  { content: [{ type: "text", text: '{"comments": [' }], stopReason: "max_tokens" },
  { content: [{ type: "text", text: "I will take a look." }] },
  { breakage: { how: "cut" } },
];
/** So short that each consumer makes one call, and the next goes on from the journal. */
const ONE_CALL_SECONDS = 0.001;
const RACED_MESSAGES = 3;

/** A local queue runs one batch at a time, so the latest messages are also handed over directly. */
async function race(world: World, name: QueueName): Promise<void> {
  const queue = world.sandbox.queue(name);
  for (const { body } of (await queue.messages()).slice(-RACED_MESSAGES)) {
    inBackground(world, Promise.all([queue.deliver(body), queue.deliver(body)]));
  }
}

/** Strikes just as a model call or a post is under way, if one comes before the Worker is idle. */
async function kill(world: World, dice: Dice): Promise<void> {
  const { worker, model, github } = world.sandbox;
  const [calls, requests] = [model.log.length, github.log.length];
  const hasPosted = (): boolean =>
    github.log
      .slice(requests)
      .some(({ method, path }) => method === "POST" && /(reviews|comments|replies)$/.test(path));
  await waitForWorker(world, 0, dice.chance(0.5) ? hasPosted : () => model.log.length > calls);

  const callsBefore = model.log.length;
  world.killsBegun += 1;
  await worker.restart({ kill: true });
  world.kills.push({ callsBefore, callsAfter: model.log.length });

  // Cloudflare delivers unfinished messages again. A run must also outlive the loss of its own.
  const losesRuns = dice.chance(0.3);
  const reviews = world.sandbox.queue("REVIEWS");
  if (losesRuns) await reviews.hold();
  // The new process has no token for GitHub yet, so this cancels the request for one.
  await cancelRequests(world, dice);
  await worker.probe("resendKeptMessages");
  if (losesRuns) await reviews.drop().then(() => reviews.release());
}

export function releaseDeliveries({ sandbox: { github } }: World, dice?: Dice): Promise<void> {
  const order = dice?.shuffle([...github.read.held().keys()]) ?? "reverse";
  return github.actions.releaseDeliveries({ order });
}

export const MISHAPS = {
  // A delivery that fails is sent again only when cron asks for it.
  holdDeliveries: ({ sandbox }, dice) =>
    sandbox.github.actions.setDeliveryMode({ mode: dice.chance(0.8) ? "hold" : "fail" }),
  releaseDeliveries,
  /** GitHub has no record of this push's webhook, so only cron can find the head. */
  async loseDelivery(world, dice) {
    const { actions } = world.sandbox.github;
    const story = await someStory(world, dice);
    await releaseDeliveries(world, dice);
    await actions.setDeliveryMode({ mode: "off" });
    await pushTo(story, changeOf(world, story.title, dice));
    story.untoldHeads.add(story.pull.headSha);
    await actions.setDeliveryMode({ mode: "on" });
  },
  async duplicateDelivery({ sandbox: { github } }, dice) {
    for (const { guid } of dice.shuffle(github.read.deliveries().slice(-20)).slice(0, 5)) {
      await github.actions.duplicateDelivery({ guid });
    }
  },
  failGitHub({ sandbox }, dice) {
    const status = dice.pick([500, 502, 503, 429, 403]);
    sandbox.github.faults.add({ ...dice.pick(ROUTES), status, times: dice.pick([1, 1, 2, 4]) });
  },
  loseAnswer({ sandbox }, dice) {
    const route = dice.chance(0.8) ? dice.pick(POSTS) : { path: "/check-runs" };
    sandbox.github.faults.add({
      ...route,
      status: 502,
      times: dice.pick([1, 2]),
      afterEffect: true,
    });
  },
  /** A review is taken, and GitHub stays down for as long as the Worker looks for it. */
  loseReview({ sandbox: { github } }, dice) {
    const path = "/pulls/\\d+/reviews$";
    github.faults.add({ method: "POST", path, status: 502, times: 1, afterEffect: true });
    github.faults.add({ method: "GET", path, status: 503, times: dice.pick([0, 1, 3]) });
  },
  failModel({ sandbox }, dice) {
    const afterEffect = dice.chance(0.4);
    const status = dice.pick(afterEffect ? [500, 529] : [400, 429, 500, 504, 529]);
    sandbox.model.faults.add({ status, afterEffect, times: dice.pick([1, 1, 3, 9]) });
  },
  spoilAnswer({ sandbox }, dice) {
    // Twice running uses up the one retry.
    sandbox.model.enqueue(...Array<RawAnswer>(dice.pick([1, 2])).fill(dice.pick(SPOILED)));
  },
  failSend: ({ sandbox }, dice) =>
    sandbox.queue(dice.pick(["EVENTS", "REVIEWS"] as const)).failNextSend(),
  async race(world) {
    await race(world, "EVENTS");
    await race(world, "REVIEWS");
    await race(world, "LEARNING");
  },
  handOver: ({ sandbox }) => sandbox.settings({ jobs: { call_cutoff_seconds: ONE_CALL_SECONDS } }),
  cron: (world) => inBackground(world, world.sandbox.worker.probe("cron", Date.now())),
  cancel: cancelRequests,
  kill,
} satisfies Record<string, (world: World, dice: Dice) => void | Promise<void>>;
