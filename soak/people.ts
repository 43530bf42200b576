// What people do. Those that need a finding or a run do nothing while there is none.
import type { ReviewComment } from "../sandbox/github/records.ts";
import type { Verb } from "../src/contract/vocabulary.ts";
import { BLOCKING_TITLE, sourceFile } from "./code.ts";
import type { Dice } from "./plan.ts";
import { ADMIN, AUTHOR, COLLEAGUE, inBackground, query, type Story, type World } from "./world.ts";

const FEWEST_OPEN = 4;
const MOST_OPEN = 10;
const FILE_NAMES = ["users", "orders", "stock", "prices"] as const;
const VERDICTS = ["up useful", "down false-positive", "down wontfix", "sideways"] as const;

function openStories({ stories }: World): Story[] {
  return stories.filter(({ isOpen }) => isOpen);
}

function changeOf(world: World, folder: string, dice: Dice): Record<string, string> {
  const names = dice.shuffle(FILE_NAMES).slice(0, dice.pick([1, 1, 2, 4]));
  return Object.fromEntries(
    names.map((name) => [`src/${folder}/${name}.ts`, sourceFile(++world.revisions, dice)]),
  );
}

async function addStory(world: World, dice: Dice): Promise<Story> {
  const title = `change-${world.stories.length + 1}-end`;
  const repo = world.repos[world.stories.length % world.repos.length] ?? world.repos[0];
  const files = changeOf(world, title, dice);
  const isDraft = dice.chance(0.15);
  const changedAt = Date.now();
  const pull = await repo.openPull({ user: AUTHOR, title, files, draft: isDraft });
  const heads = new Map([[pull.headSha, files]]);
  const story: Story = {
    repo,
    pull,
    title,
    isDraft,
    isOpen: true,
    heads,
    changedAt,
    mentions: [],
    disputed: new Set(),
  };
  world.stories.push(story);
  return story;
}

async function someStory(world: World, dice: Dice): Promise<Story> {
  const open = openStories(world);
  return (open.length >= FEWEST_OPEN && dice.pick(open)) || addStory(world, dice);
}

async function pushTo(story: Story, files: Record<string, string>, rebase: boolean): Promise<void> {
  const before = [...story.heads.values()].at(-1);
  story.changedAt = Date.now();
  story.heads.set(await story.pull.push({ files, rebase }), { ...before, ...files });
}

async function mention(world: World, dice: Dice, verb: Verb): Promise<void> {
  const story = await someStory(world, dice);
  // People often ask straight after a push, while its review is under way.
  if (dice.chance(0.3)) await pushTo(story, changeOf(world, story.title, dice), false);
  const at = Date.now();
  const { id } = await story.pull.comment(`@claude ${verb}`, { user: COLLEAGUE });
  story.mentions.push({ verb, commentId: id, at });
}

async function someThread(
  world: World,
  dice: Dice,
  act: (story: Story, thread: ReviewComment) => Promise<unknown>,
): Promise<void> {
  const threads = openStories(world).flatMap((story) =>
    story.pull.inlineComments().map((thread) => ({ story, thread })),
  );
  const { story, thread } = dice.pick(threads) ?? {};
  if (!story || !thread) return;
  if (thread.body.includes(BLOCKING_TITLE)) story.disputed.add(thread.path);
  await act(story, thread);
}

async function someRun(world: World, dice: Dice, where: string): Promise<string | undefined> {
  const sql = `select id from runs where ${where} order by created_at desc limit 4`;
  return dice.pick(await query<{ id: string }>(world, sql))?.id;
}

async function merge(world: World): Promise<void> {
  const open = openStories(world);
  const oldest = open.find(({ isDraft }) => !isDraft);
  if (!oldest || open.length <= FEWEST_OPEN) return;
  await oldest.pull.merge();
  oldest.isOpen = false;
}

async function postStaged(world: World, dice: Dice): Promise<void> {
  const runId = await someRun(world, dice, "status = 'staged'");
  if (!runId) return;
  const offered = await query<{ id: string; path: string; title: string }>(
    world,
    `select id, path, title from findings join run_findings on finding_id = id
     where run_findings.run_id = ? and status = 'staged' order by number`,
    runId,
  );
  const rejects = dice.chance(0.15);
  const ticked = offered.filter(() => !rejects && dice.chance(0.8));
  for (const { path, title } of offered.filter((finding) => !ticked.includes(finding))) {
    const story = world.stories.find((each) => path.includes(each.title));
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
    await pushTo(story, changeOf(world, story.title, dice), false);
  },
  async rebase(world, dice) {
    const story = await someStory(world, dice);
    await story.repo.commit({ "CHANGES.txt": `${++world.revisions}\n` });
    await pushTo(story, dice.chance(0.3) ? changeOf(world, story.title, dice) : {}, true);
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
    someThread(world, dice, ({ pull }, thread) =>
      pull.reply(thread, `/feedback ${dice.pick(VERDICTS)}`, {
        user: dice.pick([COLLEAGUE, AUTHOR]),
      }),
    ),
  react: (world, dice) =>
    someThread(world, dice, ({ pull }, thread) =>
      pull.react(thread, dice.pick(["+1", "-1"] as const), { user: COLLEAGUE }),
    ),
  resolve: (world, dice) =>
    someThread(world, dice, ({ pull }, thread) => pull.resolve(thread, { user: COLLEAGUE })),
  async request(world, dice) {
    const { pull } = await someStory(world, dice);
    const input = { ...pull.ref, effort: dice.pick(["quick", "deep"]) };
    inBackground(world, world.sandbox.as(COLLEAGUE).post("/runs", input));
  },
  postStaged,
  async retry(world, dice) {
    const runId = await someRun(
      world,
      dice,
      "status in ('failed', 'refused') and retried_as is null",
    );
    if (runId) inBackground(world, world.sandbox.as(ADMIN).post("/runs/retry", { runId }));
  },
} satisfies Record<string, (world: World, dice: Dice) => Promise<void>>;
