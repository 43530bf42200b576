// What people do. Those that need a finding or a run do nothing while there is none.
import type { ReviewComment } from "../sandbox/github/records.ts";
import type { Verb } from "../src/contract/vocabulary.ts";
import { BLOCKING_TITLE, sourceFile } from "./code.ts";
import type { RunRow } from "./evidence.ts";
import type { Dice } from "./plan.ts";
import { addStory, changeOf, FEWEST_OPEN, openStories, pushTo, someStory } from "./stories.ts";
import {
  ADMIN,
  AUTHOR,
  COLLEAGUE,
  inBackground,
  query,
  type Story,
  STRANGER,
  type World,
} from "./world.ts";

type Run = Pick<RunRow, "id" | "repository_id" | "number">;

const MOST_OPEN = 10;
const COMMON_FILE = "src/common/query.ts";
const VERDICTS = ["up useful", "down false-positive", "down wontfix", "sideways"] as const;
const REJECTION = "This is intentional.";
/** The stand-in model reads each as another intent. */
const REPLIES = [REJECTION, "Good catch.", "Fixed.", "Why?", "Is it?", "See you at ten."] as const;

async function mention(world: World, dice: Dice, verb: Verb): Promise<void> {
  const story = await someStory(world, dice);
  // People often ask straight after a push, while its review is under way.
  if (dice.chance(0.3)) await pushTo(story, changeOf(world, story.title, dice));
  const at = Date.now();
  const { id } = await story.pull.comment(`@claude ${verb}`, { user: COLLEAGUE });
  story.mentions.push({ verb, commentId: id, at });
}

/** `act` returns whether it rejected the finding with the authority to close it. */
async function someThread(
  world: World,
  dice: Dice,
  act: (story: Story, thread: ReviewComment) => Promise<boolean>,
): Promise<void> {
  const threads = openStories(world).flatMap((story) =>
    story.pull.inlineComments().map((thread) => ({ story, thread })),
  );
  const { story, thread } = dice.pick(threads) ?? {};
  if (!story || !thread) return;
  const hasRejected = await act(story, thread);
  if (hasRejected && thread.body.includes(BLOCKING_TITLE)) story.disputed.add(thread.path);
}

async function someRun(world: World, dice: Dice, where: string): Promise<Run | undefined> {
  const sql = `select id, repository_id, number from runs where ${where}
    order by created_at desc limit 4`;
  return dice.pick(await query<Run>(world, sql));
}

async function merge(world: World): Promise<void> {
  const open = openStories(world);
  const oldest = open.find(({ isDraft }) => !isDraft);
  if (!oldest || open.length <= FEWEST_OPEN) return;
  await (oldest.isAbandoned ? oldest.pull.close() : oldest.pull.merge());
  oldest.isOpen = false;
}

async function postStaged(world: World, dice: Dice): Promise<void> {
  const run = await someRun(world, dice, "status = 'staged'");
  if (!run) return;
  const runId = run.id;
  const story = world.stories.find(
    ({ repo, pull }) => repo.id === run.repository_id && pull.number === run.number,
  );
  const offered = await query<{ id: string; path: string; title: string }>(
    world,
    `select id, path, title from findings join run_findings on finding_id = id
     where run_findings.run_id = ? and status = 'staged' order by number`,
    runId,
  );
  const rejects = dice.chance(0.15);
  const ticked = offered.filter(() => !rejects && dice.chance(0.8));
  for (const { path, title } of offered.filter((finding) => !ticked.includes(finding))) {
    if (title === BLOCKING_TITLE) story?.disputed.add(path);
  }
  const findings = ticked.map(({ id }) => (dice.chance(0.2) ? { id, body: "Reworded." } : { id }));
  const [route, input] = rejects
    ? ["/runs/reject", { runId }]
    : ["/runs/post", { runId, findings }];
  for (const user of dice.chance(0.5) ? [COLLEAGUE, ADMIN] : [COLLEAGUE]) {
    inBackground(world, world.sandbox.as(user).post(route, input));
  }
}

export const PEOPLE = {
  async open(world, dice) {
    if (openStories(world).length >= MOST_OPEN) await merge(world);
    await addStory(world, dice);
  },
  async push(world, dice) {
    const story = await someStory(world, dice);
    await pushTo(story, changeOf(world, story.title, dice));
  },
  /** Several pull requests share this file, so what one has rejected can be hidden in another. */
  async pushCommon(world, dice) {
    const story = await someStory(world, dice);
    story.isAbandoned = true;
    await pushTo(story, { [COMMON_FILE]: sourceFile(++world.revisions, dice, 0.7) });
  },
  async rebase(world, dice) {
    const story = await someStory(world, dice);
    await story.repo.commit({ "CHANGES.txt": `${++world.revisions}\n` });
    await pushTo(story, dice.chance(0.3) ? changeOf(world, story.title, dice) : {}, {
      rebase: true,
    });
  },
  async ready(world) {
    const story = openStories(world).find(({ isDraft }) => isDraft);
    if (!story) return;
    story.changedAt = Date.now();
    await story.pull.markReady();
    story.isDraft = false;
  },
  merge,
  askReview: (world, dice) => mention(world, dice, "review"),
  askDescription: (world, dice) => mention(world, dice, "describe"),
  feedback: (world, dice) =>
    someThread(world, dice, async ({ pull }, thread) => {
      const [verdict, user] = [dice.pick(VERDICTS), dice.pick([COLLEAGUE, AUTHOR])];
      await pull.reply(thread, `/feedback ${verdict}`, { user });
      return user === COLLEAGUE && verdict.startsWith("down");
    }),
  reply: (world, dice) =>
    someThread(world, dice, async ({ pull, replies }, thread) => {
      const user = dice.pick([COLLEAGUE, COLLEAGUE, COLLEAGUE, AUTHOR, AUTHOR, STRANGER]);
      const [text, at] = [dice.pick(REPLIES), Date.now()];
      const { id } = await pull.reply(thread, text, { user });
      replies.push({ commentId: id, threadId: thread.id, user, at });
      return user === COLLEAGUE && text === REJECTION;
    }),
  react: (world, dice) =>
    someThread(world, dice, async ({ pull }, thread) => {
      const content = dice.pick(["+1", "-1"] as const);
      await pull.react(thread, content, { user: COLLEAGUE });
      return content === "-1";
    }),
  resolve: (world, dice) =>
    someThread(world, dice, async ({ pull }, thread) => {
      await pull.resolve(thread, { user: COLLEAGUE });
      return false;
    }),
  async request(world, dice) {
    const { pull } = await someStory(world, dice);
    const input = { ...pull.ref, effort: dice.pick(["quick", "deep"]) };
    inBackground(world, world.sandbox.as(COLLEAGUE).post("/runs", input));
  },
  postStaged,
  async retry(world, dice) {
    const run = await someRun(
      world,
      dice,
      "status in ('failed', 'refused') and retried_as is null",
    );
    if (run) inBackground(world, world.sandbox.as(ADMIN).post("/runs/retry", { runId: run.id }));
  },
} satisfies Record<string, (world: World, dice: Dice) => Promise<void>>;
